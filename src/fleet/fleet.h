/* A fleet: its members, and what is kept for them from one call to the next. */
#ifndef GR_FLEET_FLEET_H
#define GR_FLEET_FLEET_H

#include <gridray/fleet.h>

#include "fleet/pibt.h"
#include "fleet/plan.h"

typedef struct gr_member {
    gridray_point at, goal; /* `at.x` is -1 while the number is not in use */
    uint64_t set_out;       /* the step since which it has been on its way */
    uint32_t agent;         /* in the last plan, or GR_NO_INDEX */
} gr_member;

struct gridray_fleet {
    const gridray_traveller *traveller;
    GR_LIST(gr_member) members;
    size_t lowest_unused; /* no lower number is free */
    gr_plane taken;       /* the members' cells */
    uint64_t steps;

    gr_roadmap roadmap;
    uint64_t edits_seen;
    gr_distances distances;
    gr_pibt pibt; /* for steps without a plan */
    size_t pibt_agents;

    gr_fleet_plan plan;
    gridray_point *plan_points; /* those of the plan's roadmap, once that has been replaced */
    bool has_plan, plan_holds;
    uint64_t plan_time; /* the steps that have been taken along it */
    struct gr_improver *improver;
};

static inline bool gr_is_member(const gridray_fleet *fleet, size_t member) {
    return fleet && member < fleet->members.count && fleet->members.items[member].at.x >= 0;
}

/* Brings the roadmap up to date with the map, and refuses rules that a fleet cannot keep. */
bool gr_fleet_refresh(gridray_context *context, gridray_fleet *fleet);

#endif
