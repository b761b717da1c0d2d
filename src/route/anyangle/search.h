/* A* over the tangents, from the goals back to the start, so that several goals share one search.
 */
#ifndef GR_ROUTE_ANYANGLE_SEARCH_H
#define GR_ROUTE_ANYANGLE_SEARCH_H

#include "route/anyangle/graph.h"
#include "route/heap.h"

typedef GR_LIST(gr_locus) gr_loci;

typedef struct gr_line_goal {
    gr_locus at;
    double handicap; /* a length that is added to paths that end here */
} gr_line_goal;

/* One question, and its answer. All the ends are open. */
typedef struct gr_line_query {
    gr_budget *budget;
    const gridray_traveller *traveller;
    gr_locus start;
    GR_LIST(gr_line_goal) goals;
    double longest; /* that a path may be, with its handicap */

    gr_loci path;     /* the start, every corner that it touches, and the goal */
    uint32_t reached; /* which goal that is */
} gr_line_query;

typedef struct gr_corner_visit gr_corner_visit;

/* All zeros is a new one. */
typedef struct gr_taut_search {
    gr_tangent_graph graph;
    gr_view_from view, light;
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

gridray_outcome gr_search_tangents(gr_taut_search *search, gr_line_query *asked);

/* With no start: lowers each cell's entry in `lengths` to that of its shortest path, if that is not
 * too long. The goals are centres. */
bool gr_flood_tangents(gr_taut_search *search, const gr_line_query *asked, double *lengths);

#endif
