/* Relaxes square blocks of a raster, four at once: each has one lane of a vector.
 *
 * A block is a tile and the ring of cells round it, which belong to the tiles beside it. */
#ifndef GR_ROUTE_ASTAR_BLOCKS_H
#define GR_ROUTE_ASTAR_BLOCKS_H

#include "route/astar/nodes.h"

enum { GR_BLOCK_LANES = 4, GR_BLOCK = 16, GR_BLOCK_TILE = GR_BLOCK - 2 };

typedef struct gr_tile_task {
    gridray_point tile;
    /* The results. For each heading, the least g-cost among the cells that gained in the tile that
     * lies that way; INFINITY if none did. */
    double gains[GR_HEADINGS];
    size_t reached; /* cells that had no g-cost before */
} gr_tile_task;

typedef struct gr_blocks_job {
    gr_tile_task tasks[GR_BLOCK_LANES]; /* one that is not needed repeats another */
    bool relaxes;  /* first lower the g-costs, until no step within a block is a gain */
    size_t passes; /* that this took */
} gr_blocks_job;

/* Gives each cell of the tiles the way that offers it least, and marks it as expanded. */
void gr_work_on_blocks(gr_astar *search, gr_blocks_job *job, void *memory);
/* How many bytes of working memory that needs, cleared before its first use. */
size_t gr_blocks_memory(void);

static inline gr_box gr_cells_of_tile(const gr_grid *grid, gridray_point tile) {
    gridray_point corner = {tile.x * GR_BLOCK_TILE, tile.y * GR_BLOCK_TILE};
    return gr_clipped(grid, (gr_box){corner.x, corner.y, corner.x + GR_BLOCK_TILE - 1,
                                     corner.y + GR_BLOCK_TILE - 1});
}

#endif
