/* Every pair of features, with edits and slices in between, against plain Dijkstra. Each path is
 * walked. GRIDRAY_SEEDS in the environment makes the run longer. */
#include "support/check.h"
#include "support/memory.h"
#include "support/world_trial.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_CELLS = 8192, MOST_SLICES = 1000000 };

static int seed_count(int rounds) {
    const char *wanted = getenv("GRIDRAY_SEEDS");
    return wanted ? (int)strtol(wanted, NULL, 10) : rounds * FEATURE_PAIRS;
}

static bool changes_between_slices(world_trial *trial, trial_query *asked, int slice) {
    bool changes = slice < 12 && rng_percent(&trial->rng, 40);
    if (changes && rng_percent(&trial->rng, 70))
        edit_world(trial);
    else if (changes)
        move_avoided(trial, asked);
    return changes;
}

/* Each job is given its worker. */
typedef gridray_outcome (*job)(gridray_context *, void *worker, const gridray_query *);

static gridray_outcome ask_until_answered(world_trial *trial, job run, void *worker,
                                          trial_query *asked) {
    static const uint64_t limits[] = {1, 3, 10, 60};
    gridray_context_set_max_work(trial->context,
                                 trial->has[SLICES] ? RNG_PICK(&trial->rng, limits) : 0);
    gridray_outcome outcome;
    for (int slice = 0; (outcome = run(trial->context, worker, asked->query)) == GRIDRAY_LIMIT;
         slice++) {
        EXPECT_OF(trial, trial->has[SLICES] && slice < MOST_SLICES);
        changes_between_slices(trial, asked, slice);
    }
    gridray_context_set_max_work(trial->context, 0);
    EXPECT_OF(trial, outcome != GRIDRAY_FAILED);
    return outcome;
}

static gridray_outcome route(gridray_context *context, void *router, const gridray_query *query) {
    return gridray_route_query(context, router, query);
}

static gridray_outcome field_to_goals(gridray_context *context, void *field,
                                      const gridray_query *query) {
    return gridray_field_to_goals(context, field, query);
}

static gridray_outcome field_from_starts(gridray_context *context, void *field,
                                         const gridray_query *query) {
    return gridray_field_from_starts(context, field, query);
}

static ref_length best_goal(const world_trial *trial, const ref_graph *graph,
                            const trial_query *asked, const ref_length *lengths) {
    ref_length best = {INFINITY, 0};
    for (int cell = 0; cell < world_area(trial); cell++) {
        double cost =
            isfinite(lengths[cell].cost)
                ? within_limit(asked, lengths[cell].cost + goal_cost_at(graph, asked, cell))
                : INFINITY;
        if (cost < best.cost || (cost == best.cost && lengths[cell].diagonals < best.diagonals))
            best = (ref_length){cost, lengths[cell].diagonals};
    }
    return best;
}

/* -1 if no cell can be reached. */
static int nearest_cell(const world_trial *trial, const trial_query *asked,
                        const ref_length *lengths) {
    int nearest = -1;
    double least = INFINITY;
    for (int cell = 0; cell < world_area(trial); cell++) {
        for (int i = 0; i < asked->goals.count && isfinite(within_limit(asked, lengths[cell].cost));
             i++) {
            double distance =
                ref_distance(&trial->world, cell, cell_of(trial, asked->goals.cells[i]));
            if (distance < least ||
                (distance == least && lengths[cell].cost < lengths[nearest].cost - 1e-9)) {
                least = distance;
                nearest = cell;
            }
        }
    }
    return nearest;
}

static void check_route(world_trial *trial, gridray_router *router) {
    static gridray_point cells[MOST_CELLS];
    trial_query asked = random_query(trial);
    gridray_outcome outcome = ask_until_answered(trial, route, router, &asked);
    ref_graph graph = graph_for(trial, &asked, true);
    double *start_costs = start_costs_of(trial, &asked);
    ref_length *lengths = ref_search(&graph, start_costs, asked.facing);
    ref_length best = best_goal(trial, &graph, &asked, lengths);
    EXPECT_OF(trial, outcome == (isfinite(best.cost) ? GRIDRAY_YES : GRIDRAY_NO));
    int nearest =
        outcome == GRIDRAY_NO && asked.nearest ? nearest_cell(trial, &asked, lengths) : -1;
    best = nearest < 0 ? best : lengths[nearest];
    EXPECT_OF(trial, same_cost(gridray_router_cost(router), best.cost));
    size_t count = gridray_router_cells(router, cells, MOST_CELLS);
    EXPECT_OF(trial, (count > 0) == (isfinite(best.cost) != 0));
    if (count) {
        int end = cell_of(trial, cells[count - 1]);
        ref_length walked = follow_cells(trial, &graph, cells, count, asked.facing);
        double for_ends = start_costs[cell_of(trial, cells[0])] +
                          (nearest < 0 ? goal_cost_at(&graph, &asked, end) : 0);
        EXPECT_OF(trial,
                  same_cost(walked.cost + for_ends, best.cost) && (nearest < 0 || end == nearest));
        EXPECT_OF(trial, !counts_diagonals(trial) || asked.starts.count > 1 || nearest >= 0 ||
                             walked.diagonals == best.diagonals);
    }
    free(lengths);
    free(start_costs);
    ref_graph_free(&graph);
    trial_query_free(&asked);
}

