/* Paths at any angle, against a plain visibility graph. */
#include "support/plane_trial.h"
#include "support/starve.h"

#include <math.h>
#include <string.h>

static void paths_are_shortest_before_and_after_edits(void **state) {
    for (uint64_t seed = 1; seed <= 500; seed++) {
        plane_trial t;
        begin_plane_trial(&t, seed);
        for (int round = 0; round < 5; round++) {
            check_random_lines(&t);
            edit_plane(&t);
        }
        end_plane_trial(&t);
    }
}

/* The cost from each cell to the cheapest of some goals. */
static void reference_field(const plane_trial *t, const gridray_point *goals, const double *costs,
                            int count, double *field) {
    int area = t->plane.width * t->plane.height;
    ref_spot cells[MOST_PLANE_CELLS] = {{0}};
    double lengths[MOST_PLANE_CELLS];
    for (int i = 0; i < area; i++) {
        cells[i] = spot_of_cell((gridray_point){i % t->plane.width, i / t->plane.width}, 0);
        field[i] = INFINITY;
    }
    for (int goal = 0; goal < count; goal++) {
        if (!is_open_in_plane(t, goals[goal]))
            continue;
        ref_plane_lengths(&t->plane, spot_of_cell(goals[goal], 0), cells, area, lengths);
        for (int i = 0; i < area; i++)
            field[i] = fmin(field[i], costs[goal] + lengths[i] * t->ground_cost);
    }
}

static void check_two_starts(plane_trial *t, const double *field, double max_cost) {
    gridray_point starts[2];
    double costs[2];
    double cheapest = INFINITY;
    for (int i = 0; i < 2; i++) {
        starts[i] = plane_random_cell(t);
        costs[i] = rng_between(&t->rng, -2, 2);
        /* A cell to avoid would be open to a path that starts on it. */
        if (!is_open_in_plane(t, starts[i]))
            return;
        cheapest = fmin(cheapest, costs[i] + field[starts[i].y * t->plane.width + starts[i].x]);
    }
    assert_true(gridray_query_set_starts(t->context, t->query, starts, costs, 2));
    assert_int_equal(gridray_any_angle_query(t->context, t->finder, t->query),
                     cheapest < max_cost ? GRIDRAY_YES : GRIDRAY_NO);
    if (!is_near(gridray_any_angle_cost(t->finder), cheapest < max_cost ? cheapest : INFINITY))
        fail_plane_trial(t, "not the cheapest", starts[0], starts[1], 0);
}

static void fields_and_queries_heed_costs_limits_and_cells_to_avoid(void **state) {
    enum { GOALS = 3 };
    for (uint64_t seed = 40001; seed <= 40250; seed++) {
        plane_trial t;
        begin_plane_trial(&t, seed);
        gridray_point goals[GOALS];
        double costs[GOALS];
        for (int i = 0; i < GOALS; i++) {
            goals[i] = plane_random_cell(&t);
            costs[i] = rng_between(&t.rng, -3, 3);
        }
        double max_cost = rng_percent(&t.rng, 50) ? INFINITY : rng_below(&t.rng, 20) + 0.123;
        gridray_point avoided = plane_random_cell(&t);
        double own_cost = gridray_map_own_cost(t.map, avoided);
        bool avoids = seed % 3 == 0;
        assert_true(gridray_map_set_cost(t.context, t.map, avoided, avoids ? 0 : own_cost));
        copy_open_cells(&t);
        assert_true(gridray_map_set_cost(t.context, t.map, avoided, own_cost) &&
                    gridray_query_set_goals(t.context, t.query, goals, costs, GOALS) &&
                    gridray_query_set_avoided(t.context, t.query, &avoided, avoids) &&
                    gridray_query_set_max_cost(t.context, t.query, max_cost));
        if (seed % 2)
            assert_int_equal(gridray_any_angle_prepare(t.context, t.traveller, 1), GRIDRAY_YES);
        double wanted[MOST_PLANE_CELLS] = {0};
        double found[MOST_PLANE_CELLS];
        reference_field(&t, goals, costs, GOALS, wanted);
        assert_in_range(gridray_any_angle_field(t.context, t.finder, t.query, found), GRIDRAY_YES,
                        GRIDRAY_NO);
        for (int i = 0; i < t.plane.width * t.plane.height; i++)
            if (!is_near(found[i], wanted[i] < max_cost ? wanted[i] : INFINITY))
                fail_plane_trial(&t, "wrong field",
                                 (gridray_point){i % t.plane.width, i / t.plane.width}, goals[0],
                                 0);
        for (int i = 0; i < 20; i++)
            check_two_starts(&t, wanted, max_cost);
        end_plane_trial(&t);
    }
}

