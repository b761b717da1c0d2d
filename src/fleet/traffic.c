#include "fleet/traffic.h"

#include "fleet/lacam.h"

typedef struct gr_vertex_load {
    uint32_t leaving[GR_TOLLED_ARCS]; /* guides, by arc */
    uint32_t home;                    /* up to 256 for a goal, the more the sooner it is reached */
} gr_vertex_load;

static void set_homes(gr_traffic *traffic) {
    const gr_fleet_plan *plan = &traffic->plan;
    uint64_t longest = 1;
    for (uint32_t i = 0; i < plan->count; i++)
        longest = GR_MAX(longest, plan->agents[i].distance);
    for (uint32_t i = 0; i < plan->count; i++)
        traffic->loads[plan->agents[i].goal].home =
            256 - (uint32_t)(plan->agents[i].distance * UINT64_C(256) / longest);
    traffic->mean_distance = (uint32_t)(plan->lower_bound / GR_MAX(plan->count, 1)) + 1;
}

bool gr_traffic_init(gridray_context *context, gr_traffic *traffic, const gr_fleet_plan *plan) {
    const gr_roadmap *roadmap = plan->roadmap;
    size_t count = plan->count;
    size_t blocks = (count + GR_SWEEP_LANES - 1) / GR_SWEEP_LANES;
    *traffic = (gr_traffic){.plan = {roadmap, NULL, NULL, plan->count, plan->lower_bound}};
    gr_agent *agents = traffic->plan.agents = gr_alloc(context, count, sizeof *agents);
    if (!agents || !(traffic->plan.paths = gr_zalloc(context, count, sizeof(gr_indices))) ||
        !(traffic->guides = gr_zalloc(context, count, sizeof *traffic->guides)) ||
        !(traffic->tables = gr_alloc(context, roadmap->count, blocks * GR_BLOCK_BYTES)) ||
        !(traffic->tolls = gr_zalloc(context, roadmap->count, sizeof *traffic->tolls)) ||
        !(traffic->loads = gr_zalloc(context, roadmap->count, sizeof *traffic->loads)) ||
        !gr_sweep_init(context, &traffic->sweep, roadmap) ||
        !gr_pibt_init(context, &traffic->pibt, roadmap, count) ||
        !GR_RESIZE(context, traffic->by_goal, count))
        return false;
    memcpy(agents, plan->agents, count * sizeof *agents);
    for (size_t i = 0; i < count; i++)
        traffic->by_goal.items[i] = gr_keyed(gr_z_order(roadmap->points[agents[i].goal]), i);
    if (!gr_sort_keyed(context, &traffic->by_goal))
        return false;
    for (size_t i = 0; i < count; i++)
        agents[gr_index_of(traffic->by_goal.items[i])].guide =
            traffic->tables + i / GR_SWEEP_LANES * GR_BLOCK_BYTES * roadmap->count +
            i % GR_SWEEP_LANES;
    traffic->pibt.tolls = traffic->sweep.tolls = traffic->tolls;
    set_homes(traffic);
    return true;
}

void gr_traffic_release(gr_traffic *traffic) {
    gr_free_paths(traffic->plan.paths, traffic->plan.count);
    gr_free_paths(traffic->guides, traffic->plan.count);
    gridray_free(traffic->plan.agents);
    gridray_free(traffic->by_goal.items);
    gridray_free(traffic->tables);
    gridray_free(traffic->tolls);
    gridray_free(traffic->loads);
    gr_sweep_release(&traffic->sweep);
    gr_pibt_release(&traffic->pibt);
    *traffic = (gr_traffic){0};
}

static uint32_t arc_number(const gr_roadmap *roadmap, uint32_t from, uint32_t to) {
    const uint32_t *ends = gr_ends_of(&roadmap->out, from);
    uint32_t arc = 0;
    while (ends[arc] != to)
        arc++;
    return arc;
}

