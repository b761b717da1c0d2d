/* Paths at any angle, against a plain visibility graph. */
#include <gridray/any_angle.h>

#include "reference/plane.h"
#include "support/check.h"
#include "support/rng.h"
#include "support/starve.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CELLS = 2048, ENDS = 12 };

typedef struct trial {
    uint64_t seed;
    test_rng rng;
    gridray_context *context;
    gridray_map *map;
    gridray_traveller *traveller;
    gridray_any_angle *finder;
    bool open[MOST_CELLS];
    ref_plane plane;
    double ground_cost;
} trial;

static gridray_point random_cell(trial *t) {
    int x = rng_below(&t->rng, t->plane.width);
    return (gridray_point){x, rng_below(&t->rng, t->plane.height)};
}

/* Diagonal strokes make pinches, and dashed ones make rows of corners on one line. */
static void draw_stroke(trial *t, double cost) {
    static const gridray_point steps[] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}, {2, 0},
                                          {0, 2}, {2, 1}, {1, 2}, {2, 2},  {3, -1}};
    gridray_point step = RNG_PICK(&t->rng, steps);
    gridray_point at = random_cell(t);
    for (int left = rng_between(&t->rng, 1, t->plane.width + t->plane.height);
         left && at.x < t->plane.width && at.y >= 0 && at.y < t->plane.height; left--) {
        assert_true(gridray_map_set_cost(t->context, t->map, at, cost));
        at = (gridray_point){at.x + step.x, at.y + step.y};
    }
}

static void choose_corners(trial *t) {
    gridray_corners corners = (gridray_corners)rng_below(&t->rng, 3);
    assert_true(
        gridray_traveller_set_rules(t->context, t->traveller, 8, corners, GRIDRAY_METRIC_OCTILE));
    t->plane.passes_pinches = corners == GRIDRAY_CORNERS_ANY;
}

static grid_size choose_size(test_rng *rng) {
    int side = rng_between(rng, 50, 200);
    int breadth = rng_between(rng, 1, 8);
    if (rng_percent(rng, 85))
        return random_size_up_to(rng, 20);
    return rng_percent(rng, 70) ? (grid_size){side, breadth} : (grid_size){breadth, side};
}

static void begin_trial(trial *t, uint64_t seed) {
    static const int densities[] = {0, 0, 3, 10, 25, 40};
    *t = (trial){.seed = seed, .rng = {seed}, .context = gridray_context_new()};
    grid_size size = choose_size(&t->rng);
    int area = size.width * size.height;
    t->plane = (ref_plane){size.width, size.height, t->open, false};
    t->ground_cost = rng_percent(&t->rng, 80) ? 1 : 2.5;
    t->map = gridray_map_new(t->context, size.width, size.height, NULL);
    t->traveller = gridray_map_traveller(t->map);
    t->finder = gridray_any_angle_new(t->context, t->traveller);
    assert_true(gridray_map_fill_costs(
        t->context, t->map, (gridray_rectangle){0, 0, size.width, size.height}, t->ground_cost));
    for (int walls = (area < 400 ? area : 400) * RNG_PICK(&t->rng, densities) / 100; walls; walls--)
        assert_true(gridray_map_set_cost(t->context, t->map, random_cell(t), 0));
    for (int strokes = rng_below(&t->rng, 6); strokes; strokes--)
        draw_stroke(t, 0);
    choose_corners(t);
    if (rng_percent(&t->rng, 8))
        assert_true(gridray_traveller_set_radius(t->context, t->traveller, 1));
    if (rng_percent(&t->rng, 8) && size.width > 1)
        assert_true(gridray_traveller_set_footprint(t->context, t->traveller, 2, 1));
}

static void end_trial(trial *t) {
    gridray_any_angle_free(t->finder);
    gridray_map_free(t->map);
    gridray_context_free(t->context);
}

static _Noreturn void fail_trial(const trial *t, const char *fault, gridray_point from,
                                 gridray_point to, uint32_t flags) {
    char text[2 * MOST_CELLS + 1];
    char *next = text;
    for (int i = 0; i < t->plane.width * t->plane.height; i++) {
        *next++ = t->open[i] ? '.' : '#';
        if ((i + 1) % t->plane.width == 0)
            *next++ = '\n';
    }
    *next = '\0';
    fail_on_seed(t->seed, text, "%s: %d,%d to %d,%d, flags %u, pinches %d, length %.12g", fault,
                 from.x, from.y, to.x, to.y, flags, t->plane.passes_pinches,
                 gridray_any_angle_length(t->finder));
}

