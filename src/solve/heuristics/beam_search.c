/* Beam search: makes one move at a time, and keeps only the most promising plans at each number of
 * moves. When a run fails, the next is wider or weighs things differently. */
#include "base/random.h"
#include "solve/heuristics/plan.h"

#include <string.h>

/* A candidate's key is its score, and below that some bits of its hash. */
enum { HASH_BITS = 12, KEY_RANGE = 1 << (32 - HASH_BITS) };

typedef struct beam_searcher {
    gridray_context *context;
    gr_planner planner;
    unsigned runs;
    size_t width;
    GR_LIST(gr_plan) plans;
    size_t next, layer_end; /* among the plans */
    GR_LIST(gr_successor) candidates;
    gr_keyed_list ranking;
    uint32_t least_score;   /* that keys can tell apart in this layer */
    uint32_t worst_key;     /* a candidate past this would not be kept */
    GR_LIST(uint64_t) kept; /* a hash set of the plans' states */
    uint32_t least_rest, layers_since_gain;
    uint64_t work; /* done, and not yet paid for */
} beam_searcher;

/* Where a state is in the set, or would go. */
static uint64_t *slot_of_state(uint64_t *set, size_t size, uint64_t hash) {
    size_t slot = (size_t)((hash >> 1) & (size - 1));
    while (set[slot] && set[slot] != hash)
        slot = (slot + 1) & (size - 1);
    return &set[slot];
}

static bool make_room_for_states(beam_searcher *b, size_t count) {
    size_t size = GR_MAX(b->kept.count, 64);
    while (size < 2 * count)
        size *= 2;
    if (size == b->kept.count)
        return true;
    uint64_t *set = gr_zalloc(b->context, size, sizeof *set);
    for (size_t i = 0; set && i < b->kept.count; i++)
        if (b->kept.items[i])
            *slot_of_state(set, size, b->kept.items[i]) = b->kept.items[i];
    gridray_free(b->kept.items);
    b->kept.items = set;
    b->kept.count = set ? size : 0;
    return set;
}

static bool add_candidate(beam_searcher *b, gr_successor candidate) {
    if (candidate.rest < b->least_rest) {
        b->least_rest = candidate.rest;
        b->layers_since_gain = 0;
    }
    /* The hash brings equal states together, and shuffles plans that promise equally much. */
    candidate.hash = gr_mix(candidate.hash + b->runs) | 1;
    uint32_t score = candidate.score - GR_MIN(candidate.score, b->least_score);
    uint32_t key =
        GR_MIN(score, KEY_RANGE - 1U) << HASH_BITS | (uint32_t)(candidate.hash >> (64 - HASH_BITS));
    if (key > b->worst_key ||
        (b->kept.count && *slot_of_state(b->kept.items, b->kept.count, candidate.hash)))
        return true;
    return GR_PUSH(b->context, b->ranking, gr_keyed(key, b->candidates.count)) &&
           GR_PUSH(b->context, b->candidates, candidate);
}

/* Keeps enough of the best for the next layer, although some will turn out to be known. */
static bool thin_out_candidates(beam_searcher *b) {
    enum { SPARE = 2 };
    if (!gr_sort_keyed(b->context, &b->ranking))
        return false;
    uint64_t *ranking = b->ranking.items;
    size_t count = 0;
    uint64_t last = 0;
    for (size_t i = 0; i < b->ranking.count && count < SPARE * b->width; i++) {
        uint64_t hash = b->candidates.items[gr_index_of(ranking[i])].hash;
        if (hash != last)
            ranking[count++] = ranking[i];
        last = hash;
    }
    if (count == SPARE * b->width)
        b->worst_key = gr_key_of(ranking[count - 1]);
    b->work += b->ranking.count;
    b->ranking.count = count;
    return true;
}

