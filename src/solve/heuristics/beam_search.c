/* Beam search: makes one move at a time, and keeps only the most promising plans at each number of
 * moves. It knows every piece and rule, but only to rank plans; a trace decides what is a solution.
 *
 * A plan's light is a forest, with the emitters for roots. A move that bends a beam is made only in
 * a tail, where no earlier move lies downstream, so that plans only grow. A piece that also lets
 * the beam through may go anywhere. When a run fails, the next is wider and weighs things
 * differently. */
#include "base/random.h"
#include "solve/heuristics/estimate.h"

#include <string.h>

/* The way by which an emitter's node is entered. */
enum { AT_ROOT = GR_DIRECTIONS };

/* A candidate's key is its score, and below that some bits of its hash. */
enum { HASH_BITS = 12, KEY_RANGE = 1 << (32 - HASH_BITS) };

/* A plan is its last move and the plan before it. Plan 0 has no moves. */
typedef struct plan {
    uint32_t previous, site;
    uint8_t option; /* a placement, or a facing */
    uint8_t way;    /* of the beam that the move was made for */
} plan;

typedef struct plan_candidate {
    plan move;
    uint64_t hash;
} plan_candidate;

/* A beam as it enters a site. Nodes are listed depth first, so each subtree is a range. */
typedef struct light_node {
    uint32_t site, parent;
    uint32_t end;    /* of its subtree */
    uint32_t events; /* how many come before it */
    uint32_t tail;   /* the first node of the tail that it is in; GR_NO_INDEX if it is in none */
    uint8_t way;
    bool has_move;  /* here or downstream */
    bool can_go_on; /* of a tail's first node: a move is possible that darkens nothing */
} light_node;

typedef struct waiting_beam {
    uint32_t site, parent;
    uint8_t way;
} waiting_beam;

typedef struct beam_searcher {
    gr_job *job;
    const gr_level *level;
    const gr_site *sites;
    gr_estimate estimate;
    gr_indices emitters; /* the level's own, and then the plan's */
    size_t own_emitters;

    /* The run. */
    unsigned runs;
    size_t width;
    GR_LIST(plan) plans;
    size_t next, layer_end; /* among the plans */
    GR_LIST(plan_candidate) candidates;
    gr_keyed_list ranking;
    uint32_t worst_key;     /* a candidate past this would not be kept */
    GR_LIST(uint64_t) kept; /* a hash set of the plans' states */

    uint32_t least_score; /* that keys can tell apart in this layer */
    uint32_t best_score, layers_since_best;

    /* The plan that is being extended. */
    gr_piece *setting, *guess;
    uint8_t *moved_for; /* by site: 1 + the way of its move, or 0 */
    gr_supply supplies[GR_MAX_STOCK];
    uint64_t placed;
    uint32_t spent;      /* on pieces that split beams */
    uint64_t hash;       /* of its tails and its stock */
    uint32_t open_tails; /* those that can go on */
    uint32_t remoteness; /* of the site whose moves are being judged */
    GR_LIST(light_node) nodes;
    gr_indices events;           /* what the nodes do: see estimate.h */
    uint32_t dark_from, dark_to; /* the range of events that is taken back for now */
    GR_LIST(waiting_beam) waiting;
    uint32_t *node_at; /* by site and way. Only a node that agrees is real */
    uint32_t *ray_at;  /* by site and way: the last ray that went there */
    uint32_t rays;
    uint64_t work;
    bool failed;
} beam_searcher;

static void push_event(beam_searcher *b, uint32_t event) {
    if (event == GR_NO_EVENT)
        return;
    if (GR_PUSH(b->job->budget->context, b->events, event))
        gr_count_event(&b->estimate, event, true);
    else
        b->failed = true;
}

static void pop_events(beam_searcher *b, size_t kept) {
    while (b->events.count > kept)
        gr_count_event(&b->estimate, b->events.items[--b->events.count], false);
}

GR_INLINE unsigned ways_out(const gr_optics *optics, unsigned way) {
    return way == AT_ROOT ? optics->emits : optics->out[way];
}

static uint64_t hash_of_beam(uint32_t site, unsigned way) {
    return gr_mix(((uint64_t)site << 3 | way) + 1);
}

