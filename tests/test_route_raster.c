/* Rasters of costs that are large enough for sweeps, and views that are made in bulk. */
#include "reference/route.h"
#include "route/astar/search.h"
#include "route/router.h"
#include "route/view.h"
#include "support/check.h"
#include "support/maps.h"
#include "support/memory.h"
#include "support/route_trial.h"
#include "support/starve.h"

#include <math.h>
#include <stdlib.h>

static double raster_cost(test_rng *rng, int kind, ref_point at) {
    switch (kind) {
    case 0:
        return rng_between(rng, 1, 9);
    case 1:
        return 1 + (at.x / 9 * 7 + at.y / 11 * 3) % 5; /* patches, which are full of ties */
    case 2:
        return ldexp(rng_between(rng, 64, 127), rng_between(rng, -12, 0));
    default:
        return rng_percent(rng, 50) ? 0x1p-40 : 0x1p40; /* some steps vanish in a sum */
    }
}

static route_trial raster_trial(int seed, test_rng *rng, grid_size size) {
    ref_map map =
        rng_percent(rng, 50) ? random_map(rng, size) : ref_map_new(size.width, size.height);
    choose_rules(&map, seed % RULE_SETS);
    int kind = rng_percent(rng, 8) ? 3 : rng_below(rng, 3);
    for (int i = 0; i < map.width * map.height; i++)
        if (!isinf(map.costs[i]))
            map.costs[i] = raster_cost(rng, kind, ref_map_point(&map, i));
    route_trial trial = trial_new((uint64_t)seed, map);
    trial.ties_are_exact = kind < 3;
    return trial;
}

static route_trial large_trial(int seed, test_rng *rng) {
    return raster_trial(seed, rng,
                        (grid_size){rng_between(rng, 56, 130), rng_between(rng, 56, 90)});
}

static void edit_somewhere(route_trial *trial, test_rng *rng) {
    for (int edits = rng_between(rng, 1, 6); edits > 0; edits--)
        trial_set_cost(trial, random_point(rng, &trial->reference),
                       rng_percent(rng, 40) ? 0 : rng_between(rng, 1, 9));
}

static void routes_are_the_cheapest(void **state) {
    int swept = 0;
    for (int seed = 0; seed < 8 * RULE_SETS; seed++) {
        test_rng rng = {(uint64_t)seed};
        route_trial trial = large_trial(seed, &rng);
        for (int round = 0; round < 2; round++) {
            trial_check_routes(&trial, &rng, 10, 1 + 2 * round);
            edit_somewhere(&trial, &rng);
        }
        swept += trial.router->astar.sweep != NULL;
        trial_free(&trial);
    }
    assert_true(swept > 4 * RULE_SETS);
}

/* Each cell has the reference's cost, and the step before it is one that gives that cost. */
static void check_field_from(const route_trial *trial, const gridray_field *field,
                             ref_point start) {
    const ref_map *map = &trial->reference;
    ref_length *lengths = ref_lengths_from(map, start);
    double *costs = must_allocate(map->width * map->height, sizeof *costs);
    EXPECT(trial, gridray_field_copy_costs(NULL, field, costs));
    for (int i = 0; i < map->width * map->height; i++) {
        ref_point at = ref_map_point(map, i);
        gridray_point next = gridray_field_next(field, to_library(at));
        ref_point before = {next.x, next.y};
        EXPECT(trial, costs_agree(costs[i], lengths[i].cost));
        if (isinf(costs[i]) || is_same_point(at, start)) {
            EXPECT(trial, is_same_point(before, at));
            continue;
        }
        ref_length way = lengths[ref_map_index(map, before)];
        ref_length step = ref_move(map, before, at);
        EXPECT(trial, costs_agree(way.cost + step.cost, costs[i]));
        EXPECT(trial, map->octile || !trial->ties_are_exact ||
                          way.diagonals + step.diagonals == lengths[i].diagonals);
    }
    free(costs);
    free(lengths);
}

static bool stop_at_once(void *user, uint64_t work) {
    return false;
}

static void fields_stop_go_on_and_mend(void **state) {
    int stops = 0;
    for (int seed = 0; seed < 8 * RULE_SETS; seed++) {
        test_rng rng = {(uint64_t)seed};
        route_trial trial = large_trial(seed, &rng);
        gridray_field *field = gridray_field_new(NULL, trial.map);
        gridray_query *query = gridray_query_new(NULL);
        gridray_context *impatient = gridray_context_new();
        gridray_context_on_progress(impatient, stop_at_once, NULL);
        for (int round = 0; round < 2; round++) {
            ref_point start = random_endpoint(&rng, &trial.reference);
            gridray_point from = to_library(start);
            assert_true(gridray_query_set_starts(NULL, query, &from, NULL, 1));
            while (gridray_field_from_starts(round ? impatient : NULL, field, query) ==
                   GRIDRAY_LIMIT) {
                stops++;
                edit_somewhere(&trial, &rng);
            }
            check_field_from(&trial, field, start);
            edit_somewhere(&trial, &rng);
            check_field_from(&trial, field, start);
        }
        gridray_context_free(impatient);
        gridray_query_free(query);
        gridray_field_free(field);
        trial_free(&trial);
    }
    assert_true(stops > RULE_SETS);
}

