/* Plays a plan through, before anyone is given it. */
#include "fleet/plan.h"

/* Takes the `moving` agents from `time - 1` to `time`. `tenants` has the agents by vertex, from 1.
 */
static bool step_is_legal(const gr_fleet_plan *plan, const uint32_t *moving, uint32_t count,
                          size_t time, uint32_t *tenants) {
    bool legal = true;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *move = plan->paths[moving[i]].items + time - 1;
        /* A large fleet reads more paths at once than the processor can follow. */
        __builtin_prefetch(plan->paths[moving[GR_MIN(i + 16, count - 1)]].items + time);
        if (move[0] == move[1])
            continue;
        if (!gr_has_arc(plan->roadmap, move[0], move[1]))
            return false;
        /* Of two that swap, the first to be looked at still finds the other in its place. */
        uint32_t other = tenants[move[1]];
        legal &= !other || gr_path_vertex(&plan->paths[other - 1], time) != move[0];
        tenants[move[0]] = 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *tenant = &tenants[plan->paths[moving[i]].items[time]];
        legal &= !*tenant || *tenant == moving[i] + 1;
        *tenant = moving[i] + 1;
    }
    return legal;
}

static bool plan_is_legal(const gr_fleet_plan *plan, uint32_t *moving, uint32_t *tenants) {
    for (uint32_t i = 0; i < plan->count; i++) {
        const gr_indices *path = &plan->paths[i];
        const gr_agent *agent = &plan->agents[i];
        if (!path->count || path->items[0] != agent->start || tenants[agent->start] ||
            path->items[path->count - 1] != agent->goal ||
            (path->count > 1 && path->items[path->count - 2] == agent->goal))
            return false;
        tenants[agent->start] = i + 1;
        moving[i] = i;
    }
    for (uint32_t time = 1, count = plan->count; count; time++) {
        uint32_t still = 0;
        for (uint32_t i = 0; i < count; i++)
            if (time < plan->paths[moving[i]].count)
                moving[still++] = moving[i];
        count = still;
        if (!step_is_legal(plan, moving, count, time, tenants))
            return false;
    }
    return true;
}

bool gr_check_plan(gridray_context *context, const gr_fleet_plan *plan, uint32_t *scratch) {
    memset(scratch, 0, plan->roadmap->count * sizeof *scratch);
    return plan_is_legal(plan, scratch + plan->roadmap->count, scratch) ||
           GR_FAIL(context, GRIDRAY_ERROR_INTERNAL, GR_NOWHERE, "a plan failed its own check");
}
