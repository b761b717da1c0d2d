#include "generate/g1/g1.h"

/* The attempts are bounded only to end a hopeless request soon; the bound may rise. */
gridray_outcome gr_g1_make(gr_budget *budget, const gridray_recipe *recipe, gridray_board **board) {
    enum {
        CELLS_IN_ALL = 1000000,
        FEWEST_ATTEMPTS = 200,
        MOST_ATTEMPTS = 4000,
        BALL_ATTEMPTS = 300
    };
    int32_t attempts = CELLS_IN_ALL / (recipe->width * recipe->height);
    attempts = GR_MAX(FEWEST_ATTEMPTS, GR_MIN(attempts, MOST_ATTEMPTS));
    if (recipe->kind == GRIDRAY_KIND_BALL) /* each of its attempts is many tries */
        attempts = BALL_ATTEMPTS;
    gr_random random = {gr_mix(recipe->seed) +
                        (uint64_t)recipe->settings[GRIDRAY_SETTING_DIFFICULTY]};
    for (int32_t i = 0; i < attempts; i++) {
        gridray_outcome outcome = recipe->kind == GRIDRAY_KIND_MAZE
                                      ? gr_make_maze(budget, recipe, &random, board)
                                      : gr_make_beam_level(budget, recipe, &random, board);
        if (outcome != GRIDRAY_NO)
            return outcome;
    }
    gr_set_error(
        budget->context, GRIDRAY_ERROR_ARGUMENT, GR_NOWHERE,
        "found no %s level of difficulty %d on %dx%d in %d attempts: the board has too "
        "little room for that; try a larger size, another difficulty or fewer extra pieces",
        gr_kind_name(recipe->kind), recipe->settings[GRIDRAY_SETTING_DIFFICULTY], recipe->width,
        recipe->height, attempts);
    return GRIDRAY_FAILED;
}
