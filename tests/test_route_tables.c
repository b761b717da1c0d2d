/* Saved tables: their answers, their bytes, and what loading does with bytes that are wrong. */
#include "reference/route.h"
#include "route/tables/prepared.h"
#include "support/check.h"
#include "support/maps.h"
#include "support/route_trial.h"
#include "support/starve.h"

#include <stdlib.h>

typedef struct saved {
    void *bytes;
    size_t size;
} saved;

static gridray_traveller *traveller_of(const route_trial *trial) {
    return gridray_map_traveller(trial->map);
}

static saved build(const gridray_traveller *t, int32_t threads) {
    saved tables;
    assert_int_equal(gridray_tables_build(NULL, t, 0, threads, &tables.bytes, &tables.size),
                     GRIDRAY_YES);
    return tables;
}

static bool load(const route_trial *trial, saved tables) {
    return gridray_traveller_load_tables(trial->context, traveller_of(trial), tables.bytes,
                                         tables.size);
}

static void build_and_load(const route_trial *trial) {
    saved tables = build(traveller_of(trial), 1);
    EXPECT(trial, load(trial, tables));
    gridray_free(tables.bytes);
}

static void seal(saved tables) {
    uint64_t checksum = gr_hash_bytes(0, tables.bytes, tables.size - sizeof checksum);
    memcpy((char *)tables.bytes + tables.size - sizeof checksum, &checksum, sizeof checksum);
}

static route_trial even_trial(int seed, test_rng *rng, grid_size size) {
    ref_map (*const kinds[])(test_rng *, grid_size) = {random_cave, slanted_walls, random_maze,
                                                       random_map, random_map};
    ref_map reference = kinds[seed / RULE_SETS % COUNT_OF(kinds)](rng, size);
    choose_rules(&reference, seed % RULE_SETS);
    return trial_new((uint64_t)seed, reference);
}

/* Asks the labels themselves, since a router would hide a gap in them by searching. */
static void check_labels_from(const route_trial *trial, ref_point start, gr_lookup *lookup,
                              gr_path *path) {
    const ref_map *map = &trial->reference;
    const gridray_traveller *t = traveller_of(trial);
    ref_length *lengths = ref_lengths_from(map, start);
    gr_budget budget = gr_budget_start(NULL);
    for (int cell = 0; cell < map->width * map->height; cell++) {
        ref_point goal = ref_map_point(map, cell);
        if (!ref_map_is_open(map, goal))
            continue;
        gridray_point ends[] = {to_library(start), to_library(goal)};
        bool found = gr_look_up_path(&budget, t, lookup, ends, path) == GRIDRAY_YES;
        gr_path_price_evenly(t, path, 1);
        EXPECT(trial, costs_agree(found ? path->cost : INFINITY, lengths[cell].cost));
    }
    free(lengths);
}

static void hub_labels_answer_every_pair(void **state) {
    for (int seed = 0; seed < 15 * RULE_SETS; seed++) {
        test_rng rng = {(uint64_t)seed};
        route_trial trial = even_trial(
            seed, &rng, seed < 5 * RULE_SETS ? (grid_size){71, 45} : (grid_size){23, 30});
        build_and_load(&trial);
        assert_non_null(traveller_of(&trial)->prepared->hubs);
        gr_lookup lookup = {0};
        gr_path path = {0};
        for (int i = 0; i < 12; i++) {
            ref_point start = random_endpoint(&rng, &trial.reference);
            if (ref_map_is_open(&trial.reference, start))
                check_labels_from(&trial, start, &lookup, &path);
        }
        trial_check_routes(&trial, &rng, 100, 1);
        gr_lookup_release(&lookup);
        gr_path_release(&path);
        trial_free(&trial);
    }
}

static void any_map_has_tables_that_outlast_edits(void **state) {
    for (int seed = 0; seed < 20 * RULE_SETS; seed++) {
        test_rng rng = {(uint64_t)seed};
        route_trial trial = random_trial((uint64_t)seed, &rng, 40);
        build_and_load(&trial);
        trial_check_routes(&trial, &rng, 30, 1);
        ref_point door = random_point(&rng, &trial.reference);
        double cost = trial.reference.costs[ref_map_index(&trial.reference, door)];
        const double costs[] = {isinf(cost) ? 1 : 0, 0.25, 4, cost};
        for (int i = 0; i < COUNT_OF(costs); i++) {
            trial_set_cost(&trial, door, costs[i]);
            trial_check_routes(&trial, &rng, 15, 1 + i % 2);
        }
        trial_free(&trial);
    }
}