static void send_on(beam_searcher *b, uint32_t site, unsigned ways, uint32_t parent) {
    for (; ways; ways &= ways - 1) {
        uint8_t way = (uint8_t)gr_lowest_bit(ways);
        uint32_t next = b->sites[site].next[way];
        if (next == GR_NO_INDEX)
            push_event(b, b->level->rules.no_leaks ? GR_FAULT : GR_NO_EVENT);
        else if (!GR_PUSH(b->job->budget->context, b->waiting, (waiting_beam){next, parent, way}))
            b->failed = true;
    }
}

static uint32_t find_node(const beam_searcher *b, uint32_t site, unsigned way) {
    uint32_t index = b->node_at[site * GR_DIRECTIONS + way];
    return index < b->nodes.count && b->nodes.items[index].site == site &&
                   b->nodes.items[index].way == way
               ? index
               : GR_NO_INDEX;
}

static bool can_move_at(const beam_searcher *b, uint32_t site) {
    gr_piece piece = b->setting[site];
    return gr_is_vacancy(piece) || (piece.turnable && !b->moved_for[site]);
}

/* ---- Laying out a plan ---- */

static gr_piece piece_of_move(const beam_searcher *b, plan move) {
    gr_piece piece = b->sites[move.site].piece;
    if (gr_is_vacancy(piece))
        return b->job->inventory.placements[move.option].piece;
    piece.facing = move.option;
    return piece;
}

static bool splits_beams(const beam_searcher *b, gr_piece piece) {
    return b->estimate.splits[piece.kind];
}

static void lay_out_plan(beam_searcher *b, uint32_t index) {
    const gr_inventory *inventory = &b->job->inventory;
    memcpy(b->supplies, inventory->supplies, inventory->supply_count * sizeof *b->supplies);
    b->emitters.count = b->own_emitters;
    b->placed = b->spent = 0;
    b->hash = 0;
    for (; index; index = b->plans.items[index].previous) {
        plan move = b->plans.items[index];
        gr_piece piece = b->setting[move.site] = piece_of_move(b, move);
        b->moved_for[move.site] = (uint8_t)(1 + move.way);
        if (piece.turnable)
            continue;
        --*gr_source_of(b->supplies, inventory->placements[move.option]);
        b->placed++;
        b->spent += splits_beams(b, piece);
        if (move.way == AT_ROOT && !GR_PUSH(b->job->budget->context, b->emitters, move.site))
            b->failed = true;
    }
}

static void clear_plan(beam_searcher *b, uint32_t index) {
    pop_events(b, 0);
    for (; index; index = b->plans.items[index].previous) {
        uint32_t site = b->plans.items[index].site;
        b->setting[site] = b->sites[site].piece;
        b->moved_for[site] = 0;
    }
}

static void grow_tree(beam_searcher *b, uint32_t emitter) {
    b->waiting.items[0] = (waiting_beam){emitter, GR_NO_INDEX, AT_ROOT};
    for (b->waiting.count = 1; b->waiting.count && !b->failed;) {
        waiting_beam beam = b->waiting.items[--b->waiting.count];
        uint32_t index = (uint32_t)b->nodes.count;
        if (beam.way != AT_ROOT && find_node(b, beam.site, beam.way) != GR_NO_INDEX)
            continue;
        light_node node = {beam.site,       beam.parent,
                           index + 1,       (uint32_t)b->events.count,
                           .way = beam.way, .has_move = b->moved_for[beam.site] == 1 + beam.way};
        b->failed = !GR_PUSH(b->job->budget->context, b->nodes, node);
        gr_piece piece = b->setting[beam.site];
        if (beam.way != AT_ROOT) {
            b->node_at[beam.site * GR_DIRECTIONS + beam.way] = index;
            push_event(b, gr_event_of(&b->estimate, beam.site, piece, beam.way));
        }
        send_on(b, beam.site, ways_out(gr_optics_of(b->level, piece), beam.way), index);
    }
}

static uint32_t events_before(const beam_searcher *b, uint32_t node) {
    return node < b->nodes.count ? b->nodes.items[node].events : (uint32_t)b->events.count;
}

