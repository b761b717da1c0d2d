/* Fields, against one search of the reference from each cell. */
#include "reference/route.h"
#include "support/check.h"
#include "support/maps.h"
#include "support/route_trial.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_GOALS = 20 };

/* Follows the field from `at` to where it stays, and gives what that takes. */
static ref_length follow(const route_trial *trial, const gridray_field *field, ref_point *at) {
    ref_length total = {0, 0};
    for (int left = trial->reference.width * trial->reference.height;; left--) {
        gridray_point next = gridray_field_next(field, to_library(*at));
        if (next.x == at->x && next.y == at->y)
            return total;
        EXPECT(trial, left > 0);
        ref_length move = ref_move(&trial->reference, *at, (ref_point){next.x, next.y});
        total = (ref_length){total.cost + move.cost, total.diagonals + move.diagonals};
        *at = (ref_point){next.x, next.y};
    }
}

static void check_cell(const route_trial *trial, const gridray_field *field, ref_point from,
                       const ref_point *goals, int count) {
    const ref_map *map = &trial->reference;
    ref_length *lengths = ref_lengths_from(map, from);
    ref_length expected = ref_nearest_goal(map, lengths, goals, count);
    free(lengths);
    EXPECT(trial, costs_agree(gridray_field_cost(field, to_library(from)), expected.cost));
    ref_point end = from;
    ref_length walked = follow(trial, field, &end);
    if (isinf(expected.cost)) {
        EXPECT(trial, is_same_point(end, from));
        return;
    }
    bool on_goal = false;
    for (int i = 0; i < count; i++)
        on_goal = on_goal || is_same_point(end, goals[i]);
    EXPECT(trial, on_goal && costs_agree(walked.cost, expected.cost));
    EXPECT(trial, map->octile || walked.diagonals == expected.diagonals);
}

static void check_field(const route_trial *trial, gridray_field *field, test_rng *rng) {
    ref_point goals[MOST_GOALS];
    gridray_point points[MOST_GOALS];
    int count = rng_percent(rng, 60) ? 1 : rng_between(rng, 2, MOST_GOALS);
    bool any_open = false;
    for (int i = 0; i < count; i++) {
        goals[i] = random_endpoint(rng, &trial->reference);
        points[i] = to_library(goals[i]);
        any_open = any_open || ref_map_is_open(&trial->reference, goals[i]);
    }
    gridray_outcome outcome = gridray_field_compute(NULL, field, points, (size_t)count);
    EXPECT(trial, outcome == (any_open ? GRIDRAY_YES : GRIDRAY_NO));
    for (int i = 0; i < 8; i++)
        check_cell(trial, field, random_endpoint(rng, &trial->reference), goals, count);
}

static void every_cell_has_its_cost_and_its_next_step(void **state) {
    for (int seed = 0; seed < 960; seed++) {
        test_rng rng = {(uint64_t)seed};
        route_trial trial = random_trial((uint64_t)seed, &rng, 20);
        gridray_field *field = gridray_field_new(NULL, trial.map);
        for (int round = 0; round < 3; round++) {
            check_field(&trial, field, &rng);
            ref_point at = random_point(&rng, &trial.reference);
            trial_set_cost(&trial, at, rng_percent(&rng, 50) ? 0 : random_exact_cost(&rng));
            if (rng_percent(&rng, 30))
                trial_set_rules(&trial, rng_below(&rng, RULE_SETS));
        }
        gridray_field_free(field);
        trial_free(&trial);
    }
}

static void a_field_follows_every_kind_of_change(void **state) {
    const gridray_point goal = {0, 0};
    const gridray_point far = {8, 8};
    gridray_map *map = gridray_map_new(NULL, 9, 9, NULL);
    gridray_field *field = gridray_field_new(NULL, map);
    assert_true(isnan(gridray_field_cost(field, far)) != 0);
    assert_int_equal(gridray_field_next(field, far).x, far.x);
    assert_int_equal(gridray_field_compute(NULL, field, &goal, 1), GRIDRAY_YES);
    assert_true(gridray_map_set_rules(NULL, map, 4, GRIDRAY_CORNERS_ANY, GRIDRAY_METRIC_STEPS));
    assert_true(gridray_field_cost(field, far) == 16);
    const double costs[] = {3, INFINITY, 1};
    for (int i = 0; i < COUNT_OF(costs); i++) {
        assert_true(gridray_map_set_cost(NULL, map, goal, costs[i]));
        assert_true(gridray_field_cost(field, far) == 15 + costs[i]);
    }
    assert_true(gridray_map_add_portal(NULL, map, far, (gridray_point){5, 5}));
    assert_true(gridray_field_cost(field, far) == 10);
    assert_true(gridray_map_set_cost(NULL, map, (gridray_point){5, 4}, 0));
    assert_true(gridray_map_set_radius(NULL, map, 1));
    assert_true(gridray_field_cost(field, far) == 16);
    assert_true(gridray_field_cost(field, (gridray_point){-1, 0}) == INFINITY);
    gridray_field_free(field);
    gridray_map_free(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cell_has_its_cost_and_its_next_step),
        cmocka_unit_test(a_field_follows_every_kind_of_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
