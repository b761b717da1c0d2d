/* The tables for paths at any angle: hub labels over the graph of tangents, after Du, Shen and
 * Cheema, "Ultrafast Euclidean Shortest Path Computation Using Hub Labeling", AAAI 2023.
 *
 * The corners have ranks, and each is the hub of a tree: the taut paths from it that meet no corner
 * of higher rank, and that no path through one is shorter than. So every shortest path lies in the
 * tree of its highest corner. The label of a fan lists the hubs that it leads to, in rising order
 * of bearing. An end of a query reads only the part that keeps its line of sight taut. */
#ifndef GR_ROUTE_ANYANGLE_LABELS_H
#define GR_ROUTE_ANYANGLE_LABELS_H

#include "base/bytes.h"
#include "route/anyangle/search.h"
#include "route/anyangle/tiles.h"

/* A node of a tree. Its parent comes before it. */
typedef struct gr_branch {
    uint32_t parent;  /* GR_NO_INDEX at the hub */
    uint32_t tangent; /* from the parent; at the hub, the corner itself */
} gr_branch;

typedef struct gr_fan_label {
    double length;
    uint32_t hub; /* by rank */
    uint32_t bearing;
} gr_fan_label;

/* All that a query needs of most fans, which lead to no hub but their own corner. */
typedef struct gr_label_head {
    gr_locus at;
    gr_fan_wall wall;
    uint32_t first;  /* of its entries, which end where those of the next fan begin */
    uint32_t hub;    /* of the first, which is the corner itself */
    uint32_t lowest; /* the bearing of the second */
} gr_label_head;

/* It has no branches if the labels would be too large, or the map has no corners. */
typedef struct gr_corner_labels {
    gr_tangent_graph graph;      /* whole, with its corners in reading order */
    GR_LIST(gr_branch) branches; /* tree after tree, from the highest hub down */
    gr_label_head *heads;        /* by fan */
    gr_fan_label *entries;
    uint32_t *entry_branches;
    gr_sight_tiles tiles;
} gr_corner_labels;

/* Refuses a traveller for which paths at any angle have no meaning, with the reason. */
bool gr_check_plane(gridray_context *context, const gridray_traveller *traveller);

/* NULL if it failed or was stopped. It is the same for any number of threads. A `quick` build gives
 * up sooner on labels that grow large. */
gr_corner_labels *gr_corner_labels_build(gr_budget *budget, const gridray_traveller *traveller,
                                         int32_t threads, bool quick);
void gr_corner_labels_free(gr_corner_labels *labels);

/* Only the shapes of the trees are saved, and their tangents and lengths are worked out again from
 * the map. So whatever the bytes, a path is legal and has its true length. */
void gr_corner_labels_write(gr_buffer *out, const gr_corner_labels *labels);
gr_corner_labels *gr_corner_labels_read(gr_byte_reader *in, const gridray_traveller *traveller);

/* The first and last steps of both building and reading. */
gridray_outcome gr_list_all_tangents(gr_budget *budget, gr_tangent_graph *graph,
                                     const gridray_traveller *traveller);
bool gr_finish_labels(gr_budget *budget, gr_corner_labels *labels,
                      const gridray_traveller *traveller);

static inline uint32_t gr_corner_of_branch(const gr_tangent_graph *graph, gr_branch branch) {
    return branch.parent == GR_NO_INDEX ? branch.tangent
                                        : graph->tangents.items[branch.tangent].fan / 2;
}

/* A way from an end to a hub. */
typedef struct gr_hub_way {
    double length;
    uint32_t hub, entry;
} gr_hub_way;

typedef GR_LIST(gr_hub_way) gr_hub_ways;
typedef struct gr_label_part gr_label_part;

/* A finder's working memory for labels. All zeros is a new one. */
typedef struct gr_label_lookup {
    gr_view_from view;
    gr_indices fans; /* that an end sees into */
    GR_LIST(gr_label_part) parts;
    gr_hub_ways from_start, from_goal;
    GR_LIST(double) to_hubs; /* from the start; INFINITY between queries */
} gr_label_lookup;

void gr_label_lookup_release(gr_label_lookup *lookup);

/* As gr_search_tangents, for labels that have branches. */
gridray_outcome gr_look_up_tangents(gr_label_lookup *lookup, const gr_corner_labels *labels,
                                    gr_line_query *asked);

#endif
