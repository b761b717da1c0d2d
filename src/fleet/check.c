/* Plays a plan through, before anyone is given it. */
#include "fleet/plan.h"

/* Each array has an item for each agent that is still on its way, or else for each vertex. */
typedef struct replay_state {
    uint32_t count;
    uint32_t *agents, *from, *to;
    uint32_t *bound_for; /* by vertex: where its agent goes, from 1; 0 if it has none */
} replay_state;

/* Reads everyone's next move, and drops those that have arrived. They stay on their vertices. */
static void read_moves(const gr_fleet_plan *plan, replay_state *replay, size_t time) {
    enum { AHEAD = 16 };
    uint32_t still = 0;
    for (uint32_t i = 0; i < replay->count; i++) {
        /* A large fleet has more paths than the processor can follow by itself. */
        __builtin_prefetch(plan->paths[replay->agents[GR_MIN(i + AHEAD, replay->count - 1)]].items +
                           time);
        const gr_indices *path = &plan->paths[replay->agents[i]];
        if (time >= path->count)
            continue;
        replay->agents[still] = replay->agents[i];
        replay->from[still] = path->items[time - 1];
        replay->to[still++] = path->items[time];
    }
    replay->count = still;
}

static bool make_moves(const gr_roadmap *roadmap, replay_state replay) {
    const uint32_t *from = replay.from;
    const uint32_t *to = replay.to;
    uint32_t faults = 0;
    for (uint32_t i = 0; i < replay.count; i++) {
        /* Of two that swap, the second finds where the first is bound for. */
        faults += (from[i] != to[i]) &
                  ((replay.bound_for[to[i]] == from[i] + 1) | !gr_has_arc(roadmap, from[i], to[i]));
        replay.bound_for[from[i]] = to[i] + 1;
    }
    for (uint32_t i = 0; i < replay.count; i++)
        replay.bound_for[from[i]] = 0;
    for (uint32_t i = 0; i < replay.count; i++) {
        faults += replay.bound_for[to[i]] != 0;
        replay.bound_for[to[i]] = to[i] + 1;
    }
    return !faults;
}

static bool plan_is_legal(const gr_fleet_plan *plan, replay_state replay) {
    for (uint32_t i = 0; i < plan->count; i++) {
        const gr_indices *path = &plan->paths[i];
        const gr_agent *agent = &plan->agents[i];
        if (!path->count || path->items[0] != agent->start || replay.bound_for[agent->start] ||
            path->items[path->count - 1] != agent->goal ||
            (path->count > 1 && path->items[path->count - 2] == agent->goal))
            return false;
        replay.bound_for[agent->start] = agent->start + 1;
        replay.agents[i] = i;
    }
    for (size_t time = 1; replay.count; time++) {
        read_moves(plan, &replay, time);
        if (!make_moves(plan->roadmap, replay))
            return false;
    }
    return true;
}

bool gr_check_plan(gridray_context *context, const gr_fleet_plan *plan, uint32_t *scratch) {
    size_t count = plan->count;
    memset(scratch + 3 * count, 0, plan->roadmap->count * sizeof *scratch);
    replay_state replay = {plan->count, scratch, scratch + count, scratch + 2 * count,
                           scratch + 3 * count};
    return plan_is_legal(plan, replay) ||
           GR_FAIL(context, GRIDRAY_ERROR_INTERNAL, GR_NOWHERE, "a plan failed its own check");
}
