#include "fleet/lacam.h"

enum { EARLY_STALL = 48, LATE_STALL = 16, FIRST_MEMORY = 1 << 28 };

typedef struct configuration {
    uint64_t hash;
    uint32_t *vertices; /* by agent; then the agents in order of priority */
    uint32_t *demands;  /* for the first `depth` in that order, the number of a move */
    uint32_t depth;     /* over the number of agents once every successor has been tried */
    uint32_t parent;
    uint32_t away; /* how many are not on their goals */
} configuration;

typedef struct lacam_search {
    gridray_context *context;
    gr_pibt *pibt;
    const gr_agent *agents;
    uint32_t count;
    GR_LIST(configuration) known;
    gr_indices buckets; /* open addressing, with configurations from 1 */
    gr_indices stack;
    uint32_t *proposal;
    GR_LIST(uint32_t *) slabs;
    uint32_t *spare; /* the rest of the last slab */
    size_t spare_count;
    uint32_t fewest_away, stalled;
} lacam_search;

static uint32_t *take_words(lacam_search *s, size_t count) {
    if (s->spare_count < count) {
        size_t size = GR_MAX(count * 8, (size_t)1024 << GR_MIN(s->slabs.count, 11));
        if (!GR_RESERVE(s->context, s->slabs, s->slabs.count + 1) ||
            !(s->spare = gr_alloc(s->context, size, sizeof *s->spare)))
            return NULL;
        s->slabs.items[s->slabs.count++] = s->spare;
        s->spare_count = size;
    }
    s->spare += count;
    s->spare_count -= count;
    return s->spare - count;
}

static uint64_t hash_proposal(const lacam_search *s) {
    uint64_t hash = 0;
    for (uint32_t agent = 0; agent < s->count; agent++)
        hash = (hash << 23 | hash >> 41) * 5 + s->proposal[agent];
    return gr_mix(hash);
}

static bool grow_buckets(lacam_search *s) {
    size_t size = GR_MAX(s->buckets.count * 4, 256);
    if (!GR_RESIZE(s->context, s->buckets, size))
        return false;
    memset(s->buckets.items, 0, size * sizeof *s->buckets.items);
    for (uint32_t i = 0; i < s->known.count; i++) {
        size_t bucket = (size_t)s->known.items[i].hash & (size - 1);
        while (s->buckets.items[bucket])
            bucket = (bucket + 1) & (size - 1);
        s->buckets.items[bucket] = i + 1;
    }
    return true;
}

/* Whoever has been away from its goal the longest comes first. Returns how many are away. */
static uint32_t order_agents(const lacam_search *s, uint32_t parent, uint32_t *order) {
    const uint32_t *before =
        parent == GR_NO_INDEX ? NULL : s->known.items[parent].vertices + s->count;
    uint32_t away = 0;
    for (uint32_t i = 0; i < s->count; i++) {
        uint32_t agent = before ? before[i] : i;
        order[away] = agent;
        away += s->proposal[agent] != s->agents[agent].goal;
    }
    for (uint32_t agent = 0, placed = away; placed < s->count; agent++) {
        order[placed] = agent;
        placed += s->proposal[agent] == s->agents[agent].goal;
    }
    return away;
}

/* The number of the proposed configuration, which may be new; GR_NO_INDEX if memory ran out. */
static uint32_t intern_proposal(lacam_search *s, uint32_t parent) {
    size_t bytes = s->count * sizeof *s->proposal;
    if (s->known.count * 2 >= s->buckets.count && !grow_buckets(s))
        return GR_NO_INDEX;
    uint64_t hash = hash_proposal(s);
    size_t mask = s->buckets.count - 1;
    size_t bucket = (size_t)hash & mask;
    for (; s->buckets.items[bucket]; bucket = (bucket + 1) & mask) {
        const configuration *other = &s->known.items[s->buckets.items[bucket] - 1];
        if (other->hash == hash && !memcmp(other->vertices, s->proposal, bytes))
            return s->buckets.items[bucket] - 1;
    }
    uint32_t *vertices = take_words(s, (size_t)s->count * 2);
    if (!vertices)
        return GR_NO_INDEX;
    memcpy(vertices, s->proposal, bytes);
    uint32_t away = order_agents(s, parent, vertices + s->count);
    if (!GR_PUSH(s->context, s->known, (configuration){hash, vertices, NULL, 0, parent, away}))
        return GR_NO_INDEX;
    s->buckets.items[bucket] = (uint32_t)s->known.count;
    return (uint32_t)s->known.count - 1;
}

