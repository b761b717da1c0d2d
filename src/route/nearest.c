/* The way to the reachable cell that is closest to a goal which cannot be reached. Of several, it
 * takes the cheapest, and then the first in reading order. */
#include "route/router.h"

/* Searches for the cheapest of the candidates that come before `bound` in reading order. */
static gridray_outcome search_before(gr_budget *budget, gridray_router *router, uint32_t bound) {
    router->goals.count = 0;
    for (size_t i = 0; i < router->closest.cells.count; i++)
        if (gr_cell_index(&router->view->grid, router->closest.cells.items[i]) < bound &&
            !GR_PUSH(budget->context, router->goals,
                     (gr_end){.at = router->closest.cells.items[i]}))
            return GRIDRAY_FAILED;
    if (!gr_copy_ends(budget->context, &router->worthwhile, &router->goals))
        return GRIDRAY_FAILED;
    router->stage = GR_UNBEGUN;
    return router->goals.count ? gr_find_path(budget, router) : GRIDRAY_NO;
}

static uint32_t last_cell(const gridray_router *router) {
    return gr_cell_index(&router->view->grid, gr_path_end(&router->path));
}

/* Where walls alone decide what is reachable, a flood by whole runs of cells tells it. */
static bool nearest_by_region(gr_budget *budget, gridray_router *router, gr_cells goals) {
    const gridray_traveller *t = router->view;
    const gr_plane *reachable =
        gr_flood_region(budget, &router->known->regions, t, router->starts.items[0].at);
    if (!reachable ||
        !gr_find_closest(budget->context, &router->closest, &t->grid, reachable, goals) ||
        search_before(budget, router, UINT32_MAX) != GRIDRAY_YES)
        return false;
    /* Bisects for the first candidate in reading order that is as cheap as any. */
    double as_cheap = gr_with_rounding(router->path.cost);
    uint32_t low = 0;
    uint32_t first = last_cell(router);
    while (low < first) {
        uint32_t middle = low + (first - low + 1) / 2;
        gridray_outcome outcome = search_before(budget, router, middle);
        if (outcome == GRIDRAY_FAILED || outcome == GRIDRAY_LIMIT)
            return false;
        if (outcome == GRIDRAY_YES && router->path.cost <= as_cheap)
            first = last_cell(router);
        else
            low = middle;
    }
    return (router->path.turns.count && last_cell(router) == first &&
            router->path.cost <= as_cheap) ||
           search_before(budget, router, first + 1) == GRIDRAY_YES;
}

static bool closest_reached(gridray_context *context, gridray_router *router, gr_cells goals,
                            double max_cost) {
    const gr_grid *grid = &router->view->grid;
    const gr_points *reached = &router->cells;
    if (!gr_astar_reached(context, &router->astar, &router->cells) ||
        !gr_need_rows(context, grid, &router->marks))
        return false;
    for (size_t i = 0; i < reached->count; i++)
        gr_put_bit(router->marks.words, gr_row_bit(grid, reached->items[i]),
                   gr_astar_cost(&router->astar, reached->items[i]) <= max_cost);
    bool ok = gr_find_closest(context, &router->closest, grid, &router->marks, goals);
    for (size_t i = 0; i < reached->count; i++)
        gr_clear_bit(router->marks.words, gr_row_bit(grid, reached->items[i]));
    return ok;
}

static gridray_point cheapest_cell(const gridray_router *router) {
    const gr_grid *grid = &router->view->grid;
    double least = INFINITY;
    for (size_t i = 0; i < router->closest.cells.count; i++)
        least = fmin(least, gr_astar_cost(&router->astar, router->closest.cells.items[i]));
    uint32_t first = UINT32_MAX;
    for (size_t i = 0; i < router->closest.cells.count; i++)
        if (gr_astar_cost(&router->astar, router->closest.cells.items[i]) <=
            gr_with_rounding(least))
            first = GR_MIN(first, gr_cell_index(grid, router->closest.cells.items[i]));
    return gr_cell_point(grid, first);
}

/* The flood counts the start's cost, which the router adds to every path itself. */
static bool write_flood_path(gridray_context *context, gridray_router *router, const gr_end *end) {
    gr_path *path = &router->path;
    if (!gr_astar_path(context, &router->astar, end->at, path))
        return false;
    path->cost += end->cost - path->end_costs;
    path->end_costs = end->cost;
    return true;
}

/* Elsewhere it takes a search of everything that the starts can reach. */
static gridray_outcome nearest_by_flood(gr_budget *budget, gridray_router *router,
                                        const gridray_query *query) {
    gridray_context *context = budget->context;
    const gridray_traveller *t = router->view;
    double max_cost = gr_room_under(query->max_cost, router->starts.least);
    gr_astar_task task = {t,
                          &router->starts,
                          true,
                          fmax(max_cost, router->max_cost),
                          t->rules.turn_cost,
                          router->facing};
    bool begun = gr_astar_begin(context, &router->astar, &task, router->stage == GR_BY_FLOOD);
    if (!begun || !gr_astar_flood(budget, &router->astar, NULL))
        return begun ? gr_interrupted(budget) : GRIDRAY_FAILED;
    const gr_end *goal = NULL;
    double best = nextafter(router->max_cost, INFINITY);
    for (size_t i = 0; i < router->goals.count; i++) {
        double cost =
            gr_astar_cost(&router->astar, router->goals.items[i].at) + router->goals.items[i].cost;
        goal = cost < best ? &router->goals.items[i] : goal;
        best = fmin(best, cost);
    }
    if (goal)
        return write_flood_path(context, router, goal) ? GRIDRAY_YES : GRIDRAY_FAILED;
    if (!closest_reached(context, router, query->cells[GR_GOALS], max_cost))
        return GRIDRAY_FAILED;
    return !router->closest.cells.count ||
                   write_flood_path(context, router, &(gr_end){.at = cheapest_cell(router)})
               ? GRIDRAY_NO
               : GRIDRAY_FAILED;
}

gridray_outcome gr_find_nearest(gr_budget *budget, gridray_router *router,
                                const gridray_query *query) {
    const gridray_traveller *t = router->view;
    gridray_outcome outcome = GRIDRAY_NO;
    if (router->stage == GR_BY_FLOOD || router->starts.count > 1 || query->max_cost != INFINITY ||
        t->map->forbidding_cells || !gr_is_open(t, router->starts.items[0].at)) {
        outcome = nearest_by_flood(budget, router, query);
    } else if (!nearest_by_region(budget, router, query->cells[GR_GOALS])) {
        outcome = gr_interrupted(budget);
    }
    router->stage = GR_BY_FLOOD;
    return outcome;
}
