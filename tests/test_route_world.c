/* What the random worlds of test_route_features.c cannot tell: results that must stay as they are,
 * work that must stay small, and the calls that only read. */
#include "support/check.h"
#include "support/maps.h"
#include "support/memory.h"
#include "support/route_trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static gridray_point point(int x, int y) {
    return (gridray_point){x, y};
}

static gridray_map *map_of(const char *text) {
    gridray_map *map = gridray_map_read(NULL, text, strlen(text), NULL);
    assert_non_null(map);
    return map;
}

static void a_path_stays_as_it_was_found(void **state) {
    gridray_map *map = gridray_map_new(NULL, 10, 1, NULL);
    gridray_router *router = gridray_router_new(NULL, map);
    assert_int_equal(gridray_route(NULL, router, point(0, 0), point(9, 0)), GRIDRAY_YES);
    assert_true(gridray_map_add_portal(NULL, map, point(0, 0), point(9, 0)));
    assert_int_equal(gridray_router_cells(router, NULL, 0), 10);
    assert_int_equal(gridray_route(NULL, router, point(0, 0), point(9, 0)), GRIDRAY_YES);
    assert_true(gridray_map_remove_link(NULL, map, point(0, 0), point(9, 0)));
    assert_true(gridray_map_set_layout(NULL, map, GRIDRAY_LAYOUT_HEX_ODD_Q, GRIDRAY_WRAP_X));
    gridray_map_free(map);
    assert_int_equal(gridray_router_cells(router, NULL, 0), 2);
    assert_true(gridray_router_hops_to(router, 1) && gridray_router_length(router) == 0);
    gridray_router_free(router);
}

static bool count_reports(void *reports, uint64_t work) {
    ++*(int *)reports;
    return true;
}

static void the_nearest_cell_to_many_far_goals_is_little_work(void **state) {
    enum { ROWS = 30000 };
    gridray_map *map = gridray_map_new(NULL, 2, 2 + 2 * ROWS, NULL);
    gridray_point *goals = must_allocate(ROWS, sizeof *goals);
    for (int i = 0; i < ROWS; i++)
        goals[i] = point(1, 2 + ROWS + i);
    assert_true(gridray_map_fill_costs(NULL, map, (gridray_rectangle){0, 0, 2, 2}, 0));
    assert_true(gridray_map_set_cost(NULL, map, point(0, 0), 1));
    gridray_router *router = gridray_router_new(NULL, map);
    gridray_context *context = gridray_context_new();
    gridray_context_set_max_work(context, 10 * (uint64_t)ROWS);
    assert_int_equal(
        gridray_route_to_any(context, router, point(0, 0), goals, ROWS, GRIDRAY_ROUTE_NEAREST),
        GRIDRAY_NO);
    assert_int_equal(gridray_router_cells(router, NULL, 0), 1);
    gridray_context_free(context);
    gridray_router_free(router);
    gridray_map_free(map);
    free(goals);
}

enum { WIDTH = 200, CORRIDORS = 20 };
static const gridray_point far_end = {0, 2 * CORRIDORS - 2};

/* Asks in slices of one unit, and toggles `door` between them if it is on the map. */
static int work_for_route(route_trial *trial, gridray_point door) {
    gridray_context_set_max_work(trial->context, 1);
    int slices = 1;
    for (; gridray_route(trial->context, trial->router, point(0, 0), far_end) == GRIDRAY_LIMIT;
         slices++) {
        assert_in_range(slices, 1, 1000000);
        gridray_map_set_cost(NULL, trial->map, door, slices % 2 ? 0 : 1);
    }
    assert_true(isfinite(gridray_router_cost(trial->router)));
    return slices;
}

static int work_as_it_is(route_trial *trial) {
    return work_for_route(trial, point(-1, -1));
}