/* Equally short paths abound , and a finder must always pick the same. */
static void earlier_queries_do_not_change_a_path(void **state) {
    plane_trial t;
    for (uint64_t seed = 50001; seed <= 50100; seed++) {
        begin_plane_trial(&t, seed);
        for (int i = 0; i < 60; i++) {
            gridray_point from = plane_random_cell(&t);
            gridray_point to = plane_random_cell(&t);
            gridray_any_angle *finders[] = {t.finder, gridray_any_angle_new(NULL, t.traveller)};
            const gridray_position *turns[2];
            size_t counts[2];
            for (int k = 0; k < 2; k++) {
                gridray_any_angle_route(t.context, finders[k], from, to, 0);
                turns[k] = gridray_any_angle_turns(finders[k], &counts[k]);
            }
            assert_int_equal(counts[0], counts[1]);
            assert_memory_equal(turns[0], turns[1], counts[0] * sizeof *turns[0]);
            gridray_any_angle_free(finders[1]);
        }
        end_plane_trial(&t);
    }
}

static void the_nearest_cell_is_the_one_that_steps_find(void **state) {
    int partial = 0;
    for (uint64_t seed = 1; seed <= 600; seed++) {
        plane_trial t;
        begin_plane_trial(&t, seed);
        copy_open_cells(&t);
        gridray_router *router = gridray_router_for(t.context, t.traveller);
        gridray_point from = plane_random_cell(&t);
        gridray_point to = plane_random_cell(&t);
        assert_true(gridray_query_set_starts(t.context, t.query, &from, NULL, 1) &&
                    gridray_query_set_goals(t.context, t.query, &to, NULL, 1) &&
                    gridray_query_set_flags(t.context, t.query, GRIDRAY_ROUTE_NEAREST));
        gridray_outcome outcome = gridray_route_query(t.context, router, t.query);
        assert_int_equal(gridray_any_angle_query(t.context, t.finder, t.query), outcome);
        assert_int_equal(gridray_any_angle_miss(t.finder), gridray_router_miss(router));
        size_t count;
        const gridray_point *turns = gridray_router_turns(router, &count);
        if (count) {
            ref_spot end = spot_of_cell(turns[count - 1], 0);
            double length;
            ref_plane_lengths(&t.plane, spot_of_cell(from, 0), &end, 1, &length);
            assert_true(is_near(gridray_any_angle_length(t.finder), length));
            assert_null(fault_of_line(&t, spot_of_cell(from, 0), &end, 1));
            partial += outcome == GRIDRAY_NO;
        }
        gridray_router_free(router);
        end_plane_trial(&t);
    }
    assert_true(partial > 50);
}

/* Slopes that differ by one part in 10^12 must still be told apart. */
static void the_longest_maps_are_exact(void **state) {
    enum { LAST = GRIDRAY_MAX_SIDE - 1 };
    for (int upright = 0; upright < 2; upright++) {
        gridray_map *map =
            gridray_map_new(NULL, upright ? 3 : LAST + 1, upright ? LAST + 1 : 3, NULL);
        gridray_any_angle *finder = gridray_any_angle_new(NULL, gridray_map_traveller(map));
        /* The line from vertex 0,0 to vertex 999999,2 crosses the middle at 499999.5. */
        for (int32_t wall = 499998; wall <= 499999; wall++) {
            gridray_point at = upright ? (gridray_point){1, wall} : (gridray_point){wall, 1};
            gridray_point to = upright ? (gridray_point){2, LAST} : (gridray_point){LAST, 2};
            assert_true(gridray_map_set_cost(NULL, map, at, 0));
            assert_int_equal(gridray_any_angle_route(NULL, finder, (gridray_point){0, 0}, to,
                                                     GRIDRAY_ANY_ANGLE_TOP_LEFT),
                             GRIDRAY_YES);
            size_t count;
            const gridray_position *turns = gridray_any_angle_turns(finder, &count);
            assert_int_equal(count, wall == 499998 ? 2 : 3);
            assert_true(count == 2 || (upright ? turns[1].y : turns[1].x) == 499999.5);
        }
        gridray_any_angle_free(finder);
        gridray_map_free(map);
    }
}

static void expect_refusal(gridray_context *context, gridray_map *map, const char *reason) {
    gridray_point at = {0, 0};
    gridray_any_angle *finder = gridray_any_angle_new(context, gridray_map_traveller(map));
    assert_int_equal(gridray_any_angle_route(context, finder, at, at, 0), GRIDRAY_FAILED);
    assert_non_null(strstr(gridray_error_message(context), reason));
    assert_true(isinf(gridray_any_angle_cost(finder)));
    gridray_any_angle_free(finder);
}

