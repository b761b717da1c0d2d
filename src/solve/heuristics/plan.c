#include "solve/heuristics/plan.h"
#include "base/random.h"

#include <string.h>

/* The way by which an emitter's node is entered. */
enum { AT_ROOT = GR_DIRECTIONS };

static void push_event(gr_planner *p, uint32_t event) {
    if (event == GR_NO_EVENT)
        return;
    if (GR_PUSH(p->job->budget->context, p->events, event))
        gr_count_event(&p->estimate, event, true);
    else
        p->failed = true;
}

static void pop_events(gr_planner *p, size_t kept) {
    while (p->events.count > kept)
        gr_count_event(&p->estimate, p->events.items[--p->events.count], false);
}

GR_INLINE unsigned ways_out(const gr_optics *optics, unsigned way) {
    return way == AT_ROOT ? optics->emits : optics->out[way];
}

static uint64_t hash_of_beam(uint32_t site, unsigned way) {
    return gr_mix(((uint64_t)site << 3 | way) + 1);
}

static void send_on(gr_planner *p, uint32_t site, unsigned ways, uint32_t parent) {
    for (; ways; ways &= ways - 1) {
        uint8_t way = (uint8_t)gr_lowest_bit(ways);
        uint32_t next = p->sites[site].next[way];
        if (next == GR_NO_INDEX)
            push_event(p, p->level->rules.no_leaks ? GR_FAULT : GR_NO_EVENT);
        else if (!GR_PUSH(p->job->budget->context, p->waiting,
                          (gr_waiting_beam){next, parent, way}))
            p->failed = true;
    }
}

static uint32_t find_node(const gr_planner *p, uint32_t site, unsigned way) {
    uint32_t index = p->node_at[site * GR_DIRECTIONS + way];
    return index < p->nodes.count && p->nodes.items[index].site == site &&
                   p->nodes.items[index].way == way
               ? index
               : GR_NO_INDEX;
}

static bool can_move_at(const gr_planner *p, uint32_t site) {
    gr_piece piece = p->setting[site];
    return gr_is_vacancy(piece) || (piece.turnable && !p->moved_for[site]);
}

/* ---- Laying out a plan ---- */

static gr_piece piece_of_move(const gr_planner *p, gr_plan move) {
    gr_piece piece = p->sites[move.site].piece;
    if (gr_is_vacancy(piece))
        return p->job->inventory.placements[move.option].piece;
    piece.facing = move.option;
    return piece;
}

static bool splits_beams(const gr_planner *p, gr_piece piece) {
    return p->estimate.splits[piece.kind];
}

static void lay_out_plan(gr_planner *p, const gr_plan *plans, uint32_t index) {
    const gr_inventory *inventory = &p->job->inventory;
    memcpy(p->supplies, inventory->supplies, inventory->supply_count * sizeof *p->supplies);
    p->emitters.count = p->own_emitters;
    p->placed = p->spent = 0;
    p->hash = 0;
    for (; index; index = plans[index].previous) {
        gr_plan move = plans[index];
        gr_piece piece = p->setting[move.site] = piece_of_move(p, move);
        p->moved_for[move.site] = (uint8_t)(1 + move.way);
        if (piece.turnable)
            continue;
        --*gr_source_of(p->supplies, inventory->placements[move.option]);
        p->placed++;
        p->spent += splits_beams(p, piece);
        if (move.way == AT_ROOT && !GR_PUSH(p->job->budget->context, p->emitters, move.site))
            p->failed = true;
    }
}

static void clear_plan(gr_planner *p, const gr_plan *plans, uint32_t index) {
    pop_events(p, 0);
    for (; index; index = plans[index].previous) {
        uint32_t site = plans[index].site;
        p->setting[site] = p->sites[site].piece;
        p->moved_for[site] = 0;
    }
}

static void grow_tree(gr_planner *p, uint32_t emitter) {
    p->waiting.items[0] = (gr_waiting_beam){emitter, GR_NO_INDEX, AT_ROOT};
    for (p->waiting.count = 1; p->waiting.count && !p->failed;) {
        gr_waiting_beam beam = p->waiting.items[--p->waiting.count];
        uint32_t index = (uint32_t)p->nodes.count;
        if (beam.way != AT_ROOT && find_node(p, beam.site, beam.way) != GR_NO_INDEX)
            continue;
        gr_light_node node = {beam.site,       beam.parent,
                              index + 1,       (uint32_t)p->events.count,
                              .way = beam.way, .has_move = p->moved_for[beam.site] == 1 + beam.way};
        p->failed = !GR_PUSH(p->job->budget->context, p->nodes, node);
        gr_piece piece = p->setting[beam.site];
        if (beam.way != AT_ROOT) {
            p->node_at[beam.site * GR_DIRECTIONS + beam.way] = index;
            push_event(p, gr_event_of(&p->estimate, beam.site, piece, beam.way));
        }
        send_on(p, beam.site, ways_out(gr_optics_of(p->level, piece), beam.way), index);
    }
}

