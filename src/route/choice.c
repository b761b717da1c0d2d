/* Picks the quickest search that is exact for a query. docs/architecture.md has the table. */
#include "route/legs.h"
#include "route/router.h"
#include "route/tables/prepared.h"

/* Not an outcome: this search cannot tell, and the next one must. */
#define UNDECIDED ((gridray_outcome)(GRIDRAY_LIMIT + 1))

static gridray_outcome search_by_astar(gr_budget *budget, gridray_router *router,
                                       size_t most_nodes) {
    const gridray_traveller *t = router->view;
    gr_astar_task task = {
        t, &router->goals, false, router->max_cost, t->rules.turn_cost, router->facing};
    if (!gr_astar_begin(budget->context, &router->astar, &task, router->stage == GR_BY_ASTAR))
        return GRIDRAY_FAILED;
    const gr_end *start = NULL;
    gridray_outcome outcome =
        gr_astar_find(budget, &router->astar, &router->starts, most_nodes, &start);
    if (outcome == GRIDRAY_YES &&
        !gr_astar_path(budget->context, &router->astar, start->at, &router->path))
        return GRIDRAY_FAILED;
    return outcome == GRIDRAY_LIMIT && !budget->spent ? UNDECIDED : outcome;
}

/* The goal with the lowest bound. */
static const gr_end *closest_goal(const gr_ends *goals, const gr_estimator *estimator,
                                  double *bound) {
    const gr_end *closest = goals->items;
    *bound = INFINITY;
    for (size_t i = 0; i < goals->count; i++) {
        /* Of two that cost the same, the one with fewer diagonals must come out lower. */
        gridray_point at = goals->items[i].at;
        double through = gr_estimate(estimator, at) + goals->items[i].cost;
        gridray_point start = estimator->origins[0].at;
        if (through < *bound || (through == *bound &&
                                 abs(at.x - start.x) + abs(at.y - start.y) <
                                     abs(closest->at.x - start.x) + abs(closest->at.y - start.y))) {
            *bound = through;
            closest = &goals->items[i];
        }
    }
    return closest;
}

/* Tables and legs know only the walls. Their path is the shortest, so it is the cheapest too if all
 * of it is regular ground at the least cost. */
static bool is_cheapest_too(const gridray_traveller *t, const gr_path *path) {
    for (size_t i = 1; t->irregular_cells && i < path->turns.count; i++)
        if (!gr_leg_is_regular(t, path->turns.items[i - 1], path->turns.items[i]))
            return false;
    return gr_cost_at(t, path->turns.items[0]) == gr_least_cost(&t->census);
}

static gridray_outcome price_path(gridray_router *router, const gr_end *goal) {
    if (!is_cheapest_too(router->view, &router->path))
        return UNDECIDED;
    gr_path_price_evenly(router->view, &router->path, gr_least_cost(&router->view->census));
    router->path.end_costs = goal->cost;
    router->path.cost += goal->cost;
    return GRIDRAY_YES;
}

static gridray_outcome look_up_in_tables(gr_budget *budget, gridray_router *router) {
    const gr_end *goal = router->worthwhile.items;
    gridray_point ends[] = {router->starts.items[0].at, goal->at};
    gridray_outcome outcome =
        gr_look_up_path(budget, router->view, &router->lookup, ends, &router->path);
    if (outcome == GRIDRAY_NO)
        return UNDECIDED;
    return outcome == GRIDRAY_YES ? price_path(router, goal) : outcome;
}

/* A scan may cross the whole map, so a goal in plain sight or a few steps off starts none. */
static gridray_outcome search_quickly(gr_budget *budget, gridray_router *router,
                                      const gr_estimator *estimator) {
    enum { FEW_STEPS = 6, FEW_NODES = 48 };
    const gridray_traveller *t = router->view;
    gridray_point start = router->starts.items[0].at;
    double bound = 0;
    const gr_end *goal = closest_goal(&router->worthwhile, estimator, &bound);
    bool is_free = gr_leg_is_free(t, start, goal->at);
    gridray_outcome outcome = UNDECIDED;
    if (is_free && gr_is_plain_estimator(estimator) && estimator->slack == 0 &&
        !t->map->links.list.count) {
        if (!gr_path_begin(budget->context, &router->path, &t->grid, start) ||
            !gr_path_add_leg(budget->context, t, &router->path, goal->at, false))
            return GRIDRAY_FAILED;
        outcome = price_path(router, goal);
    }
    if (outcome == UNDECIDED && gr_king_distance(start, goal->at) <= FEW_STEPS)
        outcome = search_by_astar(budget, router, FEW_NODES);
    return outcome;
}

/* An edit in its way makes a jump search start again. If that goes on happening, A* takes over. */
static gridray_outcome search_by_jumps(gr_budget *budget, gridray_router *router) {
    enum { MOST_RESTARTS = 2 };
    bool begins = router->stage == GR_UNBEGUN;
    gridray_outcome outcome = UNDECIDED;
    if (begins) {
        router->has_jumps = false;
        router->restarts = 0;
        router->stage = GR_BY_JUMPS;
    }
    if (begins && router->worthwhile.count == 1 && gr_has_path_table(router->view) &&
        (outcome = look_up_in_tables(budget, router)) != UNDECIDED)
        return outcome;
    gr_end start = {.at = router->starts.items[0].at};
    gr_estimator estimator;
    gr_estimator_init(&estimator, router->view, &(gr_ends){&start, 1, 1, 0}, &router->worthwhile,
                      1);
    if (begins && (outcome = search_quickly(budget, router, &estimator)) != UNDECIDED)
        return outcome;
    if (router->worthwhile.count > GR_JUMP_SOURCES)
        return UNDECIDED;
    gr_jump_task task = {router->view, &router->known->graph, start.at, &router->worthwhile,
                         &estimator,   router->max_cost};
    if (!router->has_jumps || !gr_jump_search_holds(&router->jumps, &task)) {
        if (router->has_jumps && ++router->restarts > MOST_RESTARTS)
            return UNDECIDED;
        if (!gr_jump_search_begin(budget->context, &router->jumps, &task))
            return GRIDRAY_FAILED;
        router->has_jumps = true;
    }
    outcome = gr_jump_search_run(budget, &router->jumps, &router->path);
    return outcome == GRIDRAY_NO && gr_jump_search_overflowed(&router->jumps) ? UNDECIDED : outcome;
}

gridray_outcome gr_find_path(gr_budget *budget, gridray_router *router) {
    const gridray_traveller *t = router->view;
    gridray_outcome outcome = UNDECIDED;
    if (router->stage <= GR_BY_JUMPS && router->starts.count == 1 &&
        gr_is_open(t, router->starts.items[0].at) && gr_suits_jumps(t))
        outcome = search_by_jumps(budget, router);
    if (outcome == UNDECIDED) {
        outcome = search_by_astar(budget, router, SIZE_MAX);
        router->stage = GR_BY_ASTAR;
    }
    return outcome;
}
