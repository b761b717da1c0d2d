/* Campaign files, with their templates. A level that is made must open from its ID. */
#include "checks.h"

#include <string.h>

static void check_id(gridray_context *context, const gridray_pack *pack) {
    gridray_recipe *recipe = gridray_recipe_from_id(context, gridray_pack_id(pack, 0));
    gridray_pack *again = gridray_pack_new(context);
    REQUIRE(recipe || gridray_error_code(context) == GRIDRAY_ERROR_MEMORY);
    if (recipe &&
        checked(context, gridray_generate(context, again, recipe, 1, 1, 1)) == GRIDRAY_YES)
        REQUIRE(strcmp(gridray_pack_level(again, 0), gridray_pack_level(pack, 0)) == 0);
    gridray_pack_free(again);
    gridray_recipe_free(recipe);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    gridray_context *context = fuzz_context();
    gridray_context_set_max_work(context, 200000);
    gridray_recipe *recipe = gridray_recipe_from_campaign(context, data, size);
    gridray_pack *pack = gridray_pack_new(context);
    /* The last level is the least likely to be a lesson. */
    if (!recipe)
        check_refusal(context);
    else if (checked(context, gridray_generate(context, pack, recipe, gridray_recipe_levels(recipe),
                                               1, 1)) == GRIDRAY_YES)
        check_id(context, pack);
    gridray_pack_free(pack);
    gridray_recipe_free(recipe);
    gridray_context_free(context);
    return 0;
}