static void between_queries(world_trial *trial) {
    if (rng_percent(&trial->rng, trial->has[PREPARED] ? 20 : 60))
        edit_world(trial);
    if (rng_percent(&trial->rng, 4))
        change_rules(trial);
    if (rng_percent(&trial->rng, 15))
        prepare_travellers(trial);
}

static void routes_are_cheapest(void **state) {
    for (int seed = 0; seed < seed_count(4); seed++) {
        world_trial trial = world_trial_new((uint64_t)seed, seed % 7 ? 14 : 26);
        gridray_router *routers[TRAVELLERS];
        for (int i = 0; i < TRAVELLERS; i++)
            routers[i] = gridray_router_for(trial.context, trial.travellers[i]);
        for (int round = 0; round < 10; round++) {
            trial.current = round % TRAVELLERS;
            check_route(&trial, routers[trial.current]);
            between_queries(&trial);
        }
        for (int i = 0; i < TRAVELLERS; i++)
            gridray_router_free(routers[i]);
        world_trial_free(&trial);
    }
}

static void check_reached(world_trial *trial, gridray_field *field, const double *costs) {
    size_t count = 0;
    const gridray_point *reached = gridray_field_reached(trial->context, field, &count);
    EXPECT_OF(trial, reached != NULL);
    size_t listed = 0;
    for (int cell = 0; reached && cell < world_area(trial); cell++) {
        EXPECT_OF(trial, costs[cell] == gridray_field_cost(field, point_of(trial, cell)));
        if (isfinite(costs[cell]))
            EXPECT_OF(trial, listed < count && cell_of(trial, reached[listed++]) == cell);
    }
    EXPECT_OF(trial, listed == count);
}

/* Every cell's way is walked, so no cost is too low. */
static void check_way(world_trial *trial, const gridray_field *field, const ref_graph *graph,
                      const trial_query *asked, const double *start_costs, int cell) {
    static gridray_point cells[MOST_CELLS];
    gridray_point at = point_of(trial, cell);
    size_t count = gridray_field_path(field, at, cells, MOST_CELLS);
    double cost = gridray_field_cost(field, at);
    EXPECT_OF(trial, (count > 0) == (isfinite(cost) != 0));
    if (!count)
        return;
    double for_end = start_costs ? start_costs[cell_of(trial, cells[0])]
                                 : goal_cost_at(graph, asked, cell_of(trial, cells[count - 1]));
    size_t own = start_costs ? count - 1 : 0;
    size_t next = count == 1 ? 0 : start_costs ? count - 2 : 1;
    EXPECT_OF(trial,
              cell_of(trial, cells[own]) == cell &&
                  cell_of(trial, cells[next]) == cell_of(trial, gridray_field_next(field, at)));
    EXPECT_OF(
        trial,
        same_cost(follow_cells(trial, graph, cells, count, asked->facing).cost + for_end, cost));
}

static void check_field(world_trial *trial, gridray_field *field, const trial_query *asked,
                        bool forward) {
    int area = world_area(trial);
    double *costs = must_allocate(area, sizeof *costs);
    EXPECT_OF(trial, gridray_field_copy_costs(trial->context, field, costs));
    check_reached(trial, field, costs);
    ref_graph graph = graph_for(trial, asked, forward);
    double *start_costs = start_costs_of(trial, asked);
    for (int cell = 0; cell < area; cell++)
        check_way(trial, field, &graph, asked, forward ? start_costs : NULL, cell);
    for (int sample = 0; sample < (forward ? 1 : 3); sample++) {
        int from = rng_below(&trial->rng, area);
        for (int cell = 0; !forward && cell < area; cell++)
            start_costs[cell] = cell == from ? 0 : INFINITY;
        ref_length *lengths = ref_search(&graph, start_costs, asked->facing);
        for (int cell = 0; forward && cell < area; cell++)
            EXPECT_OF(trial, same_cost(costs[cell], within_limit(asked, lengths[cell].cost)));
        EXPECT_OF(trial,
                  forward || same_cost(costs[from], best_goal(trial, &graph, asked, lengths).cost));
        free(lengths);
    }
    free(start_costs);
    ref_graph_free(&graph);
    free(costs);
}

