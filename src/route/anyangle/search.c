/* Only taut paths are followed, as in Oh and Leong, "Edge N-Level Sparse Visibility Graphs", SoCS
 * 2017. One way to each corner is enough: if the shortest is slack on the way on, so that it could
 * be made shorter still, then no shortest path goes on that way. */
#include "route/anyangle/search.h"

/* Marks the number of a goal, where that of a corner could stand. */
#define GOAL_ITEM (UINT32_C(1) << 31)

/* Past this many, the graph starts again. That also clears away the fans that edits replaced. */
enum { MOST_REMEMBERED_TANGENTS = 1 << 22 };

struct gr_corner_visit {
    double length;
    uint32_t reached, sees_start; /* the last rounds in which that was so */
    uint32_t parent;
    uint16_t bearing;
    bool down, expanded;
};

typedef struct taut_query {
    gr_budget *budget;
    gr_taut_search *search;
    const gridray_traveller *traveller;
    gr_locus start;
    double *lengths; /* of a flood; NULL in a search */
} taut_query;

void gr_taut_search_release(gr_taut_search *search) {
    gr_tangent_graph_release(&search->graph);
    gr_view_from_release(&search->view);
    gr_view_from_release(&search->light);
    gridray_free(search->visits.items);
    gridray_free(search->open.items);
}

/* Gives each corner of the graph a visit, and the heap room for `offers` more. */
static bool make_room_for_offers(const taut_query *query, size_t offers) {
    gr_taut_search *search = query->search;
    size_t corners = search->graph.corners.count;
    if (!GR_RESERVE(query->budget->context, search->visits, corners))
        return false;
    while (search->visits.count < corners)
        search->visits.items[search->visits.count++] = (gr_corner_visit){0};
    return GR_RESERVE(query->budget->context, search->open, search->open.count + offers);
}

static bool look_from_end(const taut_query *query, gr_locus end) {
    gr_taut_search *search = query->search;
    bool ok = gr_look_around(query->budget, query->traveller, end, &search->view);
    for (size_t i = 0; ok && i < search->view.corners.count; i++)
        ok = gr_number_corner(query->budget->context, &search->graph,
                              search->view.corners.items[i].at) != GR_NO_INDEX;
    return ok && make_room_for_offers(query, search->view.corners.count);
}

/* Most corners of a rough wall have nothing behind them. */
GR_INLINE bool leads_nowhere(const taut_query *query, gr_tangent tangent) {
    const gr_fan *fan = &query->search->graph.fans.items[tangent.fan];
    return gr_fan_is_current(fan, query->traveller) && tangent.arriving < fan->lowest;
}

/* Ties go by place, since the numbers of the corners depend on earlier queries. */
GR_INLINE gr_entry entry_for(const taut_query *query, uint32_t item, gr_locus at, double length) {
    double rest = query->lengths ? 0 : gr_locus_distance(at, query->start);
    int32_t place = (at.y >> 1) * (query->traveller->grid.width + 1) + (at.x >> 1);
    return (gr_entry){gr_length_key(length + rest), (uint32_t)place | (item & GOAL_ITEM), item};
}

GR_INLINE void offer_tangent(const taut_query *query, uint32_t parent, double length,
                             gr_tangent tangent) {
    gr_taut_search *search = query->search;
    uint32_t corner = tangent.fan / 2;
    gr_corner_visit *visit = &search->visits.items[corner];
    length += tangent.length;
    if (visit->reached == search->round && (visit->length <= length || visit->expanded))
        return;
    *visit = (gr_corner_visit){
        length, search->round, visit->sees_start, parent, tangent.arriving, tangent.fan & 1, false};
    if (visit->sees_start != search->round && !query->lengths && leads_nowhere(query, tangent))
        return;
    gr_heap_push(&search->open,
                 entry_for(query, corner, search->graph.corners.items[corner], length));
}

static bool expand_goal(const taut_query *query, uint32_t item, gr_line_goal goal) {
    gr_taut_search *search = query->search;
    if (!look_from_end(query, goal.at))
        return false;
    for (size_t i = 0; i < search->view.corners.count; i++) {
        gr_sighting seen = search->view.corners.items[i];
        offer_tangent(query, item, goal.handicap,
                      (gr_tangent){gr_locus_distance(goal.at, seen.at),
                                   gr_fan_sighted(&search->graph, seen), 0, seen.bearing});
    }
    return true;
}

static bool expand_corner(const taut_query *query, uint32_t corner) {
    gr_taut_search *search = query->search;
    gr_tangent_graph *graph = &search->graph;
    gr_corner_visit visit = search->visits.items[corner];
    uint32_t number = 2 * corner + visit.down;
    search->visits.items[corner].expanded = true;
    if (!gr_fan_is_current(&graph->fans.items[number], query->traveller) ||
        visit.bearing >= graph->fans.items[number].limit) {
        if (graph->tangents.count > MOST_REMEMBERED_TANGENTS)
            gr_forget_fans(graph);
        if (!gr_update_fan(query->budget, graph, query->traveller, number, visit.bearing))
            return false;
    }
    gr_fan fan = graph->fans.items[number];
    if (!make_room_for_offers(query, fan.count))
        return false;
    const gr_tangent *tangents = graph->tangents.items + fan.first;
    for (uint32_t i = 0; i < fan.count && tangents[i].leaving <= visit.bearing; i++)
        offer_tangent(query, corner, visit.length, tangents[i]);
    return gr_spend(query->budget, 1);
}

