/* The moves of a fleet as a graph. Layouts, links and forbidden steps end here: the planners know
 * only vertices and arcs. */
#ifndef GR_FLEET_ROADMAP_H
#define GR_FLEET_ROADMAP_H

#include "route/traveller.h"

/* The arcs of vertex v are ends[first[v]] up to ends[first[v + 1]]. None is there twice. */
typedef struct gr_adjacency {
    uint32_t *first;
    gr_indices ends;
} gr_adjacency;

/* The vertices are the cells where one can stand, in reading order. */
typedef struct gr_roadmap {
    gr_grid grid;
    uint32_t count;
    uint32_t *vertex_of; /* by cell; GR_NO_INDEX for a blocked one */
    gridray_point *points;
    gr_adjacency out, in; /* `in` has no memory if `two_way` */
    bool two_way;
    uint32_t most_arcs; /* out of one vertex */
    uint32_t *part;     /* vertices have the same number if arcs join them, whichever way */
    uint32_t depth;     /* if `two_way`, no distance is over twice this */
    bool *roomy;        /* it has three ways on that are no dead ends, so two can pass there */
} gr_roadmap;

/* Release the roadmap whether or not this succeeds. */
bool gr_roadmap_build(gridray_context *context, gr_roadmap *roadmap,
                      const gridray_traveller *traveller);
void gr_roadmap_release(gr_roadmap *roadmap);
bool gr_same_roadmap(const gr_roadmap *a, const gr_roadmap *b);

static inline uint32_t gr_vertex_at(const gr_roadmap *roadmap, gridray_point at) {
    return roadmap->vertex_of[gr_cell_index(&roadmap->grid, at)];
}

static inline const uint32_t *gr_ends_of(const gr_adjacency *arcs, uint32_t vertex) {
    return arcs->ends.items + arcs->first[vertex];
}

static inline uint32_t gr_degree(const gr_adjacency *arcs, uint32_t vertex) {
    return arcs->first[vertex + 1] - arcs->first[vertex];
}

/* `end` names a pointer to the vertex at the other end. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define GR_EACH_ARC(end, arcs, vertex)                                                             \
    for (const uint32_t *end = gr_ends_of(arcs, vertex),                                           \
                        *end##_limit = gr_ends_of(arcs, (vertex) + 1);                             \
         end < end##_limit; end++)
// NOLINTEND(bugprone-macro-parentheses)

static inline bool gr_has_arc(const gr_roadmap *roadmap, uint32_t from, uint32_t to) {
    bool found = false;
    GR_EACH_ARC(end, &roadmap->out, from)
    found |= *end == to;
    return found;
}

#endif
