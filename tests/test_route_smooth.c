/* Smoothed paths, against exact geometry in whole numbers. */
#include "support/check.h"
#include "support/maps.h"
#include "support/route_trial.h"

#include <math.h>
#include <stdlib.h>

/* Twice the signed area of the triangle from the line to a point given in half cells. */
static int side_of(gridray_point from, gridray_point to, int half_x, int half_y) {
    return (to.x - from.x) * (half_y - 2 * from.y) - (to.y - from.y) * (half_x - 2 * from.x);
}

/* For a cell within the line's bounding box: are its corners on both sides of the line? */
static bool cuts_cell(gridray_point from, gridray_point to, ref_point cell) {
    bool left = false;
    bool right = false;
    for (int corner = 0; corner < 4; corner++) {
        int side =
            side_of(from, to, 2 * cell.x + corner % 2 * 2 - 1, 2 * cell.y + corner / 2 * 2 - 1);
        left = left || side < 0;
        right = right || side > 0;
    }
    return left && right;
}

/* The walls that the line touches where it passes exactly through the cell's far corner. */
static int walls_at_corner(const ref_map *map, gridray_point from, gridray_point to, ref_point at) {
    int dx = to.x > from.x ? 1 : -1;
    int dy = to.y > from.y ? 1 : -1;
    if (at.x == to.x || at.y == to.y || side_of(from, to, 2 * at.x + dx, 2 * at.y + dy) != 0)
        return 0;
    return !ref_map_is_open(map, (ref_point){at.x + dx, at.y}) +
           !ref_map_is_open(map, (ref_point){at.x, at.y + dy});
}

/* Its length times the mean cost of the cells that it enters; INFINITY if it is not allowed. */
static double line_cost(const ref_map *map, gridray_point from, gridray_point to) {
    if (ref_is_hop(map, (ref_point){from.x, from.y}, (ref_point){to.x, to.y}))
        return 0;
    int width = abs(to.x - from.x) + 1;
    int height = abs(to.y - from.y) + 1;
    double sum = 0;
    int entered = 0;
    for (int i = 0; i < width * height; i++) {
        ref_point at = {from.x + (to.x > from.x ? 1 : -1) * (i % width),
                        from.y + (to.y > from.y ? 1 : -1) * (i / width)};
        if (walls_at_corner(map, from, to, at) > (map->moves == 8 ? map->corner_walls : 0))
            return INFINITY;
        if (i > 0 && cuts_cell(from, to, at)) {
            sum += map->costs[ref_map_index(map, at)];
            entered++;
        }
    }
    return hypot(width - 1, height - 1) * sum / entered;
}

static double cost_of_turns(const route_trial *trial) {
    size_t count = 0;
    const gridray_point *turns = gridray_router_turns(trial->router, &count);
    double cost = 0;
    for (size_t i = 1; i < count; i++)
        cost += line_cost(&trial->reference, turns[i - 1], turns[i]);
    return cost;
}

/* The last path with each diagonal at its true length, which is how a smoothed one is priced. */
static double octile_cost(const route_trial *trial) {
    ref_map octile = trial->reference;
    octile.octile = true;
    int count = 0;
    ref_point *path = trial_path(trial, &count);
    double cost = ref_walk(&octile, path, count).cost;
    free(path);
    return cost;
}

/* True if the path became cheaper. */
static bool check_smoothing(route_trial *trial, ref_point start, ref_point goal) {
    if (gridray_route(NULL, trial->router, to_library(start), to_library(goal)) != GRIDRAY_YES) {
        EXPECT(trial, gridray_router_smooth(NULL, trial->router) == GRIDRAY_NO);
        return false;
    }
    double before = octile_cost(trial);
    EXPECT(trial, gridray_router_smooth(NULL, trial->router) == GRIDRAY_YES);
    double after = gridray_router_cost(trial->router);
    EXPECT(trial, costs_agree(after, cost_of_turns(trial)));
    EXPECT(trial, after <= before * (1 + 2e-9));

    int count = 0;
    ref_point *path = trial_path(trial, &count);
    ref_map any_angle = trial->reference;
    any_angle.moves = 8;
    EXPECT(trial, isfinite(ref_walk(&any_angle, path, count).cost));
    EXPECT(trial, is_same_point(path[0], start) && is_same_point(path[count - 1], goal));
    free(path);

    EXPECT(trial, gridray_router_smooth(NULL, trial->router) == GRIDRAY_YES);
    EXPECT(trial, gridray_router_cost(trial->router) <= after * (1 + 2e-9));
    return after < before * 0.999;
}

static void no_line_cuts_a_wall_or_costs_more(void **state) {
    int shortened = 0;
    for (int seed = 0; seed < 2400; seed++) {
        test_rng rng = {(uint64_t)seed};
        route_trial trial = random_trial((uint64_t)seed, &rng, 40);
        for (int query = 0; query < 8; query++) {
            ref_point start = random_endpoint(&rng, &trial.reference);
            shortened += check_smoothing(&trial, start, random_endpoint(&rng, &trial.reference));
        }
        trial_free(&trial);
    }
    assert_true(shortened > 5000);
}

static void a_path_that_is_now_blocked_is_refused(void **state) {
    route_trial trial = trial_new(0, ref_map_new(5, 1));
    assert_int_equal(
        gridray_route(NULL, trial.router, (gridray_point){0, 0}, (gridray_point){4, 0}),
        GRIDRAY_YES);
    trial_set_cost(&trial, (ref_point){2, 0}, 0);
    assert_int_equal(gridray_router_smooth(trial.context, trial.router), GRIDRAY_FAILED);
    assert_int_equal(gridray_error_code(trial.context), GRIDRAY_ERROR_ARGUMENT);
    trial_free(&trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_line_cuts_a_wall_or_costs_more),
        cmocka_unit_test(a_path_that_is_now_blocked_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
