#include "fleet/distances.h"

#include "base/sort.h"
#include "fleet/sweep.h"

/* Tables that no agent needs are kept, for goals that come again, until there are this many more
 * slots than twice the agents. */
enum { SPARE_SLOTS = 32, FEWEST_TO_SWEEP = 4 };

void gr_distances_release(gr_distances *store) {
    for (size_t i = 0; i < store->allocations.count; i++)
        gridray_free(store->allocations.items[i]);
    gridray_free((void *)store->allocations.items);
    gridray_free(store->slots.items);
    gridray_free(store->slot_of);
    gridray_free(store->level);
    *store = (gr_distances){0};
}

bool gr_level_table(gridray_context *context, gr_distances *store, const gr_roadmap *roadmap,
                    gr_goal_table *table) {
    if (!store->level)
        store->level = gr_zalloc(context, roadmap->count, GR_BLOCK_BYTES);
    *table = (gr_goal_table){store->level, false};
    return store->level != NULL;
}

/* Adds whole blocks, in one allocation so that it can have huge pages. */
static bool add_slots(gridray_context *context, gr_distances *store, const gr_roadmap *roadmap,
                      size_t wanted) {
    size_t lanes = roadmap->two_way ? GR_BLOCK_BYTES : GR_BLOCK_BYTES / sizeof(int32_t);
    size_t blocks = (wanted + lanes - 1) / lanes;
    if (!GR_RESERVE(context, store->slots, store->slots.count + blocks * lanes) ||
        !GR_RESERVE(context, store->allocations, store->allocations.count + 1))
        return false;
    uint8_t *bytes = gr_alloc(context, roadmap->count, blocks * GR_BLOCK_BYTES);
    if (!bytes)
        return false;
    store->allocations.items[store->allocations.count++] = bytes;
    for (size_t i = 0; i < blocks * lanes; i++) {
        size_t offset = (i / lanes * roadmap->count * lanes + i % lanes) * (GR_BLOCK_BYTES / lanes);
        store->slots.items[store->slots.count++] =
            (gr_table_slot){.table = {bytes + offset, !roadmap->two_way}, .goal = GR_NO_INDEX};
    }
    return true;
}

/* Breadth first from the goal. `scratch` has two items a vertex. */
static bool flood_table(gr_budget *budget, const gr_roadmap *roadmap, gr_table_slot *slot,
                        uint32_t *scratch) {
    const gr_adjacency *in = roadmap->two_way ? &roadmap->out : &roadmap->in;
    uint32_t *distances = scratch;
    uint32_t *queue = scratch + roadmap->count;
    for (uint32_t vertex = 0; vertex < roadmap->count; vertex++)
        distances[vertex] = GR_NO_WAY;
    distances[slot->goal] = 0;
    queue[0] = slot->goal;
    for (uint32_t head = 0, count = 1; head < count; head++) {
        uint32_t farther = distances[queue[head]] + 1;
        GR_EACH_ARC(end, in, queue[head])
        if (distances[*end] == GR_NO_WAY) {
            distances[*end] = farther;
            queue[count++] = *end;
        }
    }
    gr_goal_table table = slot->table;
    for (uint32_t vertex = 0; vertex < roadmap->count; vertex++)
        if (table.wide)
            memcpy(gr_table_entry(table, vertex), &distances[vertex], sizeof *distances);
        else
            *gr_table_entry(table, vertex) = (uint8_t)distances[vertex];
    slot->distance = distances[slot->from];
    return gr_spend(budget, roadmap->count / GR_SWEEP_LANES + 1);
}

static void assign_slot(gr_distances *store, size_t index, const gr_agent *agent) {
    gr_table_slot *slot = &store->slots.items[index];
    if (slot->goal != GR_NO_INDEX)
        store->slot_of[slot->goal] = 0;
    store->slot_of[agent->goal] = (uint32_t)index + 1;
    slot->goal = agent->goal;
    slot->from = agent->start;
    slot->last_used = store->clock;
}

/* For a store that has no slots yet. */
static bool sweep_tables(gr_budget *budget, gr_distances *store, const gr_roadmap *roadmap,
                         const gr_agent *agents, gr_keyed_list *missing) {
    gr_sweep sweep;
    bool ok = gr_sweep_init(budget->context, &sweep, roadmap) &&
              gr_sort_keyed(budget->context, missing) &&
              add_slots(budget->context, store, roadmap, missing->count);
    for (size_t i = 0; ok && i < missing->count; i++)
        assign_slot(store, i, &agents[gr_index_of(missing->items[i])]);
    for (size_t i = 0; ok && i < missing->count; i += GR_SWEEP_LANES)
        ok = gr_sweep_block(budget, &sweep, &store->slots.items[i],
                            GR_MIN(missing->count - i, GR_SWEEP_LANES));
    gr_sweep_release(&sweep);
    return ok;
}

