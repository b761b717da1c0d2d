/* The eight headings on a grid. */
#ifndef GR_GRID_HEADING_H
#define GR_GRID_HEADING_H

#include "base/context.h"

#include <stdlib.h>

#define GR_SQRT2 1.4142135623730951

/* Clockwise. The even ones are straight. A set of headings has a bit for each. */
enum {
    GR_NORTH,
    GR_NORTH_EAST,
    GR_EAST,
    GR_SOUTH_EAST,
    GR_SOUTH,
    GR_SOUTH_WEST,
    GR_WEST,
    GR_NORTH_WEST,
    GR_HEADINGS
};

enum { GR_EVERY_HEADING = 0xff, GR_STRAIGHT_HEADINGS = 0x55 };

static inline gridray_point gr_moved(gridray_point at, unsigned heading, int32_t steps) {
    static const int8_t dx[GR_HEADINGS] = {0, 1, 1, 1, 0, -1, -1, -1};
    static const int8_t dy[GR_HEADINGS] = {-1, -1, 0, 1, 1, 1, 0, -1};
    return (gridray_point){at.x + dx[heading] * steps, at.y + dy[heading] * steps};
}

static inline unsigned gr_turned(unsigned heading, int eighths) {
    return (heading + (unsigned)eighths) % GR_HEADINGS;
}

static inline unsigned gr_reversed(unsigned heading) {
    return gr_turned(heading, 4);
}

static inline bool gr_has_heading(unsigned headings, unsigned heading) {
    return (headings >> heading) & 1;
}

static inline int32_t gr_sign(int32_t value) {
    return (value > 0) - (value < 0);
}

/* The heading of the first step from `from` toward another point, diagonal if both differ. */
static inline unsigned gr_heading_toward(gridray_point from, gridray_point to) {
    static const uint8_t headings[3][3] = {{GR_NORTH_WEST, GR_NORTH, GR_NORTH_EAST},
                                           {GR_WEST, GR_NORTH, GR_EAST},
                                           {GR_SOUTH_WEST, GR_SOUTH, GR_SOUTH_EAST}};
    return headings[gr_sign(to.y - from.y) + 1][gr_sign(to.x - from.x) + 1];
}

static inline int32_t gr_king_distance(gridray_point a, gridray_point b) {
    return GR_MAX(abs(a.x - b.x), abs(a.y - b.y));
}

#endif
