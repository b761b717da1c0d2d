/* Checks a query, turns it into ends for a search, and keeps the answer. */
#include "route/router.h"

gridray_router *gridray_router_for(gridray_context *context, const gridray_traveller *traveller) {
    gridray_router *router =
        GR_GIVEN(context, traveller) ? gr_zalloc(context, 1, sizeof *router) : NULL;
    if (router)
        router->traveller = router->view = traveller;
    return router;
}

gridray_router *gridray_router_new(gridray_context *context, const gridray_map *map) {
    return GR_GIVEN(context, map) ? gridray_router_for(context, map->travellers) : NULL;
}

void gridray_router_free(gridray_router *router) {
    if (!router)
        return;
    gr_path_release(&router->path);
    gr_path_release(&router->spare_path);
    gr_query_release(&router->stopped);
    for (size_t i = 0; i < GR_COUNT(router->knowledge); i++) {
        gr_jump_graph_release(&router->knowledge[i].graph);
        gr_regions_release(&router->knowledge[i].regions);
    }
    gr_detour_release(&router->detour);
    gr_jump_search_release(&router->jumps);
    gr_lookup_release(&router->lookup);
    gr_astar_release(&router->astar);
    gr_closest_release(&router->closest);
    gr_plane_release(&router->marks);
    void *blocks[] = {router->starts.items, router->goals.items,      router->worthwhile.items,
                      router->cells.items,  router->path_costs.items, router};
    for (size_t i = 0; i < GR_COUNT(blocks); i++)
        gridray_free(blocks[i]);
}

/* A stopped query stays with the detour's copy, even while it has nothing to avoid. */
static bool choose_view(gridray_context *context, gridray_router *router,
                        const gridray_query *query) {
    const gridray_traveller *view = router->traveller;
    bool detours =
        query->cells[GR_AVOIDED].count || (router->stage != GR_UNBEGUN && router->view != view);
    if (detours)
        view = gr_detour_view(context, &router->detour, view, query->cells[GR_AVOIDED],
                              query->cells[GR_STARTS]);
    router->view = view ? view : router->traveller;
    router->known = &router->knowledge[detours];
    return view != NULL;
}

static bool may_reach(gridray_router *router, gridray_point goal) {
    const gridray_traveller *t = router->view;
    gr_regions *regions = &router->known->regions;
    for (size_t i = 0; i < router->starts.count; i++) {
        gridray_point start = router->starts.items[i].at;
        if (!regions->labelled || !gr_is_open(t, start) || router->starts.count > GR_MOST_ORIGINS ||
            (gr_is_open(t, goal) &&
             gr_region_of(regions, t, goal) == gr_region_of(regions, t, start)))
            return true;
    }
    return false;
}

/* No path ends amid other goals that cost the same, unless it begins there or comes by a link. */
static bool is_enclosed(const gridray_router *router, const gr_end *goal) {
    const gridray_traveller *t = router->view;
    return goal->inward == GR_EVERY_HEADING && router->starts.count == 1 &&
           !gr_same_point(goal->at, router->starts.items[0].at) &&
           !gr_is_linked(&t->map->links, gr_cell_index(&t->grid, goal->at));
}

/* Says why there is no path, should none be found. */
static bool choose_goals(gridray_context *context, gridray_router *router) {
    const gridray_traveller *t = router->view;
    bool starts_afloat = false;
    for (size_t i = 0; i < router->starts.count; i++)
        starts_afloat = starts_afloat || gr_is_afloat(t, router->starts.items[i].at);
    gr_regions_catch_up(&router->known->regions, t);
    router->worthwhile.count = 0;
    router->miss = GRIDRAY_MISS_GOAL_BLOCKED;
    for (size_t i = 0; i < router->goals.count; i++) {
        const gr_end *goal = &router->goals.items[i];
        if (!(starts_afloat ? gr_can_stand(t, goal->at) : gr_is_open(t, goal->at)))
            continue;
        router->miss = GRIDRAY_MISS_UNREACHABLE;
        if (may_reach(router, goal->at) && !is_enclosed(router, goal) &&
            !GR_PUSH(context, router->worthwhile, *goal))
            return false;
    }
    /* Whether the labels would rule a goal out depends on earlier queries, and the reason must not.
     */
    if (router->miss == GRIDRAY_MISS_UNREACHABLE && router->max_cost != INFINITY)
        router->miss = GRIDRAY_MISS_TOO_FAR;
    return true;
}

