/* Legs: the ways across open squares that jumps and tables are made of. A leg first sweeps,
 * diagonally or without diagonals vertically, and then runs straight. */
#ifndef GR_ROUTE_LEGS_H
#define GR_ROUTE_LEGS_H

#include "route/traveller.h"

/* The steps from `at`, in a straight heading, to the first cell whose bit is set. `plane` is by
 * columns for north and south. */
GR_INLINE int32_t gr_steps_to_bit(const gr_grid *grid, const gr_plane *plane, gridray_point at,
                                  unsigned heading) {
    size_t bit = heading % 4 ? gr_row_bit(grid, at) : gr_column_bit(grid, at);
    if (heading == GR_EAST || heading == GR_SOUTH)
        return (int32_t)(gr_scan_up(plane->words, bit + 1, 0) - bit);
    return (int32_t)(bit - gr_scan_down(plane->words, bit - 1, 0));
}

/* Where the leg from `from` to `to` stops sweeping. */
static inline gridray_point gr_leg_bend(const gridray_traveller *traveller, gridray_point from,
                                        gridray_point to) {
    if (!traveller->movement.diagonals)
        return (gridray_point){from.x, to.y};
    int32_t sweep = GR_MIN(abs(to.x - from.x), abs(to.y - from.y));
    return (gridray_point){from.x + gr_sign(to.x - from.x) * sweep,
                           from.y + gr_sign(to.y - from.y) * sweep};
}

/* Is no wall in the way of the leg between two open cells? */
bool gr_leg_is_free(const gridray_traveller *traveller, gridray_point from, gridray_point to);

/* The same for the two straight stretches through three open cells. */
bool gr_stretches_are_free(const gridray_traveller *traveller, const gridray_point turns[3]);

/* Is no cell after `from` irregular? A free leg like that can be walked both ways, at one cost. */
bool gr_leg_is_regular(const gridray_traveller *traveller, gridray_point from, gridray_point to);

#endif