static uint32_t events_before(const gr_planner *p, uint32_t node) {
    return node < p->nodes.count ? p->nodes.items[node].events : (uint32_t)p->events.count;
}

static void trace_plan(gr_planner *p) {
    p->nodes.count = p->open_tails = 0;
    for (size_t i = 0; i < p->emitters.count; i++)
        grow_tree(p, p->emitters.items[i]);
    gr_light_node *nodes = p->nodes.items;
    for (size_t i = p->nodes.count; i-- > 0;) {
        gr_light_node *parent =
            nodes[i].parent == GR_NO_INDEX ? &nodes[i] : &nodes[nodes[i].parent];
        parent->end = GR_MAX(parent->end, nodes[i].end);
        parent->has_move |= nodes[i].has_move;
    }
    for (uint32_t i = 0; i < p->nodes.count; i++) {
        gr_light_node *node = &nodes[i];
        uint32_t above = node->parent == GR_NO_INDEX ? GR_NO_INDEX : nodes[node->parent].tail;
        node->tail = node->has_move ? GR_NO_INDEX : GR_MIN(above, i);
        if (node->tail == i)
            p->hash += hash_of_beam(node->site, node->way);
        if (node->has_move || nodes[node->tail].can_go_on || !can_move_at(p, node->site))
            continue;
        bool darkens = false;
        for (uint32_t event = node->events; !darkens && event < events_before(p, node->end);
             event++)
            darkens = gr_is_sole_light(&p->estimate, p->events.items[event]);
        nodes[node->tail].can_go_on = !darkens;
        p->open_tails += !darkens;
    }
    p->work += 2 * p->nodes.count;
}

/* ---- Judging a move ---- */

/* Takes back the events in one range, in place of the last. */
static void darken_events(gr_planner *p, uint32_t from, uint32_t to) {
    if (from == to)
        from = to = 0;
    bool overlap = to == p->dark_to;
    for (uint32_t i = p->dark_from; i < (overlap ? from : p->dark_to); i++)
        gr_count_event(&p->estimate, p->events.items[i], true);
    for (uint32_t i = from; i < (overlap ? p->dark_from : to); i++)
        gr_count_event(&p->estimate, p->events.items[i], false);
    p->dark_from = from;
    p->dark_to = to;
}

/* What the light from a new move does. It stops where it meets light that stays. */
typedef struct ray {
    uint32_t cut_from, cut_to; /* the nodes that the move darkens */
    bool has_room;             /* for another move */
    bool leads_on;             /* to a dark aim, with one more move that darkens nothing */
    uint32_t open_tails;
    uint64_t hash;
} ray;

/* True if the beam is there already, in this ray or in the light that stays. */
static bool meets_light(gr_planner *p, const ray *r, uint32_t site, unsigned way) {
    uint32_t node = find_node(p, site, way);
    uint32_t *last_ray = &p->ray_at[site * GR_DIRECTIONS + way];
    bool met =
        *last_ray == p->rays || (node != GR_NO_INDEX && (node < r->cut_from || node >= r->cut_to));
    *last_ray = p->rays;
    return met;
}

/* Follows one branch to its end, and leaves the others waiting. */
static void follow_branch(gr_planner *p, ray *r, uint32_t site, unsigned way) {
    enum { STEPS_A_UNIT = 4 };
    bool can_go_on = false;
    bool leads_on = false;
    uint64_t steps = 0;
    for (; site != GR_NO_INDEX; site = p->sites[site].next[way], steps++) {
        gr_piece piece = p->setting[site];
        if (gr_is_vacancy(piece)) {
            can_go_on = r->has_room = true;
            leads_on |= gr_crosses_dark_line(&p->estimate, site, way);
            continue;
        }
        if (meets_light(p, r, site, way))
            break;
        uint32_t event = gr_event_of(&p->estimate, site, piece, way);
        push_event(p, event);
        can_go_on = can_move_at(p, site) || (can_go_on && !gr_is_sole_light(&p->estimate, event));
        leads_on = can_move_at(p, site) || (leads_on && can_go_on);
        r->has_room |= can_go_on;
        unsigned out = gr_optics_of(p->level, piece)->out[way];
        if (!out)
            break;
        way = gr_lowest_bit(out);
        send_on(p, site, out & (out - 1), 0);
    }
    if (site == GR_NO_INDEX && p->level->rules.no_leaks)
        push_event(p, GR_FAULT);
    r->open_tails += can_go_on;
    r->leads_on |= leads_on;
    p->work += steps / STEPS_A_UNIT;
}