/* Its one way is too long for an entry of a label. */
static void a_map_too_large_for_labels_gets_a_hierarchy(void **state) {
    test_rng rng = {1};
    route_trial trial = trial_new(1, serpentine(2000, 100));
    build_and_load(&trial);
    const gr_prepared *prepared = traveller_of(&trial)->prepared;
    assert_true(!prepared->hubs && prepared->hierarchy);
    trial_check_routes(&trial, &rng, 3, 1);
    trial_free(&trial);
}

static void preparing_keeps_loaded_labels(void **state) {
    test_rng rng = {1};
    route_trial trial = even_trial(1, &rng, (grid_size){30, 30});
    build_and_load(&trial);
    trial_prepare(&trial);
    assert_non_null(traveller_of(&trial)->prepared->hubs);
    trial_check_routes(&trial, &rng, 20, 1);
    trial_free(&trial);
}

static void the_bytes_do_not_depend_on_threads(void **state) {
    for (int seed = 0; seed < 5 * RULE_SETS; seed += 7) {
        test_rng rng = {(uint64_t)seed};
        route_trial trial = even_trial(seed, &rng, (grid_size){80, 70});
        saved one = build(traveller_of(&trial), 1);
        saved many = build(traveller_of(&trial), 5);
        EXPECT(&trial, one.size == many.size && memcmp(one.bytes, many.bytes, one.size) == 0);
        gridray_free(one.bytes);
        gridray_free(many.bytes);
        trial_free(&trial);
    }
}

static void expect_refusal(const route_trial *trial, saved tables, const char *cause) {
    const gr_prepared *before = traveller_of(trial)->prepared;
    EXPECT(trial, !load(trial, tables));
    assert_int_equal(gridray_error_code(trial->context), GRIDRAY_ERROR_INPUT);
    assert_non_null(strstr(gridray_error_message(trial->context), cause));
    assert_true(traveller_of(trial)->prepared == before);
}

static void every_changed_or_missing_byte_is_noticed(void **state) {
    test_rng rng = {3};
    route_trial trial = even_trial(3, &rng, (grid_size){20, 17});
    saved tables = build(traveller_of(&trial), 1);
    assert_true(load(&trial, tables));
    for (size_t i = 0; i < tables.size; i++) {
        const char *cause = i < 8 ? "not tables" : "damaged";
        expect_refusal(&trial, (saved){tables.bytes, i}, cause);
        ((uint8_t *)tables.bytes)[i] ^= (uint8_t)(1U << i % 8);
        expect_refusal(&trial, tables, cause);
        ((uint8_t *)tables.bytes)[i] ^= (uint8_t)(1U << i % 8);
    }
    ((uint8_t *)tables.bytes)[8] = 2;
    seal(tables);
    expect_refusal(&trial, tables, "version 2");
    gridray_free(tables.bytes);
    trial_free(&trial);
}

