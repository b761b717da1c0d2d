#include "fleet/sipp.h"

/* An arrival in the safe interval that follows the first `interval` stays of a vertex. Nodes count
 * from 1, and 0 ends a chain. */
typedef struct gr_sipp_node {
    uint32_t vertex, interval;
    uint32_t time, distance;
    uint32_t parent;
    uint32_t sibling; /* on the same vertex */
    uint32_t queued;  /* in the same bucket */
    bool beaten;
} gr_sipp_node;

enum { HASTE = 16 };

typedef struct sipp_query {
    gridray_context *context;
    gr_sipp *sipp;
    const gr_roadmap *roadmap;
    const gr_timetable *table;
    const gr_agent *agent;
    uint32_t soonest; /* no path costs less */
    uint32_t most;
    uint32_t lowest; /* no earlier bucket has a node */
} sipp_query;

void gr_sipp_release(gr_sipp *sipp) {
    gridray_free(sipp->nodes.items);
    gridray_free(sipp->last_node);
    gridray_free(sipp->buckets.items);
}

static inline bool offer_arrival(sipp_query *q, gr_sipp_node node) {
    gr_sipp *sipp = q->sipp;
    uint32_t last = sipp->last_node[node.vertex];
    node.sibling =
        last < sipp->nodes.count && sipp->nodes.items[last].vertex == node.vertex ? last : 0;
    for (uint32_t i = node.sibling; i; i = sipp->nodes.items[i].sibling) {
        gr_sipp_node *rival = &sipp->nodes.items[i];
        if (rival->interval != node.interval)
            continue;
        if (rival->time <= node.time)
            return true;
        rival->beaten = true;
        break;
    }
    /* All that could be there before the goal is free for good are equal: the nearest go first. */
    uint32_t estimate = node.time + node.distance;
    uint32_t bucket = estimate <= q->soonest ? node.distance
                                             : estimate + (sipp->hasty ? node.distance / HASTE : 0);
    node.queued = sipp->buckets.items[bucket];
    sipp->buckets.items[bucket] = sipp->last_node[node.vertex] = (uint32_t)sipp->nodes.count;
    q->lowest = GR_MIN(q->lowest, bucket);
    return GR_PUSH(q->context, sipp->nodes, node);
}

static bool expand_arrival(sipp_query *q, uint32_t index) {
    gr_sipp_node from = q->sipp->nodes.items[index];
    const gr_stays *own = gr_stays_at(q->table, from.vertex);
    gr_stay ousting = from.interval < own->count ? own->items[from.interval]
                                                 : (gr_stay){GR_FOREVER, GR_FOREVER, GR_NO_INDEX};
    const uint32_t *ends = gr_ends_of(&q->roadmap->out, from.vertex);
    uint32_t degree = gr_degree(&q->roadmap->out, from.vertex);
    for (uint32_t i = 0; i < degree; i++) {
        __builtin_prefetch(gr_table_entry(q->agent->table, ends[i]));
        __builtin_prefetch(gr_stays_at(q->table, ends[i])->items);
    }
    /* Paths of equal cost are chosen at random, so that another try finds another. */
    uint32_t arc = gr_random_below(&q->sipp->random, degree);
    for (uint32_t tried = 0; tried < degree; tried++, arc = arc + 1 < degree ? arc + 1 : 0) {
        uint32_t to = ends[arc];
        uint32_t distance = from.distance + (uint32_t)gr_rise(q->agent->table, from.vertex, to);
        if (from.time + 1 + distance > q->most)
            continue;
        uint32_t latest = GR_MIN(ousting.begin, q->most - distance);
        const gr_stays *stays = gr_stays_at(q->table, to);
        for (uint32_t i = gr_stays_begun(stays, from.time + 1); i <= stays->count; i++) {
            uint32_t opens = i ? stays->items[i - 1].end : 0;
            uint32_t time = GR_MAX(opens, from.time + 1);
            if (time > latest)
                break;
            bool closed = i < stays->count && stays->items[i].begin <= time;
            bool swaps = time == ousting.begin && time == opens &&
                         stays->items[i - 1].agent == ousting.agent;
            if (!closed && !swaps &&
                !offer_arrival(q, (gr_sipp_node){to, i, time, distance, .parent = index}))
                return false;
        }
    }
    return true;
}

static bool write_arrivals(const sipp_query *q, uint32_t index, gr_indices *path) {
    const gr_sipp_node *nodes = q->sipp->nodes.items;
    if (!GR_RESIZE(q->context, *path, (size_t)nodes[index].time + 1))
        return false;
    for (size_t time = path->count; time-- > 0;) {
        if (time < nodes[index].time)
            index = nodes[index].parent;
        path->items[time] = nodes[index].vertex;
    }
    return true;
}

gridray_outcome gr_sipp_search(gridray_context *context, gr_sipp *sipp, const gr_roadmap *roadmap,
                               const gr_timetable *table, const gr_agent *agent, uint32_t most,
                               uint64_t give_up, gr_indices *path) {
    const gr_stays *at_goal = gr_stays_at(table, agent->goal);
    uint32_t vacated = at_goal->count ? at_goal->items[at_goal->count - 1].end : 0;
    sipp_query q = {context, sipp,    roadmap, table, agent, GR_MAX(vacated, agent->distance),
                    most,    most * 2};
    if (q.soonest > most)
        return GRIDRAY_NO;
    if (!sipp->last_node)
        sipp->last_node = gr_zalloc(context, roadmap->count, sizeof *sipp->last_node);
    if (!sipp->last_node || !GR_RESIZE(context, sipp->buckets, (size_t)most * 2 + 1) ||
        !GR_RESIZE(context, sipp->nodes, 1))
        return GRIDRAY_FAILED;
    memset(sipp->buckets.items, 0, sipp->buckets.count * sizeof *sipp->buckets.items);
    sipp->nodes.items[0] = (gr_sipp_node){.vertex = GR_NO_INDEX};
    if (!offer_arrival(&q, (gr_sipp_node){.vertex = agent->start, .distance = agent->distance}))
        return GRIDRAY_FAILED;
    while (q.lowest <= most * 2 && sipp->work <= give_up) {
        uint32_t index = sipp->buckets.items[q.lowest];
        if (!index) {
            q.lowest++;
            continue;
        }
        const gr_sipp_node *node = &sipp->nodes.items[index];
        sipp->buckets.items[q.lowest] = node->queued;
        if (node->beaten)
            continue;
        sipp->work++;
        if (node->vertex == agent->goal && node->interval == at_goal->count)
            return write_arrivals(&q, index, path) ? GRIDRAY_YES : GRIDRAY_FAILED;
        if (!expand_arrival(&q, index))
            return GRIDRAY_FAILED;
    }
    return GRIDRAY_NO;
}
