/* Pulls a path taut: from each waypoint, a straight line to a cell as far along as it can see. */
#include "route/line.h"
#include "route/router.h"

#include <math.h>

/* INFINITY if the line cuts a blocked cell, or passes a corner that a diagonal step could not. */
static double line_cost(gr_budget *budget, const gridray_map *map, gridray_point from,
                        gridray_point to) {
    gr_line line = gr_line_between(from, to);
    double sum = 0;
    int32_t entered = 0;
    for (; !gr_same_point(line.at, to); entered++) {
        gridray_point before = line.at;
        gr_line_step(&line);
        int walls_beside = !gr_is_open(map, (gridray_point){before.x, line.at.y}) +
                           !gr_is_open(map, (gridray_point){line.at.x, before.y});
        if (!gr_is_open(map, line.at) || walls_beside > (int)map->movement.corners ||
            !gr_spend(budget, 1))
            return INFINITY;
        sum += gr_cell_cost(map, gr_cell_index(map, line.at));
    }
    return sqrt((double)(line.width * line.width + line.height * line.height)) * (sum / entered);
}

typedef struct smoother {
    gr_budget *budget;
    const gridray_map *map;
    const gridray_point *cells;
    const double *costs; /* of the unsmoothed path, up to each cell */
} smoother;

static bool is_shortcut(const smoother *s, size_t from, size_t to) {
    return line_cost(s->budget, s->map, s->cells[from], s->cells[to]) <=
           (s->costs[to] - s->costs[from]) * (1 + 1e-9);
}

/* Doubles its stride and then halves it, so that a long line is not walked once for every cell. */
static size_t farthest_shortcut(const smoother *s, size_t from, size_t last) {
    if (is_shortcut(s, from, last))
        return last;
    size_t best = from + 1;
    size_t stride = 1;
    for (; best + stride < last && is_shortcut(s, from, best + stride); stride *= 2)
        best += stride;
    for (stride /= 2; stride; stride /= 2)
        if (best + stride < last && is_shortcut(s, from, best + stride))
            best += stride;
    return best;
}

static bool is_hop(const gridray_map *map, const gridray_point *cells, size_t from) {
    return gr_same_point(gr_map_twin(map, cells[from]), cells[from + 1]);
}

static bool pull_taut(const smoother *s, size_t count, gr_path *path) {
    gridray_context *context = s->budget->context;
    bool ok = gr_path_begin(context, path, s->cells[0]);
    path->is_taut = true;
    size_t last = 0; /* the end of the stretch between hops */
    for (size_t from = 0; ok && from + 1 < count;) {
        for (last = GR_MAX(last, from); last + 1 < count && !is_hop(s->map, s->cells, last);)
            last++;
        size_t to = last == from ? from + 1 : farthest_shortcut(s, from, last);
        if (last != from)
            path->cost += line_cost(s->budget, s->map, s->cells[from], s->cells[to]);
        ok = !s->budget->spent && GR_PUSH(context, path->turns, s->cells[to]);
        from = to;
    }
    return ok;
}

static bool price_cells(gr_budget *budget, gridray_router *router, size_t count) {
    const gridray_point *cells = router->candidates.items;
    double *costs = router->path_costs.items;
    costs[0] = 0;
    for (size_t i = 1; i < count; i++)
        costs[i] = costs[i - 1] + (is_hop(router->map, cells, i - 1)
                                       ? 0
                                       : line_cost(budget, router->map, cells[i - 1], cells[i]));
    return isfinite(costs[count - 1]) ||
           (!budget->spent &&
            GR_BAD_ARGUMENT(budget->context, "the map has changed, and now blocks the path"));
}

gridray_outcome gridray_router_smooth(gridray_context *context, gridray_router *router) {
    if (!GR_GIVEN(context, router))
        return GRIDRAY_FAILED;
    size_t count = gridray_router_cells(router, NULL, 0);
    if (!count)
        return GRIDRAY_NO;
    if (!GR_RESIZE(context, router->candidates, count) ||
        !GR_RESIZE(context, router->path_costs, count))
        return GRIDRAY_FAILED;
    gridray_router_cells(router, router->candidates.items, count);
    gr_budget budget = gr_budget_start(context);
    smoother s = {&budget, router->map, router->candidates.items, router->path_costs.items};
    if (price_cells(&budget, router, count) &&
        (router->path.is_taut || pull_taut(&s, count, &router->path)))
        return GRIDRAY_YES;
    router->path.turns.count = 0;
    return gr_interrupted(&budget);
}
