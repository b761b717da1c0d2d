/* Legs: the ways across open ground that the searches on even ground are made of. A leg first
 * sweeps, diagonally or without diagonals vertically, and then runs straight. */
#ifndef GR_ROUTE_SCAN_H
#define GR_ROUTE_SCAN_H

#include "route/map.h"

/* The steps from `at`, in a straight heading, to the first cell whose bit is set; with `flip` all
 * ones, clear. `plane` is by columns for north and south. */
GR_INLINE int32_t gr_steps_to_bit(const gridray_map *map, const gr_plane *plane, uint64_t flip,
                                  gridray_point at, unsigned heading) {
    size_t bit = heading % 4 ? gr_row_bit(map, at) : gr_column_bit(map, at);
    if (heading == GR_EAST || heading == GR_SOUTH)
        return (int32_t)(gr_scan_up(plane->words, bit + 1, flip) - bit);
    return (int32_t)(bit - gr_scan_down(plane->words, bit - 1, flip));
}

static inline int32_t gr_king_distance(gridray_point a, gridray_point b) {
    return GR_MAX(abs(a.x - b.x), abs(a.y - b.y));
}

/* Where the leg from `from` to `to` stops sweeping. */
static inline gridray_point gr_leg_bend(const gridray_map *map, gridray_point from,
                                        gridray_point to) {
    if (!map->movement.diagonals)
        return (gridray_point){from.x, to.y};
    int32_t sweep = GR_MIN(abs(to.x - from.x), abs(to.y - from.y));
    return (gridray_point){from.x + gr_sign(to.x - from.x) * sweep,
                           from.y + gr_sign(to.y - from.y) * sweep};
}

/* Is the leg between two open cells free? */
bool gr_leg_is_free(const gridray_map *map, gridray_point from, gridray_point to);

#endif