/* A search cell by cell would take thousands of units. */
static void a_few_odd_cells_cost_little_work_and_leave_no_trace(void **state) {
    route_trial trial = trial_new(0, serpentine(WIDTH, CORRIDORS));
    int plain = work_as_it_is(&trial);
    assert_in_range(plain, CORRIDORS, 4 * CORRIDORS);
    static const double costs[] = {3, 0.5};
    for (int i = 0; i < COUNT_OF(costs); i++) {
        trial_set_cost(&trial, (ref_point){50, 10}, costs[i]);
        assert_in_range(work_as_it_is(&trial), plain, plain + 10);
    }
    assert_true(gridray_map_add_link(NULL, trial.map, point(9, 4), point(9, 2), 1));
    assert_true(gridray_map_forbid_step(NULL, trial.map, point(20, 0), point(19, 0)));
    assert_in_range(work_as_it_is(&trial), plain, plain + 40);

    for (int x = 0; x < WIDTH; x++)
        for (int y = 0; y <= far_end.y; y += 2)
            trial_set_cost(&trial, (ref_point){x, y}, 0.001 * (1 + x + y));
    assert_true(work_as_it_is(&trial) > 1000);
    for (int y = 0; y <= far_end.y; y += 2)
        assert_true(
            gridray_map_fill_costs(NULL, trial.map, (gridray_rectangle){0, y, WIDTH, 1}, 1));
    assert_true(gridray_map_remove_link(NULL, trial.map, point(9, 4), point(9, 2)));
    assert_true(gridray_map_allow_step(NULL, trial.map, point(20, 0), point(19, 0)));
    assert_int_equal(work_as_it_is(&trial), plain);
    trial_free(&trial);
}

static void a_search_goes_on_past_edits_that_are_out_of_its_way(void **state) {
    route_trial trial = trial_new(0, serpentine(WIDTH, 3 * CORRIDORS));
    int plain = work_as_it_is(&trial);
    assert_int_equal(work_for_route(&trial, point(100, 6 * CORRIDORS - 3)), plain);
    trial_free(&trial);
}

/* The search from the goal would cover all 40,000 cells. */
static void a_start_in_a_shut_room_takes_few_slices(void **state) {
    gridray_context *context = gridray_context_new();
    gridray_map *map = gridray_map_new(context, 200, 200, NULL);
    gridray_router *router = gridray_router_new(context, map);
    assert_true(gridray_traveller_set_turn_cost(context, gridray_map_traveller(map), 1));
    assert_true(gridray_map_fill_costs(context, map, (gridray_rectangle){5, 5, 9, 9}, INFINITY));
    assert_true(gridray_map_fill_costs(context, map, (gridray_rectangle){6, 6, 7, 7}, 1));
    gridray_context_set_max_work(context, 50);
    for (int shut = 1; shut >= 0; shut--) {
        gridray_outcome outcome = GRIDRAY_LIMIT;
        for (int slice = 0; outcome == GRIDRAY_LIMIT && (!shut || slice < 20); slice++)
            outcome = gridray_route(context, router, point(9, 9), point(190, 190));
        assert_int_equal(outcome, shut ? GRIDRAY_NO : GRIDRAY_YES);
        assert_true(gridray_map_set_cost(context, map, point(5, 9), 1));
    }
    gridray_router_free(router);
    gridray_map_free(map);
    gridray_context_free(context);
}

static void mending_a_field_takes_the_work_of_what_changed(void **state) {
    gridray_map *map = gridray_map_new(NULL, 300, 300, NULL);
    gridray_field *field = gridray_field_new(NULL, map);
    gridray_context *context = gridray_context_new();
    int reports = 0;
    gridray_context_on_progress(context, count_reports, &reports);
    const gridray_point goal = {0, 0};
    assert_int_equal(gridray_field_compute(context, field, &goal, 1), GRIDRAY_YES);
    assert_true(reports > 10);
    gridray_context_set_max_work(context, 500);
    assert_true(gridray_map_set_cost(NULL, map, point(290, 0), 0));
    assert_int_equal(gridray_field_compute(context, field, &goal, 1), GRIDRAY_YES);
    assert_true(costs_agree(gridray_field_cost(field, point(299, 0)), 297 + 2 * sqrt(2)));
    gridray_context_free(context);
    gridray_field_free(field);
    gridray_map_free(map);
}

