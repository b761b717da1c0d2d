/* Chooses the next hubs from a sample of trees: each time, the corner on the most paths that no hub
 * covers yet. See Delling, Goldberg, Pajor and Werneck, "Robust Distance Queries on Massive
 * Networks", ESA 2014. */
#ifndef GR_ROUTE_ANYANGLE_RANKING_H
#define GR_ROUTE_ANYANGLE_RANKING_H

#include "base/memory.h"

typedef struct gr_sampled {
    uint32_t corner;
    uint32_t parent; /* before it in the sample; GR_NO_INDEX at a root */
} gr_sampled;

typedef GR_LIST(gr_sampled) gr_tree_sample;

/* Adds corners to `order`, and notes their places in `ranks`, where others have GR_NO_INDEX. It
 * stops once the sample tells too little, unless that is `whole`: a tree from each corner left. */
bool gr_rank_corners(gridray_context *context, const gr_tree_sample *sample, bool whole,
                     size_t corners, uint32_t *ranks, gr_indices *order);

#endif