/* Waiting is a move too. */
static uint32_t moves_of_rank(const lacam_search *s, const configuration *from, uint32_t rank) {
    return gr_degree(&s->pibt->roadmap->out, from->vertices[from->vertices[s->count + rank]]) + 1;
}

/* Returns how many of the demands could be met. */
static uint32_t make_demands(lacam_search *s, const configuration *from) {
    for (uint32_t rank = 0; rank < from->depth; rank++) {
        uint32_t agent = from->vertices[s->count + rank];
        uint32_t at = from->vertices[agent];
        uint32_t moves = moves_of_rank(s, from, rank);
        /* The hash shuffles the moves, so that no direction is always tried first. */
        uint32_t move =
            (uint32_t)((from->demands[rank] + (gr_mix(from->hash + rank) >> 1)) % moves);
        uint32_t to = move ? gr_ends_of(&s->pibt->roadmap->out, at)[move - 1] : at;
        if (gr_is_trap(gr_rise(s->agents[agent].table, at, to)) ||
            !gr_pibt_demand(s->pibt, agent, to))
            return rank;
    }
    return from->depth;
}

/* Counts the demands on like an odometer, past all that begin with the same `kept`. When it has
 * gone round, it gets one more wheel. */
static void advance_demands(const lacam_search *s, configuration *from, uint32_t kept) {
    for (uint32_t rank = from->depth; rank-- > 0;) {
        if (rank < kept && ++from->demands[rank] < moves_of_rank(s, from, rank))
            return;
        from->demands[rank] = 0;
    }
    from->depth++;
}

/* Sets `*found` if the next demands gave a proposal. False if memory ran out. */
static bool propose_successor(lacam_search *s, configuration *from, bool *found) {
    if (from->depth && !from->demands) {
        if (!(from->demands = take_words(s, s->count)))
            return false;
        memset(from->demands, 0, s->count * sizeof *from->demands);
    }
    gr_pibt_begin(s->pibt, s->agents, s->count, from->vertices, s->proposal);
    uint32_t met = make_demands(s, from);
    *found = met == from->depth && gr_pibt_choose(s->pibt, from->vertices + s->count);
    gr_pibt_end(s->pibt);
    advance_demands(s, from, met + 1);
    return true;
}

static bool trace_paths(lacam_search *s, uint32_t last, gr_indices *paths) {
    gr_indices *chain = &s->stack;
    chain->count = 0;
    for (; last != GR_NO_INDEX; last = s->known.items[last].parent)
        if (!GR_PUSH(s->context, *chain, last))
            return false;
    for (uint32_t agent = 0; agent < s->count; agent++) {
        size_t home = 0; /* counted from the end */
        while (home + 1 < chain->count &&
               s->known.items[chain->items[home + 1]].vertices[agent] == s->agents[agent].goal)
            home++;
        if (!GR_RESIZE(s->context, paths[agent], chain->count - home))
            return false;
        for (size_t time = 0; time < paths[agent].count; time++)
            paths[agent].items[time] =
                s->known.items[chain->items[chain->count - 1 - time]].vertices[agent];
    }
    return true;
}

/* PIBT can keep a few agents circling for ever, among others who make each configuration new. So
 * when nobody has got home for a while, the priorities are dealt again, and the last agents stop
 * following guides. */
