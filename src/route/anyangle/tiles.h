/* The fans that each end sees into, so that a query need cast no shadows. Ends that lie close
 * together see much the same, so a tile of 8x8 cells has one list, with a bit for each end. */
#ifndef GR_ROUTE_ANYANGLE_TILES_H
#define GR_ROUTE_ANYANGLE_TILES_H

#include "route/anyangle/graph.h"

/* It has no memory if the lists would be too long. */
typedef struct gr_sight_tiles {
    size_t across;
    uint32_t *starts; /* of each tile's list */
    uint32_t *fans;
    uint64_t *seen_by[2]; /* the tile's vertices, and its centres, in reading order */
} gr_sight_tiles;

/* The graph must have every corner. */
bool gr_build_sight_tiles(gr_budget *budget, gr_sight_tiles *tiles, const gr_tangent_graph *graph,
                          const gridray_traveller *traveller);
void gr_sight_tiles_release(gr_sight_tiles *tiles);

/* The end must not be shut in, as the bits do not tell the two sides of a pinch apart. */
bool gr_fans_of_tile(gridray_context *context, const gr_sight_tiles *tiles, gr_locus end,
                     gr_indices *fans);

#endif