static bool mark_sight_of_start(const taut_query *query) {
    gr_taut_search *search = query->search;
    if (!look_from_end(query, query->start))
        return false;
    for (size_t i = 0; i < search->view.corners.count; i++) {
        uint32_t fan = gr_fan_sighted(&search->graph, search->view.corners.items[i]);
        search->visits.items[fan / 2].sees_start = search->round;
    }
    return true;
}

static gridray_outcome follow_parents(const gr_taut_search *search, uint32_t item,
                                      gr_line_query *asked) {
    gridray_context *context = asked->budget->context;
    asked->path.count = 0;
    bool ok = GR_PUSH(context, asked->path, asked->start);
    for (; ok && !(item & GOAL_ITEM); item = search->visits.items[item].parent)
        ok = GR_PUSH(context, asked->path, search->graph.corners.items[item]);
    asked->reached = item & ~GOAL_ITEM;
    return ok && GR_PUSH(context, asked->path, asked->goals.items[asked->reached].at)
               ? GRIDRAY_YES
               : GRIDRAY_FAILED;
}

static bool open_goals(const taut_query *query, const gr_line_query *asked) {
    gr_taut_search *search = query->search;
    search->open.count = 0;
    if (!++search->round) {
        search->visits.count = 0;
        search->round = 1;
    }
    if (!make_room_for_offers(query, asked->goals.count))
        return false;
    for (uint32_t i = 0; i < asked->goals.count; i++) {
        gr_line_goal goal = asked->goals.items[i];
        gr_heap_push(&search->open, entry_for(query, GOAL_ITEM | i, goal.at, goal.handicap));
    }
    return true;
}

static bool has_open_item(const gr_taut_search *search, const gr_line_query *asked) {
    return search->open.count && asked->longest >= 0 &&
           search->open.items[0].key <= gr_length_key(asked->longest);
}

gridray_outcome gr_search_tangents(gr_taut_search *search, gr_line_query *asked) {
    taut_query query = {asked->budget, search, asked->traveller, asked->start, NULL};
    bool ok = open_goals(&query, asked);
    bool has_looked = false;
    /* The estimate is exact for whatever sees the start, so the first of those ends the search. */
    while (ok && has_open_item(search, asked)) {
        uint32_t item = gr_heap_pop(&search->open).item;
        if (item & GOAL_ITEM) {
            gr_line_goal goal = asked->goals.items[item & ~GOAL_ITEM];
            if (gr_ends_see_each_other(asked->traveller, asked->start, goal.at))
                return follow_parents(search, item, asked);
            ok = (has_looked || mark_sight_of_start(&query)) && expand_goal(&query, item, goal);
            has_looked = true;
        } else if (search->visits.items[item].sees_start == search->round) {
            return follow_parents(search, item, asked);
        } else if (!search->visits.items[item].expanded) {
            ok = expand_corner(&query, item);
        }
    }
    return ok ? GRIDRAY_NO : gr_interrupted(asked->budget);
}

/* `eye` is `length` from a goal, and has just looked with `light`. */
static bool reach_lit_cells(const taut_query *query, gr_locus eye, double length) {
    const gr_view_from *light = &query->search->light;
    for (size_t i = 0; i < light->lit.count; i++) {
        gr_lit_run run = light->lit.items[i];
        for (gr_locus at = {run.left, run.y}; run.y & 1 && at.x <= run.right; at.x += 2) {
            gridray_point cell = {at.x / 2, at.y / 2};
            double *known = &query->lengths[gr_cell_index(&query->traveller->grid, cell)];
            *known = GR_MIN(length + gr_locus_distance(eye, at), *known);
        }
    }
    return gr_spend(query->budget, light->lit.count);
}

static bool flood_from_goal(const taut_query *query, uint32_t item, gr_line_goal goal) {
    return expand_goal(query, item, goal) &&
           gr_look_around(query->budget, query->traveller, goal.at, &query->search->light) &&
           reach_lit_cells(query, goal.at, goal.handicap);
}

/* A corner need light only the cells that a taut path goes on to. */
static bool flood_from_corner(const taut_query *query, uint32_t corner) {
    gr_corner_visit visit = query->search->visits.items[corner];
    gr_locus at = query->search->graph.corners.items[corner];
    gr_fan_shape shape = gr_shape_of_fan(query->traveller, at, visit.down);
    return expand_corner(query, corner) &&
           gr_look_into_fan(query->budget, query->traveller, at, shape, visit.bearing + 1U,
                            &query->search->light) &&
           reach_lit_cells(query, at, visit.length);
}

bool gr_flood_tangents(gr_taut_search *search, const gr_line_query *asked, double *lengths) {
    taut_query query = {asked->budget, search, asked->traveller, .lengths = NULL};
    query.lengths = lengths;
    search->light.wants_lit = true;
    bool ok = open_goals(&query, asked);
    while (ok && has_open_item(search, asked)) {
        uint32_t item = gr_heap_pop(&search->open).item;
        if (item & GOAL_ITEM)
            ok = flood_from_goal(&query, item, asked->goals.items[item & ~GOAL_ITEM]);
        else if (!search->visits.items[item].expanded)
            ok = flood_from_corner(&query, item);
    }
    return ok;
}