static const gr_end *start_of_path(const gridray_router *router) {
    const gr_end *cheapest = NULL;
    for (size_t i = 0; i < router->starts.count; i++) {
        const gr_end *start = &router->starts.items[i];
        if (gr_same_point(start->at, router->path.turns.items[0]) &&
            (!cheapest || start->cost < cheapest->cost))
            cheapest = start;
    }
    return cheapest;
}

/* Adds what the start costs, and the hop out of a blocked one. */
static bool complete_path(gridray_context *context, gridray_router *router,
                          const gridray_query *query, double goal_least) {
    gr_path *path = &router->path;
    const gr_end *start = start_of_path(router);
    gr_cells starts = query->cells[GR_STARTS];
    gridray_point asked = starts.items[start->origin];
    gr_straighten(router->view, path);
    path->cost += start->cost + router->starts.least + goal_least;
    path->end_costs += (starts.costs ? starts.costs[start->origin] : 0) + goal_least;
    if (gr_same_point(asked, start->at))
        return true;
    double length = gr_distance_between(&path->grid, asked, start->at);
    gr_path_reverse(path);
    bool ok =
        gr_path_hop(context, path, asked, length * gr_cost_at(router->view, start->at), length);
    gr_path_reverse(path);
    return ok;
}

/* Searches begin at the goal, so a start that is shut in a room is the last thing they find out.
 * Each time that the slices of a long query have doubled, one goes to a flood from the start. */
static bool is_shut_in(gr_budget *budget, gridray_router *router) {
    enum { PATIENCE = 8 };
    const gridray_traveller *t = router->view;
    gridray_point start = router->starts.items[0].at;
    if (router->slices < PATIENCE || (router->slices & (router->slices - 1)) ||
        router->starts.count > 1 || !gr_is_open(t, start))
        return false;
    const gr_plane *room = gr_flood_region(budget, &router->known->regions, t, start);
    for (size_t i = 0; room && i < router->worthwhile.count; i++)
        if (gr_has_cell(&t->grid, room, router->worthwhile.items[i].at))
            return false;
    return room != NULL;
}

static gridray_outcome route_to_goal(gr_budget *budget, gridray_router *router) {
    const gridray_traveller *t = router->view;
    if (!router->worthwhile.count || router->max_cost < 0 || is_shut_in(budget, router))
        return GRIDRAY_NO;
    if (budget->spent)
        return GRIDRAY_LIMIT;
    gridray_outcome outcome = gr_find_path(budget, router);
    if (outcome == GRIDRAY_YES &&
        router->path.cost + start_of_path(router)->cost > router->max_cost)
        return GRIDRAY_NO;
    /* The answer stands even if the labels cannot be finished; they only serve later queries. */
    gridray_point start = router->starts.items[0].at;
    if (outcome == GRIDRAY_NO && router->max_cost == INFINITY && gr_is_open(t, start))
        gr_regions_see_failure(budget, &router->known->regions, t, start);
    return outcome;
}

