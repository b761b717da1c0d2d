/* Each kind of prepared table, under every rule, as the map changes. The tests look inside the
 * map, since the answers do not show which table gave them. */
#include "route/jump/graph.h"
#include "route/tables/prepared.h"
#include "support/check.h"
#include "support/maps.h"
#include "support/route_trial.h"

#include <stdlib.h>

static bool has_usable_table(const gridray_traveller *t) {
    return gr_has_path_table(t) || gr_usable_jump_landmarks(t) || gr_usable_landmarks(t);
}

static void check_routes(route_trial *trial, test_rng *rng) {
    trial_check_routes(trial, rng, 40, 1);
    trial_check_routes(trial, rng, 4, 24);
}

/* A cell in the middle of some path, so that closing it matters. */
static ref_point busy_cell(route_trial *trial, test_rng *rng) {
    int count = 0;
    while (!count) {
        trial_check_routes(trial, rng, 1, 1);
        count = (int)gridray_router_cells(trial->router, NULL, 0);
    }
    ref_point *path = trial_path(trial, &count);
    ref_point middle = path[count / 2];
    free(path);
    return middle;
}

static void check_with_doors(route_trial *trial, test_rng *rng) {
    const ref_map *map = &trial->reference;
    bool has_hierarchy = gr_has_path_table(trial->map->travellers);
    check_routes(trial, rng);

    ref_point door = busy_cell(trial, rng);
    double cost = map->costs[ref_map_index(map, door)];
    trial_set_cost(trial, door, 0);
    EXPECT(trial, has_usable_table(trial->map->travellers) == !has_hierarchy);
    check_routes(trial, rng);
    trial_set_cost(trial, door, cost);
    EXPECT(trial,
           has_usable_table(trial->map->travellers) == gr_is_even_ground(trial->map->travellers));
    check_routes(trial, rng);

    trial_prepare(trial);
    trial_set_cost(trial, door, 4 * cost);
    check_routes(trial, rng);
    trial_set_cost(trial, door, cost);
    for (int x = 0; x < map->width; x++)
        trial_set_cost(trial, (ref_point){x, door.y}, cost);
    check_routes(trial, rng);
}

static route_trial prepared_trial(int seed, ref_map reference) {
    choose_rules(&reference, seed % RULE_SETS);
    route_trial trial = trial_new((uint64_t)seed, reference);
    trial_prepare(&trial);
    return trial;
}

static void a_hierarchy_with_any_share_of_labels(void **state) {
    int checked[RULE_SETS] = {0};
    for (int seed = 0; seed < 6 * RULE_SETS; seed++) {
        test_rng rng = {(uint64_t)seed};
        const grid_size size = {67, 50};
        bool maze = seed < 3 * RULE_SETS;
        route_trial trial =
            prepared_trial(seed, maze ? random_maze(&rng, size) : random_map(&rng, size));
        gr_hierarchy *hierarchy = trial.map->travellers->prepared->hierarchy;
        if (hierarchy) {
            /* Labels are made from the top down, so this is what less memory would leave. */
            uint32_t labelled = hierarchy->labelled;
            for (hierarchy->labelled = 0; hierarchy->labelled < labelled;
                 hierarchy->labelled = 4 * hierarchy->labelled + 3)
                trial_check_routes(&trial, &rng, 40, 1);
            hierarchy->labelled = labelled;
            check_with_doors(&trial, &rng);
            checked[seed % RULE_SETS]++;
        }
        trial_free(&trial);
    }
    for (int i = 0; i < RULE_SETS; i++)
        assert_true(checked[i] >= 3);
}

