/* A path, kept as its ends and turning points. */
#ifndef GR_ROUTE_PATH_H
#define GR_ROUTE_PATH_H

#include "route/map.h"

#define GR_SQRT2 1.4142135623730951

typedef struct gr_path {
    gr_points turns;
    unsigned heading; /* of the last stretch; GR_HEADINGS if it cannot be extended */
    uint64_t straight_steps, diagonal_steps;
    double cost;
    bool is_taut; /* smoothed: its cells are then a staircase, which is dearer than its lines */
} gr_path;

bool gr_path_begin(gridray_context *context, gr_path *path, gridray_point start);

static inline gridray_point gr_path_end(const gr_path *path) {
    return path->turns.items[path->turns.count - 1];
}

/* Extends the path in one heading to `to`. */
bool gr_path_go(gridray_context *context, gr_path *path, gridray_point to);
bool gr_path_hop(gridray_context *context, gr_path *path, gridray_point to);

/* Extends it by a leg. One that was found from `to` is walked backwards. */
bool gr_path_add_leg(gridray_context *context, const gridray_map *map, gr_path *path,
                     gridray_point to, bool found_from_to);

/* Sets the cost from the steps taken, which holds on even ground. */
void gr_path_price_evenly(const gridray_map *map, gr_path *path);

#endif
