/* A query from the labels: the hub that is nearest to both ends together. */
#include "route/anyangle/labels.h"

/* A label with more than its first entry to read. */
struct gr_label_part {
    double length; /* from the end to the fan's corner */
    uint32_t fan, bearing;
};

typedef struct label_query {
    gr_budget *budget;
    gr_label_lookup *lookup;
    const gr_corner_labels *labels;
    const gridray_traveller *traveller;
    double shortest;
    const gr_line_goal *goal; /* of the shortest way so far, or NULL */
    uint32_t entry; /* by which that goal reaches its hub; GR_NO_INDEX for a straight line */
} label_query;

void gr_label_lookup_release(gr_label_lookup *lookup) {
    gr_view_from_release(&lookup->view);
    gridray_free(lookup->fans.items);
    gridray_free(lookup->parts.items);
    gridray_free(lookup->from_start.items);
    gridray_free(lookup->from_goal.items);
    gridray_free(lookup->to_hubs.items);
}

static bool list_fans_in_sight(const label_query *query, gr_locus end) {
    gr_label_lookup *lookup = query->lookup;
    gridray_context *context = query->budget->context;
    if (query->labels->tiles.starts && !gr_is_shut_in(query->traveller, end))
        return gr_fans_of_tile(context, &query->labels->tiles, end, &lookup->fans);
    if (!gr_look_around(query->budget, query->traveller, end, &lookup->view) ||
        !GR_RESIZE(context, lookup->fans, lookup->view.corners.count))
        return false;
    for (size_t i = 0; i < lookup->fans.count; i++)
        lookup->fans.items[i] =
            gr_fan_sighted(&query->labels->graph, lookup->view.corners.items[i]);
    return true;
}

/* The loop has no branch to guess wrongly, so the fetches for all the fans overlap. */
static void list_own_corners(const label_query *query, gr_locus end, gr_hub_way *ways) {
    gr_label_lookup *lookup = query->lookup;
    size_t parts = 0;
    for (size_t i = 0; i < lookup->fans.count; i++) {
        uint32_t fan = lookup->fans.items[i];
        const gr_label_head *head = &query->labels->heads[fan];
        double length = gr_locus_distance(end, head->at);
        uint32_t bearing = gr_bearing(head->wall, end, head->at);
        ways[i] = (gr_hub_way){length, head->hub, head->first};
        lookup->parts.items[parts] = (gr_label_part){length, fan, bearing};
        parts += head->lowest <= bearing;
    }
    lookup->parts.count = parts;
}

static bool list_hub_ways(const label_query *query, gr_locus end, gr_hub_ways *ways) {
    gr_label_lookup *lookup = query->lookup;
    gridray_context *context = query->budget->context;
    const gr_label_head *heads = query->labels->heads;
    const gr_fan_label *entries = query->labels->entries;
    if (!list_fans_in_sight(query, end) ||
        !GR_RESERVE(context, lookup->parts, lookup->fans.count) ||
        !GR_RESIZE(context, *ways, lookup->fans.count))
        return false;
    list_own_corners(query, end, ways->items);
    for (size_t i = 0; i < lookup->parts.count; i++)
        __builtin_prefetch(&entries[heads[lookup->parts.items[i].fan].first + 1]);
    for (size_t i = 0; i < lookup->parts.count; i++) {
        gr_label_part part = lookup->parts.items[i];
        uint32_t at = heads[part.fan].first + 1;
        uint32_t stop = heads[part.fan + 1].first;
        size_t count = ways->count;
        if (!GR_RESERVE(context, *ways, count + (stop - at)))
            return false;
        for (gr_hub_way *items = ways->items; at < stop && entries[at].bearing <= part.bearing;
             at++)
            items[count++] = (gr_hub_way){part.length + entries[at].length, entries[at].hub, at};
        ways->count = count;
    }
    return gr_spend(query->budget, 1 + lookup->parts.count);
}

static bool meet_at_hubs(label_query *query, const gr_line_goal *goal) {
    const double *to_hubs = query->lookup->to_hubs.items;
    gr_hub_ways *ways = &query->lookup->from_goal;
    if (!list_hub_ways(query, goal->at, ways))
        return false;
    for (size_t i = 0; i < ways->count; i++) {
        double length = goal->handicap + ways->items[i].length + to_hubs[ways->items[i].hub];
        if (length < query->shortest) {
            query->shortest = length;
            query->goal = goal;
            query->entry = ways->items[i].entry;
        }
    }
    return true;
}

