/* What surrounds the search: boards as maps, large costs and misuse. */
#include "support/check.h"
#include "support/levels.h"
#include "support/maps.h"
#include "support/route_trial.h"

#include <math.h>

static void a_board_gives_floor_terrain_and_walls(void **state) {
    gridray_board *board = must_read_board("terrain: ~=3\n. _ * P S G 1 1 ~ @ / ! > T^ |\n");
    gridray_map *map = gridray_map_from_board(NULL, board);
    assert_non_null(map);
    for (int x = 0; x < 8; x++)
        assert_true(gridray_map_cost(map, (gridray_point){x, 0}) == 1);
    assert_true(gridray_map_cost(map, (gridray_point){8, 0}) == 3);
    for (int x = 9; x <= gridray_map_width(map); x++)
        assert_true(isinf(gridray_map_cost(map, (gridray_point){x, 0})));
    gridray_map_free(map);
    gridray_board_free(board);
}

static void a_point_off_the_map_is_an_error(void **state) {
    static const gridray_point outside[] = {{-1, 0}, {0, -1}, {3, 0}, {0, 2}, {INT32_MAX, 0}};
    const gridray_point inside = {0, 0};
    route_trial trial = trial_new(0, ref_map_new(3, 2));
    for (int i = 0; i < COUNT_OF(outside); i++) {
        assert_int_equal(gridray_route(trial.context, trial.router, outside[i], inside),
                         GRIDRAY_FAILED);
        assert_int_equal(gridray_route(trial.context, trial.router, inside, outside[i]),
                         GRIDRAY_FAILED);
        assert_int_equal(gridray_error_code(trial.context), GRIDRAY_ERROR_ARGUMENT);
        assert_false(gridray_map_set_cost(trial.context, trial.map, outside[i], 1));
    }
    trial_free(&trial);
}

static void a_bad_edit_is_refused(void **state) {
    static const double bad_costs[] = {-1, NAN, 1e-200, 1e200};
    const gridray_point at = {0, 0};
    gridray_map *map = gridray_map_new(NULL, 3, 2, NULL);
    for (int i = 0; i < COUNT_OF(bad_costs); i++)
        assert_false(gridray_map_set_cost(NULL, map, at, bad_costs[i]));
    assert_true(gridray_map_cost(map, at) == 1);
    assert_false(gridray_map_set_rules(NULL, map, 6, GRIDRAY_CORNERS_ANY, GRIDRAY_METRIC_STEPS));
    assert_true(gridray_map_add_portal(NULL, map, at, (gridray_point){2, 1}));
    assert_false(gridray_map_add_portal(NULL, map, at, at));
    gridray_map_free(map);
}

static void a_short_buffer_gets_the_first_cells(void **state) {
    route_trial trial = trial_new(0, ref_map_new(9, 1));
    assert_int_equal(
        gridray_route(NULL, trial.router, (gridray_point){0, 0}, (gridray_point){8, 0}),
        GRIDRAY_YES);
    gridray_point cells[4] = {[3] = {-1, -1}};
    assert_int_equal(gridray_router_cells(trial.router, cells, 3), 9);
    assert_int_equal(cells[2].x, 2);
    assert_true(cells[3].x == -1);
    trial_free(&trial);
}

static void a_very_long_path_keeps_its_cost(void **state) {
    enum { WIDTH = 1000, CORRIDORS = 501 };
    const gridray_point end = {WIDTH - 1, 2 * CORRIDORS - 2};
    route_trial trial = trial_new(0, serpentine(WIDTH, CORRIDORS));
    assert_int_equal(gridray_route(NULL, trial.router, (gridray_point){0, 0}, end), GRIDRAY_YES);
    assert_true(gridray_router_cost(trial.router) == CORRIDORS * (WIDTH - 1) + end.y);
    trial_free(&trial);
}

static void a_cost_past_32_bits_is_exact(void **state) {
    route_trial trial = trial_new(0, ref_map_new(4, 1));
    trial_set_cost(&trial, (ref_point){1, 0}, 3e9);
    trial_set_cost(&trial, (ref_point){2, 0}, 4e9);
    assert_int_equal(
        gridray_route(NULL, trial.router, (gridray_point){0, 0}, (gridray_point){3, 0}),
        GRIDRAY_YES);
    assert_true(gridray_router_cost(trial.router) == 7e9 + 1);
    trial_free(&trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_board_gives_floor_terrain_and_walls),
        cmocka_unit_test(a_point_off_the_map_is_an_error),
        cmocka_unit_test(a_bad_edit_is_refused),
        cmocka_unit_test(a_short_buffer_gets_the_first_cells),
        cmocka_unit_test(a_very_long_path_keeps_its_cost),
        cmocka_unit_test(a_cost_past_32_bits_is_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
