/* A contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008) over the subgoal graph,
 * with hub labels (Abraham, Delling, Goldberg and Werneck, 2011) on top. It knows only the walls.
 *
 * Nodes are numbered from the most important down, and each keeps its arcs to more important ones.
 * Taking out a node adds a shortcut for every shortest way through it, so between any two nodes
 * some shortest path only climbs, from both ends, until they meet. A node's label is the result of
 * that climb worked out beforehand, and as many nodes get one as fit the memory. */
#ifndef GR_ROUTE_TABLES_HIERARCHY_H
#define GR_ROUTE_TABLES_HIERARCHY_H

#include "base/budget.h"
#include "route/heap.h"
#include "route/path.h"
#include "route/tables/subgoals.h"
#include "route/tree.h"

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
    gr_subgoals subgoals;
    uint32_t *node_of_subgoal;
    gr_node *nodes;
    gr_arc *arcs;
    gr_hub *hubs;
    uint32_t labelled; /* nodes below this have labels */
} gr_hierarchy;

/* `*built` is NULL on a map that does not suit one: its subgoals see too many others, or it does
 * not contract within the time and memory allowed. */
bool gr_build_hierarchy(gr_budget *budget, const gridray_traveller *traveller,
                        gr_hierarchy **built);
void gr_hierarchy_free(gr_hierarchy *hierarchy);

/* Labels nodes from the top down, until `most_hubs` or the allowance of steps is reached. */
bool gr_build_labels(gr_budget *budget, gr_hierarchy *hierarchy, size_t most_hubs,
                     uint64_t allowance);

/* A router's working memory for searches in a hierarchy. */
typedef struct gr_climb {
    gr_lookout lookout;
    gr_heap waiting;
    gr_indices way;
    gr_tree trees[2]; /* from the start, and from the goal */
} gr_climb;

void gr_climb_release(gr_climb *climb);

/* Gives the path's steps, and not its cost. The leg between the two ends must not be free. */
gridray_outcome gr_hierarchy_search(gr_budget *budget, const gridray_traveller *traveller,
                                    const gr_hierarchy *hierarchy, gr_climb *climb,
                                    const gridray_point ends[2], gr_path *path);

#endif