static ref_spot spot_of(gridray_point cell, uint32_t flags) {
    int inset = !(flags & GRIDRAY_ANY_ANGLE_TOP_LEFT);
    return (ref_spot){2 * cell.x + inset, 2 * cell.y + inset};
}

static ref_spot spot_at(gridray_position at) {
    return (ref_spot){(int)(2 * at.x + 1), (int)(2 * at.y + 1)};
}

static bool same_spot(ref_spot a, ref_spot b) {
    return a.x == b.x && a.y == b.y;
}

static bool is_near(double a, double b) {
    return a == b || fabs(a - b) < 1e-9;
}

/* Returns what is wrong with the last path, or NULL. */
static const char *fault_of_path(const trial *t, ref_spot start, const ref_spot *goals, int count) {
    size_t turn_count;
    const gridray_position *turns = gridray_any_angle_turns(t->finder, &turn_count);
    bool arrives = false;
    for (int i = 0; i < count; i++)
        arrives |= same_spot(goals[i], spot_at(turns[turn_count - 1]));
    if (!arrives || !same_spot(start, spot_at(turns[0])))
        return "wrong ends";
    double length = 0;
    for (size_t i = 1; i < turn_count; i++) {
        ref_spot a = spot_at(turns[i - 1]);
        ref_spot b = spot_at(turns[i]);
        ref_spot c = i + 1 < turn_count ? spot_at(turns[i + 1]) : a;
        if (same_spot(a, b) || !ref_line_is_legal(&t->plane, a, b))
            return "an illegal line";
        if (i + 1 < turn_count && (b.x - a.x) * (c.y - b.y) == (b.y - a.y) * (c.x - b.x))
            return "a turn that is none";
        length += hypot(b.x - a.x, b.y - a.y) / 2;
    }
    return is_near(length, gridray_any_angle_length(t->finder)) ? NULL : "not its own length";
}

static bool is_open(const trial *t, gridray_point at) {
    return t->open[at.y * t->plane.width + at.x];
}

static void check_query(const trial *t, gridray_point from, const gridray_point *goals,
                        const double *lengths, int count, uint32_t flags) {
    ref_spot ends[ENDS];
    double shortest = INFINITY;
    gridray_miss miss = GRIDRAY_MISS_GOAL_BLOCKED;
    for (int i = 0; i < count; i++) {
        ends[i] = spot_of(goals[i], flags);
        if (is_open(t, goals[i])) {
            shortest = fmin(shortest, is_open(t, from) ? lengths[i] : INFINITY);
            miss = isfinite(shortest) ? GRIDRAY_MISS_NONE : GRIDRAY_MISS_UNREACHABLE;
        }
    }
    gridray_outcome outcome =
        gridray_any_angle_route(t->context, t->finder, from, goals, (size_t)count, flags);
    const char *fault = NULL;
    if (outcome != (isfinite(shortest) ? GRIDRAY_YES : GRIDRAY_NO) ||
        gridray_any_angle_miss(t->finder) != (is_open(t, from) ? miss : GRIDRAY_MISS_START_BLOCKED))
        fault = "wrong outcome";
    else if (!is_near(gridray_any_angle_length(t->finder), shortest) ||
             !is_near(gridray_any_angle_cost(t->finder), shortest * t->ground_cost))
        fault = "not the shortest";
    else if (outcome == GRIDRAY_YES)
        fault = fault_of_path(t, spot_of(from, flags), ends, count);
    if (fault)
        fail_trial(t, fault, from, goals[0], flags);
}

static void copy_open_cells(trial *t) {
    for (int i = 0; i < t->plane.width * t->plane.height; i++) {
        gridray_point at = {i % t->plane.width, i / t->plane.width};
        t->open[i] = isfinite(gridray_traveller_cost(t->traveller, at));
    }
}

static void check_queries(trial *t) {
    copy_open_cells(t);
    uint32_t flags = rng_percent(&t->rng, 50) ? GRIDRAY_ANY_ANGLE_TOP_LEFT : 0;
    gridray_point from = random_cell(t);
    gridray_point goals[ENDS];
    ref_spot ends[ENDS];
    double lengths[ENDS];
    for (int i = 0; i < ENDS; i++) {
        goals[i] = random_cell(t);
        ends[i] = spot_of(goals[i], flags);
    }
    ref_plane_lengths(&t->plane, spot_of(from, flags), ends, ENDS, lengths);
    for (int i = 0; i < ENDS; i++) {
        check_query(t, from, &goals[i], &lengths[i], 1, flags);
        check_query(t, goals[i], &from, &lengths[i], 1, flags);
    }
    for (int i = 0; i < ENDS; i += 4)
        check_query(t, from, &goals[i], &lengths[i], 4, flags);
}

