/* The corners of a map: the cells where a wall can force a shortest path to turn. Between any two
 * cells, some shortest path is made of legs from corner to corner. */
#ifndef GR_ROUTE_CORNERS_H
#define GR_ROUTE_CORNERS_H

#include "route/map.h"

typedef struct gr_corners {
    gr_plane cells;
    gr_plane stops[2]; /* corners and walls: by columns, and by rows */
    uint32_t *before;  /* the number of corners before each word of `cells` */
    size_t count;
} gr_corners;

bool gr_find_corners(gridray_context *context, gr_corners *corners, const gridray_map *map);
void gr_corners_release(gr_corners *corners);

static inline bool gr_is_corner(const gr_corners *corners, const gridray_map *map,
                                gridray_point at) {
    return gr_bit(corners->cells.words, gr_row_bit(map, at));
}

/* A corner's place in reading order. */
static inline uint32_t gr_corner_number(const gr_corners *corners, const gridray_map *map,
                                        gridray_point at) {
    size_t bit = gr_row_bit(map, at);
    uint64_t earlier = corners->cells.words[bit / 64] & ~(UINT64_MAX << (bit % 64));
    return corners->before[bit / 64] + gr_count_bits(earlier);
}

/* Lists corners that a free leg from `from` reaches. Among them is every corner to which no
 * shortest path passes another. `work` is raised by the cells swept. */
bool gr_visible_corners(gridray_context *context, const gr_corners *corners, const gridray_map *map,
                        gridray_point from, gr_points *visible, uint64_t *work);

#endif
