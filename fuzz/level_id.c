/* Level IDs. A g1 ID that is accepted must be the ID of the level that it makes. */
#include "checks.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *id = calloc(size + 1, 1);
    REQUIRE(id);
    memcpy(id, data, size);
    gridray_context *context = fuzz_context();
    gridray_recipe *recipe = gridray_recipe_from_id(context, id);
    gridray_pack *pack = gridray_pack_new(context);
    for (char *c = id; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    /* Only one small size is made, or nearly all the time would go into generating. */
    if (!recipe)
        check_refusal(context);
    else if (strstr(id, "-4x4-") &&
             checked(context, gridray_generate(context, pack, recipe, 1, 1, 1)) == GRIDRAY_YES)
        REQUIRE(strstr(id, gridray_pack_id(pack, 0)) || !strstr(id, "g1-"));
    gridray_pack_free(pack);
    gridray_recipe_free(recipe);
    gridray_context_free(context);
    free(id);
    return 0;
}
