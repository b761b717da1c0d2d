/* Derives a traveller's view from the map and its rules. The same stages serve the whole map and a
 * single edit, so a view never depends on how it came about. */
#ifndef GR_ROUTE_VIEW_H
#define GR_ROUTE_VIEW_H

#include "route/traveller.h"

/* Takes all the memory that the map's arrays, the rules and this layout call for. Nothing after it
 * can fail, and the view is as it was. */
bool gr_view_reserve(gridray_context *context, gridray_traveller *traveller, const gr_grid *grid);
void gr_view_release(gridray_traveller *traveller);

void gr_view_rebuild(gridray_traveller *traveller);
/* Enough if only the rules of movement have changed. */
void gr_view_rebuild_steps(gridray_traveller *traveller);

/* Follows a change to these cells of the map. It `eases` travel if it may make any way cheaper. */
void gr_view_mend(gridray_traveller *traveller, gr_box cells, bool eases);

/* The stages, in order. Each takes a box on the grid. */

/* footprint.c: opens the positions at which all the covered cells can be crossed, and prices them.
 */
void gr_lay_positions(gridray_traveller *traveller, gr_box box);
/* footprint.c: fills `barred`, and closes the positions that lie across a thin wall. */
void gr_lay_thin_walls(gridray_traveller *traveller, gr_box box);
/* clearance.c: closes the positions within the radius of a wall, and raises costs near one. */
void gr_lay_clearance(gridray_traveller *traveller, gr_box box);
/* steps.c */
void gr_lay_steps(gridray_traveller *traveller, gr_box box);
void gr_lay_irregular(gridray_traveller *traveller, gr_box box);
/* stops.c */
void gr_lay_stops(gridray_traveller *traveller, gr_box box);

/* raster.c: quicker ways for the whole of a view that has `costs`. They stand in for
 * gr_lay_positions where the traveller pays what the map says, for counting the cells, and for
 * gr_lay_irregular where only costs make a cell so. */
void gr_copy_map_costs(gridray_traveller *traveller);
void gr_count_all_costs(gridray_traveller *traveller);
void gr_mark_cost_borders(gridray_traveller *traveller);

/* The stages' working memory. */
typedef struct gr_peak {
    double cost;
    int32_t place;
} gr_peak;

typedef struct gr_wall_lane {
    int32_t before, after; /* the walls nearest to the current line */
    int32_t site;          /* these three describe a parabola of the lower envelope */
    double height, from;
} gr_wall_lane;

static inline bool gr_is_one_cell(const gr_travel_rules *rules) {
    return rules->footprint.x == 1 && rules->footprint.y == 1;
}

static inline bool gr_check_footprint(gridray_context *context, const gr_travel_rules *rules,
                                      const gr_grid *grid) {
    return gr_is_one_cell(rules) || !gr_is_hex(grid) ||
           GR_BAD_ARGUMENT(context, "a footprint is a rectangle of squares; on hexes use a radius");
}

static inline bool gr_fears_walls(const gr_travel_rules *rules) {
    return rules->penalty > 0 && rules->clearance > 1;
}

/* How many cells away a wall can matter, beyond the footprint. */
int32_t gr_wall_reach(const gr_travel_rules *rules, const gr_grid *grid);

/* The cost of one cell of the map to the traveller, whatever its size; INFINITY if it blocks. */
static inline double gr_ground_cost(const gridray_traveller *traveller, gridray_point at) {
    const gridray_map *map = traveller->map;
    if (gr_has_cell(&traveller->grid, &traveller->obstacles, at))
        return INFINITY;
    return gr_own_cost(map, at) * traveller->rules.ground_costs[gr_ground_of(map, at)];
}

static inline void gr_put_cost(gridray_traveller *traveller, gridray_point at, double cost) {
    double stored = cost == traveller->base_cost || cost == INFINITY ? 0 : cost;
    double *entry =
        traveller->costs ? &traveller->costs[gr_cell_index(&traveller->grid, at)] : NULL;
    GR_ASSERT(entry || stored == 0);
    /* A page that is only read takes no memory. */
    if (entry && *entry != stored)
        *entry = stored;
}

#endif
