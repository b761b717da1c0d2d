/* Checks a query, picks the engine, and keeps the answer. */
#include "route/router.h"
#include "route/line.h"
#include "route/scan.h"

#include <math.h>

gridray_router *gridray_router_new(gridray_context *context, const gridray_map *map) {
    gridray_router *router = GR_GIVEN(context, map) ? gr_zalloc(context, 1, sizeof *router) : NULL;
    if (router)
        router->map = map;
    return router;
}

void gridray_router_free(gridray_router *router) {
    if (!router)
        return;
    gridray_free(router->path.turns.items);
    gridray_free(router->goals.items);
    gr_regions_release(&router->regions);
    gr_jump_graph_release(&router->jumps);
    gr_tree_release(&router->trees[0]);
    gr_tree_release(&router->trees[1]);
    gr_climb_release(&router->climb);
    gridray_free(router->candidates.items);
    gridray_free(router->path_costs.items);
    gr_cell_nodes_release(&router->cells);
    gr_queue_release(&router->queue);
    gridray_free(router);
}

static gridray_outcome take_leg(const gr_query *query, gridray_point goal) {
    gridray_context *context = query->budget->context;
    if (!gr_path_begin(context, query->path, query->start) ||
        !gr_path_add_leg(context, query->map, query->path, goal, false))
        return GRIDRAY_FAILED;
    gr_path_price_evenly(query->map, query->path);
    return GRIDRAY_YES;
}

static gridray_point closest_goal(const gr_query *query) {
    const gr_movement *movement = &query->map->movement;
    gridray_point closest = query->goals[0];
    for (size_t i = 1; i < query->goal_count; i++)
        if (gr_free_length(movement, query->start, query->goals[i]) <
            gr_free_length(movement, query->start, closest))
            closest = query->goals[i];
    return closest;
}

gridray_outcome gr_router_search(gr_budget *budget, gridray_router *router, gridray_point start) {
    const gridray_map *map = router->map;
    gr_query query = {budget,         map,          start, router->goals.items, router->goals.count,
                      &router->queue, &router->path};
    if (!gr_is_even_ground(map))
        return gr_cell_search(&query, &router->cells, SIZE_MAX);
    /* A scan may cross the whole map, so a goal in plain sight or a few steps off starts none. */
    enum { FEW_STEPS = 6, FEW_CELLS = 48 };
    gridray_point closest = closest_goal(&query);
    if (gr_leg_is_free(map, start, closest))
        return take_leg(&query, closest);
    bool many_goals = query.goal_count > GR_JUMP_SOURCES;
    if (many_goals || gr_king_distance(start, closest) <= FEW_STEPS) {
        gridray_outcome outcome =
            gr_cell_search(&query, &router->cells, many_goals ? SIZE_MAX : FEW_CELLS);
        if (outcome == GRIDRAY_YES)
            gr_path_price_evenly(map, query.path);
        if (outcome != GRIDRAY_LIMIT || budget->spent)
            return outcome;
    }
    const gr_hierarchy *hierarchy = gr_usable_hierarchy(map);
    if (hierarchy && query.goal_count == 1)
        return gr_hierarchy_search(&query, hierarchy, &router->climb, router->trees);
    return gr_jump_search(&query, &router->jumps, &router->trees[0]);
}

static bool check_query(gridray_context *context, const gridray_map *map, gridray_point from,
                        const gridray_point *goals, size_t count, uint32_t flags) {
    if (flags & ~GRIDRAY_ROUTE_NEAREST)
        return GR_BAD_ARGUMENT(context, "unknown flags 0x%x", flags);
    if (!goals || !count)
        return GR_BAD_ARGUMENT(context, "a route needs a goal");
    for (size_t i = 0; i < count; i++)
        if (!gr_check_point(context, "the goal", goals[i], map->width, map->height))
            return false;
    return gr_check_point(context, "the start", from, map->width, map->height);
}

