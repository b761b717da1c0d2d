/* Takes nodes out of a graph one by one, with shortcuts to keep the distances among the rest. */
#ifndef GR_ROUTE_TABLES_CONTRACTION_H
#define GR_ROUTE_TABLES_CONTRACTION_H

#include "route/tables/hierarchy.h"

/* A node's arcs, as a slice of the pool. Contraction leaves it those to the nodes that remain. */
typedef struct gr_slice {
    uint32_t first, count, capacity;
    uint32_t depth; /* one more than that of its deepest contracted neighbour */
} gr_slice;

/* An undirected graph: each arc is listed at both its ends. */
typedef struct gr_graph {
    gr_slice *slices;
    size_t nodes;
    gr_arcs pool;
    size_t arcs;      /* in all slices */
    gr_indices order; /* the contracted nodes */
} gr_graph;

static inline gr_arc *gr_arcs_of(const gr_graph *graph, uint32_t node) {
    return graph->pool.items + graph->slices[node].first;
}

/* Contracts until no node is left, `*allowance` steps are used up, or there are `most_arcs`. */
bool gr_contract(gr_budget *budget, gr_graph *graph, uint64_t *allowance, size_t most_arcs);

#endif
