/* The nodes of A*, and what its files share.
 *
 * A node is a cell, and under a turn cost also a heading. Each heading then has a layer of nodes,
 * and the layers are stacked like floors, so that a node is still a point. A step stays in its
 * layer, and a turn leads to the layer beside it. The last layer is for a traveller that has not
 * taken its first step. */
#ifndef GR_ROUTE_ASTAR_NODES_H
#define GR_ROUTE_ASTAR_NODES_H

#include "route/astar/search.h"

/* A node's way says where its parent is: a heading, or one of these. A turn adds its layer. */
enum { GR_WAY_LINK = GR_HEADINGS, GR_WAY_SOURCE, GR_WAY_TURN, GR_WAY_BITS = 31, GR_EXPANDED = 32 };

/* Costs of 0 and more are ordered as their bits are. Those bits are kept subtracted from the
 * largest integer, so that more is better, and memory that was never touched means "not reached".
 */
static inline uint64_t gr_invert(double cost) {
    uint64_t bits = 0;
    memcpy(&bits, &cost, sizeof bits);
    return INT64_MAX - bits;
}

static inline double gr_revert(uint64_t inverse) {
    uint64_t bits = INT64_MAX - inverse;
    double cost = 0;
    memcpy(&cost, &bits, sizeof cost);
    return cost;
}

/* Sums of the same steps in another order differ in their last places. Were that a gain, every tie
 * would send a wave over all the ground behind it. So a gain must exceed this many last places,
 * which loses less than 2^-48 of a path's cost at each step. */
enum { GR_ROUNDING = 16 };

static inline size_t gr_node_index(const gr_astar *search, gridray_point node) {
    return (size_t)node.y * (size_t)search->stride + (size_t)node.x - search->origin;
}

static inline size_t gr_node_count(const gr_astar *search) {
    return (size_t)search->stride * (size_t)search->rows * (search->headings + 1);
}

/* Past this many, it is quicker to clear every node than to go through a list. */
static inline size_t gr_most_listed(const gr_astar *search) {
    return gr_node_count(search) / 8 + 1024;
}

static inline unsigned gr_layer_of(const gr_astar *search, gridray_point node) {
    return search->headings ? (unsigned)((node.y - search->window.top) / search->rows) : 0;
}

static inline gridray_point gr_node_at(const gr_astar *search, gridray_point cell, unsigned layer) {
    return (gridray_point){cell.x, cell.y + (int32_t)layer * search->rows};
}

static inline gridray_point gr_cell_of(const gr_astar *search, gridray_point node) {
    return (gridray_point){node.x, node.y - (int32_t)gr_layer_of(search, node) * search->rows};
}

static inline bool gr_breaks_ties(const gr_astar *search) {
    return search->task.traveller->movement.counts_diagonals;
}

static inline double gr_in_search_units(const gr_astar *search, double cost) {
    return gr_breaks_ties(search) ? gr_scaled_cost(cost, search->scale) : cost;
}

/* Past the range of integers each double has its own bucket. Were they to share one, the search
 * would lose its order, and expand nodes over and over. */
static inline uint64_t gr_bucket_number(double bucket) {
    if (__builtin_expect(bucket < 0x1p62, true))
        return (uint64_t)(int64_t)bucket;
    return (UINT64_C(1) << 62) + (gr_invert(0x1p62) - gr_invert(bucket));
}

static inline uint64_t gr_bucket_of(const gr_astar *search, double key) {
    return gr_bucket_number(key * search->buckets_per_cost);
}

/* The bucket for a node at `cell` with this g-cost. */
GR_INLINE uint64_t gr_bucket_for(const gr_astar *search, gridray_point cell, uint64_t inverse_g) {
    const gr_estimator *estimator = &search->estimator;
    double left = search->is_plain ? gr_free_cost(estimator->rate, estimator->saving,
                                                  estimator->origins[0].at, cell)
                                   : gr_estimate(estimator, cell);
    if (search->landmarks)
        left = gr_landmark_bound(&search->start_landmarks,
                                 &search->landmarks[gr_cell_index(&estimator->grid, cell)], left);
    return gr_bucket_of(search, gr_revert(inverse_g) + left);
}

/* steps.c: expands a wave by the steps that cross no edge, where turning is free. */
bool gr_expand_steps(gridray_context *context, gr_astar *search, gr_wave wave);

/* arcs.c: expands it by all that is left, which is links, steps across an edge, and layers. */
bool gr_expand_arcs(gridray_context *context, gr_astar *search, gr_wave wave);
bool gr_offer_sources(gridray_context *context, gr_astar *search);

/* Where a reached node's way leads; the node itself for a source. */
gridray_point gr_parent_of(const gr_astar *search, gridray_point node);

/* What the arc from a node's parent costs now, in the map's units; INFINITY if it is gone. */
double gr_way_cost(const gr_astar *search, gridray_point node);

/* sweep.c: gives a search that has not run yet a head start, and leaves nodes in `pending`. It goes
 * on until `targets`, or for NULL over the whole map. `aim` is those targets, or NULL for no
 * estimate. It fails only for want of memory. */
bool gr_suits_sweeps(const gr_astar *search, const gr_ends *aim, const gr_ends *targets);
bool gr_sweep_tiles(gr_budget *budget, gr_astar *search, const gr_ends *aim,
                    const gr_ends *targets);
void gr_sweep_free(struct gr_tile_sweep *sweep);

/* mend.c: follows the edits that the search has not seen, and leaves nodes in `pending`. */
bool gr_mend_nodes(gr_budget *budget, gr_astar *search);

#endif