static gridray_outcome find_answer(gr_budget *budget, gridray_router *router,
                                   const gridray_query *query) {
    gridray_context *context = budget->context;
    if (!choose_view(context, router, query) ||
        !gr_list_starts(context, &router->starts, router->view, query) ||
        !gr_list_goals(context, &router->goals, router->view, query, &router->marks))
        return GRIDRAY_FAILED;
    router->path.turns.count = 0;
    router->miss = GRIDRAY_MISS_START_BLOCKED;
    if (!router->starts.count)
        return GRIDRAY_NO;
    double goal_least = router->goals.least;
    router->max_cost = gr_room_under(query->max_cost, router->starts.least + goal_least);
    router->facing = query->facing;
    if (!choose_goals(context, router))
        return GRIDRAY_FAILED;
    gridray_outcome outcome =
        router->stage == GR_BY_FLOOD ? GRIDRAY_NO : route_to_goal(budget, router);
    if (outcome == GRIDRAY_NO)
        router->path.turns.count = 0;
    if (outcome == GRIDRAY_NO && (query->flags & GRIDRAY_ROUTE_NEAREST))
        outcome = gr_find_nearest(budget, router, query);
    if (outcome <= GRIDRAY_NO && router->path.turns.count &&
        !complete_path(context, router, query, outcome == GRIDRAY_YES ? goal_least : 0))
        return GRIDRAY_FAILED;
    return outcome;
}

gridray_outcome gr_router_answer(gr_budget *budget, gridray_router *router,
                                 const gridray_query *query) {
    if (router->stage != GR_UNBEGUN && !gr_same_query(&router->stopped, query))
        router->stage = GR_UNBEGUN;
    router->slices = router->stage == GR_UNBEGUN ? 0 : router->slices + 1;
    gridray_outcome outcome = find_answer(budget, router, query);
    if (outcome == GRIDRAY_LIMIT && !gr_query_copy(budget->context, &router->stopped, query))
        outcome = GRIDRAY_FAILED;
    if (outcome != GRIDRAY_LIMIT)
        router->stage = GR_UNBEGUN;
    if (outcome != GRIDRAY_NO)
        router->miss = GRIDRAY_MISS_NONE;
    if (outcome == GRIDRAY_FAILED || outcome == GRIDRAY_LIMIT)
        router->path.turns.count = 0;
    return outcome;
}

static bool check_route(gridray_context *context, const gridray_router *router,
                        const gridray_query *query) {
    if (!GR_GIVEN(context, query))
        return false;
    if (!query->cells[GR_GOALS].items || !query->cells[GR_GOALS].count)
        return GR_BAD_ARGUMENT(context, "a route needs a goal");
    if (!query->cells[GR_STARTS].count)
        return GR_BAD_ARGUMENT(context, "a route needs a start");
    return gr_check_query(context, query, &router->traveller->grid);
}

gridray_outcome gridray_route_query(gridray_context *context, gridray_router *router,
                                    const gridray_query *query) {
    if (!GR_GIVEN(context, router))
        return GRIDRAY_FAILED;
    gr_budget budget = gr_budget_start(context);
    if (check_route(context, router, query))
        return gr_router_answer(&budget, router, query);
    router->path.turns.count = 0;
    router->miss = GRIDRAY_MISS_NONE;
    return GRIDRAY_FAILED;
}

gridray_outcome gridray_route_to_any(gridray_context *context, gridray_router *router,
                                     gridray_point from, const gridray_point *goals, size_t count,
                                     uint32_t flags) {
    gridray_query query = {{{&from, NULL, 1}, {goals, NULL, count}}, INFINITY, .flags = flags};
    return gridray_route_query(context, router, &query);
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

double gridray_router_length(const gridray_router *router) {
    return router ? gr_path_length(&router->path) : INFINITY;
}

const gridray_point *gridray_router_turns(const gridray_router *router, size_t *count) {
    if (count)
        *count = router ? router->path.turns.count : 0;
    return router ? router->path.turns.items : NULL;
}

bool gridray_router_hops_to(const gridray_router *router, size_t turn) {
    return router && turn < router->path.turns.count && gr_path_hop_to(&router->path, turn);
}

size_t gridray_router_cells(const gridray_router *router, gridray_point *cells, size_t capacity) {
    return router ? gr_path_cells(&router->path, cells, capacity) : 0;
}
