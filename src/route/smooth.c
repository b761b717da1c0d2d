/* Pulls a path taut: from each waypoint, a straight line to a cell as far along as it can see. */
#include "grid/line.h"
#include "route/router.h"
#include "route/sight.h"

/* INFINITY if the line cuts a blocked cell, or passes a corner that a diagonal step could not. */
static double line_cost(gr_budget *budget, const gridray_traveller *t, gridray_point from,
                        gridray_point to) {
    gr_line line = gr_line_between(&t->grid, from, to);
    double sum = 0;
    int32_t entered = 0;
    for (; !gr_same_point(line.at, to); entered++) {
        gridray_point before = line.at;
        gr_line_step(&line);
        if (!gr_can_enter(t, before, line.at) ||
            !gr_line_may_pass(t, before, gr_heading_toward(before, line.at)) ||
            !gr_spend(budget, 1))
            return INFINITY;
        sum += gr_step_rate(t, before, line.at);
    }
    return sqrt(gr_squared_distance(&t->grid, from, to)) * (sum / entered);
}

/* It works on one walk at a time, which is a part of the path between hops. */
typedef struct smoother {
    gr_budget *budget;
    const gridray_traveller *t;
    const gridray_point *cells;
    double *costs; /* of the unsmoothed walk, up to each cell */
    gr_path *taut;
} smoother;

static bool is_shortcut(const smoother *s, size_t from, size_t to) {
    return line_cost(s->budget, s->t, s->cells[from], s->cells[to]) <=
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

static bool price_walk(const smoother *s, size_t count) {
    s->costs[0] = 0;
    for (size_t i = 1; i < count; i++)
        s->costs[i] = s->costs[i - 1] + line_cost(s->budget, s->t, s->cells[i - 1], s->cells[i]);
    return isfinite(s->costs[count - 1]) ||
           (!s->budget->spent &&
            GR_BAD_ARGUMENT(s->budget->context, "the map has changed, and now blocks the path"));
}

static bool pull_taut(const smoother *s, size_t count) {
    for (size_t from = 0, to; from + 1 < count; from = to) {
        to = farthest_shortcut(s, from, count - 1);
        s->taut->cost += line_cost(s->budget, s->t, s->cells[from], s->cells[to]);
        if (s->budget->spent || !GR_PUSH(s->budget->context, s->taut->turns, s->cells[to]))
            return false;
    }
    return true;
}

static bool smooth_walk(gr_budget *budget, gridray_router *router, size_t first_turn,
                        size_t end_turn) {
    gr_path walk = {router->path.grid,
                    .turns = {router->path.turns.items + first_turn, end_turn - first_turn, 0}};
    size_t count = gr_path_cells(&walk, NULL, 0);
    if (!GR_RESIZE(budget->context, router->cells, count) ||
        !GR_RESIZE(budget->context, router->path_costs, count))
        return false;
    gr_path_cells(&walk, router->cells.items, count);
    smoother s = {budget, router->view, router->cells.items, router->path_costs.items,
                  &router->spare_path};
    return price_walk(&s, count) && (router->path.is_taut || pull_taut(&s, count));
}

static bool smooth_path(gr_budget *budget, gridray_router *router) {
    const gr_path *path = &router->path;
    gr_path *taut = &router->spare_path;
    if (!gr_path_begin(budget->context, taut, &path->grid, path->turns.items[0]))
        return false;
    taut->is_taut = true;
    taut->cost = taut->end_costs = path->end_costs;
    size_t first = 0;
    for (size_t i = 0; i < path->hops.count; i++) {
        gr_hop hop = path->hops.items[i];
        if (!smooth_walk(budget, router, first, hop.turn) ||
            !gr_path_hop(budget->context, taut, path->turns.items[hop.turn], hop.cost, hop.length))
            return false;
        taut->cost += hop.cost;
        first = hop.turn;
    }
    return smooth_walk(budget, router, first, path->turns.count);
}

static bool check_smoothing(gridray_context *context, const gridray_router *router) {
    const gridray_traveller *t = router->traveller;
    if (gr_is_hex(&t->grid) || gr_is_hex(&router->path.grid))
        return GR_BAD_ARGUMENT(context, "smoothing needs square cells");
    return t->rules.turn_cost == 0 ||
           GR_BAD_ARGUMENT(context,
                           "smoothing knows no turn cost, and would undo what that has bought");
}

gridray_outcome gridray_router_smooth(gridray_context *context, gridray_router *router) {
    if (!GR_GIVEN(context, router) || !check_smoothing(context, router))
        return GRIDRAY_FAILED;
    if (!router->path.turns.count)
        return GRIDRAY_NO;
    if (router->view != router->traveller &&
        !gr_detour_follow(context, &router->detour, router->traveller))
        return GRIDRAY_FAILED;
    gr_budget budget = gr_budget_start(context);
    if (!smooth_path(&budget, router))
        return gr_interrupted(&budget);
    if (!router->path.is_taut) {
        gr_path rough = router->path;
        router->path = router->spare_path;
        router->spare_path = rough;
    }
    return GRIDRAY_YES;
}
