/* One router through many queries and edits: nothing of an earlier state may show in an answer. */
#include "support/check.h"
#include "support/maps.h"
#include "support/route_trial.h"

#include <math.h>

typedef void (*edit)(route_trial *, test_rng *);

static void toggle_door(route_trial *trial, test_rng *rng) {
    ref_point door = random_point(rng, &trial->reference);
    double closed = rng_percent(rng, 50) ? 0 : INFINITY;
    trial_set_cost(trial, door, ref_map_is_open(&trial->reference, door) ? closed : 1);
}

/* Single cells seldom split or join regions; a whole line of them often does. */
static void build_or_clear_line(route_trial *trial, test_rng *rng) {
    ref_point through = random_point(rng, &trial->reference);
    double cost = rng_percent(rng, 50) ? 1 : INFINITY;
    if (rng_percent(rng, 50))
        for (int x = 0; x < trial->reference.width; x++)
            trial_set_cost(trial, (ref_point){x, through.y}, cost);
    else
        for (int y = 0; y < trial->reference.height; y++)
            trial_set_cost(trial, (ref_point){through.x, y}, cost);
}

static void change_walls(route_trial *trial, test_rng *rng) {
    if (rng_percent(rng, 20))
        build_or_clear_line(trial, rng);
    else
        toggle_door(trial, rng);
}

static void change_anything(route_trial *trial, test_rng *rng) {
    int choice = rng_below(rng, 10);
    if (choice == 0) {
        trial_set_rules(trial, rng_below(rng, RULE_SETS));
    } else if (choice == 1) {
        trial_add_random_portal(trial, rng);
    } else if (choice < 4) {
        ref_point at = random_point(rng, &trial->reference);
        trial_set_cost(trial, at, random_exact_cost(rng));
    } else {
        change_walls(trial, rng);
    }
}

static void change_rules(route_trial *trial, test_rng *rng) {
    trial_set_rules(trial, rng_below(rng, RULE_SETS));
}

static grid_size small_size(test_rng *rng) {
    return random_size_up_to(rng, 16);
}

static void check_with_edits(int maps, grid_size (*size)(test_rng *), edit change) {
    for (int seed = 0; seed < maps; seed++) {
        test_rng rng = {(uint64_t)seed};
        ref_map reference = random_map(&rng, size(&rng));
        choose_rules(&reference, seed % RULE_SETS);
        route_trial trial = trial_new((uint64_t)seed, reference);
        for (int round = 0; round < 12; round++) {
            if (rng_percent(&rng, 25))
                trial_prepare(&trial);
            for (int edits = rng_below(&rng, 4); edits > 0; edits--)
                change(&trial, &rng);
            trial_check_routes(&trial, &rng, 6, rng_percent(&rng, 80) ? 1 : 3);
        }
        trial_free(&trial);
    }
}

static void walls_come_and_go(void **state) {
    check_with_edits(1800, small_size, change_walls);
}

static void walls_come_and_go_at_word_edges(void **state) {
    check_with_edits(120, random_word_edge_size, change_walls);
}

static void rules_change(void **state) {
    check_with_edits(600, small_size, change_rules);
}

static void costs_portals_and_rules_change(void **state) {
    check_with_edits(1800, small_size, change_anything);
}

static void more_queries_than_a_short_counter_holds(void **state) {
    for (int rule_set = 0; rule_set < RULE_SETS; rule_set += 5) {
        test_rng rng = {(uint64_t)rule_set};
        ref_map reference = random_map(&rng, (grid_size){12, 9});
        choose_rules(&reference, rule_set);
        route_trial trial = trial_new((uint64_t)rule_set, reference);
        for (int start = 0; start < 700; start++)
            trial_check_routes(&trial, &rng, 100, 1);
        trial_free(&trial);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walls_come_and_go),
        cmocka_unit_test(walls_come_and_go_at_word_edges),
        cmocka_unit_test(rules_change),
        cmocka_unit_test(costs_portals_and_rules_change),
        cmocka_unit_test(more_queries_than_a_short_counter_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