/* Each fault is added to the last, and is the first that the library looks for. */
static void what_is_no_plane_is_refused(void **state) {
    gridray_context *context = gridray_context_new();
    gridray_map *map = gridray_map_new(context, 4, 4, NULL);
    gridray_point a = {1, 1};
    gridray_point b = {2, 1};
    gridray_map_set_ground(context, map, (gridray_point){0, 0}, GRIDRAY_GROUND_DEEP_WATER);
    expect_refusal(context, map, "deep water");
    gridray_map_set_cost(context, map, a, 3);
    expect_refusal(context, map, "even ground");
    gridray_traveller_set_turn_cost(context, gridray_map_traveller(map), 1);
    expect_refusal(context, map, "turn cost");
    gridray_map_forbid_step(context, map, a, b);
    expect_refusal(context, map, "forbidden steps");
    gridray_map_add_portal(context, map, a, b);
    expect_refusal(context, map, "portals");
    gridray_map_set_layout(context, map, GRIDRAY_LAYOUT_SQUARE, GRIDRAY_WRAP_X);
    expect_refusal(context, map, "wraps");
    gridray_map_set_layout(context, map, GRIDRAY_LAYOUT_HEX_ODD_R, GRIDRAY_WRAP_NONE);
    expect_refusal(context, map, "hexes");
    gridray_map_free(map);
    gridray_context_free(context);
}

static gridray_map *map_of_posts(int side) {
    uint8_t walls[MOST_PLANE_CELLS];
    for (int i = 0; i < side * side; i++)
        walls[i] = i % 7 == 3 || i % 11 == 5;
    return gridray_map_new(NULL, side, side, walls);
}

static void a_batch_gives_each_cost_or_stops_at_the_limit(void **state) {
    enum { ROWS = 100 };
    gridray_context *context = gridray_context_new();
    gridray_map *map = map_of_posts(24);
    const gridray_traveller *traveller = gridray_map_traveller(map);
    gridray_any_angle *finder = gridray_any_angle_new(context, traveller);
    gridray_point from[ROWS];
    gridray_point to[ROWS];
    double costs[ROWS];
    for (int i = 0; i < ROWS; i++) {
        from[i] = (gridray_point){i % 24, i / 24};
        to[i] = (gridray_point){23 - i / 24, 23 - i % 24};
    }
    assert_int_equal(gridray_any_angle_batch(context, traveller, from, to, ROWS, 3, 0, costs),
                     GRIDRAY_YES);
    for (int i = 0; i < ROWS; i++) {
        gridray_any_angle_route(context, finder, from[i], to[i], 0);
        assert_true(costs[i] == gridray_any_angle_cost(finder));
    }
    gridray_context_set_max_work(context, 3);
    assert_int_equal(gridray_any_angle_batch(context, traveller, from, to, ROWS, 1, 0, costs),
                     GRIDRAY_LIMIT);
    assert_true(isnan(costs[0]));
    gridray_any_angle_free(finder);
    gridray_map_free(map);
    gridray_context_free(context);
}

static void a_picture_takes_positions_up_to_the_edge(void **state) {
    static const gridray_position on_grid[] = {{-0.5, -0.5}, {1.25, 0}, {8.5, 8.5}};
    static const gridray_position off_grid[] = {{8.6, 0}, {0, -0.6}, {NAN, 0}};
    gridray_map *map = map_of_posts(9);
    gridray_picture *picture = gridray_picture_of_map(NULL, map);
    assert_true(gridray_picture_set_line(NULL, picture, on_grid, 3));
    for (int i = 0; i < COUNT_OF(off_grid); i++)
        assert_false(gridray_picture_set_line(NULL, picture, &off_grid[i], 1));
    char *svg = gridray_picture_svg(NULL, picture, 0);
    assert_non_null(strstr(svg, "M0 0l175 50M175 50l725 850"));
    gridray_free(svg);
    gridray_picture_free(picture);
    gridray_map_free(map);
}

static void route_while_starved(starved_run *run, const void *input) {
    gridray_map *map = map_of_posts(9);
    gridray_point to = {7, 8};
    gridray_any_angle *finder;
    INSIST(run, (finder = gridray_any_angle_new(run->context, gridray_map_traveller(map))) != NULL);
    for (int pass = 0; pass < 2; pass++) {
        INSIST(run, answer_outcome(run, gridray_any_angle_route(run->context, finder,
                                                                (gridray_point){0, 0}, to, 0)));
        fprintf(run->answers, "%.9f\n", gridray_any_angle_cost(finder));
        INSIST(run, answer_outcome(run, gridray_any_angle_prepare(run->context,
                                                                  gridray_map_traveller(map), 1)));
    }
    gridray_any_angle_free(finder);
    gridray_map_free(map);
}

static void lack_of_memory_leaves_the_finder_whole(void **state) {
    starve(route_while_starved, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_shortest_before_and_after_edits),
        cmocka_unit_test(fields_and_queries_heed_costs_limits_and_cells_to_avoid),
        cmocka_unit_test(earlier_queries_do_not_change_a_path),
        cmocka_unit_test(the_nearest_cell_is_the_one_that_steps_find),
        cmocka_unit_test(the_longest_maps_are_exact),
        cmocka_unit_test(what_is_no_plane_is_refused),
        cmocka_unit_test(a_batch_gives_each_cost_or_stops_at_the_limit),
        cmocka_unit_test(a_picture_takes_positions_up_to_the_edge),
        cmocka_unit_test(lack_of_memory_leaves_the_finder_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
