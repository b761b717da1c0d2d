/* A plan: the path of every agent, from its start up to its last arrival at its goal. */
#ifndef GR_FLEET_PLAN_H
#define GR_FLEET_PLAN_H

#include "fleet/pibt.h"

typedef struct gr_fleet_plan {
    const gr_roadmap *roadmap;
    gr_agent *agents;
    gr_indices *paths;
    uint32_t count;
    uint64_t lower_bound;
} gr_fleet_plan;

/* Fills `paths`, and reorders the agents, which have their tables and goals that differ. */
gridray_outcome gr_find_plan(gr_budget *budget, gr_fleet_plan *plan);

/* The same for agents that gr_find_plan has put in order. */
gridray_outcome gr_search_parts(gr_budget *budget, gr_pibt *pibt, gr_fleet_plan *plan);

/* GRIDRAY_ERROR_INTERNAL unless the paths keep every rule. `scratch` has an item for each vertex,
 * and three for each agent. */
bool gr_check_plan(gridray_context *context, const gr_fleet_plan *plan, uint32_t *scratch);

uint64_t gr_sum_of_costs(const gr_fleet_plan *plan);
void gr_free_paths(gr_indices *paths, size_t count);

static inline uint32_t gr_path_cost(const gr_indices *path) {
    return (uint32_t)path->count - 1;
}

static inline uint32_t gr_path_vertex(const gr_indices *path, size_t time) {
    return path->items[GR_MIN(time, path->count - 1)];
}

#endif
