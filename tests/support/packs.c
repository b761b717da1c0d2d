#include "support/packs.h"

#include "support/check.h"

gridray_recipe *recipe_for(pack_wish wish) {
    gridray_recipe *recipe =
        gridray_recipe_new(NULL, wish.kind, wish.width, wish.height, wish.seed);
    const int values[] = {[GRIDRAY_SETTING_DIFFICULTY] = wish.difficulty,
                          [GRIDRAY_SETTING_PORTALS] = wish.portals,
                          [GRIDRAY_SETTING_SPLITTERS] = wish.splitters,
                          [GRIDRAY_SETTING_WALLS] = wish.walls,
                          [GRIDRAY_SETTING_MINES] = wish.mines,
                          [GRIDRAY_SETTING_EMITTERS] = 1 + wish.more_emitters};
    for (int i = 0; i < COUNT_OF(values); i++)
        assert_true(gridray_recipe_set(NULL, recipe, (gridray_setting)i, values[i]));
    return recipe;
}

gridray_pack *must_make(gridray_recipe *recipe, uint64_t first, size_t count, int32_t threads) {
    gridray_context *context = gridray_context_new();
    gridray_pack *pack = gridray_pack_new(NULL);
    if (gridray_generate(context, pack, recipe, first, count, threads) != GRIDRAY_YES)
        fail_on_input("", "%s", gridray_error_message(context));
    assert_int_equal(gridray_pack_size(pack), count);
    gridray_recipe_free(recipe);
    gridray_context_free(context);
    return pack;
}

gridray_pack *must_generate(pack_wish wish, uint64_t first, size_t count, int32_t threads) {
    return must_make(recipe_for(wish), first, count, threads);
}
