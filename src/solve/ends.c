/* Give each arrival of a solution one arrival that causes it. That makes a forest, with at most
 * `beams + branches` leaves. Below an arrival that lights a target there is a leaf, and it lies in
 * the target's wake: all that such an arrival can lead to. So targets whose wakes are apart need a
 * leaf each. A wake is small where a target stops the beam, or lies in a corner or a blind alley.
 */
#include "solve/ends.h"

/* The most that a piece can add to the number of beams. */
static unsigned branches_of(const gr_optics *optics) {
    unsigned most = 0;
    for (unsigned arrivals = 1; arrivals < 1U << GR_DIRECTIONS; arrivals++) {
        unsigned out = 0;
        for (unsigned in = 0; in < GR_DIRECTIONS; in++)
            out |= arrivals >> in & 1 ? optics->out[in] : 0;
        most = GR_MAX(most + gr_count_bits(arrivals), gr_count_bits(out)) - gr_count_bits(arrivals);
    }
    return most;
}

/* None of this depends on how a piece faces. */
gr_piece_census gr_take_census(const gr_level *level, const uint64_t in_play[GR_MAX_KINDS]) {
    gr_piece_census census = {
        .half_mirrors = in_play[GR_HALF_MIRROR], .only_conduits = true, .only_half_mirrors = true};
    for (size_t kind = 0; kind < level->kinds; kind++) {
        if (!in_play[kind])
            continue;
        const gr_optics *optics = &level->optics[kind][0];
        bool is_conduit = gr_is_conduit(optics) && (!optics->emits || kind == GR_EMITTER);
        census.beams += in_play[kind] * gr_count_bits(optics->emits);
        census.branches += in_play[kind] * branches_of(optics);
        census.only_conduits &= is_conduit;
        census.only_half_mirrors &= is_conduit || kind == GR_HALF_MIRROR;
        for (unsigned in = 0; in < GR_DIRECTIONS; in++) {
            census.has_reflector |= optics->out[in] >> gr_opposite(in) & 1;
            census.has_safe_end |=
                kind != GR_EMITTER && !optics->out[in] && !(optics->leaks >> in & 1);
        }
    }
    return census;
}

typedef struct end_counter {
    gr_job *job;
    const gr_site *sites;
    const gr_prospect *reach;
    gr_beam_ends *ends;
    gr_points *cells;
    uint8_t *claimed; /* by site: the arrivals in the wakes of the targets that have been counted */
    bool claims_vacancy, claims_emitter;
} end_counter;

static bool count_end(end_counter *c, uint32_t target) {
    c->ends->on_board++;
    c->ends->required_on_board += gr_must_be_lit(c->job->level, c->sites[target].piece);
    return GR_PUSH(c->job->budget->context, *c->cells, c->sites[target].at);
}

/* ---- Small wakes ---- */

enum { LARGEST_WAKE = 24 };

typedef struct wake {
    uint32_t beams[LARGEST_WAKE];
    size_t count;
} wake;

/* False if the wake grows large, or meets another. */
static bool add_to_wake(const end_counter *c, wake *w, uint32_t site, unsigned way) {
    if (site == GR_NO_INDEX)
        return true;
    for (size_t i = 0; i < w->count; i++)
        if (w->beams[i] == site * GR_DIRECTIONS + way)
            return true;
    if (w->count == LARGEST_WAKE || (c->claimed[site] >> way & 1))
        return false;
    w->beams[w->count++] = site * GR_DIRECTIONS + way;
    return true;
}

/* A turnable target that this arrival lights faces in only some of the ways that it could. */
static unsigned ways_on_when_lit(const end_counter *c, uint32_t target, unsigned in) {
    gr_piece options[1 + GR_MAX_PLACEMENTS];
    unsigned ways = 0;
    for (size_t i =
             gr_list_options(c->job->level, &c->job->inventory, c->sites[target].piece, options);
         i-- > 0;) {
        const gr_optics *optics = gr_optics_of(c->job->level, options[i]);
        ways |= optics->lights >> in & 1 ? optics->out[in] : 0;
    }
    return ways & c->reach[target].out[in];
}