/* Clears what the start has spread, and returns the entry by which it reached the best hub. */
static uint32_t gather_from_hubs(const label_query *query) {
    double *to_hubs = query->lookup->to_hubs.items;
    gr_hub_ways ways = query->lookup->from_start;
    uint32_t hub =
        query->entry == GR_NO_INDEX ? GR_NO_INDEX : query->labels->entries[query->entry].hub;
    double shortest = hub == GR_NO_INDEX ? INFINITY : to_hubs[hub];
    uint32_t best = GR_NO_INDEX;
    for (size_t i = 0; i < ways.count; i++) {
        to_hubs[ways.items[i].hub] = INFINITY;
        if (ways.items[i].hub == hub && ways.items[i].length == shortest)
            best = ways.items[i].entry;
    }
    return best;
}

/* Adds the corners from that of an entry up to its hub. */
static bool climb_to_hub(const label_query *query, uint32_t entry, gr_loci *path) {
    const gr_corner_labels *labels = query->labels;
    for (uint32_t at = labels->entry_branches[entry]; at != GR_NO_INDEX;) {
        gr_branch branch = labels->branches.items[at];
        gr_locus corner = labels->graph.corners.items[gr_corner_of_branch(&labels->graph, branch)];
        if (!GR_PUSH(query->budget->context, *path, corner))
            return false;
        at = branch.parent;
    }
    return true;
}

static bool join_at_hub(const label_query *query, uint32_t from_start, gr_loci *path) {
    if (!climb_to_hub(query, from_start, path))
        return false;
    size_t first = --path->count;
    if (!climb_to_hub(query, query->entry, path))
        return false;
    for (size_t last = path->count - 1; first < last; first++, last--) {
        gr_locus corner = path->items[first];
        path->items[first] = path->items[last];
        path->items[last] = corner;
    }
    return true;
}

static bool spread_to_hubs(const label_query *query, gr_locus start) {
    gr_label_lookup *lookup = query->lookup;
    size_t hubs = query->labels->graph.corners.count;
    if (!GR_RESERVE(query->budget->context, lookup->to_hubs, hubs) ||
        !list_hub_ways(query, start, &lookup->from_start))
        return false;
    while (lookup->to_hubs.count < hubs)
        lookup->to_hubs.items[lookup->to_hubs.count++] = INFINITY;
    for (size_t i = 0; i < lookup->from_start.count; i++) {
        gr_hub_way way = lookup->from_start.items[i];
        lookup->to_hubs.items[way.hub] = GR_MIN(way.length, lookup->to_hubs.items[way.hub]);
    }
    return true;
}

gridray_outcome gr_look_up_tangents(gr_label_lookup *lookup, const gr_corner_labels *labels,
                                    gr_line_query *asked) {
    gr_budget *budget = asked->budget;
    label_query query = {budget, lookup, labels, asked->traveller, INFINITY, NULL, GR_NO_INDEX};
    bool has_looked = false;
    bool ok = true;
    for (size_t i = 0; ok && i < asked->goals.count; i++) {
        const gr_line_goal *goal = &asked->goals.items[i];
        double straight = goal->handicap + gr_locus_distance(asked->start, goal->at);
        if (straight >= query.shortest || straight > asked->longest)
            continue;
        if (gr_ends_see_each_other(asked->traveller, asked->start, goal->at)) {
            query.shortest = straight;
            query.goal = goal;
            query.entry = GR_NO_INDEX;
            continue;
        }
        has_looked = has_looked || spread_to_hubs(&query, asked->start);
        ok = has_looked && meet_at_hubs(&query, goal);
    }
    uint32_t from_start = has_looked ? gather_from_hubs(&query) : GR_NO_INDEX;
    if (!ok)
        return gr_interrupted(budget);
    if (!query.goal || query.shortest > asked->longest)
        return GRIDRAY_NO;
    asked->path.count = 0;
    asked->reached = (uint32_t)(query.goal - asked->goals.items);
    ok = GR_PUSH(budget->context, asked->path, asked->start) &&
         (from_start == GR_NO_INDEX || join_at_hub(&query, from_start, &asked->path)) &&
         GR_PUSH(budget->context, asked->path, query.goal->at);
    return ok ? GRIDRAY_YES : GRIDRAY_FAILED;
}