/* The guides are spread over about the time of a mean journey, so so many of them are met. */
static void toll_arcs_into(gr_traffic *traffic, uint32_t vertex) {
    const gr_roadmap *roadmap = traffic->plan.roadmap;
    const gr_vertex_load *load = &traffic->loads[vertex];
    const uint32_t *rates = traffic->rates.of;
    uint64_t crowd = 0;
    for (size_t arc = 0; arc < GR_TOLLED_ARCS; arc++)
        crowd += load->leaving[arc];
    const uint32_t *leaving = load->leaving;
    GR_EACH_ARC(end, &roadmap->out, vertex) {
        bool narrow = !roadmap->roomy[vertex] || !roadmap->roomy[*end];
        uint64_t met = *leaving++ * (uint64_t)rates[narrow ? GR_ONCOMING_IN_NARROWS : GR_ONCOMING] +
                       crowd * rates[GR_CROWDING];
        uint64_t toll = met / traffic->mean_distance + load->home * rates[GR_HOMES] / 256;
        traffic->tolls[*end].of[arc_number(roadmap, *end, vertex)] =
            (uint8_t)GR_MIN(GR_PLAIN_TOLL + toll * GR_PLAIN_TOLL / 64, GR_HIGHEST_TOLL);
    }
}

/* `change` is 1, or -1 as an unsigned number. */
static void load_guide(gr_traffic *traffic, const gr_indices *guide, uint32_t change) {
    for (size_t i = 0; i + 1 < guide->count; i++) {
        uint32_t from = guide->items[i];
        traffic->loads[from]
            .leaving[arc_number(traffic->plan.roadmap, from, guide->items[i + 1])] += change;
        toll_arcs_into(traffic, from);
    }
}

/* It ends short of the goal if the tolls added up to more than a sweep can count. */
static bool trace_guide(gridray_context *context, gr_traffic *traffic, uint32_t number) {
    const gr_agent *agent = &traffic->plan.agents[number];
    const gr_adjacency *out = &traffic->plan.roadmap->out;
    gr_indices *guide = &traffic->guides[number];
    guide->count = 0;
    for (uint32_t at = agent->start; at != GR_NO_INDEX;) {
        if (!GR_PUSH(context, *guide, at))
            return false;
        uint32_t degree = gr_degree(out, at);
        uint32_t arc = gr_random_below(&traffic->pibt.random, degree);
        uint32_t next = GR_NO_INDEX;
        for (uint32_t i = 0; i < degree; i++, arc = arc + 1 < degree ? arc + 1 : 0)
            if (gr_rise((gr_goal_table){agent->guide, false}, at, gr_ends_of(out, at)[arc]) ==
                -traffic->tolls[at].of[arc])
                next = gr_ends_of(out, at)[arc];
        at = next;
    }
    return true;
}

static bool choose_block(gr_budget *budget, gr_traffic *traffic, const uint64_t *keyed,
                         size_t count) {
    gr_table_slot slots[GR_SWEEP_LANES];
    for (size_t i = 0; i < count; i++) {
        const gr_agent *agent = &traffic->plan.agents[gr_index_of(keyed[i])];
        slots[i] = (gr_table_slot){{agent->guide, false}, agent->goal, agent->start, 0, 0};
        load_guide(traffic, &traffic->guides[gr_index_of(keyed[i])], UINT32_MAX);
        traffic->guides[gr_index_of(keyed[i])].count = 0;
    }
    bool ok = gr_sweep_block(budget, &traffic->sweep, slots, count);
    for (size_t i = 0; ok && i < count; i++)
        ok = trace_guide(budget->context, traffic, gr_index_of(keyed[i]));
    for (size_t i = 0; i < count; i++) {
        const gr_indices *guide = &traffic->guides[gr_index_of(keyed[i])];
        load_guide(traffic, guide, 1);
        ok = ok && gr_spend(budget, guide->count);
    }
    return ok;
}

bool gr_choose_guides(gr_budget *budget, gr_traffic *traffic) {
    for (uint32_t vertex = 0; vertex < traffic->plan.roadmap->count; vertex++)
        toll_arcs_into(traffic, vertex);
    const gr_keyed_list *by_goal = &traffic->by_goal;
    bool ok = true;
    for (size_t i = 0; ok && i < by_goal->count; i += GR_SWEEP_LANES)
        ok = choose_block(budget, traffic, by_goal->items + i,
                          GR_MIN(by_goal->count - i, GR_SWEEP_LANES));
    return ok;
}

gridray_outcome gr_follow_guides(gr_budget *budget, gr_traffic *traffic) {
    return gr_search_parts(budget, &traffic->pibt, &traffic->plan);
}