static void trace_plan(beam_searcher *b) {
    b->nodes.count = b->open_tails = 0;
    for (size_t i = 0; i < b->emitters.count; i++)
        grow_tree(b, b->emitters.items[i]);
    light_node *nodes = b->nodes.items;
    for (size_t i = b->nodes.count; i-- > 0;) {
        light_node *parent = nodes[i].parent == GR_NO_INDEX ? &nodes[i] : &nodes[nodes[i].parent];
        parent->end = GR_MAX(parent->end, nodes[i].end);
        parent->has_move |= nodes[i].has_move;
    }
    for (uint32_t i = 0; i < b->nodes.count; i++) {
        light_node *node = &nodes[i];
        uint32_t above = node->parent == GR_NO_INDEX ? GR_NO_INDEX : nodes[node->parent].tail;
        node->tail = node->has_move ? GR_NO_INDEX : GR_MIN(above, i);
        if (node->tail == i)
            b->hash += hash_of_beam(node->site, node->way);
        if (node->has_move || nodes[node->tail].can_go_on || !can_move_at(b, node->site))
            continue;
        bool darkens = false;
        for (uint32_t event = node->events; !darkens && event < events_before(b, node->end);
             event++)
            darkens = gr_is_sole_light(&b->estimate, b->events.items[event]);
        nodes[node->tail].can_go_on = !darkens;
        b->open_tails += !darkens;
    }
    b->work += 2 * b->nodes.count;
}

/* ---- Judging a move ---- */

/* Takes back the events in one range, in place of the last. */
static void darken_events(beam_searcher *b, uint32_t from, uint32_t to) {
    if (from == to)
        from = to = 0;
    bool overlap = to == b->dark_to;
    for (uint32_t i = b->dark_from; i < (overlap ? from : b->dark_to); i++)
        gr_count_event(&b->estimate, b->events.items[i], true);
    for (uint32_t i = from; i < (overlap ? b->dark_from : to); i++)
        gr_count_event(&b->estimate, b->events.items[i], false);
    b->dark_from = from;
    b->dark_to = to;
}

/* What the light from a new move does. It stops where it meets light that stays. */
typedef struct ray {
    uint32_t cut_from, cut_to; /* the nodes that the move darkens */
    bool has_room;             /* for another move */
    bool leads_on;             /* to a dark aim, with one more move that darkens nothing */
    uint32_t open_tails;
    uint64_t hash;
} ray;

static void cast_ray(beam_searcher *b, ray *r, uint32_t from, unsigned ways) {
    if (!++b->rays)
        memset(b->ray_at, 0, b->level->sites.count * GR_DIRECTIONS * sizeof *b->ray_at);
    b->rays += !b->rays;
    b->waiting.count = 0;
    send_on(b, from, ways, 0);
    for (size_t i = 0; i < b->waiting.count; i++)
        r->hash += hash_of_beam(b->waiting.items[i].site, b->waiting.items[i].way);
    uint64_t steps = 0;
    while (b->waiting.count) {
        waiting_beam beam = b->waiting.items[--b->waiting.count];
        unsigned way = beam.way;
        bool can_go_on = false;
        bool leads_on = false;
        for (uint32_t site = beam.site; site != GR_NO_INDEX; steps++) {
            gr_piece piece = b->setting[site];
            if (gr_is_vacancy(piece)) {
                can_go_on = r->has_room = true;
                leads_on |= gr_crosses_dark_line(&b->estimate, site, way);
            } else {
                uint32_t node = find_node(b, site, way);
                uint32_t *last_ray = &b->ray_at[site * GR_DIRECTIONS + way];
                if (*last_ray == b->rays ||
                    (node != GR_NO_INDEX && (node < r->cut_from || node >= r->cut_to)))
                    break;
                *last_ray = b->rays;
                uint32_t event = gr_event_of(&b->estimate, site, piece, way);
                push_event(b, event);
                can_go_on =
                    can_move_at(b, site) || (can_go_on && !gr_is_sole_light(&b->estimate, event));
                leads_on = can_move_at(b, site) || (leads_on && can_go_on);
                r->has_room |= can_go_on;
                unsigned out = gr_optics_of(b->level, piece)->out[way];
                if (!out)
                    break;
                way = gr_lowest_bit(out);
                send_on(b, site, out & (out - 1), 0);
            }
            site = b->sites[site].next[way];
            if (site == GR_NO_INDEX && b->level->rules.no_leaks)
                push_event(b, GR_FAULT);
        }
        r->open_tails += can_go_on;
        r->leads_on |= leads_on;
    }
    b->work += 2 + steps / 4;
}

