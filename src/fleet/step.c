/* A fleet that moves one time step at a time. */
#include "fleet/fleet.h"

#include "base/sort.h"

/* The agents of one step, in order of priority. Those with a goal on the roadmap come first. */
typedef struct step_work {
    gr_keyed_list queue;
    gr_agent *agents;
    uint32_t *now, *next, *order;
    uint32_t count, with_goals;
} step_work;

static void place_members(gridray_fleet *fleet, const gr_agent *agents, uint32_t count,
                          const uint32_t *vertices) {
    const gr_grid *grid = &fleet->roadmap.grid;
    for (uint32_t i = 0; i < count; i++)
        gr_clear_bit(fleet->taken.words,
                     gr_row_bit(grid, fleet->members.items[agents[i].member].at));
    fleet->steps++;
    for (uint32_t i = 0; i < count; i++) {
        gr_member *member = &fleet->members.items[agents[i].member];
        member->at = fleet->roadmap.points[vertices[i]];
        gr_set_bit(fleet->taken.words, gr_row_bit(grid, member->at));
        if (vertices[i] == agents[i].goal || agents[i].distance == GR_NO_WAY)
            member->set_out = fleet->steps;
    }
}

/* Whoever has been on its way the longest comes first, so that in time everyone does. */
static bool queue_members(gridray_context *context, const gridray_fleet *fleet, step_work *work) {
    const gr_roadmap *roadmap = &fleet->roadmap;
    for (uint32_t i = 0; i < fleet->members.count; i++) {
        const gr_member *member = &fleet->members.items[i];
        if (!gr_is_member(fleet, i) || gr_vertex_at(roadmap, member->at) == GR_NO_INDEX)
            continue;
        bool has_goal = gr_vertex_at(roadmap, member->goal) != GR_NO_INDEX;
        uint32_t waited = (uint32_t)GR_MIN(fleet->steps - member->set_out, INT32_MAX);
        work->with_goals += has_goal;
        if (!GR_PUSH(context, work->queue, gr_keyed(has_goal ? INT32_MAX - waited : UINT32_MAX, i)))
            return false;
    }
    if (!gr_sort_keyed(context, &work->queue))
        return false;
    work->count = (uint32_t)work->queue.count;
    for (uint32_t i = 0; i < work->count; i++) {
        uint32_t number = gr_index_of(work->queue.items[i]);
        const gr_member *member = &fleet->members.items[number];
        work->now[i] = gr_vertex_at(roadmap, member->at);
        work->order[i] = i;
        work->agents[i] = (gr_agent){.start = work->now[i],
                                     .goal = gr_vertex_at(roadmap, member->goal),
                                     .distance = GR_NO_WAY,
                                     .member = number};
    }
    return true;
}

/* To an agent with no way, all vertices are alike, and it is at home where it stands. */
static bool idle_the_stranded(gridray_context *context, gridray_fleet *fleet, step_work *work) {
    for (uint32_t i = 0; i < work->count; i++) {
        gr_agent *agent = &work->agents[i];
        if (agent->distance != GR_NO_WAY)
            continue;
        if (!gr_level_table(context, &fleet->distances, &fleet->roadmap, &agent->table))
            return false;
        agent->goal = agent->start;
    }
    return true;
}

static bool ready_pibt(gridray_context *context, gridray_fleet *fleet, size_t agents) {
    if (agents < fleet->pibt_agents)
        return true;
    gr_pibt_release(&fleet->pibt);
    bool ok = gr_pibt_init(context, &fleet->pibt, &fleet->roadmap, agents * 2 + 1);
    fleet->pibt_agents = ok ? agents * 2 + 1 : 0;
    return ok;
}

static bool look_one_step_ahead(gr_budget *budget, gridray_fleet *fleet, step_work *work) {
    gridray_context *context = budget->context;
    if (!queue_members(context, fleet, work) || !ready_pibt(context, fleet, work->count) ||
        !gr_distances_provide(budget, &fleet->distances, &fleet->roadmap, work->agents,
                              work->with_goals) ||
        !idle_the_stranded(context, fleet, work) || !gr_spend(budget, work->count))
        return false;
    fleet->pibt.random.state = gr_mix(fleet->steps);
    gr_pibt_begin(&fleet->pibt, work->agents, work->count, work->now, work->next);
    bool moved = gr_pibt_choose(&fleet->pibt, work->order);
    GR_ASSERT(moved);
    gr_pibt_end(&fleet->pibt);
    place_members(fleet, work->agents, work->count, work->next);
    return true;
}

static void follow_plan(gridray_fleet *fleet, uint32_t *next) {
    const gr_fleet_plan *plan = &fleet->plan;
    fleet->plan_time++;
    for (uint32_t i = 0; i < plan->count; i++)
        next[i] = gr_path_vertex(&plan->paths[i], (size_t)GR_MIN(fleet->plan_time, UINT32_MAX));
    place_members(fleet, plan->agents, plan->count, next);
}

gridray_outcome gridray_fleet_step(gridray_context *context, gridray_fleet *fleet) {
    if (!GR_GIVEN(context, fleet) || !gr_fleet_refresh(context, fleet))
        return GRIDRAY_FAILED;
    size_t most = fleet->members.count;
    gr_budget budget = gr_budget_start(context);
    step_work work = {.agents = gr_alloc(context, most, sizeof *work.agents),
                      .now = gr_alloc(context, most, 3 * sizeof *work.now)};
    bool ok = work.agents && work.now;
    if (ok) {
        work.next = work.now + most;
        work.order = work.next + most;
        if (fleet->plan_holds)
            follow_plan(fleet, work.next);
        else
            ok = look_one_step_ahead(&budget, fleet, &work);
    }
    gridray_free(work.queue.items);
    gridray_free(work.agents);
    gridray_free(work.now);
    return ok ? GRIDRAY_YES : gr_interrupted(&budget);
}
