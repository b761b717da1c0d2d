/* A path, kept as its ends and turning points. It needs no map to be read. */
#ifndef GR_ROUTE_PATH_H
#define GR_ROUTE_PATH_H

#include "route/traveller.h"

/* A move that is no straight line on the grid. */
typedef struct gr_hop {
    size_t turn; /* where it lands */
    double cost, length;
} gr_hop;

typedef struct gr_path {
    gr_grid grid;
    gr_points turns; /* none if there is no path */
    GR_LIST(gr_hop) hops;
    unsigned
        heading; /* of the last stretch, in axial terms; GR_HEADINGS if it cannot be extended */
    uint64_t straight_steps, diagonal_steps;
    double cost;
    double end_costs;     /* the part of it that the query put on its start and its goal */
    bool is_straightened; /* as it was found, so gr_straighten would gain little */
    bool is_taut; /* smoothed: its cells are then a staircase, which is dearer than its lines */
} gr_path;

void gr_path_release(gr_path *path);
bool gr_path_copy(gridray_context *context, gr_path *to, const gr_path *from);

static inline gridray_point gr_path_end(const gr_path *path) {
    return path->turns.items[path->turns.count - 1];
}

/* These build a path, and leave its cost to the caller. */
bool gr_path_begin(gridray_context *context, gr_path *path, const gr_grid *grid,
                   gridray_point start);
/* Extends it in one heading to `to`. */
bool gr_path_go(gridray_context *context, gr_path *path, gridray_point to);
bool gr_path_hop(gridray_context *context, gr_path *path, gridray_point to, double cost,
                 double length);
/* Extends it by a leg. One that was found from `to` is walked backwards. */
bool gr_path_add_leg(gridray_context *context, const gridray_traveller *traveller, gr_path *path,
                     gridray_point to, bool found_from_to);
void gr_path_reverse(gr_path *path);

/* Sets the cost from the steps taken, for a path whose cells all have this cost. */
void gr_path_price_evenly(const gridray_traveller *traveller, gr_path *path, double cost);

/* The hop that lands on that turn, or NULL. */
const gr_hop *gr_path_hop_to(const gr_path *path, size_t turn);

/* As gridray_router_cells and gridray_router_length. */
size_t gr_path_cells(const gr_path *path, gridray_point *cells, size_t capacity);
double gr_path_length(const gr_path *path);

#endif