static void a_batch_that_repeats_an_end_shares_its_search(void **state) {
    enum { SIDE = 100, QUERIES = 200 };
    test_rng rng = {0};
    ref_map reference = ref_map_new(SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++)
        reference.costs[i] = rng_between(&rng, 1, 9);
    route_trial trial = trial_new(0, reference);
    gridray_point corners[QUERIES] = {{0, 0}};
    gridray_point others[QUERIES];
    for (int i = 0; i < QUERIES; i++)
        others[i] = point(SIDE - 1 - i % 2, i / 2);
    double costs[QUERIES];
    int reports = 0;
    gridray_context_on_progress(trial.context, count_reports, &reports);
    assert_int_equal(
        gridray_route_batch(trial.context, trial.map, corners, others, QUERIES, 1, costs),
        GRIDRAY_YES);
    assert_int_equal(
        gridray_route_batch(trial.context, trial.map, others, corners, QUERIES, 1, costs),
        GRIDRAY_YES);
    assert_in_range(reports, 2, QUERIES / 8);
    trial_free(&trial);
}

/* The fewest turns come from a turn cost that is too small to buy a step. */
static void equally_short_paths_have_few_turns(void **state) {
    size_t ours = 0;
    size_t fewest = 0;
    for (int seed = 0; seed < 200; seed++) {
        test_rng rng = {(uint64_t)seed};
        ref_map reference = random_map(&rng, (grid_size){30, 30});
        reference.moves = 4;
        route_trial trial = trial_new((uint64_t)seed, reference);
        gridray_point from = to_library(random_endpoint(&rng, &reference));
        gridray_point to = to_library(random_endpoint(&rng, &reference));
        for (int exact = 0; exact < 2; exact++) {
            size_t count = 0;
            gridray_route(NULL, trial.router, from, to);
            gridray_router_turns(trial.router, &count);
            *(exact ? &fewest : &ours) += count > 2 ? count - 2 : 0;
            assert_true(
                gridray_traveller_set_turn_cost(NULL, gridray_map_traveller(trial.map), 1e-4));
        }
        trial_free(&trial);
    }
    assert_in_range(ours, fewest, fewest + fewest / 6);
}

static void check_escape(gridray_map *map, gridray_point from, gridray_point to, gridray_point exit,
                         double cost) {
    gridray_router *router = gridray_router_new(NULL, map);
    assert_int_equal(gridray_route(NULL, router, from, to), GRIDRAY_NO);
    assert_int_equal(gridray_router_miss(router), GRIDRAY_MISS_START_BLOCKED);
    gridray_outcome outcome =
        gridray_route_to_any(NULL, router, from, &to, 1, GRIDRAY_ROUTE_ESCAPE);
    assert_int_equal(outcome, isfinite(cost) ? GRIDRAY_YES : GRIDRAY_NO);
    for (int smoothed = 0; smoothed < 2 && isfinite(cost); smoothed++) {
        const gridray_point *turns = gridray_router_turns(router, NULL);
        assert_memory_equal(turns, ((gridray_point[]){from, exit}), 2 * sizeof *turns);
        assert_true(gridray_router_hops_to(router, 1) &&
                    costs_agree(gridray_router_cost(router), cost));
        assert_int_equal(gridray_router_smooth(NULL, router), GRIDRAY_YES);
    }
    gridray_router_free(router);
}

static void a_blocked_start_leaves_by_the_closest_way(void **state) {
    gridray_map *map = map_of("terrain: ~=3\n..###~.\n");
    check_escape(map, point(3, 0), point(0, 0), point(1, 0), 3);
    check_escape(map, point(3, 0), point(6, 0), point(5, 0), 7);
    check_escape(map, point(2, 0), point(6, 0), point(0, 0), INFINITY);
    gridray_map_free(map);

    /* The closest open cell lies behind a wall, and a margin does not lead through that. */
    map = map_of("....#.#.....\n");
    assert_true(gridray_map_set_radius(NULL, map, 1));
    check_escape(map, point(3, 0), point(0, 0), point(2, 0), 3);
    check_escape(map, point(5, 0), point(0, 0), point(0, 0), INFINITY);
    gridray_map_free(map);
}

/* A line is blocked by a square whose inside it meets, which the signs of its corners tell. */
static bool meets_square(gridray_point a, gridray_point b, int x, int y) {
    if (x < fmin(a.x, b.x) || x > fmax(a.x, b.x) || y < fmin(a.y, b.y) || y > fmax(a.y, b.y))
        return false;
    int below = 0;
    int above = 0;
    for (int corner = 0; corner < 4; corner++) {
        int side = (b.x - a.x) * (2 * (y - a.y) + corner / 2 * 2 - 1) -
                   (b.y - a.y) * (2 * (x - a.x) + corner % 2 * 2 - 1);
        below += side < 0;
        above += side > 0;
    }
    return below && above;
}