static void watch_progress(lacam_search *s, configuration *from) {
    bool nearly_done = from->away <= s->count / 8 + 2;
    if (from->away >= s->fewest_away) {
        if (++s->stalled <= (nearly_done ? LATE_STALL : EARLY_STALL))
            return;
        if (nearly_done)
            s->pibt->guided = false;
        if (!from->depth)
            gr_shuffle(&s->pibt->random, from->vertices + s->count, from->away);
    }
    s->fewest_away = from->away;
    s->stalled = 0;
}

/* A known configuration goes on top again, which cuts a loop out of the plan. It is further down
 * too, so a long proof can do without that, and keep its stack small. */
static bool visit_next(lacam_search *s, uint32_t next) {
    uint32_t depth = s->known.items[next].depth;
    return (depth && (depth > s->count || s->stack.count > 8 * s->known.count + 1024)) ||
           GR_PUSH(s->context, s->stack, next);
}

/* GRIDRAY_LIMIT also if it knows `most` configurations. */
static gridray_outcome search_configurations(gr_budget *budget, lacam_search *s, uint64_t most,
                                             gr_indices *paths) {
    for (uint32_t agent = 0; agent < s->count; agent++)
        s->proposal[agent] = s->agents[agent].start;
    if (intern_proposal(s, GR_NO_INDEX) == GR_NO_INDEX || !GR_PUSH(s->context, s->stack, 0))
        return GRIDRAY_FAILED;
    while (s->stack.count) {
        uint32_t top = s->stack.items[s->stack.count - 1];
        configuration *from = &s->known.items[top];
        if (!from->away)
            return trace_paths(s, top, paths) ? GRIDRAY_YES : GRIDRAY_FAILED;
        if (from->depth > s->count) {
            s->stack.count--;
            continue;
        }
        if (s->known.count >= most)
            return GRIDRAY_LIMIT;
        watch_progress(s, from);
        bool found = false;
        if (!gr_spend(budget, from->away + s->count / 8) || !propose_successor(s, from, &found))
            return gr_interrupted(budget);
        if (!found)
            continue;
        uint32_t next = intern_proposal(s, top);
        if (next == GR_NO_INDEX || (next != top && !visit_next(s, next)))
            return GRIDRAY_FAILED;
    }
    return GRIDRAY_NO;
}

static gridray_outcome search_afresh(gr_budget *budget, lacam_search s, uint64_t most,
                                     gr_indices *paths) {
    s.pibt->guided = s.pibt->tolls != NULL;
    s.proposal = gr_alloc(s.context, s.count, sizeof *s.proposal);
    gridray_outcome outcome =
        s.proposal ? search_configurations(budget, &s, most, paths) : GRIDRAY_FAILED;
    for (size_t i = 0; i < s.slabs.count; i++)
        gridray_free(s.slabs.items[i]);
    gridray_free((void *)s.slabs.items);
    gridray_free(s.known.items);
    gridray_free(s.buckets.items);
    gridray_free(s.stack.items);
    gridray_free(s.proposal);
    return outcome;
}

gridray_outcome gr_lacam(gr_budget *budget, gr_pibt *pibt, const gr_agent *agents, uint32_t count,
                         gr_indices *paths) {
    lacam_search blank = {budget->context, pibt, agents, count, .fewest_away = UINT32_MAX};
    uint64_t more = FIRST_MEMORY / ((uint64_t)count * 8 + 64);
    for (uint32_t i = 0; i < count; i++)
        more = GR_MAX(more, (uint64_t)agents[i].distance * 16);
    /* A search that has lost its way starts again, with more room each time. That keeps it
     * complete, while its memory grows only as the root of its time. */
    gridray_outcome outcome = GRIDRAY_LIMIT;
    for (uint64_t most = more; outcome == GRIDRAY_LIMIT && !budget->spent; most += more)
        outcome = search_afresh(budget, blank, GR_MIN(most, INT32_MAX), paths);
    return outcome;
}
