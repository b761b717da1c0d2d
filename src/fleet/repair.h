/* One move of the large-neighbourhood search (Li and others, IJCAI 2021): take out the paths of a
 * delayed agent and of some that are in its way, and plan them again one by one. */
#ifndef GR_FLEET_REPAIR_H
#define GR_FLEET_REPAIR_H

#include "fleet/sipp.h"

enum { GR_MOST_REPLANNED = 8 };

typedef struct gr_repair {
    uint32_t count;
    uint32_t agents[GR_MOST_REPLANNED];
    gr_indices paths[GR_MOST_REPLANNED];
} gr_repair;

/* What one thread needs to try repairs. It changes neither the plan nor the draft's base. */
typedef struct gr_mender {
    const gr_fleet_plan *plan;
    gr_timetable draft;
    gr_sipp sipp;
    bool takes_ties; /* in a crowd, a change that gains nothing often opens the way for one */
} gr_mender;

/* Chooses up to `size` agents, of which `delayed` is the first. */
void gr_choose_neighbourhood(gr_mender *mender, uint32_t delayed, uint32_t size, gr_repair *repair);

/* GRIDRAY_YES if their new paths cost less than the old, or as much if it takes ties. */
gridray_outcome gr_try_repair(gridray_context *context, gr_mender *mender, gr_repair *repair);

#endif