static void landmarks_for_jumps(void **state) {
    int chosen = 0;
    int checked = 0;
    for (int seed = 0; seed < 4 * RULE_SETS; seed++) {
        test_rng rng = {(uint64_t)seed};
        const grid_size size = {70, 63};
        bool cave = seed < 2 * RULE_SETS;
        ref_map reference = cave ? random_cave(&rng, size) : slanted_walls(&rng, size);
        /* Landmarks are for detours. */
        for (int x = 0; x < 50; x++)
            reference.costs[ref_map_index(&reference, (ref_point){x, 20})] = INFINITY;
        route_trial trial = prepared_trial(seed, reference);
        gr_prepared *prepared = trial.map->travellers->prepared;
        chosen += !prepared->hierarchy;
        /* Under some rules a map this small always suits a hierarchy. */
        if (prepared->hierarchy) {
            gr_budget budget = gr_budget_start(NULL);
            gr_hierarchy_free(prepared->hierarchy);
            prepared->hierarchy = NULL;
            assert_true(
                gr_build_jump_landmarks(&budget, trial.map->travellers, &prepared->jump_landmarks));
        }
        if (gr_usable_jump_landmarks(trial.map->travellers)) {
            check_with_doors(&trial, &rng);
            checked++;
        }
        trial_free(&trial);
    }
    assert_true(chosen > 0 && checked >= 2 * RULE_SETS);
}

static void no_landmarks_where_ways_are_direct(void **state) {
    gridray_map *map = gridray_map_new(NULL, 60, 60, NULL);
    assert_true(gridray_map_set_cost(NULL, map, (gridray_point){30, 30}, 2));
    assert_int_equal(gridray_map_prepare(NULL, map), GRIDRAY_YES);
    assert_null(gr_usable_jump_landmarks(map->travellers));
    assert_true(gridray_map_fill_costs(NULL, map, (gridray_rectangle){0, 20, 57, 1}, INFINITY));
    assert_int_equal(gridray_map_prepare(NULL, map), GRIDRAY_YES);
    assert_non_null(gr_usable_jump_landmarks(map->travellers));
    gridray_map_free(map);
}

static void landmarks_for_terrain(void **state) {
    for (int seed = 0; seed < 4 * RULE_SETS; seed++) {
        test_rng rng = {(uint64_t)seed};
        ref_map reference = random_map(&rng, (grid_size){45, 40});
        for (int i = 0; i < reference.width * reference.height; i++)
            reference.costs[i] *= random_exact_cost(&rng);
        route_trial trial = prepared_trial(seed, reference);
        if (seed >= 2 * RULE_SETS) {
            trial_add_random_portal(&trial, &rng);
            trial_prepare(&trial);
        }
        assert_non_null(gr_usable_landmarks(trial.map->travellers));
        check_with_doors(&trial, &rng);
        trial_free(&trial);
    }
}

static void landmarks_for_jumps_over_patches(void **state) {
    int jumping = 0;
    for (int seed = 0; seed < 4 * RULE_SETS; seed++) {
        test_rng rng = {(uint64_t)seed};
        ref_map reference = random_cave(&rng, (grid_size){90, 72});
        const double costs[] = {1, 3, 1, 0.5, 7.25, 1};
        for (int i = 0; i < reference.width * reference.height; i++)
            reference.costs[i] *= costs[(i % 90 / 30 + i / 90 / 36 * 3 + seed) % COUNT_OF(costs)];
        route_trial trial = prepared_trial(seed, reference);
        if (seed >= 2 * RULE_SETS) {
            trial_add_random_portal(&trial, &rng);
            trial_prepare(&trial);
        }
        assert_non_null(gr_usable_landmarks(trial.map->travellers));
        jumping += gr_suits_jumps(trial.map->travellers);
        check_with_doors(&trial, &rng);
        trial_free(&trial);
    }
    assert_true(jumping >= 3 * RULE_SETS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hierarchy_with_any_share_of_labels),
        cmocka_unit_test(landmarks_for_jumps),
        cmocka_unit_test(no_landmarks_where_ways_are_direct),
        cmocka_unit_test(landmarks_for_terrain),
        cmocka_unit_test(landmarks_for_jumps_over_patches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
