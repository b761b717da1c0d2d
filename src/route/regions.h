/* Which cells can reach each other. Cells with different labels are never connected. Cells with the
 * same label were once: a new wall is not noticed until a search fails because of it. */
#ifndef GR_ROUTE_REGIONS_H
#define GR_ROUTE_REGIONS_H

#include "base/budget.h"
#include "route/map.h"

typedef struct gr_regions {
    bool labelled;
    uint64_t openings;  /* how many of the map's the labels know of */
    uint32_t *labels;   /* by cell */
    gr_indices parents; /* by label: a forest that unites those that openings have joined */
    gr_plane unseen;    /* the open cells that floods have not reached */
    gr_points seeds;
    gridray_point in_largest;
} gr_regions;

bool gr_label_regions(gr_budget *budget, gr_regions *regions, const gridray_map *map);
void gr_regions_release(gr_regions *regions);

/* A cell of the largest region; a blocked one if the map has none. */
bool gr_find_largest_region(gr_budget *budget, const gridray_map *map, gridray_point *at);

/* Follows the map's edits, or drops the labels if there were too many. */
void gr_regions_catch_up(gr_regions *regions, const gridray_map *map);

/* Only for open cells, and while `labelled`. */
uint32_t gr_region_of(gr_regions *regions, const gridray_map *map, gridray_point at);

/* Learns from a search that found no way between `start` and its goals. */
bool gr_regions_see_failure(gr_budget *budget, gr_regions *regions, const gridray_map *map,
                            gridray_point start);

/* Leaves in `unseen` exactly the open cells that `start` cannot reach. */
bool gr_flood_region(gr_budget *budget, gr_regions *regions, const gridray_map *map,
                     gridray_point start);

#endif