static void edit_something(trial *t) {
    double cost = rng_percent(&t->rng, 50) ? 0 : t->ground_cost;
    if (rng_percent(&t->rng, 10))
        choose_corners(t);
    else if (rng_percent(&t->rng, 20))
        draw_stroke(t, cost);
    else
        assert_true(gridray_map_set_cost(t->context, t->map, random_cell(t), cost));
}

static void paths_are_shortest_before_and_after_edits(void **state) {
    for (uint64_t seed = 1; seed <= 700; seed++) {
        trial t;
        begin_trial(&t, seed);
        for (int round = 0; round < 5; round++) {
            check_queries(&t);
            edit_something(&t);
        }
        end_trial(&t);
    }
}

static void the_nearest_cell_is_the_one_that_steps_find(void **state) {
    int partial = 0;
    for (uint64_t seed = 1; seed <= 600; seed++) {
        trial t;
        begin_trial(&t, seed);
        copy_open_cells(&t);
        gridray_router *router = gridray_router_for(t.context, t.traveller);
        gridray_point from = random_cell(&t);
        gridray_point to = random_cell(&t);
        gridray_outcome outcome =
            gridray_route_to_any(t.context, router, from, &to, 1, GRIDRAY_ROUTE_NEAREST);
        assert_int_equal(
            gridray_any_angle_route(t.context, t.finder, from, &to, 1, GRIDRAY_ROUTE_NEAREST),
            outcome);
        assert_int_equal(gridray_any_angle_miss(t.finder), gridray_router_miss(router));
        size_t count;
        const gridray_point *turns = gridray_router_turns(router, &count);
        if (count) {
            ref_spot end = spot_of(turns[count - 1], 0);
            double length;
            ref_plane_lengths(&t.plane, spot_of(from, 0), &end, 1, &length);
            assert_true(is_near(gridray_any_angle_length(t.finder), length));
            assert_null(fault_of_path(&t, spot_of(from, 0), &end, 1));
            partial += outcome == GRIDRAY_NO;
        }
        gridray_router_free(router);
        end_trial(&t);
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
            assert_int_equal(gridray_any_angle_route(NULL, finder, (gridray_point){0, 0}, &to, 1,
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
    assert_int_equal(gridray_any_angle_route(context, finder, at, &at, 1, 0), GRIDRAY_FAILED);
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

static gridray_map *map_of_posts(void) {
    enum { SIDE = 24 };
    uint8_t walls[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        walls[i] = i % 7 == 3 || i % 11 == 5;
    return gridray_map_new(NULL, SIDE, SIDE, walls);
}

static void a_batch_gives_each_cost_or_stops_at_the_limit(void **state) {
    enum { ROWS = 100 };
    gridray_context *context = gridray_context_new();
    gridray_map *map = map_of_posts();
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
        gridray_any_angle_route(context, finder, from[i], &to[i], 1, 0);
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

static void route_while_starved(starved_run *run, const void *input) {
    gridray_map *map = map_of_posts();
    gridray_point to = {23, 23};
    gridray_any_angle *finder;
    INSIST(run, (finder = gridray_any_angle_new(run->context, gridray_map_traveller(map))) != NULL);
    INSIST(run, answer_outcome(run, gridray_any_angle_route(run->context, finder,
                                                            (gridray_point){0, 0}, &to, 1, 0)));
    fprintf(run->answers, "%.9f\n", gridray_any_angle_cost(finder));
    gridray_any_angle_free(finder);
    gridray_map_free(map);
}

static void lack_of_memory_leaves_the_finder_whole(void **state) {
    starve(route_while_starved, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_shortest_before_and_after_edits),
        cmocka_unit_test(the_nearest_cell_is_the_one_that_steps_find),
        cmocka_unit_test(the_longest_maps_are_exact),
        cmocka_unit_test(what_is_no_plane_is_refused),
        cmocka_unit_test(a_batch_gives_each_cost_or_stops_at_the_limit),
        cmocka_unit_test(lack_of_memory_leaves_the_finder_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