static size_t stalest_slot(const gr_distances *store) {
    size_t stalest = 0;
    for (size_t i = 1; i < store->slots.count; i++)
        if (store->slots.items[i].last_used < store->slots.items[stalest].last_used)
            stalest = i;
    return stalest;
}

static bool flood_tables(gr_budget *budget, gr_distances *store, const gr_roadmap *roadmap,
                         const gr_agent *agents, size_t count, const gr_keyed_list *missing) {
    uint32_t *scratch = gr_alloc(budget->context, roadmap->count, 2 * sizeof *scratch);
    bool ok = scratch != NULL;
    for (size_t i = 0; ok && i < missing->count; i++) {
        size_t index = stalest_slot(store);
        if (!store->slots.count || (store->slots.items[index].goal != GR_NO_INDEX &&
                                    store->slots.count < 2 * count + SPARE_SLOTS)) {
            index = store->slots.count;
            if (!(ok = add_slots(budget->context, store, roadmap, missing->count - i)))
                break;
        }
        GR_ASSERT(store->slots.items[index].last_used < store->clock);
        assign_slot(store, index, &agents[gr_index_of(missing->items[i])]);
        ok = flood_table(budget, roadmap, &store->slots.items[index], scratch);
    }
    gridray_free(scratch);
    return ok;
}

/* Lists one agent for each goal that has no table. Such a goal's slot is GR_NO_INDEX meanwhile. */
static bool list_missing(gridray_context *context, gr_distances *store, const gr_roadmap *roadmap,
                         const gr_agent *agents, size_t count, gr_keyed_list *missing) {
    if (!store->slot_of)
        store->slot_of = gr_zalloc(context, roadmap->count, sizeof *store->slot_of);
    if (!store->slot_of || !GR_RESERVE(context, *missing, count))
        return false;
    store->clock++;
    missing->count = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t *slot = &store->slot_of[agents[i].goal];
        if (!*slot) {
            *slot = GR_NO_INDEX;
            missing->items[missing->count++] =
                gr_keyed(gr_z_order(roadmap->points[agents[i].goal]), i);
        } else if (*slot != GR_NO_INDEX) {
            store->slots.items[*slot - 1].last_used = store->clock;
        }
    }
    return true;
}

bool gr_distances_provide(gr_budget *budget, gr_distances *store, const gr_roadmap *roadmap,
                          gr_agent *agents, size_t count) {
    gr_keyed_list missing = {0};
    bool ok = list_missing(budget->context, store, roadmap, agents, count, &missing);
    if (ok && missing.count >= FEWEST_TO_SWEEP && missing.count > store->slots.count / 8 &&
        gr_can_sweep(roadmap)) {
        /* Sweeps fill whole blocks, and are so much faster that it pays to start afresh. */
        gr_distances_release(store);
        ok = list_missing(budget->context, store, roadmap, agents, count, &missing) &&
             sweep_tables(budget, store, roadmap, agents, &missing);
    } else if (ok && missing.count) {
        ok = flood_tables(budget, store, roadmap, agents, count, &missing);
    }
    gridray_free(missing.items);
    if (!ok)
        gr_distances_release(store);
    for (size_t i = 0; ok && i < count; i++) {
        gr_agent *agent = &agents[i];
        agent->table = store->slots.items[store->slot_of[agent->goal] - 1].table;
        bool has_way = agent->table.wide
                           ? gr_wide_distance(agent->table, agent->start) < GR_NO_WAY
                           : roadmap->part[agent->start] == roadmap->part[agent->goal];
        agent->distance = has_way ? 0 : GR_NO_WAY;
    }
    return ok;
}

static uint32_t full_distance(const gr_roadmap *roadmap, const gr_table_slot *slot, uint32_t from) {
    if (from == slot->from)
        return slot->distance;
    if (slot->table.wide)
        return (uint32_t)gr_wide_distance(slot->table, from);
    uint32_t distance = 0;
    for (; from != slot->goal; distance++) {
        const uint32_t *end = gr_ends_of(&roadmap->out, from);
        while (gr_rise(slot->table, from, *end) >= 0)
            end++;
        from = *end;
    }
    return distance;
}

void gr_distances_measure(const gr_distances *store, const gr_roadmap *roadmap, gr_agent *agents,
                          size_t count) {
    for (gr_agent *agent = agents; agent < agents + count; agent++)
        if (agent->distance != GR_NO_WAY)
            agent->distance = full_distance(
                roadmap, &store->slots.items[store->slot_of[agent->goal] - 1], agent->start);
}
