#ifndef GR_ROUTE_ROUTER_H
#define GR_ROUTE_ROUTER_H

#include <gridray/route.h>

#include "route/prepared.h"
#include "route/regions.h"

/* Each engine's memory is taken when a query first needs that engine. */
struct gridray_router {
    const gridray_map *map;
    gr_path path; /* empty if there is none */
    gridray_miss miss;
    gr_points goals;      /* those of the query that are worth a search */
    gr_points candidates; /* cells that the nearest-cell search and smoothing choose among */
    GR_LIST(double) path_costs;
    gr_regions regions;
    gr_jump_graph jumps;
    gr_tree trees[2];
    gr_climb climb;
    gr_cell_nodes cells;
    gr_queue queue;
};

/* Finds the path from an open cell to one of the open cells in `router->goals`. */
gridray_outcome gr_router_search(gr_budget *budget, gridray_router *router, gridray_point start);

/* Finds the path to the reachable cell that is closest to any of `goals`. */
bool gr_route_to_nearest(gr_budget *budget, gridray_router *router, gridray_point start,
                         const gridray_point *goals, size_t count);

#endif
