/* A query from the labels: the hub that is nearest to both ends together. */
#include "route/anyangle/labels.h"

/* The taut part of the label of a fan that an end sees into. */
struct gr_label_part {
    double length; /* from the end to the fan's corner */
    uint32_t first, end;
    uint32_t bearing;
};

enum { AT_START, AT_GOAL };

typedef struct label_query {
    gr_budget *budget;
    gr_label_lookup *lookup;
    const gr_corner_labels *labels;
    const gridray_traveller *traveller;
    double shortest;
    const gr_locus *goal; /* of the shortest way so far, or NULL */
    uint32_t entry;       /* by which that goal reaches its hub; GR_NO_INDEX for a straight line */
} label_query;

void gr_label_lookup_release(gr_label_lookup *lookup) {
    gr_view_from_release(&lookup->view);
    gridray_free(lookup->parts[AT_START].items);
    gridray_free(lookup->parts[AT_GOAL].items);
    gridray_free(lookup->to_hubs.items);
}

/* The loop has no branch, so the fetches for all the fans overlap. */
static bool list_label_parts(const label_query *query, gr_locus end, int side) {
    gr_label_lookup *lookup = query->lookup;
    const gr_corner_labels *labels = query->labels;
    const gr_view_from *view = &lookup->view;
    if (!gr_look_around(query->budget, query->traveller, end, &lookup->view) ||
        !GR_RESIZE(query->budget->context, lookup->parts[side], view->corners.count))
        return false;
    for (size_t i = 0; i < view->corners.count; i++) {
        gr_sighting seen = view->corners.items[i];
        const uint32_t *bounds = &labels->starts[gr_fan_sighted(&labels->graph, seen)];
        __builtin_prefetch(&labels->entries[bounds[0]]);
        lookup->parts[side].items[i] =
            (gr_label_part){gr_locus_distance(end, seen.at), bounds[0], bounds[1], seen.bearing};
    }
    return true;
}

/* Cuts each part to the entries that it has read. */
static void spread_to_hubs(const label_query *query) {
    const gr_fan_label *entries = query->labels->entries;
    double *to_hubs = query->lookup->to_hubs.items;
    for (size_t i = 0; i < query->lookup->parts[AT_START].count; i++) {
        gr_label_part part = query->lookup->parts[AT_START].items[i];
        uint32_t at = part.first;
        for (; at < part.end && entries[at].bearing <= part.bearing; at++) {
            double length = part.length + entries[at].length;
            to_hubs[entries[at].hub] = GR_MIN(length, to_hubs[entries[at].hub]);
        }
        query->lookup->parts[AT_START].items[i].end = at;
    }
}

static void meet_at_hubs(label_query *query, const gr_locus *goal) {
    const gr_fan_label *entries = query->labels->entries;
    const double *to_hubs = query->lookup->to_hubs.items;
    for (size_t i = 0; i < query->lookup->parts[AT_GOAL].count; i++) {
        gr_label_part part = query->lookup->parts[AT_GOAL].items[i];
        for (uint32_t at = part.first; at < part.end && entries[at].bearing <= part.bearing; at++) {
            double length = part.length + entries[at].length + to_hubs[entries[at].hub];
            if (length < query->shortest) {
                query->shortest = length;
                query->goal = goal;
                query->entry = at;
            }
        }
    }
}

/* Clears what the start has spread, and returns the entry by which it reached the best hub. */
static uint32_t gather_from_hubs(const label_query *query) {
    const gr_fan_label *entries = query->labels->entries;
    double *to_hubs = query->lookup->to_hubs.items;
    uint32_t hub = query->entry == GR_NO_INDEX ? GR_NO_INDEX : entries[query->entry].hub;
    uint32_t best = GR_NO_INDEX;
    double shortest = INFINITY;
    for (size_t i = 0; i < query->lookup->parts[AT_START].count; i++) {
        gr_label_part part = query->lookup->parts[AT_START].items[i];
        for (uint32_t at = part.first; at < part.end; at++) {
            to_hubs[entries[at].hub] = INFINITY;
            if (entries[at].hub == hub && part.length + entries[at].length < shortest) {
                shortest = part.length + entries[at].length;
                best = at;
            }
        }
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

static bool look_from_start(const label_query *query, gr_locus start) {
    gr_label_lookup *lookup = query->lookup;
    size_t hubs = query->labels->graph.corners.count;
    if (!GR_RESERVE(query->budget->context, lookup->to_hubs, hubs) ||
        !list_label_parts(query, start, AT_START))
        return false;
    while (lookup->to_hubs.count < hubs)
        lookup->to_hubs.items[lookup->to_hubs.count++] = INFINITY;
    spread_to_hubs(query);
    return true;
}

gridray_outcome gr_look_up_tangents(gr_budget *budget, gr_label_lookup *lookup,
                                    const gr_corner_labels *labels,
                                    const gridray_traveller *traveller, gr_locus start,
                                    const gr_loci *goals, gr_loci *path) {
    label_query query = {budget, lookup, labels, traveller, INFINITY, NULL, GR_NO_INDEX};
    bool has_looked = false;
    bool ok = true;
    for (const gr_locus *goal = goals->items; ok && goal < goals->items + goals->count; goal++) {
        double straight = gr_locus_distance(start, *goal);
        if (straight >= query.shortest)
            continue;
        if (gr_ends_see_each_other(traveller, start, *goal)) {
            query.shortest = straight;
            query.goal = goal;
            query.entry = GR_NO_INDEX;
            continue;
        }
        has_looked = has_looked || look_from_start(&query, start);
        ok = has_looked && list_label_parts(&query, *goal, AT_GOAL);
        if (ok)
            meet_at_hubs(&query, goal);
    }
    uint32_t from_start = has_looked ? gather_from_hubs(&query) : GR_NO_INDEX;
    if (ok && !query.goal)
        return GRIDRAY_NO;
    ok = ok && GR_PUSH(budget->context, *path, start) &&
         (from_start == GR_NO_INDEX || join_at_hub(&query, from_start, path)) &&
         GR_PUSH(budget->context, *path, *query.goal);
    return ok ? GRIDRAY_YES : gr_interrupted(budget);
}
