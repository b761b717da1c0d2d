/* A* over the tangents, from the goals back to the start, so that several goals share one search.
 */
#ifndef GR_ROUTE_ANYANGLE_SEARCH_H
#define GR_ROUTE_ANYANGLE_SEARCH_H

#include "route/anyangle/graph.h"
#include "route/heap.h"

typedef GR_LIST(gr_locus) gr_loci;

typedef struct gr_corner_visit gr_corner_visit;

/* All zeros is a new one. */
typedef struct gr_taut_search {
    gr_tangent_graph graph;
    gr_view_from view;
    GR_LIST(gr_corner_visit) visits; /* by corner */
    gr_heap open;
    uint32_t round;
} gr_taut_search;

void gr_taut_search_release(gr_taut_search *search);

/* Lengths that are not negative have the same order as their bits. */
static inline uint64_t gr_length_key(double length) {
    uint64_t key;
    memcpy(&key, &length, sizeof key);
    return key;
}

/* Adds to `path` the start, every corner that a shortest path touches, and its goal. */
gridray_outcome gr_search_tangents(gr_budget *budget, gr_taut_search *search,
                                   const gridray_traveller *traveller, gr_locus start,
                                   const gr_loci *goals, gr_loci *path);

#endif