/* Keeps the goals that may be reachable, and says why if there are none. */
static bool choose_goals(gridray_context *context, gridray_router *router, gridray_point from,
                         const gridray_point *goals, size_t count) {
    const gridray_map *map = router->map;
    gr_regions *regions = &router->regions;
    gr_regions_catch_up(regions, map);
    router->goals.count = 0;
    router->miss = GRIDRAY_MISS_GOAL_BLOCKED;
    for (size_t i = 0; i < count; i++) {
        if (!gr_is_open(map, goals[i]))
            continue;
        router->miss = GRIDRAY_MISS_UNREACHABLE;
        if (regions->labelled &&
            gr_region_of(regions, map, goals[i]) != gr_region_of(regions, map, from))
            continue;
        if (!GR_PUSH(context, router->goals, goals[i]))
            return false;
    }
    return true;
}

static gridray_outcome route_checked(gr_budget *budget, gridray_router *router, gridray_point from,
                                     const gridray_point *goals, size_t count) {
    if (!gr_is_open(router->map, from)) {
        router->miss = GRIDRAY_MISS_START_BLOCKED;
        return GRIDRAY_NO;
    }
    if (!choose_goals(budget->context, router, from, goals, count))
        return GRIDRAY_FAILED;
    if (!router->goals.count)
        return GRIDRAY_NO;
    gridray_outcome outcome = gr_router_search(budget, router, from);
    /* The answer stands even if the labels cannot be finished; they only serve later queries. */
    if (outcome == GRIDRAY_NO)
        gr_regions_see_failure(budget, &router->regions, router->map, from);
    return outcome;
}

static gridray_outcome answer_route(gr_budget *budget, gridray_router *router, gridray_point from,
                                    const gridray_point *goals, size_t count, uint32_t flags) {
    router->path.turns.count = 0;
    gridray_outcome outcome = check_query(budget->context, router->map, from, goals, count, flags)
                                  ? route_checked(budget, router, from, goals, count)
                                  : GRIDRAY_FAILED;
    if (outcome == GRIDRAY_NO && (flags & GRIDRAY_ROUTE_NEAREST) &&
        router->miss != GRIDRAY_MISS_START_BLOCKED &&
        !gr_route_to_nearest(budget, router, from, goals, count))
        outcome = gr_interrupted(budget);
    if (outcome != GRIDRAY_NO)
        router->miss = GRIDRAY_MISS_NONE;
    if (outcome == GRIDRAY_FAILED || outcome == GRIDRAY_LIMIT)
        router->path.turns.count = 0;
    return outcome;
}

gridray_outcome gridray_route_to_any(gridray_context *context, gridray_router *router,
                                     gridray_point from, const gridray_point *goals, size_t count,
                                     uint32_t flags) {
    if (!GR_GIVEN(context, router))
        return GRIDRAY_FAILED;
    gr_budget budget = gr_budget_start(context);
    return answer_route(&budget, router, from, goals, count, flags);
}

gridray_outcome gridray_route(gridray_context *context, gridray_router *router, gridray_point from,
                              gridray_point to) {
    return gridray_route_to_any(context, router, from, &to, 1, 0);
}

gridray_miss gridray_router_miss(const gridray_router *router) {
    return router ? router->miss : GRIDRAY_MISS_NONE;
}

double gridray_router_cost(const gridray_router *router) {
    return router && router->path.turns.count ? router->path.cost : INFINITY;
}

const gridray_point *gridray_router_turns(const gridray_router *router, size_t *count) {
    if (count)
        *count = router ? router->path.turns.count : 0;
    return router ? router->path.turns.items : NULL;
}

size_t gridray_router_cells(const gridray_router *router, gridray_point *cells, size_t capacity) {
    size_t turn_count = 0;
    const gridray_point *turns = gridray_router_turns(router, &turn_count);
    size_t count = 0;
    for (size_t i = 0; i < turn_count; i++) {
        bool walked = i > 0 && !gr_same_point(gr_map_twin(router->map, turns[i - 1]), turns[i]);
        gr_line line = gr_line_between(turns[i - walked], turns[i]);
        do {
            if (walked)
                gr_line_step(&line);
            if (cells && count < capacity)
                cells[count] = line.at;
            count++;
        } while (!gr_same_point(line.at, turns[i]));
    }
    return count;
}
