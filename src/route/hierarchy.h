/* A contraction hierarchy over the corners of a map, with hub labels on top.
 *
 * Nodes are numbered from the most important down, and each keeps its arcs to more important ones.
 * A shortest path climbs from both ends until they meet. A node's label is the result of that climb
 * worked out beforehand, and as many nodes get one as fit the memory. */
#ifndef GR_ROUTE_HIERARCHY_H
#define GR_ROUTE_HIERARCHY_H

#include "route/corners.h"
#include "route/search.h"

typedef struct gr_arc {
    uint64_t length;
    uint32_t to;
    uint32_t via; /* the node that a shortcut stands for a way through; GR_NO_INDEX for a leg */
} gr_arc;

typedef GR_LIST(gr_arc) gr_arcs;

typedef struct gr_hub {
    uint64_t length;
    uint32_t node;
    uint32_t first_arc; /* of the way there */
} gr_hub;

/* Its arcs and its hubs end where those of the next node begin. Hubs are sorted by node. */
typedef struct gr_node {
    gridray_point at;
    uint32_t first_arc, first_hub;
} gr_node;

typedef struct gr_hierarchy {
    gr_corners corners;
    uint32_t *node_of_corner;
    gr_node *nodes;
    gr_arc *arcs;
    gr_hub *hubs;
    uint32_t labelled; /* nodes below this have labels */
} gr_hierarchy;

/* `*built` is NULL on a map that does not suit one: its corners see too many others, or it does
 * not contract within the time and memory allowed. */
bool gr_build_hierarchy(gr_budget *budget, const gridray_map *map, gr_hierarchy **built);
void gr_hierarchy_free(gr_hierarchy *hierarchy);

/* Labels nodes from the top down, until `most_hubs` or the allowance of steps is reached. */
bool gr_build_labels(gr_budget *budget, gr_hierarchy *hierarchy, size_t most_hubs,
                     uint64_t allowance);

/* A router's working memory for searches in a hierarchy. */
typedef struct gr_climb {
    gr_points visible;
    gr_heap waiting;
    gr_indices way;
} gr_climb;

void gr_climb_release(gr_climb *climb);

/* For one goal, to which the leg from the start is not free. */
gridray_outcome gr_hierarchy_search(const gr_query *query, const gr_hierarchy *hierarchy,
                                    gr_climb *climb, gr_tree trees[2]);

/* In a search tree, a parent with this mark reached its child through its label. */
#define GR_BY_LABEL (UINT32_C(1) << 31)

/* Writes the path that the two trees give through the node `meeting`. */
bool gr_write_hierarchy_path(const gr_query *query, const gr_hierarchy *hierarchy, gr_climb *climb,
                             const gr_tree trees[2], uint32_t meeting);

#endif
