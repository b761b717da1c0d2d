/* The visibility graph of tangents, worked out a fan at a time as searches ask for it. */
#ifndef GR_ROUTE_ANYANGLE_GRAPH_H
#define GR_ROUTE_ANYANGLE_GRAPH_H

#include "route/anyangle/visibility.h"

/* Corner c has the fans 2c, which goes up, and 2c + 1. */
typedef struct gr_tangent {
    double length;
    uint32_t fan;     /* that it goes on into */
    uint16_t leaving; /* its bearing in its own fan */
    uint16_t arriving;
} gr_tangent;

/* Its tangents are in rising order of bearing, so those that keep a path taut come first. A path
 * often needs only the few that are close to the wall, and so a fan may be worked out in part. */
typedef struct gr_fan {
    uint64_t known; /* 1 + the edits that it has seen; 0 before it is worked out */
    uint32_t first, count;
    uint32_t limit;  /* it has all tangents with bearings below this */
    uint32_t lowest; /* and none below this */
} gr_fan;

/* All zeros is an empty one. A corner keeps its number even if an edit takes it away. */
typedef struct gr_tangent_graph {
    uint32_t *slots; /* a hash table of 1 + the numbers of the corners */
    size_t slot_count;
    GR_LIST(gr_locus) corners;
    GR_LIST(gr_fan) fans;
    GR_LIST(gr_box) boxes; /* by fan: the cells that it depends on */
    GR_LIST(gr_tangent) tangents;
    gr_view_from view;
} gr_tangent_graph;

void gr_tangent_graph_release(gr_tangent_graph *graph);

/* Keeps the corners. */
void gr_forget_fans(gr_tangent_graph *graph);

/* The slot that holds the corner, or the free one that would. */
static inline uint32_t *gr_corner_slot(const gr_tangent_graph *graph, gr_locus at) {
    uint64_t hash = ((uint64_t)at.y << 21 | (uint64_t)at.x) * 0x9e3779b97f4a7c15U;
    for (size_t i = (size_t)(hash >> 33);; i++) {
        uint32_t *slot = &graph->slots[i & (graph->slot_count - 1)];
        if (!*slot || gr_same_point(graph->corners.items[*slot - 1], at))
            return slot;
    }
}

/* The corner's number, which may be new; GR_NO_INDEX when memory runs out. */
uint32_t gr_number_corner(gridray_context *context, gr_tangent_graph *graph, gr_locus at);

/* The corner must have a number. */
static inline uint32_t gr_fan_sighted(const gr_tangent_graph *graph, gr_sighting sighting) {
    GR_ASSERT(*gr_corner_slot(graph, sighting.at));
    return 2 * (*gr_corner_slot(graph, sighting.at) - 1) + sighting.down;
}

static inline bool gr_fan_is_current(const gr_fan *fan, const gridray_traveller *traveller) {
    return fan->known == traveller->journal.edits + 1;
}

/* Makes a fan current up to a bearing. That may number more corners, and move every list of the
 * graph. */
bool gr_update_fan(gr_budget *budget, gr_tangent_graph *graph, const gridray_traveller *traveller,
                   uint32_t fan, uint16_t bearing);

#endif