static void try_guess(beam_searcher *b) {
    memcpy(b->guess, b->setting, b->level->sites.count * sizeof *b->guess);
    b->failed |= gr_job_try(b->job, b->guess) > GRIDRAY_NO;
}

/* Where a state is in the set, or would go. */
static uint64_t *slot_of_state(uint64_t *set, size_t size, uint64_t hash) {
    size_t slot = (size_t)((hash >> 1) & (size - 1));
    while (set[slot] && set[slot] != hash)
        slot = (slot + 1) & (size - 1);
    return &set[slot];
}

static void add_candidate(beam_searcher *b, plan move, uint32_t score, uint64_t hash) {
    gridray_context *context = b->job->budget->context;
    /* The hash brings equal states together, and shuffles plans that promise equally much. */
    hash = gr_mix(hash + b->runs) | 1;
    score -= GR_MIN(score, b->least_score);
    uint32_t key =
        GR_MIN(score, KEY_RANGE - 1U) << HASH_BITS | (uint32_t)(hash >> (64 - HASH_BITS));
    if (key > b->worst_key || (b->kept.count && *slot_of_state(b->kept.items, b->kept.count, hash)))
        return;
    b->failed |= !GR_PUSH(context, b->ranking, gr_keyed(key, b->candidates.count)) ||
                 !GR_PUSH(context, b->candidates, (plan_candidate){move, hash});
}

/* `node` is where the move meets the light; NULL for a new emitter. */
static void judge_move(beam_searcher *b, plan move, const light_node *node) {
    gr_piece before = b->setting[move.site];
    gr_piece piece = piece_of_move(b, move);
    unsigned old_ways = node ? ways_out(gr_optics_of(b->level, before), move.way) : 0;
    unsigned ways = ways_out(gr_optics_of(b->level, piece), move.way);
    bool cuts = node && ((old_ways & ~ways) || !gr_is_vacancy(before));
    if (cuts && node->has_move)
        return;
    ray r = {.hash = b->hash, .open_tails = b->open_tails};
    if (cuts) {
        const light_node *tail = &b->nodes.items[node->tail];
        r.cut_from = (uint32_t)(node - b->nodes.items);
        r.cut_to = node->end;
        r.hash -= hash_of_beam(tail->site, tail->way);
        r.open_tails -= tail->can_go_on;
    }
    darken_events(b, cuts ? node->events : 0, cuts ? events_before(b, node->end) : 0);
    size_t events = b->events.count;
    r.leads_on = r.open_tails > 0;
    b->setting[move.site] = piece;
    b->moved_for[move.site] = (uint8_t)(1 + move.way);
    if (move.way != AT_ROOT)
        push_event(b, gr_event_of(&b->estimate, move.site, piece, move.way));
    cast_ray(b, &r, move.site, cuts ? ways : ways & ~old_ways);
    uint64_t placed = b->placed + gr_is_vacancy(before);
    uint32_t spent = b->spent + (gr_is_vacancy(before) && splits_beams(b, piece));
    uint32_t score = gr_estimate_rest(&b->estimate);
    uint64_t owed = b->job->inventory.owed;
    if (!score && placed >= owed)
        try_guess(b);
    score += b->remoteness;
    if (score < b->best_score) {
        b->best_score = score;
        b->layers_since_best = 0;
    }
    score += spent * b->estimate.splitter_cost;
    if (!r.leads_on && spent == b->estimate.splitters)
        score += r.open_tails ? b->estimate.detour_cost : b->estimate.stuck_cost;
    if (r.has_room || b->events.count > events || b->dark_to || owed)
        add_candidate(b, move, score,
                      r.hash + b->estimate.hash + gr_mix(spent + (GR_MIN(placed, owed) << 32)));
    pop_events(b, events);
    b->setting[move.site] = before;
    b->moved_for[move.site] = 0;
}

/* True if a beam that a move at `node` would not darken crosses its site. */
static bool is_crossed(const beam_searcher *b, uint32_t index) {
    const light_node *node = &b->nodes.items[index];
    for (unsigned way = 0; way < GR_DIRECTIONS; way++) {
        uint32_t other = find_node(b, node->site, way);
        if (other != GR_NO_INDEX && (other < index || other >= node->end))
            return true;
    }
    return false;
}

