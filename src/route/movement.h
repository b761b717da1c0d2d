/* The rules of movement, as tables by the open cells round a cell. */
#ifndef GR_ROUTE_MOVEMENT_H
#define GR_ROUTE_MOVEMENT_H

#include "grid/grid.h"

/* What a step counts for in a search that adds integers. Without diagonals, `diagonal` is two
 * straight steps. */
typedef struct gr_step_lengths {
    uint64_t straight, diagonal;
} gr_step_lengths;

/* Among hexes, the headings that are diagonal in the array are steps like any other. */
typedef struct gr_movement {
    bool diagonals;
    bool counts_diagonals; /* paths of equal cost are told apart by them */
    gridray_corners corners;
    double diagonal_length; /* of the longest step */
    gr_step_lengths steps;  /* exact, on even ground */
    uint8_t legal[GR_NEIGHBOURHOODS];
    /* By the heading of arrival: the steps that no other way makes as cheaply. */
    uint8_t onward[GR_HEADINGS][GR_NEIGHBOURHOODS];
} gr_movement;

void gr_movement_init(gr_movement *movement, const gr_grid *grid, int32_t moves,
                      gridray_corners corners, gridray_metric metric);

static inline double gr_step_length(const gr_movement *movement, unsigned heading) {
    return heading % 2 ? movement->diagonal_length : 1;
}

/* The length of the shortest way between two squares, were there no walls. */
static inline uint64_t gr_free_length(gr_step_lengths steps, gridray_point a, gridray_point b) {
    uint64_t dx = (uint64_t)abs(a.x - b.x);
    uint64_t dy = (uint64_t)abs(a.y - b.y);
    return (dx + dy) * steps.straight - GR_MIN(dx, dy) * (2 * steps.straight - steps.diagonal);
}

#endif
