/* The world: cells and their costs, kinds of ground, forbidden steps and links. It knows no rules
 * of movement, and no search. */
#ifndef GR_GRID_MAP_H
#define GR_GRID_MAP_H

#include "grid/links.h"
#include "grid/load.h"

#include <math.h>

/* An array by cell is NULL until some cell needs it. */
struct gridray_map {
    gr_grid grid;
    gr_frame frame;
    gr_plane floor;   /* the cells that are no walls */
    double base_cost; /* what a cell costs while its entry in `costs` is 0 */
    double *costs;
    uint8_t *grounds;
    bool may_have_water; /* that is, GRIDRAY_GROUND_DEEP_WATER */
    uint8_t *forbidden;  /* the headings in which one may not leave a cell */
    size_t forbidding_cells;
    gr_links links;
    gridray_context *loading;             /* only until the map is finished */
    struct gridray_traveller *travellers; /* a list, which begins with the map's own */
};

/* Frees all but the travellers. */
void gr_map_release(gridray_map *map);

/* Gives an array by cell its memory, cleared, unless it has it already. */
#define GR_NEED_CELLS(context, grid, array)                                                        \
    ((array) || ((array) = gr_zalloc(context, gr_area(grid), sizeof *(array))) != NULL)

static inline bool gr_blocks(double cost) {
    return cost == 0 || cost == INFINITY;
}

/* A cost that is neither a block nor the base cost needs `costs`. */
void gr_map_put_cost(gridray_map *map, gridray_point at, double cost);

/* Whether cells with costs of their own lie all over the map, by a sample. Arrays by cell are then
 * used in full, which decides how they are best allocated. */
bool gr_is_raster(const gridray_map *map);

static inline double gr_own_cost(const gridray_map *map, gridray_point at) {
    if (!gr_has_cell(&map->grid, &map->floor, at))
        return INFINITY;
    double cost = map->costs ? map->costs[gr_cell_index(&map->grid, at)] : 0;
    return cost != 0 ? cost : map->base_cost;
}

static inline uint8_t gr_ground_of(const gridray_map *map, gridray_point at) {
    return map->grounds ? map->grounds[gr_cell_index(&map->grid, at)] : 0;
}

/* Refuses a rectangle that is not wholly on the map. */
bool gr_check_rectangle(gridray_context *context, const gridray_map *map, gridray_rectangle cells);

static inline gr_box gr_box_of_rectangle(gridray_rectangle cells) {
    return (gr_box){cells.x, cells.y, cells.x + cells.width - 1, cells.y + cells.height - 1};
}

#endif