static void cast_ray(gr_planner *p, ray *r, uint32_t from, unsigned ways) {
    if (++p->rays == 0) {
        memset(p->ray_at, 0, p->level->sites.count * GR_DIRECTIONS * sizeof *p->ray_at);
        p->rays = 1;
    }
    p->waiting.count = 0;
    send_on(p, from, ways, 0);
    for (size_t i = 0; i < p->waiting.count; i++)
        r->hash += hash_of_beam(p->waiting.items[i].site, p->waiting.items[i].way);
    while (p->waiting.count) {
        gr_waiting_beam beam = p->waiting.items[--p->waiting.count];
        follow_branch(p, r, beam.site, beam.way);
    }
    p->work += 2;
}

static void try_guess(gr_planner *p) {
    memcpy(p->guess, p->setting, p->level->sites.count * sizeof *p->guess);
    p->failed |= gr_job_try(p->job, p->guess) > GRIDRAY_NO;
}

/* `node` is where the move meets the light; NULL for a new emitter. */
static void judge_move(gr_planner *p, gr_plan move, const gr_light_node *node) {
    gr_piece before = p->setting[move.site];
    gr_piece piece = piece_of_move(p, move);
    unsigned old_ways = node ? ways_out(gr_optics_of(p->level, before), move.way) : 0;
    unsigned ways = ways_out(gr_optics_of(p->level, piece), move.way);
    bool cuts = node && ((old_ways & ~ways) || !gr_is_vacancy(before));
    if (cuts && node->has_move)
        return;
    ray r = {.hash = p->hash, .open_tails = p->open_tails};
    if (cuts) {
        const gr_light_node *tail = &p->nodes.items[node->tail];
        r.cut_from = (uint32_t)(node - p->nodes.items);
        r.cut_to = node->end;
        r.hash -= hash_of_beam(tail->site, tail->way);
        r.open_tails -= tail->can_go_on;
    }
    darken_events(p, cuts ? node->events : 0, cuts ? events_before(p, node->end) : 0);
    size_t events = p->events.count;
    r.leads_on = r.open_tails > 0;
    p->setting[move.site] = piece;
    p->moved_for[move.site] = (uint8_t)(1 + move.way);
    if (move.way != AT_ROOT)
        push_event(p, gr_event_of(&p->estimate, move.site, piece, move.way));
    cast_ray(p, &r, move.site, cuts ? ways : ways & ~old_ways);
    uint64_t placed = p->placed + gr_is_vacancy(before);
    uint32_t spent = p->spent + (gr_is_vacancy(before) && splits_beams(p, piece));
    uint32_t rest = gr_estimate_rest(&p->estimate);
    uint64_t owed = p->job->inventory.owed;
    if (!rest && placed >= owed)
        try_guess(p);
    gr_successor next = {move, rest + p->remoteness,
                         .hash = r.hash + p->estimate.hash +
                                 gr_mix(spent + (GR_MIN(placed, owed) << 32))};
    next.score = next.rest + spent * p->estimate.splitter_cost;
    if (!r.leads_on && spent == p->estimate.splitters)
        next.score += r.open_tails ? p->estimate.detour_cost : p->estimate.stuck_cost;
    bool is_of_use = r.has_room || p->events.count > events || p->dark_to || owed;
    p->failed |= is_of_use && !GR_PUSH(p->job->budget->context, p->successors, next);
    pop_events(p, events);
    p->setting[move.site] = before;
    p->moved_for[move.site] = 0;
}

/* True if a beam that a move at `node` would not darken crosses its site. */
static bool is_crossed(const gr_planner *p, uint32_t index) {
    const gr_light_node *node = &p->nodes.items[index];
    for (unsigned way = 0; way < GR_DIRECTIONS; way++) {
        uint32_t other = find_node(p, node->site, way);
        if (other != GR_NO_INDEX && (other < index || other >= node->end))
            return true;
    }
    return false;
}