static void sight_is_blocked_by_what_a_line_enters(void **state) {
    for (int seed = 0; seed < 200; seed++) {
        test_rng rng = {(uint64_t)seed};
        ref_map reference = random_map(&rng, (grid_size){12, 9});
        reference.corner_walls = 2;
        route_trial trial = trial_new((uint64_t)seed, reference);
        for (int i = 0; i < 50; i++) {
            ref_point a = random_point(&rng, &reference);
            ref_point b = random_point(&rng, &reference);
            bool clear = true;
            for (int cell = 0; cell < 12 * 9; cell++) {
                ref_point at = ref_map_point(&reference, cell);
                clear = clear && (ref_map_is_open(&reference, at) || is_same_point(at, a) ||
                                  is_same_point(at, b) ||
                                  !meets_square(to_library(a), to_library(b), at.x, at.y));
            }
            EXPECT(&trial, gridray_in_sight(gridray_map_traveller(trial.map), to_library(a),
                                            to_library(b)) == clear);
        }
        trial_free(&trial);
    }
}

static bool sees(const char *text, gridray_point from, gridray_point to) {
    gridray_map *map = map_of(text);
    bool seen = gridray_in_sight(gridray_map_traveller(map), from, to);
    gridray_map_free(map);
    return seen;
}

static void sight_follows_the_world(void **state) {
    assert_false(sees("forbid: 1,0,2,0\n....\n", point(0, 0), point(3, 0)));
    assert_true(sees("forbid: 1,0,2,0\n....\n", point(3, 0), point(0, 0)));
    assert_true(sees("wrap: x\n..#...\n", point(1, 0), point(5, 0)));
    /* From 1,0 to 1,2 the line runs between the hexes 0,1 and 1,1. */
    assert_true(sees("layout: hex-odd-r\n...\n#..\n...\n", point(1, 0), point(1, 2)));
    assert_true(sees("layout: hex-odd-r\n...\n.#.\n...\n", point(1, 0), point(1, 2)));
    assert_false(sees("layout: hex-odd-r\n...\n##.\n...\n", point(1, 0), point(1, 2)));
}

static void a_cell_s_own_cost_can_be_saved_and_restored(void **state) {
    gridray_map *map = map_of("terrain: ~=3\n#~..\n");
    assert_true(gridray_map_set_radius(NULL, map, 1));
    assert_true(isinf(gridray_map_cost(map, point(1, 0))) != 0);
    double saved[3];
    const gridray_rectangle cells = {0, 0, 3, 1};
    assert_true(gridray_map_copy_costs(NULL, map, cells, saved));
    assert_true(gridray_map_fill_costs(NULL, map, cells, 7) &&
                gridray_map_set_costs(NULL, map, cells, saved));
    assert_true(gridray_map_own_cost(map, point(1, 0)) == 3 &&
                gridray_map_cost(map, point(2, 0)) == 1);
    assert_false(gridray_map_set_costs(NULL, map, cells, (double[]){5, 5, -1}));
    assert_false(gridray_map_fill_costs(NULL, map, (gridray_rectangle){2, 0, 3, 1}, 5));
    assert_true(gridray_map_own_cost(map, point(1, 0)) == 3);
    gridray_map_free(map);
}