/* Makes plans of the best candidates whose states are new. */
static bool next_layer(beam_searcher *b) {
    size_t end = b->plans.count + b->width;
    if (!gr_sort_keyed(b->context, &b->ranking) || !make_room_for_states(b, end) ||
        !GR_RESERVE(b->context, b->plans, end))
        return false;
    for (size_t i = 0; i < b->ranking.count && b->plans.count < end; i++) {
        const gr_successor *candidate = &b->candidates.items[gr_index_of(b->ranking.items[i])];
        uint64_t *slot = slot_of_state(b->kept.items, b->kept.count, candidate->hash);
        if (!*slot)
            b->plans.items[b->plans.count++] = candidate->plan;
        *slot = candidate->hash;
    }
    b->work += b->ranking.count;
    b->ranking.count = b->candidates.count = 0;
    b->layer_end = b->plans.count;
    b->worst_key = UINT32_MAX;
    b->layers_since_gain++;
    b->least_score = b->least_rest - GR_MIN(b->least_rest, KEY_RANGE / 4);
    return true;
}

static void begin_run(beam_searcher *b) {
    enum { RUNS_A_WIDTH = 2, MOST_DOUBLINGS = 16 };
    b->width = (size_t)1 << GR_MIN((b->runs + 1) / RUNS_A_WIDTH, MOST_DOUBLINGS);
    gr_estimate_vary(&b->planner.estimate, b->runs++);
    b->plans.count = b->layer_end = 1;
    b->next = b->layers_since_gain = 0;
    b->least_rest = gr_estimate_rest(&b->planner.estimate);
    b->least_score = b->least_rest - GR_MIN(b->least_rest, KEY_RANGE / 2);
    b->worst_key = UINT32_MAX;
    b->ranking.count = b->candidates.count = 0;
    if (b->kept.count)
        memset(b->kept.items, 0, b->kept.count * sizeof *b->kept.items);
}

static bool extend_next_plan(beam_searcher *b) {
    enum { CROWD = 8 };
    if (!gr_extend_plan(&b->planner, b->plans.items, (uint32_t)b->next++))
        return false;
    for (size_t i = 0; i < b->planner.successors.count; i++)
        if (!add_candidate(b, b->planner.successors.items[i]))
            return false;
    return b->ranking.count <= CROWD * b->width || thin_out_candidates(b);
}

static gr_progress run_beam_search(gr_job *job, void *state) {
    enum { LEAST_PATIENCE = 6, PATIENCE_A_RUN = 4, MOST_RUNS = 40 };
    beam_searcher *b = state;
    if (!b->runs) {
        b->context = job->budget->context;
        if (!gr_planner_init(job, &b->planner) || !GR_PUSH(b->context, b->plans, (gr_plan){0}))
            return GR_BROKE_OFF;
        begin_run(b);
    }
    gr_progress progress = GR_FINISHED;
    while (!gr_job_is_satisfied(job)) {
        uint64_t work = b->work + 1;
        b->work = 0;
        if (!gr_job_may_go_on(job, work, &progress))
            break;
        bool gains = b->layers_since_gain < LEAST_PATIENCE + PATIENCE_A_RUN * b->runs;
        if (b->next < b->layer_end || (b->ranking.count && gains)) {
            if (!(b->next < b->layer_end ? extend_next_plan(b) : next_layer(b)))
                return GR_BROKE_OFF;
        } else if (b->runs < MOST_RUNS && b->plans.count > 1) {
            begin_run(b);
        } else {
            return GR_GAVE_UP;
        }
    }
    return progress;
}

static void release_beam_search(void *state) {
    beam_searcher *b = state;
    gr_planner_release(&b->planner);
    gridray_free(b->plans.items);
    gridray_free(b->candidates.items);
    gridray_free(b->ranking.items);
    gridray_free(b->kept.items);
}

/* It may offer a solution twice, so it cannot count. */
static bool beam_search_applies(const gr_job *job) {
    return job->goal != GR_COUNT_ALL;
}

const gr_engine gr_beam_search = {sizeof(beam_searcher), beam_search_applies, run_beam_search,
                                  release_beam_search};