/* Some rounds ask again, and in the others the first read mends the field. */
static void fields_are_cheapest_and_are_mended(void **state) {
    for (int seed = 0; seed < seed_count(2); seed++) {
        world_trial trial =
            world_trial_new((uint64_t)seed + (uint64_t)(seed / FEATURE_PAIRS) * FEATURE_PAIRS, 12);
        trial.current = rng_below(&trial.rng, TRAVELLERS);
        gridray_field *field = gridray_field_for(trial.context, trial.travellers[trial.current]);
        for (int forward = 0; forward < 2; forward++) {
            trial_query asked = random_query(&trial);
            for (int round = 0; round < 4; round++) {
                if (!round || rng_percent(&trial.rng, 50)) {
                    move_avoided(&trial, &asked);
                    ask_until_answered(&trial, forward ? field_from_starts : field_to_goals, field,
                                       &asked);
                }
                check_field(&trial, field, &asked, forward);
                between_queries(&trial);
            }
            trial_query_free(&asked);
        }
        gridray_field_free(field);
        world_trial_free(&trial);
    }
}

static void check_matrix(world_trial *trial, int starts, int goals) {
    enum { MOST = 96 };
    static gridray_point cells[MOST_CELLS];
    gridray_point from[MOST];
    gridray_point to[MOST];
    for (int i = 0; i < starts * goals; i++) {
        from[i] =
            i % goals ? from[i - 1] : point_of(trial, rng_below(&trial->rng, world_area(trial)));
        to[i] =
            i < goals ? point_of(trial, rng_below(&trial->rng, world_area(trial))) : to[i - goals];
    }
    gridray_batch *batch = gridray_batch_new(trial->context, trial->travellers[trial->current]);
    EXPECT_OF(trial, gridray_batch_route(trial->context, batch, from, to, (size_t)(starts * goals),
                                         1, GRIDRAY_BATCH_PATHS) == GRIDRAY_YES);
    ref_graph graph = ref_graph_new(&trial->world, &trial->rules[trial->current], NULL);
    double *start_costs = must_allocate(world_area(trial), sizeof *start_costs);
    for (int start = 0; start < starts; start++) {
        for (int cell = 0; cell < world_area(trial); cell++)
            start_costs[cell] = cell == cell_of(trial, from[start * goals]) ? 0 : INFINITY;
        ref_length *lengths = ref_search(&graph, start_costs, REF_NO_HEADING);
        for (int i = start * goals; i < (start + 1) * goals; i++) {
            double cost = lengths[cell_of(trial, to[i])].cost;
            size_t count = gridray_batch_cells(batch, (size_t)i, cells, MOST_CELLS);
            EXPECT_OF(trial, same_cost(gridray_batch_costs(batch)[i], cost) &&
                                 (count > 0) == (isfinite(cost) != 0));
            EXPECT_OF(trial,
                      !count ||
                          (cell_of(trial, cells[0]) == cell_of(trial, from[i]) &&
                           cell_of(trial, cells[count - 1]) == cell_of(trial, to[i]) &&
                           same_cost(follow_cells(trial, &graph, cells, count, REF_NO_HEADING).cost,
                                     cost)));
        }
        free(lengths);
    }
    free(start_costs);
    ref_graph_free(&graph);
    gridray_batch_free(batch);
}

static void batches_that_share_an_end_are_cheapest(void **state) {
    for (int seed = 0; seed < seed_count(1); seed++) {
        world_trial trial = world_trial_new((uint64_t)seed, 12);
        check_matrix(&trial, 2, 40);
        check_matrix(&trial, 16, 2);
        world_trial_free(&trial);
    }
}

static void a_view_is_the_same_however_it_came_about(void **state) {
    for (int seed = 0; seed < seed_count(2); seed++) {
        world_trial trial = world_trial_new((uint64_t)seed, 16);
        for (int round = 0; round < 6; round++)
            edit_world(&trial);
        for (trial.current = 0; trial.current < TRAVELLERS; trial.current++) {
            ref_graph graph = ref_graph_new(&trial.world, &trial.rules[trial.current], NULL);
            for (int cell = 0; cell < world_area(&trial); cell++) {
                gridray_point at = point_of(&trial, cell);
                EXPECT_OF(&trial,
                          same_cost(gridray_traveller_cost(trial.travellers[trial.current], at),
                                    graph.costs[cell]));
                EXPECT_OF(&trial, gridray_map_own_cost(trial.map, at) == trial.world.costs[cell]);
            }
            ref_graph_free(&graph);
        }
        world_trial_free(&trial);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_view_is_the_same_however_it_came_about),
        cmocka_unit_test(routes_are_cheapest),
        cmocka_unit_test(fields_are_cheapest_and_are_mended),
        cmocka_unit_test(batches_that_share_an_end_are_cheapest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