static void a_traveller_tells_its_rules_and_refuses_bad_ones(void **state) {
    gridray_map *map = map_of("layout: hex-even-r\nwrap: x\n....\n");
    assert_true(gridray_map_layout(map) == GRIDRAY_LAYOUT_HEX_EVEN_R &&
                gridray_map_wrap(map) == GRIDRAY_WRAP_X);
    gridray_traveller *t = gridray_traveller_new(NULL, map);
    assert_false(gridray_traveller_set_footprint(NULL, t, 2, 1));
    assert_true(gridray_map_set_layout(NULL, map, GRIDRAY_LAYOUT_SQUARE, GRIDRAY_WRAP_NONE));
    assert_true(
        gridray_traveller_set_footprint(NULL, t, 2, 1) &&
        gridray_traveller_set_radius(NULL, t, 0.5) &&
        gridray_traveller_set_rules(NULL, t, 4, GRIDRAY_CORNERS_ONE, GRIDRAY_METRIC_STEPS) &&
        gridray_traveller_set_clearance(NULL, t, 3, 4) &&
        gridray_traveller_set_turn_cost(NULL, t, 5) &&
        gridray_traveller_set_ground_cost(NULL, t, 9, 6) &&
        gridray_map_set_ground(NULL, map, point(1, 0), 9));
    assert_false(gridray_map_set_layout(NULL, map, GRIDRAY_LAYOUT_HEX_ODD_R, GRIDRAY_WRAP_NONE) ||
                 gridray_traveller_set_footprint(NULL, t, 0, 1) ||
                 gridray_traveller_set_turn_cost(NULL, t, -1) ||
                 gridray_traveller_set_clearance(NULL, t, NAN, 1) ||
                 gridray_traveller_set_ground_cost(NULL, t, 9, -2));
    double penalty = 0;
    assert_true(gridray_traveller_moves(t) == 4 &&
                gridray_traveller_corners(t) == GRIDRAY_CORNERS_ONE &&
                gridray_traveller_metric(t) == GRIDRAY_METRIC_STEPS &&
                gridray_traveller_footprint(t).width == 2 && gridray_traveller_radius(t) == 0.5 &&
                gridray_traveller_clearance(t, &penalty) == 3 && penalty == 4 &&
                gridray_traveller_turn_cost(t) == 5 && gridray_traveller_ground_cost(t, 9) == 6);
    assert_true(gridray_map_ground(map, point(1, 0)) == 9 &&
                gridray_traveller_cost(t, point(0, 0)) == 6);
    /* Handles may go in any order. */
    gridray_traveller_free(gridray_map_traveller(map));
    gridray_map_free(map);
    gridray_traveller_free(t);
}

static void a_path_too_dear_for_jumps_is_still_found(void **state) {
    static const double costs[] = {1e6, 4e6, 5e6, 1e30, 1e-9};
    for (int i = 0; i < COUNT_OF(costs); i++) {
        test_rng rng = {(uint64_t)i};
        route_trial trial = trial_new(0, serpentine(40, 6));
        trial.ties_are_exact = false;
        trial_set_cost(&trial, (ref_point){20, 4}, costs[i]);
        trial_set_cost(&trial, (ref_point){21, 4}, costs[i]);
        for (int round = 0; round < 10; round++)
            trial_check_routes(&trial, &rng, 10, 1);
        trial_free(&trial);
    }
}

static void a_board_keeps_its_world_when_it_is_written(void **state) {
    static const char *const texts[] = {
        "layout: hex-odd-r\nwrap: x\nlink: 0,0,2,0,0.1\nforbid: 0,0,1,0\nS.G\n",
        "moves: 4\ncorners: one\nmetric: octile\nfootprint: 2x1\nSG.\n"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        gridray_board *board = gridray_board_read(NULL, texts[i], strlen(texts[i]), NULL);
        char *written = gridray_board_write(NULL, board);
        assert_string_equal(written, texts[i]);
        gridray_free(written);
        gridray_board_free(board);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_stays_as_it_was_found),
        cmocka_unit_test(the_nearest_cell_to_many_far_goals_is_little_work),
        cmocka_unit_test(a_few_odd_cells_cost_little_work_and_leave_no_trace),
        cmocka_unit_test(a_search_goes_on_past_edits_that_are_out_of_its_way),
        cmocka_unit_test(a_start_in_a_shut_room_takes_few_slices),
        cmocka_unit_test(mending_a_field_takes_the_work_of_what_changed),
        cmocka_unit_test(a_batch_that_repeats_an_end_shares_its_search),
        cmocka_unit_test(equally_short_paths_have_few_turns),
        cmocka_unit_test(a_blocked_start_leaves_by_the_closest_way),
        cmocka_unit_test(sight_is_blocked_by_what_a_line_enters),
        cmocka_unit_test(sight_follows_the_world),
        cmocka_unit_test(a_cell_s_own_cost_can_be_saved_and_restored),
        cmocka_unit_test(a_traveller_tells_its_rules_and_refuses_bad_ones),
        cmocka_unit_test(a_path_too_dear_for_jumps_is_still_found),
        cmocka_unit_test(a_board_keeps_its_world_when_it_is_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
