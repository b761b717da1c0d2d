/* Random queries for a world trial, and what the reference makes of them. */
#include "support/memory.h"
#include "support/world_trial.h"

#include <math.h>
#include <stdlib.h>

/* Nearly always a position where the traveller can stand. */
static gridray_point random_end(world_trial *trial) {
    gridray_point at = {0, 0};
    for (int tries = 0; tries < 6; tries++) {
        int cell = rng_below(&trial->rng, world_area(trial));
        at = point_of(trial, cell);
        if (isfinite(gridray_traveller_cost(trial->travellers[trial->current], at)) ||
            trial->world.grounds[cell] == REF_WATER)
            break;
    }
    return at;
}

static trial_ends random_ends(world_trial *trial, int percent_many) {
    trial_ends ends = {.count = 1};
    if (trial->has[MANY_ENDS] && rng_percent(&trial->rng, percent_many))
        ends.count = rng_between(&trial->rng, 2, MOST_ENDS);
    for (int i = 0; i < ends.count; i++) {
        ends.cells[i] = random_end(trial);
        ends.costs[i] = trial->has[END_COSTS] ? rng_between(&trial->rng, -20, 20) * 0.5 : 0;
    }
    return ends;
}

void move_avoided(world_trial *trial, trial_query *asked) {
    if (!trial->has[AVOIDED])
        return;
    for (int left = rng_between(&trial->rng, 1, 1 + world_area(trial) / 25); left > 0; left--)
        asked->avoided[rng_below(&trial->rng, world_area(trial))] = true;
    asked->avoided[cell_of(trial, asked->starts.cells[0])] = rng_percent(&trial->rng, 50);
    gridray_point *cells = must_allocate(world_area(trial), sizeof *cells);
    size_t count = 0;
    for (int cell = 0; cell < world_area(trial); cell++) {
        asked->avoided[cell] = asked->avoided[cell] && rng_percent(&trial->rng, 70);
        if (asked->avoided[cell])
            cells[count++] = point_of(trial, cell);
    }
    EXPECT_OF(trial, gridray_query_set_avoided(trial->context, asked->query, cells, count));
    free(cells);
}

trial_query random_query(world_trial *trial) {
    static const double reaches[] = {0.5, 1, 1.5, 2, 3.2, 9};
    test_rng *rng = &trial->rng;
    gridray_context *context = trial->context;
    trial_query asked = {gridray_query_new(context), .nearest = trial->has[NEAREST]};
    asked.starts = random_ends(trial, 30);
    asked.goals = random_ends(trial, 80);
    asked.avoided = must_allocate(world_area(trial), sizeof *asked.avoided);
    asked.max_cost = trial->has[MAX_COST] ? (double)rng_between(rng, 0, 25) : INFINITY;
    asked.reach = trial->has[REACH] ? RNG_PICK(rng, reaches) : 0;
    int facing = rng_below(rng, 5);
    asked.facing = facing ? (facing - 1) * 90 : REF_NO_HEADING;
    bool costs = trial->has[END_COSTS];
    EXPECT_OF(trial, gridray_query_set_starts(context, asked.query, asked.starts.cells,
                                              costs ? asked.starts.costs : NULL,
                                              (size_t)asked.starts.count) &&
                         gridray_query_set_goals(context, asked.query, asked.goals.cells,
                                                 costs ? asked.goals.costs : NULL,
                                                 (size_t)asked.goals.count) &&
                         gridray_query_set_max_cost(context, asked.query, asked.max_cost) &&
                         gridray_query_set_reach(context, asked.query, asked.reach) &&
                         gridray_query_set_facing(context, asked.query, (gridray_facing)facing) &&
                         gridray_query_set_flags(context, asked.query,
                                                 asked.nearest ? GRIDRAY_ROUTE_NEAREST : 0));
    move_avoided(trial, &asked);
    return asked;
}

void trial_query_free(trial_query *asked) {
    gridray_query_free(asked->query);
    free(asked->avoided);
}

ref_graph graph_for(const world_trial *trial, const trial_query *asked, bool spare) {
    ref_graph bare = {&trial->world, .rules = trial->rules[trial->current]};
    bool *avoided = must_allocate(world_area(trial), sizeof *avoided);
    for (int cell = 0; cell < world_area(trial); cell++) {
        avoided[cell] = asked->avoided[cell];
        for (int i = 0; spare && avoided[cell] && i < asked->starts.count; i++)
            avoided[cell] = !ref_covers(&bare, cell_of(trial, asked->starts.cells[i]), cell);
    }
    ref_graph graph = ref_graph_new(&trial->world, &bare.rules, avoided);
    free(avoided);
    return graph;
}

double *start_costs_of(const world_trial *trial, const trial_query *asked) {
    double *costs = must_allocate(world_area(trial), sizeof *costs);
    for (int cell = 0; cell < world_area(trial); cell++)
        costs[cell] = INFINITY;
    for (int i = 0; i < asked->starts.count; i++) {
        double *cost = &costs[cell_of(trial, asked->starts.cells[i])];
        *cost = fmin(*cost, asked->starts.costs[i]);
    }
    return costs;
}

static bool is_within_reach(const ref_graph *graph, int position, int goal, double reach) {
    ref_point at = ref_point_of(graph->world, position);
    for (int i = 0; reach > 0 && i < graph->rules.width * graph->rules.height; i++) {
        int cell =
            ref_cell_at(graph->world, at.x + i % graph->rules.width, at.y + i / graph->rules.width);
        if (cell >= 0 && ref_distance(graph->world, cell, goal) <= reach)
            return true;
    }
    return position == goal;
}

double goal_cost_at(const ref_graph *graph, const trial_query *asked, int position) {
    double cost = INFINITY;
    for (int i = 0; i < asked->goals.count; i++) {
        gridray_point goal = asked->goals.cells[i];
        if (is_within_reach(graph, position, ref_cell_at(graph->world, goal.x, goal.y),
                            asked->reach))
            cost = fmin(cost, asked->goals.costs[i]);
    }
    return cost;
}

double within_limit(const trial_query *asked, double cost) {
    return cost <= asked->max_cost + 1e-11 ? cost : INFINITY;
}

bool same_cost(double one, double other) {
    return one == other || fabs(one - other) <= 1e-11 * (100 + fmin(fabs(one), fabs(other)));
}

ref_length follow_cells(const world_trial *trial, const ref_graph *graph,
                        const gridray_point *cells, size_t count, int facing) {
    int *path = must_allocate((int)count, sizeof *path);
    for (size_t i = 0; i < count; i++)
        path[i] = cell_of(trial, cells[i]);
    ref_length length = ref_length_of_path(graph, path, (int)count, facing);
    free(path);
    return length;
}
