#include "fleet/repair.h"

enum { MOST_NODES_A_STEP = 256 };

static void include_agent(gr_repair *repair, uint32_t size, uint32_t agent) {
    bool known = agent == GR_NO_INDEX;
    for (uint32_t i = 0; i < repair->count; i++)
        known |= repair->agents[i] == agent;
    if (!known && repair->count < size)
        repair->agents[repair->count++] = agent;
}

/* Includes the last ones to cross the agent's goal, if it could be there before them. */
static void include_crossers(const gr_mender *mender, uint32_t agent, uint32_t size,
                             gr_repair *repair) {
    const gr_agent *own = &mender->plan->agents[agent];
    const gr_stays *stays = gr_stays_at(mender->draft.base, own->goal);
    for (uint32_t i = stays->count; i-- > 0 && stays->items[i].end > own->distance;)
        include_agent(repair, size, stays->items[i].agent);
}

/* Leaves the agent's path at some time and heads for its goal, including whom it runs into. */
static void include_blockers(gr_mender *mender, uint32_t agent, uint32_t size, gr_repair *repair) {
    const gr_fleet_plan *plan = mender->plan;
    const gr_agent *own = &plan->agents[agent];
    const gr_indices *path = &plan->paths[agent];
    const gr_timetable *table = mender->draft.base;
    gr_random *random = &mender->sipp.random;
    uint32_t delay = gr_path_cost(path) - own->distance;
    if (!delay)
        return;
    /* It sets off just before it would lose one of its lost steps. */
    uint32_t allowed = gr_random_below(random, delay);
    uint32_t time = 0;
    for (uint32_t lost = 0; time < gr_path_cost(path); time++) {
        lost += (uint32_t)(1 + gr_rise(own->table, path->items[time], path->items[time + 1]));
        if (lost > allowed)
            break;
    }
    for (uint32_t at = path->items[time]; at != own->goal && repair->count < size; time++) {
        uint32_t best = 0;
        uint32_t best_key = UINT32_MAX;
        uint32_t blocker = GR_NO_INDEX;
        uint32_t oncoming = gr_tenant_at(table, at, time + 1);
        GR_EACH_ARC(end, &plan->roadmap->out, at) {
            if (gr_rise(own->table, at, *end) >= 0)
                continue;
            uint32_t other = gr_tenant_at(table, *end, time + 1);
            if (other == GR_NO_INDEX && oncoming != GR_NO_INDEX &&
                gr_path_vertex(&plan->paths[oncoming], time) == *end)
                other = oncoming;
            uint32_t key =
                gr_random_below(random, 256) + (other != GR_NO_INDEX && other != agent ? 128 : 0);
            if (key < best_key) {
                best_key = key;
                best = *end;
                blocker = other;
            }
        }
        include_agent(repair, size, blocker);
        at = best;
        mender->sipp.work++;
    }
}

void gr_choose_neighbourhood(gr_mender *mender, uint32_t delayed, uint32_t size,
                             gr_repair *repair) {
    gr_random *random = &mender->sipp.random;
    repair->count = 1;
    repair->agents[0] = delayed;
    for (uint32_t tries = 0; tries < size && repair->count < size; tries++) {
        uint32_t agent = repair->agents[gr_random_below(random, repair->count)];
        if (gr_random_below(random, 100) < 85)
            include_crossers(mender, agent, size, repair);
        include_blockers(mender, agent, size, repair);
    }
    if (gr_random_below(random, 100) < 90)
        gr_shuffle(random, repair->agents + 1, repair->count - 1);
    else
        gr_shuffle(random, repair->agents, repair->count);
}

gridray_outcome gr_try_repair(gridray_context *context, gr_mender *mender, gr_repair *repair) {
    const gr_fleet_plan *plan = mender->plan;
    uint64_t slack = mender->takes_ties; /* the delay that the new paths may have in all, plus 1 */
    gr_draft_discard(&mender->draft);
    for (uint32_t i = 0; i < repair->count; i++) {
        const gr_indices *old = &plan->paths[repair->agents[i]];
        slack += gr_path_cost(old) - plan->agents[repair->agents[i]].distance;
        mender->sipp.work += old->count / 2 + 1;
        if (!gr_timetable_withdraw(context, &mender->draft, old))
            return GRIDRAY_FAILED;
    }
    for (uint32_t i = 0; i < repair->count; i++) {
        const gr_agent *agent = &plan->agents[repair->agents[i]];
        gr_indices *path = &repair->paths[i];
        GR_ASSERT(slack > 0);
        uint32_t most = (uint32_t)GR_MIN(agent->distance + slack - 1, GR_NO_WAY / 2);
        gridray_outcome outcome = gr_sipp_search(
            context, &mender->sipp, plan->roadmap, &mender->draft, agent, most,
            mender->sipp.work + (uint64_t)MOST_NODES_A_STEP * plan->paths[repair->agents[i]].count,
            path);
        if (outcome != GRIDRAY_YES)
            return outcome;
        slack -= gr_path_cost(path) - agent->distance;
        if (i + 1 < repair->count &&
            !gr_timetable_enter(context, &mender->draft, repair->agents[i], path))
            return GRIDRAY_FAILED;
    }
    return GRIDRAY_YES;
}