static bool may_place(const beam_searcher *b) {
    return b->job->goal != GR_FIND_CHEAPEST ||
           (b->placed + 1) * GR_PRICE_OF_PIECE < b->job->best_price;
}

static void judge_placements(beam_searcher *b, plan move, const light_node *node, size_t first,
                             size_t end) {
    for (size_t i = first; i < end; i++) {
        move.option = (uint8_t)i;
        if (gr_source_of(b->supplies, b->job->inventory.placements[i]))
            judge_move(b, move, node);
    }
}

static void extend_plan(beam_searcher *b, uint32_t index) {
    const gr_inventory *inventory = &b->job->inventory;
    lay_out_plan(b, index);
    trace_plan(b);
    bool places = may_place(b);
    bool anywhere = b->spent < b->estimate.splitters || inventory->owed;
    for (uint32_t i = 0; i < b->nodes.count && !b->failed; i++) {
        const light_node *node = &b->nodes.items[i];
        gr_piece piece = b->setting[node->site];
        if ((node->has_move && !anywhere) || !can_move_at(b, node->site) ||
            (node->way != AT_ROOT && is_crossed(b, i)))
            continue;
        plan move = {index, node->site, 0, node->way};
        b->remoteness = gr_estimate_remoteness(&b->estimate, b->sites[node->site].at);
        if (gr_is_vacancy(piece) && places)
            judge_placements(b, move, node, inventory->emitter_placements,
                             inventory->placement_count);
        for (; piece.turnable && move.option < b->level->facings[piece.kind]; move.option++)
            if (move.option != piece.facing)
                judge_move(b, move, node);
        b->failed |= !gr_spend(b->job->budget, b->work + b->estimate.work);
        b->work = b->estimate.work = 0;
    }
    b->remoteness = 0;
    bool has_emitters = places && b->emitters.count - b->own_emitters < inventory->emitters;
    for (uint32_t site = 0; has_emitters && site < b->level->sites.count && !b->failed; site++) {
        if (gr_is_vacancy(b->setting[site]))
            judge_placements(b, (plan){index, site, 0, AT_ROOT}, NULL, 0,
                             inventory->emitter_placements);
        b->failed |= !gr_spend(b->job->budget, b->work);
        b->work = 0;
    }
    darken_events(b, 0, 0);
    clear_plan(b, index);
}

/* ---- Layers and runs ---- */

static bool make_room_for_states(beam_searcher *b, size_t count) {
    size_t size = GR_MAX(b->kept.count, 64);
    while (size < 2 * count)
        size *= 2;
    if (size == b->kept.count)
        return true;
    uint64_t *set = gr_zalloc(b->job->budget->context, size, sizeof *set);
    for (size_t i = 0; set && i < b->kept.count; i++)
        if (b->kept.items[i])
            *slot_of_state(set, size, b->kept.items[i]) = b->kept.items[i];
    gridray_free(b->kept.items);
    b->kept.items = set;
    b->kept.count = set ? size : 0;
    return set;
}

/* Keeps enough of the best for the next layer, although some will turn out to be known. */
static bool thin_out_candidates(beam_searcher *b) {
    enum { SPARE = 2 };
    if (!gr_sort_keyed(b->job->budget->context, &b->ranking))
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
    gridray_context *context = b->job->budget->context;
    size_t end = b->plans.count + b->width;
    if (!gr_sort_keyed(context, &b->ranking) || !make_room_for_states(b, end) ||
        !GR_RESERVE(context, b->plans, end))
        return false;
    for (size_t i = 0; i < b->ranking.count && b->plans.count < end; i++) {
        const plan_candidate *candidate = &b->candidates.items[gr_index_of(b->ranking.items[i])];
        uint64_t *slot = slot_of_state(b->kept.items, b->kept.count, candidate->hash);
        if (!*slot)
            b->plans.items[b->plans.count++] = candidate->move;
        *slot = candidate->hash;
    }
    b->work += b->ranking.count;
    b->ranking.count = b->candidates.count = 0;
    b->layer_end = b->plans.count;
    b->worst_key = UINT32_MAX;
    b->layers_since_best++;
    b->least_score = b->best_score - GR_MIN(b->best_score, KEY_RANGE / 4);
    return true;
}