/* Under a limit on work there are no sweeps, and other tests hold that search to the reference. */
static void mean_prices_and_priced_goals_give_what_single_cells_do(void **state) {
    enum { GOALS = 5 };
    for (int seed = 0; seed < 4 * RULE_SETS; seed++) {
        test_rng rng = {(uint64_t)seed};
        route_trial trial = large_trial(seed, &rng);
        const ref_map *map = &trial.reference;
        assert_true(gridray_traveller_set_pricing(NULL, gridray_map_traveller(trial.map),
                                                  (gridray_pricing)rng_below(&rng, 2)));
        gridray_point goals[GOALS];
        double prices[GOALS];
        for (int i = 0; i < GOALS; i++) {
            goals[i] = i == 1 ? goals[0] : to_library(random_point(&rng, map));
            prices[i] = rng_between(&rng, -100, 100);
        }
        gridray_query *query = gridray_query_new(NULL);
        assert_true(gridray_query_set_goals(NULL, query, goals, prices, GOALS));
        gridray_field *swept = gridray_field_new(NULL, trial.map);
        gridray_field *plain = gridray_field_new(NULL, trial.map);
        gridray_context_set_max_work(trial.context, UINT32_MAX);
        EXPECT(&trial, gridray_field_to_goals(NULL, swept, query) ==
                           gridray_field_to_goals(trial.context, plain, query));
        for (int i = 0; i < map->width * map->height; i++) {
            gridray_point at = to_library(ref_map_point(map, i));
            double cost = gridray_field_cost(plain, at);
            EXPECT(&trial, costs_agree(gridray_field_cost(swept, at) + 100, cost + 100));
            EXPECT(&trial,
                   i % 37 || (gridray_field_path(swept, at, NULL, 0) == 0) == (cost == INFINITY));
        }
        gridray_field_free(plain);
        gridray_field_free(swept);
        gridray_query_free(query);
        trial_free(&trial);
    }
}

static void route_across(starved_run *run, const void *map) {
    gridray_router *router = NULL;
    INSIST(run, router = gridray_router_new(run->context, map));
    for (int32_t x = 60; x < 200; x += 130) {
        INSIST(run, answer_outcome(run, gridray_route(run->context, router, (gridray_point){0, 0},
                                                      (gridray_point){x, 59})));
        fprintf(run->answers, "%.9g\n", gridray_router_cost(router));
    }
    gridray_router_free(router);
}

static void a_sweep_may_run_out_of_memory(void **state) {
    test_rng rng = {1};
    ref_map map = ref_map_new(200, 120);
    for (int i = 0; i < map.width * map.height; i++)
        map.costs[i] = rng_between(&rng, 1, 9);
    route_trial trial = trial_new(1, map);
    starve(route_across, trial.map);
    trial_free(&trial);
}

static bool is_same_plane(const gr_plane *a, const gr_plane *b) {
    return memcmp(a->words, b->words, a->stride * a->lines * sizeof *a->words) == 0;
}

static void check_view(const route_trial *trial, gridray_traveller *t) {
    gridray_traveller *plain = gridray_traveller_new(NULL, trial->map);
    gr_box all = gr_whole_box(&t->grid);
    memset(&plain->census, 0, sizeof plain->census);
    gr_lay_positions(plain, all);
    GR_EACH_CELL (at, all) {
        double cost = trial->reference.costs[gr_cell_index(&t->grid, at)];
        EXPECT(trial, gridray_traveller_cost(t, at) == cost);
        EXPECT(trial, gridray_traveller_cost(plain, at) == cost);
        if (cost != INFINITY)
            gr_census_add(&plain->census, (gr_cost_count){cost, 1});
    }
    gr_lay_irregular(plain, all);
    EXPECT(trial, is_same_plane(&t->irregular, &plain->irregular));
    EXPECT(trial, is_same_plane(&t->irregular_columns, &plain->irregular_columns));
    EXPECT(trial, t->irregular_cells == plain->irregular_cells);
    EXPECT(trial,
           t->census.cells == plain->census.cells && t->census.listed == plain->census.listed);
    for (size_t i = 0; i < t->census.listed; i++)
        EXPECT(trial, t->census.cheapest[i].cost == plain->census.cheapest[i].cost &&
                          t->census.cheapest[i].cells == plain->census.cheapest[i].cells);
    EXPECT(trial,
           !memcmp(t->census.by_exponent, plain->census.by_exponent, sizeof t->census.by_exponent));
    gridray_traveller_free(plain);
}

static void a_view_made_in_bulk_is_that_made_cell_by_cell(void **state) {
    for (int seed = 0; seed < 150; seed++) {
        test_rng rng = {(uint64_t)seed};
        route_trial trial = raster_trial(
            seed, &rng, seed % 2 ? random_word_edge_size(&rng) : random_size_up_to(&rng, 40));
        gridray_traveller *t = gridray_map_traveller(trial.map);
        for (int round = 0; t->costs && round < 2; round++) {
            check_view(&trial, t);
            edit_somewhere(&trial, &rng);
            assert_true(gridray_traveller_set_clearance(NULL, t, 3, 1));
            assert_true(gridray_traveller_set_clearance(NULL, t, 0, 0));
        }
        trial_free(&trial);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(routes_are_the_cheapest),
        cmocka_unit_test(fields_stop_go_on_and_mend),
        cmocka_unit_test(mean_prices_and_priced_goals_give_what_single_cells_do),
        cmocka_unit_test(a_sweep_may_run_out_of_memory),
        cmocka_unit_test(a_view_made_in_bulk_is_that_made_cell_by_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