/* Makes change number `which`, and names what it changes; NULL after the last. */
static const char *make_change(gridray_map *map, int which) {
    gridray_traveller *t = gridray_map_traveller(map);
    gridray_point a = {1, 1};
    gridray_point b = {2, 1};
    if ((which == 0 && gridray_map_set_cost(NULL, map, a, 0)) ||
        (which == 1 && gridray_map_set_cost(NULL, map, a, 2)) ||
        (which == 2 && gridray_map_set_ground(NULL, map, a, 1)) ||
        (which == 3 && gridray_map_add_link(NULL, map, a, b, 5)) ||
        (which == 4 && gridray_map_forbid_step(NULL, map, a, b)) ||
        (which == 5 &&
         gridray_map_set_layout(NULL, map, GRIDRAY_LAYOUT_HEX_ODD_Q, GRIDRAY_WRAP_NONE)) ||
        (which == 6 && gridray_map_set_layout(NULL, map, GRIDRAY_LAYOUT_SQUARE, GRIDRAY_WRAP_X)))
        return "another map";
    if ((which == 7 &&
         gridray_map_set_rules(NULL, map, 4, GRIDRAY_CORNERS_NONE, GRIDRAY_METRIC_OCTILE)) ||
        (which == 8 &&
         gridray_map_set_rules(NULL, map, 8, GRIDRAY_CORNERS_ONE, GRIDRAY_METRIC_OCTILE)) ||
        (which == 9 &&
         gridray_map_set_rules(NULL, map, 8, GRIDRAY_CORNERS_NONE, GRIDRAY_METRIC_STEPS)) ||
        (which == 10 && gridray_traveller_set_footprint(NULL, t, 1, 2)) ||
        (which == 11 && gridray_traveller_set_radius(NULL, t, 1)) ||
        (which == 12 && gridray_traveller_set_clearance(NULL, t, 3, 1)) ||
        (which == 13 && gridray_traveller_set_ground_cost(NULL, t, 0, 2)) ||
        (which == 14 && gridray_traveller_set_turn_cost(NULL, t, 1)))
        return "other rules";
    assert_int_equal(which, 15);
    return NULL;
}

static void tables_are_for_one_map_and_its_rules(void **state) {
    const char *cause = "";
    for (int which = 0; cause; which++) {
        route_trial trial = {.context = gridray_context_new(),
                             .map = gridray_map_new(NULL, 6, 4, NULL)};
        saved tables = build(traveller_of(&trial), 1);
        if ((cause = make_change(trial.map, which)))
            expect_refusal(&trial, tables, cause);
        gridray_free(tables.bytes);
        trial_free(&trial);
    }
}

static void how_a_map_came_about_does_not_matter(void **state) {
    const gridray_point ends[] = {{0, 0}, {2, 0}, {1, 1}};
    gridray_map *one = gridray_map_from_costs(NULL, 3, 2, (double[]){2, 0, 2, 2, 2, 2});
    gridray_map *other = gridray_map_new(NULL, 3, 2, NULL);
    assert_true(gridray_map_fill_costs(NULL, other, (gridray_rectangle){0, 0, 3, 2}, 2) &&
                gridray_map_set_cost(NULL, other, (gridray_point){1, 0}, INFINITY) &&
                gridray_map_forbid_step(NULL, other, ends[0], ends[2]) &&
                gridray_map_allow_step(NULL, other, ends[0], ends[2]));
    for (int i = 0; i < 2; i++)
        assert_true(gridray_map_add_link(NULL, one, ends[i], ends[2], 1) &&
                    gridray_map_add_link(NULL, other, ends[1 - i], ends[2], 1));
    saved tables = build(gridray_map_traveller(one), 1);
    assert_true(gridray_traveller_load_tables(NULL, gridray_map_traveller(other), tables.bytes,
                                              tables.size));
    gridray_free(tables.bytes);
    gridray_map_free(one);
    gridray_map_free(other);
}

static void check_path_is_legal(route_trial *trial, ref_point start, ref_point goal, double least) {
    const gr_prepared *tables = traveller_of(trial)->prepared;
    gridray_outcome outcome =
        gridray_route(NULL, trial->router, to_library(start), to_library(goal));
    EXPECT(trial, outcome == (isinf(least) ? GRIDRAY_NO : GRIDRAY_YES));
    if (outcome == GRIDRAY_NO)
        return;
    int count = 0;
    ref_point *path = trial_path(trial, &count);
    EXPECT(trial, is_same_point(path[0], start) && is_same_point(path[count - 1], goal));
    EXPECT(trial, costs_agree(ref_walk(&trial->reference, path, count).cost,
                              gridray_router_cost(trial->router)));
    EXPECT(trial,
           (tables && tables->hubs) || costs_agree(gridray_router_cost(trial->router), least));
    free(path);
    /* Landmarks are checked in full. */
}

