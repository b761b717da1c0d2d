/* A traveller's radius, against measuring from every cell to every wall. */
#include "support/check.h"
#include "support/maps.h"
#include "support/memory.h"
#include "support/route_trial.h"

#include <math.h>
#include <stdlib.h>

/* `floor` has the costs as they would be with no radius. */
static void check_margin(route_trial *trial, const double *floor, double radius) {
    ref_map *map = &trial->reference;
    int area = map->width * map->height;
    for (int cell = 0; cell < area; cell++) {
        ref_point at = ref_map_point(map, cell);
        map->costs[cell] = floor[cell];
        for (int wall = 0; wall < area && isfinite(map->costs[cell]); wall++) {
            if (isfinite(floor[wall]))
                continue;
            int dx = wall % map->width - at.x;
            int dy = wall / map->width - at.y;
            if (sqrt(dx * dx + dy * dy) <= radius)
                map->costs[cell] = INFINITY;
        }
        EXPECT(trial, gridray_map_cost(trial->map, to_library(at)) == map->costs[cell]);
    }
}

static double random_radius(test_rng *rng) {
    const double radii[] = {0, 0.99, 1, 1, 1.41, sqrt(2), 2, sqrt(5), 2.9, sqrt(13), 5, INFINITY};
    return RNG_PICK(rng, radii);
}

static void check_radius_with_edits(int seed, test_rng *rng, grid_size size) {
    route_trial trial = trial_new((uint64_t)seed, ref_map_new(size.width, size.height));
    trial_set_rules(&trial, seed % RULE_SETS);
    double *floor = must_allocate(size.width * size.height, sizeof *floor);
    for (int i = 0; i < size.width * size.height; i++)
        floor[i] = 1;
    ref_point spots[12];
    for (int i = 0; i < COUNT_OF(spots); i++)
        spots[i] = random_point(rng, &trial.reference);
    double radius = 0;
    for (int round = 0; round < 10; round++) {
        if (round == 1 || rng_percent(rng, 25)) {
            radius = random_radius(rng);
            assert_true(gridray_map_set_radius(NULL, trial.map, radius));
        }
        if (rng_percent(rng, 25))
            trial_prepare(&trial);
        for (int edits = rng_below(rng, 5); edits > 0; edits--) {
            ref_point at = RNG_PICK(rng, spots);
            double open = seed % 5 ? 1 : random_exact_cost(rng);
            double cost = rng_percent(rng, 50) ? INFINITY : open;
            floor[ref_map_index(&trial.reference, at)] = cost;
            assert_true(gridray_map_set_cost(NULL, trial.map, to_library(at), cost));
        }
        check_margin(&trial, floor, radius);
        trial_check_routes(&trial, rng, 6, 1);
    }
    free(floor);
    trial_free(&trial);
}

static void the_margin_follows_edits_and_new_radii(void **state) {
    for (int seed = 0; seed < 480; seed++) {
        test_rng rng = {(uint64_t)seed};
        grid_size size = seed % 7 ? random_size_up_to(&rng, 22) : random_line_size(&rng);
        check_radius_with_edits(seed, &rng, size);
    }
}

static void a_radius_in_metres_is_not_rounded_down(void **state) {
    const uint8_t walls[] = {1, 0, 0, 0, 0};
    gridray_map *map = gridray_map_new(NULL, 5, 1, walls);
    assert_true(gridray_map_set_radius(NULL, map, 0.15 / 0.05));
    assert_true(gridray_map_cost(map, (gridray_point){3, 0}) == INFINITY);
    assert_true(gridray_map_cost(map, (gridray_point){4, 0}) == 1);
    assert_false(gridray_map_set_radius(NULL, map, -1));
    assert_false(gridray_map_set_radius(NULL, map, NAN));
    gridray_map_free(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_margin_follows_edits_and_new_radii),
        cmocka_unit_test(a_radius_in_metres_is_not_rounded_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