static bool spread_wake(const end_counter *c, wake *w, uint32_t site, unsigned ways) {
    for (; ways; ways &= ways - 1)
        if (!add_to_wake(c, w, c->sites[site].next[gr_lowest_bit(ways)], gr_lowest_bit(ways)))
            return false;
    return true;
}

static bool claim_wake(end_counter *c, uint32_t target) {
    wake w = {.count = 0};
    unsigned lighting = c->reach[target].reached & c->reach[target].lights;
    bool small = lighting != 0;
    for (unsigned in = lighting; small && in; in &= in - 1)
        small = spread_wake(c, &w, target, ways_on_when_lit(c, target, gr_lowest_bit(in)));
    for (size_t i = 0; small && i < w.count; i++) {
        uint32_t site = w.beams[i] / GR_DIRECTIONS;
        small = spread_wake(c, &w, site, c->reach[site].out[w.beams[i] % GR_DIRECTIONS]);
    }
    for (unsigned in = lighting; small && in; in &= in - 1)
        small = add_to_wake(c, &w, target, gr_lowest_bit(in));
    for (size_t i = 0; small && i < w.count; i++) {
        uint32_t site = w.beams[i] / GR_DIRECTIONS;
        c->claimed[site] |= (uint8_t)(1U << w.beams[i] % GR_DIRECTIONS);
        c->claims_vacancy |= gr_is_vacancy(c->sites[site].piece);
        c->claims_emitter |= c->reach[site].emits != 0;
    }
    return small;
}

static bool claim_wakes(end_counter *c, bool required) {
    enum { WORK_A_WAKE = 8 };
    const gr_level *level = c->job->level;
    for (uint32_t site = 0; site < level->sites.count; site++) {
        gr_piece piece = c->sites[site].piece;
        if (gr_optics_of(level, piece)->lights && gr_must_be_lit(level, piece) == required &&
            (!gr_spend(c->job->budget, WORK_A_WAKE) ||
             (claim_wake(c, site) && !count_end(c, site))))
            return false;
    }
    return true;
}

/* ---- Rooms with one door ----
 *
 * Among conduits that send nothing straight back, no beam runs along a link twice. So one that
 * crosses a bridge of the level's graph, away from every emitter, stays beyond it: all that lies
 * there is a wake. Bridges are found by Tarjan's depth-first search. */

typedef struct room_visit {
    uint32_t site, target; /* a required one in its subtree, or GR_NO_INDEX */
    uint32_t low;          /* the earliest site that a link from its subtree leads to */
    uint8_t came_by, next_way;
    bool has_emitter, is_claimed;
} room_visit;

typedef struct room_search {
    uint32_t *order; /* by site: 1 + the sites visited before it */
    uint32_t visited;
    GR_LIST(room_visit) path;
} room_search;

static bool enter_site(end_counter *c, room_search *s, uint32_t site, unsigned came_by) {
    s->order[site] = ++s->visited;
    room_visit visit = {site,
                        gr_must_be_lit(c->job->level, c->sites[site].piece) ? site : GR_NO_INDEX,
                        s->visited,
                        (uint8_t)came_by,
                        0,
                        c->reach[site].emits != 0,
                        c->claimed[site] != 0};
    return gr_spend(c->job->budget, 2) && GR_PUSH(c->job->budget->context, s->path, visit);
}

static bool leave_site(end_counter *c, room_search *s) {
    room_visit done = s->path.items[--s->path.count];
    if (!s->path.count)
        return true;
    room_visit *above = &s->path.items[s->path.count - 1];
    bool is_room = done.low > s->order[above->site] && !done.has_emitter && !done.is_claimed &&
                   done.target != GR_NO_INDEX;
    above->low = GR_MIN(above->low, done.low);
    above->target = GR_MIN(above->target, done.target);
    above->has_emitter |= done.has_emitter;
    above->is_claimed |= done.is_claimed || is_room;
    c->claims_vacancy |= is_room;
    return !is_room || count_end(c, done.target);
}

