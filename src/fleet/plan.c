#include "fleet/plan.h"

#include "base/sort.h"
#include "fleet/lacam.h"

/* By parts of the roadmap, those with the fewest agents first, and then in order of priority. */
static bool sort_agents(gridray_context *context, gr_fleet_plan *plan) {
    enum { BY_DISTANCE, BY_PART, BY_CROWD, KEYS };
    const uint32_t *part = plan->roadmap->part;
    gr_keyed_list order = {0};
    gr_agent *sorted = gr_alloc(context, plan->count, sizeof *sorted);
    uint32_t *crowds = gr_zalloc(context, plan->roadmap->count, sizeof *crowds);
    bool ok = sorted && crowds && GR_RESIZE(context, order, plan->count);
    for (uint32_t i = 0; ok && i < plan->count; i++) {
        order.items[i] = i;
        crowds[part[plan->agents[i].start]]++;
    }
    for (size_t key = 0; ok && key < KEYS; key++) {
        for (uint32_t i = 0; i < plan->count; i++) {
            const gr_agent *agent = &plan->agents[gr_index_of(order.items[i])];
            uint32_t keys[KEYS] = {GR_NO_WAY - agent->distance, part[agent->start],
                                   crowds[part[agent->start]]};
            order.items[i] = gr_keyed(keys[key], gr_index_of(order.items[i]));
        }
        ok = gr_sort_keyed(context, &order);
    }
    for (uint32_t i = 0; ok && i < plan->count; i++)
        sorted[i] = plan->agents[gr_index_of(order.items[i])];
    if (ok)
        memcpy(plan->agents, sorted, plan->count * sizeof *sorted);
    gridray_free(order.items);
    gridray_free(sorted);
    gridray_free(crowds);
    return ok;
}

/* The neighbour of a vertex in a corridor that is not `from`; `from` itself at a dead end. */
static uint32_t along_corridor(const gr_roadmap *roadmap, uint32_t from, uint32_t at) {
    GR_EACH_ARC(end, &roadmap->out, at)
    if (*end != from)
        return *end;
    return from;
}

/* In a part that is one corridor or one ring, the agents keep their order. A search would have to
 * try every way to space them out to learn that. `marks` has the agents by start and by goal. */
static bool must_overtake(const gr_roadmap *roadmap, uint32_t seed, const gr_tenants *marks,
                          uint32_t *orders[2], uint32_t count) {
    uint32_t from = seed;
    uint32_t first = seed;
    do {
        if (gr_degree(&roadmap->out, first) > 2)
            return false;
        uint32_t onward = along_corridor(roadmap, from, first);
        if (gr_degree(&roadmap->out, first) < 2)
            break;
        from = first;
        first = onward;
    } while (first != seed);
    bool ring = gr_degree(&roadmap->out, first) == 2;
    uint32_t counts[2] = {0, 0};
    from = first;
    for (uint32_t at = first, onward = GR_NO_INDEX; onward != first; from = at, at = onward) {
        if (gr_degree(&roadmap->out, at) > 2)
            return false;
        if (marks[at].now != GR_NO_INDEX)
            orders[0][counts[0]++] = marks[at].now;
        if (marks[at].next != GR_NO_INDEX)
            orders[1][counts[1]++] = marks[at].next;
        onward = along_corridor(roadmap, from, at);
        if (onward == from)
            break;
    }
    GR_ASSERT(counts[0] == count && counts[1] == count);
    uint32_t turn = 0;
    while (ring && orders[1][turn] != orders[0][0])
        turn++;
    for (uint32_t i = 0; i < count; i++)
        if (orders[0][i] != orders[1][(i + turn) % count])
            return true;
    return false;
}

static uint32_t agents_in_part(const gr_fleet_plan *plan, uint32_t first) {
    const uint32_t *part = plan->roadmap->part;
    uint32_t end = first + 1;
    while (end < plan->count && part[plan->agents[end].start] == part[plan->agents[first].start])
        end++;
    return end - first;
}

/* GRIDRAY_NO if some part must_overtake. It borrows the idle tenants of `pibt` as marks. */
static gridray_outcome check_corridors(gridray_context *context, const gr_fleet_plan *plan,
                                       gr_tenants *marks) {
    uint32_t *order = gr_zalloc(context, plan->count, 2 * sizeof *order);
    if (!order)
        return GRIDRAY_FAILED;
    for (uint32_t i = 0; i < plan->count; i++)
        marks[plan->agents[i].start].now = marks[plan->agents[i].goal].next = i;
    bool stuck = false;
    for (uint32_t first = 0, count = 0; first < plan->count && !stuck; first += count) {
        count = agents_in_part(plan, first);
        stuck = must_overtake(plan->roadmap, plan->agents[first].start, marks,
                              (uint32_t *[]){order, order + plan->count}, count);
    }
    for (uint32_t i = 0; i < plan->count; i++)
        marks[plan->agents[i].start].now = marks[plan->agents[i].goal].next = GR_NO_INDEX;
    gridray_free(order);
    return stuck ? GRIDRAY_NO : GRIDRAY_YES;
}

/* Parts are searched apart, so that a proof for one need not try the others' positions. */
gridray_outcome gr_search_parts(gr_budget *budget, gr_pibt *pibt, gr_fleet_plan *plan) {
    gridray_outcome outcome = GRIDRAY_YES;
    for (uint32_t first = 0, count = 0; first < plan->count && outcome == GRIDRAY_YES;
         first += count) {
        count = agents_in_part(plan, first);
        outcome = gr_lacam(budget, pibt, plan->agents + first, count, plan->paths + first);
    }
    return outcome;
}

gridray_outcome gr_find_plan(gr_budget *budget, gr_fleet_plan *plan) {
    gridray_context *context = budget->context;
    for (uint32_t i = 0; i < plan->count; i++)
        if (plan->agents[i].distance == GR_NO_WAY)
            return GRIDRAY_NO;
    for (uint32_t i = 0; i < plan->count; i++)
        plan->lower_bound += plan->agents[i].distance;
    gr_pibt pibt;
    gridray_outcome outcome = GRIDRAY_FAILED;
    if (gr_pibt_init(context, &pibt, plan->roadmap, plan->count) && sort_agents(context, plan))
        outcome =
            plan->roadmap->two_way ? check_corridors(context, plan, pibt.tenants) : GRIDRAY_YES;
    if (outcome == GRIDRAY_YES)
        outcome = gr_search_parts(budget, &pibt, plan);
    gr_pibt_release(&pibt);
    return outcome;
}

uint64_t gr_sum_of_costs(const gr_fleet_plan *plan) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < plan->count; i++)
        sum += gr_path_cost(&plan->paths[i]);
    return sum;
}

void gr_free_paths(gr_indices *paths, size_t count) {
    for (size_t i = 0; paths && i < count; i++)
        gridray_free(paths[i].items);
    gridray_free(paths);
}