static void forged_tables_give_only_legal_paths(void **state) {
    int loaded = 0;
    int refused = 0;
    for (int seed = 0; seed < 8 * RULE_SETS; seed++) {
        test_rng rng = {(uint64_t)seed};
        route_trial trial = random_trial((uint64_t)seed, &rng, 24);
        saved tables = build(traveller_of(&trial), 1);
        ref_point start = random_endpoint(&rng, &trial.reference);
        ref_length *lengths = ref_lengths_from(&trial.reference, start);
        /* The changes that load are kept, so the tables get ever worse. */
        for (int round = 0; round < 300; round++) {
            uint8_t *byte = (uint8_t *)tables.bytes + rng_between(&rng, 0, (int)tables.size - 9);
            uint8_t old = *byte;
            *byte =
                (uint8_t)(round % 2 ? rng_between(&rng, 0, 255) : old + rng_between(&rng, -2, 2));
            seal(tables);
            bool loads = load(&trial, tables);
            loaded += loads;
            refused += !loads;
            *byte = loads ? *byte : old;
            ref_point goal = random_endpoint(&rng, &trial.reference);
            check_path_is_legal(&trial, start, goal,
                                ref_nearest_goal(&trial.reference, lengths, &goal, 1).cost);
        }
        free(lengths);
        gridray_free(tables.bytes);
        trial_free(&trial);
    }
    assert_true(loaded > 1000 && refused > 1000);
}

static bool allow_some_calls(void *user, uint64_t work) {
    return --*(int *)user >= 0;
}

static void building_can_be_cancelled_at_any_report(void **state) {
    test_rng rng = {5};
    route_trial trial = even_trial(5, &rng, (grid_size){60, 50});
    saved tables;
    int allowed = 0;
    for (gridray_outcome outcome = GRIDRAY_LIMIT; outcome != GRIDRAY_YES; allowed++) {
        int left = allowed;
        gridray_context_on_progress(trial.context, allow_some_calls, &left);
        outcome = gridray_tables_build(trial.context, traveller_of(&trial), 0, 2, &tables.bytes,
                                       &tables.size);
        assert_true(left < 0 ? outcome == GRIDRAY_LIMIT && !tables.bytes : outcome == GRIDRAY_YES);
    }
    assert_true(allowed > 3);
    gridray_free(tables.bytes);
    gridray_context_on_progress(trial.context, NULL, NULL);
    gridray_context_set_max_work(trial.context, 1000);
    assert_int_equal(gridray_tables_build(trial.context, traveller_of(&trial), 0, 2, &tables.bytes,
                                          &tables.size),
                     GRIDRAY_LIMIT);
    trial_free(&trial);
}

static void build_load_and_route(starved_run *run, const void *input) {
    const route_trial *trial = input;
    gridray_map *map = gridray_map_from_costs(NULL, trial->reference.width, trial->reference.height,
                                              trial->reference.costs);
    gridray_traveller *t = gridray_map_traveller(map);
    gridray_router *router = gridray_router_for(NULL, t);
    saved tables;
    INSIST(run,
           gridray_tables_build(run->context, t, 0, 1, &tables.bytes, &tables.size) == GRIDRAY_YES);
    INSIST(run, gridray_traveller_load_tables(run->context, t, tables.bytes, tables.size));
    INSIST(run, answer_outcome(run, gridray_route(run->context, router, (gridray_point){0, 0},
                                                  (gridray_point){0, 6})));
    fprintf(run->answers, "%llx %g",
            (unsigned long long)gr_hash_bytes(0, tables.bytes, tables.size),
            gridray_router_cost(router));
    gridray_free(tables.bytes);
    gridray_router_free(router);
    gridray_map_free(map);
}

static void any_allocation_may_fail(void **state) {
    route_trial trial = trial_new(1, serpentine(10, 4));
    starve(build_load_and_route, &trial);
    trial.reference.costs[3] = 2;
    starve(build_load_and_route, &trial);
    trial_free(&trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hub_labels_answer_every_pair),
        cmocka_unit_test(any_map_has_tables_that_outlast_edits),
        cmocka_unit_test(a_map_too_large_for_labels_gets_a_hierarchy),
        cmocka_unit_test(preparing_keeps_loaded_labels),
        cmocka_unit_test(the_bytes_do_not_depend_on_threads),
        cmocka_unit_test(every_changed_or_missing_byte_is_noticed),
        cmocka_unit_test(tables_are_for_one_map_and_its_rules),
        cmocka_unit_test(how_a_map_came_about_does_not_matter),
        cmocka_unit_test(forged_tables_give_only_legal_paths),
        cmocka_unit_test(building_can_be_cancelled_at_any_report),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
