/* Which cells can reach each other, if links went both ways and no step were forbidden. Cells with
 * different labels are never connected. Cells with the same label were once: a new wall is not
 * noticed until a search fails because of it. */
#ifndef GR_ROUTE_REGIONS_H
#define GR_ROUTE_REGIONS_H

#include "base/budget.h"
#include "route/traveller.h"

typedef struct gr_regions {
    bool labelled;
    uint64_t seen;      /* edits */
    gr_plane known;     /* the cells that were open then, and so have labels */
    uint32_t *labels;   /* by cell */
    gr_indices parents; /* by label: a forest that unites those that edits have joined */
    gr_plane unseen;    /* the open cells that floods have not reached */
    gr_points seeds;
    gridray_point in_largest;
} gr_regions;

void gr_regions_release(gr_regions *regions);

/* A cell of the largest region; a blocked one if there is none. */
bool gr_find_largest_region(gr_budget *budget, const gridray_traveller *traveller,
                            gridray_point *at);

/* Follows the edits, or drops the labels if there were too many. */
void gr_regions_catch_up(gr_regions *regions, const gridray_traveller *traveller);

/* Only for open cells, and while `labelled`. */
uint32_t gr_region_of(gr_regions *regions, const gridray_traveller *traveller, gridray_point at);

/* Learns from a search that found no way from `start`, which is open. */
bool gr_regions_see_failure(gr_budget *budget, gr_regions *regions,
                            const gridray_traveller *traveller, gridray_point start);

/* The cells that `start` can reach, following links only their own way, if no step is forbidden.
 * NULL if it was stopped. The plane lasts until the next flood. */
const gr_plane *gr_flood_region(gr_budget *budget, gr_regions *regions,
                                const gridray_traveller *traveller, gridray_point start);

#endif