static bool explore_rooms(end_counter *c, room_search *s, uint32_t emitter) {
    bool ok = enter_site(c, s, emitter, GR_DIRECTIONS);
    while (ok && s->path.count) {
        room_visit *visit = &s->path.items[s->path.count - 1];
        unsigned way = visit->next_way++;
        if (way == GR_DIRECTIONS) {
            ok = leave_site(c, s);
            continue;
        }
        uint32_t next = c->sites[visit->site].next[way];
        if (next == GR_NO_INDEX || gr_opposite(way) == visit->came_by ||
            c->sites[next].piece.kind == GR_WALL ||
            !gr_link_is_used(c->reach, visit->site, way, next))
            continue;
        if (s->order[next])
            visit->low = GR_MIN(visit->low, s->order[next]);
        else
            ok = enter_site(c, s, next, way);
    }
    return ok;
}

static bool claim_rooms(end_counter *c) {
    size_t sites = c->job->level->sites.count;
    room_search s = {.order = gr_zalloc(c->job->budget->context, sites, sizeof *s.order)};
    bool ok = s.order != NULL;
    for (uint32_t site = 0; ok && site < sites; site++)
        ok = !c->reach[site].emits || s.order[site] || explore_rooms(c, &s, site);
    gridray_free(s.order);
    gridray_free(s.path.items);
    return ok;
}

/* ---- The count ---- */

/* A target from the stock that stops the beam is a leaf of its own, unless it stands in a wake. */
static void count_stocked_ends(const end_counter *c) {
    const gr_level *level = c->job->level;
    const gr_rules *rules = &level->rules;
    for (const gr_stock *stock = rules->stock; stock < rules->stock + rules->stock_kinds; stock++) {
        const gr_optics *optics = gr_optics_of(level, stock->piece);
        bool stops = optics->lights && !c->claims_vacancy;
        for (unsigned in = 0; in < GR_DIRECTIONS; in++)
            stops = stops && !((optics->lights >> in & 1) && optics->out[in]);
        bool is_owed = rules->all_used && !gr_is_unlimited(stock);
        c->ends->required +=
            stops && is_owed && gr_must_be_lit(level, stock->piece) ? stock->count : 0;
        c->ends->all += stops ? stock->count : 0;
    }
}

/* A half mirror adds a second branch only if light comes to it from a second side, and that branch
 * goes back the way that the first beam came. At the first half mirror after an emitter it goes
 * into the emitter, where it is of no use.
 *
 * With no reflector, light comes back only round a cycle or from another emitter. Either joins two
 * sides that could have led to ends, which leaves at most 2k - 2 more ends for k half mirrors. */
static uint64_t useful_leaves(const end_counter *c, const gr_piece_census *census) {
    uint64_t halves = census->half_mirrors;
    if (!census->beams || !halves || !census->only_half_mirrors || c->claims_emitter)
        return census->beams ? census->beams + census->branches : 0;
    return census->beams +
           (census->has_reflector ? 2 * halves - 1 : GR_MAX(halves, 2 * halves - 2));
}

bool gr_count_ends(gr_job *job, const gr_prospect *reach, const gr_piece_census *census,
                   gr_beam_ends *ends, gr_points *cells) {
    end_counter c = {job,   job->level->sites.items,
                     reach, ends,
                     cells, .claimed = gr_zalloc(job->budget->context, job->level->sites.count, 1)};
    bool counts = gr_counts_targets(job->level);
    /* Without a stock, a search soon sees that a beam cannot come back. */
    bool has_rooms =
        census->only_conduits && !census->has_reflector && job->inventory.pieces && !counts;
    *ends = (gr_beam_ends){0};
    bool ok = c.claimed && claim_wakes(&c, true) && (!has_rooms || claim_rooms(&c)) &&
              (!counts || claim_wakes(&c, false));
    gridray_free(c.claimed);
    ends->required = ends->required_on_board;
    ends->all = ends->on_board;
    count_stocked_ends(&c);
    ends->most = useful_leaves(&c, census);
    return ok;
}
