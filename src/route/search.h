/* The search engines. Each runs from the goals back to the start: any number of goals then share
 * one search, its estimate has one point to aim at, and the path comes out in order. */
#ifndef GR_ROUTE_SEARCH_H
#define GR_ROUTE_SEARCH_H

#include "base/budget.h"
#include "route/jump_graph.h"
#include "route/path.h"
#include "route/waves.h"

/* The start and the goals are open cells, and there is at least one goal. */
typedef struct gr_query {
    gr_budget *budget;
    const gridray_map *map;
    gridray_point start;
    const gridray_point *goals;
    size_t goal_count;
    gr_queue *queue; /* for the jump search */
    gr_path *path;
} gr_query;

/* Lengths of this many low bits share a bucket of the queue: an eighth of a step. */
enum { GR_LENGTH_BUCKET_BITS = 26 };

/* Longer than any path, yet safe to add a length to. */
#define GR_UNREACHED (UINT64_C(1) << 62)

/* The lengths and parents that a search has found, reset by a list of those that it set. */
typedef struct gr_tree {
    GR_LIST(uint64_t) lengths;
    gr_indices parents;
    gr_indices reached;
} gr_tree;

bool gr_tree_grow(gridray_context *context, gr_tree *tree, size_t nodes);
void gr_tree_clear(gr_tree *tree);
void gr_tree_release(gr_tree *tree);

static inline void gr_tree_set(gr_tree *tree, uint32_t node, uint64_t length, uint32_t parent) {
    tree->reached.items[tree->reached.count] = node;
    tree->reached.count += tree->lengths.items[node] == GR_UNREACHED;
    tree->lengths.items[node] = length;
    tree->parents.items[node] = parent;
}

/* Jump point search: even ground, and at most GR_JUMP_SOURCES goals. */
gridray_outcome gr_jump_search(const gr_query *query, gr_jump_graph *graph, gr_tree *tree);

/* Where a cell's way to the goal leads first: a heading, or one of these. */
enum { GR_NEXT_IS_TWIN = GR_HEADINGS, GR_NEXT_IS_NOTHING };

/* The state of a search cell by cell. */
typedef struct gr_cell_nodes {
    /* These two have `spare` items on either side, so that a vector may overhang. */
    uint64_t *merits;    /* 0 for a cell that has not been reached */
    uint32_t *diagonals; /* only if they break ties */
    size_t spare;
    uint16_t *ways;     /* of a reached cell: the next step, and whether it has been expanded */
    gr_points expanded; /* the current wave comes last */
    bool unlisted;      /* some cells with a merit are neither in that list nor waiting */
    gr_waves *waves;
    gr_indices gains;
} gr_cell_nodes;

void gr_cell_nodes_release(gr_cell_nodes *cells);

/* Costs are ordered as their bits are. A merit is those bits reversed in order, so that memory
 * which has never been touched means "not reached". */
static inline uint64_t gr_merit_of_cost(double cost) {
    uint64_t bits = 0;
    memcpy(&bits, &cost, sizeof bits);
    return INT64_MAX - bits;
}

static inline double gr_cost_of_merit(uint64_t merit) {
    uint64_t bits = INT64_MAX - merit;
    double cost = 0;
    memcpy(&cost, &bits, sizeof cost);
    return cost;
}

/* A* cell by cell, for any map. After `most_cells` expansions it gives up, with GRIDRAY_LIMIT and
 * its budget not spent. */
gridray_outcome gr_cell_search(const gr_query *query, gr_cell_nodes *cells, size_t most_cells);

/* The same search with no start: it gives every cell that can reach a goal its cost. */
bool gr_cell_flood(const gr_query *query, gr_cell_nodes *cells);

/* After either: a cell's cost to its goal, or INFINITY; and where a reached cell steps next. */
double gr_cell_node_cost(const gridray_map *map, const gr_cell_nodes *cells, uint32_t cell);
gridray_point gr_cell_node_next(const gridray_map *map, const gr_cell_nodes *cells,
                                gridray_point at);

#endif
