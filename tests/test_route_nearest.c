/* GRIDRAY_ROUTE_NEAREST, against trying every reachable cell. */
#include "reference/route.h"
#include "support/check.h"
#include "support/maps.h"
#include "support/route_trial.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_GOALS = 24 };

static int squared_distance(ref_point at, const gridray_point *goals, int count) {
    int least = INT32_MAX;
    for (int i = 0; i < count; i++) {
        int dx = at.x - goals[i].x;
        int dy = at.y - goals[i].y;
        if (dx * dx + dy * dy < least)
            least = dx * dx + dy * dy;
    }
    return least;
}

/* The closest, then the cheapest, then the first in reading order. */
static int nearest_cell(const ref_map *map, const ref_length *lengths, const gridray_point *goals,
                        int count) {
    int best = 0;
    int least = INT32_MAX;
    for (int cell = 0; cell < map->width * map->height; cell++) {
        if (isinf(lengths[cell].cost))
            continue;
        int distance = squared_distance(ref_map_point(map, cell), goals, count);
        bool cheaper = lengths[cell].cost < lengths[best].cost * (1 - 1e-12);
        if (distance < least || (distance == least && cheaper)) {
            best = cell;
            least = distance;
        }
    }
    return best;
}

/* True if no goal could be reached. */
static bool check_nearest(route_trial *trial, ref_point start, const ref_length *lengths,
                          const gridray_point *goals, int count) {
    const ref_map *map = &trial->reference;
    gridray_outcome outcome = gridray_route_to_any(NULL, trial->router, to_library(start), goals,
                                                   (size_t)count, GRIDRAY_ROUTE_NEAREST);
    int cells = 0;
    ref_point *path = trial_path(trial, &cells);
    if (ref_map_is_open(map, start)) {
        int best = nearest_cell(map, lengths, goals, count);
        bool reached = squared_distance(ref_map_point(map, best), goals, count) == 0;
        EXPECT(trial, outcome == (reached ? GRIDRAY_YES : GRIDRAY_NO));
        EXPECT(trial, reached == (gridray_router_miss(trial->router) == GRIDRAY_MISS_NONE));
        EXPECT(trial, costs_agree(gridray_router_cost(trial->router), lengths[best].cost));
        EXPECT(trial, costs_agree(ref_walk(map, path, cells).cost, lengths[best].cost));
        EXPECT(trial, is_same_point(path[0], start));
        EXPECT(trial, reached || ref_map_index(map, path[cells - 1]) == best);
    } else {
        EXPECT(trial, outcome == GRIDRAY_NO && cells == 0);
    }
    free(path);
    return outcome == GRIDRAY_NO;
}

/* Mostly one that cannot be reached. */
static gridray_point random_goal(test_rng *rng, const ref_map *map, const ref_length *lengths) {
    ref_point at = random_point(rng, map);
    for (int tries = 30; tries > 0 && isfinite(lengths[ref_map_index(map, at)].cost); tries--)
        at = random_point(rng, map);
    return to_library(at);
}

static void the_path_ends_at_the_nearest_cell(void **state) {
    static const int goal_counts[] = {1, 1, 1, 2, 3, MOST_GOALS};
    int misses = 0;
    for (int seed = 0; seed < 2400; seed++) {
        test_rng rng = {(uint64_t)seed};
        route_trial trial = random_trial((uint64_t)seed, &rng, seed % 25 ? 20 : 90);
        if (rng_percent(&rng, 30))
            trial_prepare(&trial);
        ref_point start = random_endpoint(&rng, &trial.reference);
        ref_length *lengths = ref_lengths_from(&trial.reference, start);
        for (int query = 0; query < 6; query++) {
            gridray_point goals[MOST_GOALS];
            int count = RNG_PICK(&rng, goal_counts);
            for (int i = 0; i < count; i++)
                goals[i] = random_goal(&rng, &trial.reference, lengths);
            misses += check_nearest(&trial, start, lengths, goals, count);
        }
        free(lengths);
        trial_free(&trial);
    }
    assert_true(misses > 5000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_path_ends_at_the_nearest_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
