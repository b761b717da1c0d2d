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
} taut_query;

void gr_taut_search_release(gr_taut_search *search) {
    gr_tangent_graph_release(&search->graph);
    gr_view_from_release(&search->view);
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
                              search->view.corners.items[i].at);
    return ok && make_room_for_offers(query, search->view.corners.count);
}

/* Most corners of a rough wall have nothing behind them. */
GR_INLINE bool leads_nowhere(const taut_query *query, gr_tangent tangent) {
    const gr_tangent_graph *graph = &query->search->graph;
    const gr_fan *fan = &graph->fans.items[tangent.fan];
    return gr_fan_is_current(fan, query->traveller) &&
           (!fan->count || graph->tangents.items[fan->first].leaving > tangent.arriving);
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
    if (visit->sees_start != search->round && leads_nowhere(query, tangent))
        return;
    gr_locus at = search->graph.corners.items[corner];
    uint64_t key = gr_length_key(length + gr_locus_distance(at, query->start));
    gr_heap_push(&search->open, (gr_entry){key, 0, corner});
}

static bool expand_goal(const taut_query *query, uint32_t item, gr_locus goal) {
    gr_taut_search *search = query->search;
    if (!look_from_end(query, goal))
        return false;
    for (size_t i = 0; i < search->view.corners.count; i++) {
        gr_sighting seen = search->view.corners.items[i];
        offer_tangent(query, item, 0,
                      (gr_tangent){gr_locus_distance(goal, seen.at),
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
    if (!gr_fan_is_current(&graph->fans.items[number], query->traveller)) {
        if (graph->tangents.count > MOST_REMEMBERED_TANGENTS)
            gr_forget_fans(graph);
        if (!gr_update_fan(query->budget, graph, query->traveller, number))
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

static gridray_outcome follow_parents(const taut_query *query, uint32_t item, const gr_loci *goals,
                                      gr_loci *path) {
    gridray_context *context = query->budget->context;
    const gr_taut_search *search = query->search;
    bool ok = GR_PUSH(context, *path, query->start);
    for (; ok && !(item & GOAL_ITEM); item = search->visits.items[item].parent)
        ok = GR_PUSH(context, *path, search->graph.corners.items[item]);
    return ok && GR_PUSH(context, *path, goals->items[item & ~GOAL_ITEM]) ? GRIDRAY_YES
                                                                          : GRIDRAY_FAILED;
}

static bool open_goals(const taut_query *query, const gr_loci *goals) {
    gr_taut_search *search = query->search;
    search->open.count = 0;
    if (!++search->round) {
        search->visits.count = 0;
        search->round = 1;
    }
    if (!gr_tangent_graph_init(query->budget->context, &search->graph, &query->traveller->grid) ||
        !make_room_for_offers(query, goals->count))
        return false;
    for (uint32_t i = 0; i < goals->count; i++) {
        uint64_t key = gr_length_key(gr_locus_distance(goals->items[i], query->start));
        gr_heap_push(&search->open, (gr_entry){key, 0, GOAL_ITEM | i});
    }
    return true;
}

gridray_outcome gr_search_tangents(gr_budget *budget, gr_taut_search *search,
                                   const gridray_traveller *traveller, gr_locus start,
                                   const gr_loci *goals, gr_loci *path) {
    taut_query query = {budget, search, traveller, start};
    bool ok = open_goals(&query, goals);
    bool has_looked = false;
    /* The estimate is exact for whatever sees the start, so the first of those ends the search. */
    while (ok && search->open.count) {
        uint32_t item = gr_heap_pop(&search->open).item;
        if (item & GOAL_ITEM) {
            gr_locus goal = goals->items[item & ~GOAL_ITEM];
            if (gr_ends_see_each_other(traveller, start, goal))
                return follow_parents(&query, item, goals, path);
            ok = (has_looked || mark_sight_of_start(&query)) && expand_goal(&query, item, goal);
            has_looked = true;
        } else if (search->visits.items[item].sees_start == search->round) {
            return follow_parents(&query, item, goals, path);
        } else if (!search->visits.items[item].expanded) {
            ok = expand_corner(&query, item);
        }
    }
    return ok ? GRIDRAY_NO : gr_interrupted(budget);
}
