/* Routes on maps that do not change, against Dijkstra's algorithm. */
#include "support/check.h"
#include "support/maps.h"
#include "support/route_trial.h"

#include <math.h>

/* What one test asks of its maps. Successive seeds go through every set of rules. */
typedef struct family {
    int maps;
    grid_size (*size)(test_rng *);
    double (*terrain)(test_rng *);
    int max_portals;
    int max_goals;
} family;

static grid_size small_size(test_rng *rng) {
    return random_size_up_to(rng, 14);
}

static grid_size medium_size(test_rng *rng) {
    return rng_percent(rng, 15) ? random_line_size(rng) : random_size_up_to(rng, 36);
}

static grid_size large_size(test_rng *rng) {
    int width = rng_between(rng, 60, 130);
    return (grid_size){width, rng_between(rng, 60, 130)};
}

static double random_rounded_cost(test_rng *rng) {
    return rng_between(rng, 1, 999) * pow(10, rng_between(rng, -4, 2));
}

static double random_far_apart_cost(test_rng *rng) {
    static const double scales[] = {1e-6, 1e-6, 1e-6, 1e-3, 1, 1e12};
    return rng_between(rng, 10, 99) * RNG_PICK(rng, scales) / 10;
}

static double random_extreme_cost(test_rng *rng) {
    static const double costs[] = {1e-100, 1e-20, 1, 3, 1e20, 1e100};
    return RNG_PICK(rng, costs);
}

/* Sums of these differ in their last few places only. */
static double random_nearly_equal_cost(test_rng *rng) {
    return 0.7 + ldexp(rng_below(rng, 64), -52);
}

static void check_family(family maps) {
    for (int seed = 0; seed < maps.maps; seed++) {
        test_rng rng = {(uint64_t)seed};
        ref_map reference = random_map(&rng, maps.size(&rng));
        choose_rules(&reference, seed % RULE_SETS);
        if (maps.terrain)
            add_terrain(&rng, &reference, maps.terrain);

        route_trial trial = trial_new((uint64_t)seed, reference);
        trial.ties_are_exact = !maps.terrain || maps.terrain == random_exact_cost;
        for (int left = rng_between(&rng, 0, maps.max_portals); left > 0; left--)
            trial_add_random_portal(&trial, &rng);

        int max_goals = maps.max_goals > 0 ? maps.max_goals : 1;
        trial_check_routes(&trial, &rng, 12, max_goals);
        trial_prepare(&trial);
        trial_check_routes(&trial, &rng, 12, max_goals);
        trial_free(&trial);
    }
}

static void small_maps(void **state) {
    check_family((family){.maps = 6000, .size = small_size});
}

static void medium_maps(void **state) {
    check_family((family){.maps = 2400, .size = medium_size});
}

static void large_maps(void **state) {
    check_family((family){.maps = 120, .size = large_size});
}

static void one_row_and_one_column(void **state) {
    check_family((family){.maps = 1200, .size = random_line_size});
}

static void sides_at_word_edges(void **state) {
    check_family((family){.maps = 600, .size = random_word_edge_size});
}

static void terrain(void **state) {
    check_family((family){.maps = 1200, .size = medium_size, .terrain = random_exact_cost});
}

static void terrain_with_costs_of_every_size(void **state) {
    check_family((family){.maps = 600, .size = medium_size, .terrain = random_rounded_cost});
}

static void costs_that_vanish_beside_others(void **state) {
    check_family((family){.maps = 1200, .size = medium_size, .terrain = random_far_apart_cost});
    check_family((family){
        .maps = 600, .size = medium_size, .terrain = random_extreme_cost, .max_portals = 3});
}

static void costs_that_differ_by_rounding(void **state) {
    check_family((family){
        .maps = 1200, .size = medium_size, .terrain = random_nearly_equal_cost, .max_portals = 20});
}

static void portals(void **state) {
    check_family((family){.maps = 2400, .size = small_size, .max_portals = 4});
    check_family((family){.maps = 600, .size = medium_size, .max_portals = 20});
}

static void several_goals(void **state) {
    check_family((family){.maps = 1200, .size = medium_size, .max_goals = 5});
    check_family((family){.maps = 120, .size = random_word_edge_size, .max_goals = 64});
}

static void terrain_portals_and_goals_together(void **state) {
    check_family((family){.maps = 1200,
                          .size = medium_size,
                          .terrain = random_exact_cost,
                          .max_portals = 5,
                          .max_goals = 4});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_maps),
        cmocka_unit_test(medium_maps),
        cmocka_unit_test(large_maps),
        cmocka_unit_test(one_row_and_one_column),
        cmocka_unit_test(sides_at_word_edges),
        cmocka_unit_test(terrain),
        cmocka_unit_test(terrain_with_costs_of_every_size),
        cmocka_unit_test(costs_that_vanish_beside_others),
        cmocka_unit_test(costs_that_differ_by_rounding),
        cmocka_unit_test(portals),
        cmocka_unit_test(several_goals),
        cmocka_unit_test(terrain_portals_and_goals_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