static void begin_run(beam_searcher *b) {
    enum { RUNS_A_WIDTH = 2, MOST_DOUBLINGS = 16 };
    b->width = (size_t)1 << GR_MIN((b->runs + 1) / RUNS_A_WIDTH, MOST_DOUBLINGS);
    gr_estimate_vary(&b->estimate, b->runs++);
    b->plans.count = b->layer_end = 1;
    b->next = b->layers_since_best = 0;
    b->best_score = gr_estimate_rest(&b->estimate);
    b->least_score = b->best_score - GR_MIN(b->best_score, KEY_RANGE / 2);
    b->worst_key = UINT32_MAX;
    b->ranking.count = b->candidates.count = 0;
    if (b->kept.count)
        memset(b->kept.items, 0, b->kept.count * sizeof *b->kept.items);
}

static bool prepare_beam_search(gr_job *job, beam_searcher *b) {
    gridray_context *context = job->budget->context;
    const gr_level *level = b->level = job->level;
    size_t sites = level->sites.count;
    b->job = job;
    b->sites = level->sites.items;
    b->setting = gr_alloc(context, sites, sizeof *b->setting);
    b->guess = gr_alloc(context, sites, sizeof *b->guess);
    b->moved_for = gr_zalloc(context, sites, sizeof *b->moved_for);
    b->node_at = gr_zalloc(context, sites, GR_DIRECTIONS * sizeof *b->node_at);
    b->ray_at = gr_zalloc(context, sites, GR_DIRECTIONS * sizeof *b->ray_at);
    if (!b->setting || !b->guess || !b->moved_for || !b->node_at || !b->ray_at ||
        !GR_RESERVE(context, b->waiting, 1) || !GR_PUSH(context, b->plans, (plan){0}) ||
        !gr_estimate_init(job, &b->estimate))
        return false;
    for (uint32_t site = 0; site < sites; site++) {
        b->setting[site] = b->sites[site].piece;
        if (!gr_spend(job->budget, 1) ||
            (gr_optics_of(level, b->setting[site])->emits && !GR_PUSH(context, b->emitters, site)))
            return false;
    }
    b->own_emitters = b->emitters.count;
    begin_run(b);
    try_guess(b);
    return true;
}

static gr_progress run_beam_search(gr_job *job, void *state) {
    enum { LEAST_PATIENCE = 6, PATIENCE_A_RUN = 4, MOST_RUNS = 40, CROWD = 8 };
    beam_searcher *b = state;
    if (!b->job && !prepare_beam_search(job, b))
        return GR_BROKE_OFF;
    for (gr_progress progress;;) {
        if (b->failed)
            return GR_BROKE_OFF;
        if (gr_job_is_satisfied(job))
            return GR_FINISHED;
        if (!gr_job_may_go_on(job, b->work + 1, &progress))
            return progress;
        b->work = 0;
        if (b->next < b->layer_end) {
            extend_plan(b, (uint32_t)b->next++);
            b->failed |= b->ranking.count > CROWD * b->width && !thin_out_candidates(b);
        } else if (b->ranking.count &&
                   b->layers_since_best < LEAST_PATIENCE + PATIENCE_A_RUN * b->runs) {
            b->failed = !next_layer(b);
        } else if (b->runs < MOST_RUNS && b->plans.count > 1) {
            begin_run(b);
        } else {
            return GR_GAVE_UP;
        }
    }
}

static void release_beam_search(void *state) {
    beam_searcher *b = state;
    void *blocks[] = {b->emitters.items, b->plans.items,   b->candidates.items,
                      b->ranking.items,  b->kept.items,    b->setting,
                      b->guess,          b->moved_for,     b->nodes.items,
                      b->events.items,   b->waiting.items, b->node_at,
                      b->ray_at};
    for (size_t i = 0; i < GR_COUNT(blocks); i++)
        gridray_free(blocks[i]);
    gr_estimate_release(&b->estimate);
}

/* It may offer a solution twice, so it cannot count. */
static bool beam_search_applies(const gr_job *job) {
    return job->goal != GR_COUNT_ALL;
}

const gr_engine gr_beam_search = {sizeof(beam_searcher), beam_search_applies, run_beam_search,
                                  release_beam_search};