static bool may_place(const gr_planner *p) {
    return p->job->goal != GR_FIND_CHEAPEST ||
           (p->placed + 1) * GR_PRICE_OF_PIECE < p->job->best_price;
}

static void judge_placements(gr_planner *p, gr_plan move, const gr_light_node *node, size_t first,
                             size_t end) {
    for (size_t i = first; i < end; i++) {
        move.option = (uint8_t)i;
        if (gr_source_of(p->supplies, p->job->inventory.placements[i]))
            judge_move(p, move, node);
    }
}

bool gr_extend_plan(gr_planner *p, const gr_plan *plans, uint32_t index) {
    const gr_inventory *inventory = &p->job->inventory;
    p->successors.count = 0;
    lay_out_plan(p, plans, index);
    trace_plan(p);
    bool places = may_place(p);
    bool anywhere = p->spent < p->estimate.splitters || inventory->owed;
    for (uint32_t i = 0; i < p->nodes.count && !p->failed; i++) {
        const gr_light_node *node = &p->nodes.items[i];
        gr_piece piece = p->setting[node->site];
        if ((node->has_move && !anywhere) || !can_move_at(p, node->site) ||
            (node->way != AT_ROOT && is_crossed(p, i)))
            continue;
        gr_plan move = {index, node->site, 0, node->way};
        p->remoteness = gr_estimate_remoteness(&p->estimate, p->sites[node->site].at);
        if (gr_is_vacancy(piece) && places)
            judge_placements(p, move, node, inventory->emitter_placements,
                             inventory->placement_count);
        for (; piece.turnable && move.option < p->level->facings[piece.kind]; move.option++)
            if (move.option != piece.facing)
                judge_move(p, move, node);
        p->failed |= !gr_spend(p->job->budget, p->work + p->estimate.work);
        p->work = p->estimate.work = 0;
    }
    p->remoteness = 0;
    bool has_emitters = places && p->emitters.count - p->own_emitters < inventory->emitters;
    for (uint32_t site = 0; has_emitters && site < p->level->sites.count && !p->failed; site++) {
        if (gr_is_vacancy(p->setting[site]))
            judge_placements(p, (gr_plan){index, site, 0, AT_ROOT}, NULL, 0,
                             inventory->emitter_placements);
        p->failed |= !gr_spend(p->job->budget, p->work);
        p->work = 0;
    }
    darken_events(p, 0, 0);
    clear_plan(p, plans, index);
    GR_ASSERT(p->failed || (!p->estimate.hash && !p->estimate.faults));
    return !p->failed;
}

bool gr_planner_init(gr_job *job, gr_planner *p) {
    gridray_context *context = job->budget->context;
    const gr_level *level = p->level = job->level;
    size_t sites = level->sites.count;
    p->job = job;
    p->sites = level->sites.items;
    p->setting = gr_alloc(context, sites, sizeof *p->setting);
    p->guess = gr_alloc(context, sites, sizeof *p->guess);
    p->moved_for = gr_zalloc(context, sites, sizeof *p->moved_for);
    p->node_at = gr_zalloc(context, sites, GR_DIRECTIONS * sizeof *p->node_at);
    p->ray_at = gr_zalloc(context, sites, GR_DIRECTIONS * sizeof *p->ray_at);
    if (!p->setting || !p->guess || !p->moved_for || !p->node_at || !p->ray_at ||
        !GR_RESERVE(context, p->waiting, 1) || !gr_estimate_init(job, &p->estimate))
        return false;
    for (uint32_t site = 0; site < sites; site++) {
        p->setting[site] = p->sites[site].piece;
        if (!gr_spend(job->budget, 1) ||
            (gr_optics_of(level, p->setting[site])->emits && !GR_PUSH(context, p->emitters, site)))
            return false;
    }
    p->own_emitters = p->emitters.count;
    try_guess(p);
    return !p->failed;
}

void gr_planner_release(gr_planner *p) {
    void *blocks[] = {
        p->emitters.items, p->successors.items, p->setting,       p->guess,   p->moved_for,
        p->nodes.items,    p->events.items,     p->waiting.items, p->node_at, p->ray_at};
    for (size_t i = 0; i < GR_COUNT(blocks); i++)
        gridray_free(blocks[i]);
    gr_estimate_release(&p->estimate);
}
