/* A ball that wins meets every triangle before it first bounces or drops, since a bounce only
 * makes it retrace its way. So each triangle but the last has one leg along its row and one along
 * its column, each to a neighbour, and in a run of even length the pairs are forced.
 *
 * Exactly one run is left odd, and the last triangle stands at an even place in it. Outside that
 * run the legs form fixed strands. Divide and conquer joins the strands for all choices of the last
 * triangle together, in O(n log n); a choice stands if no join closes a loop. */
#include "solve/ball/pairing.h"

/* What the blue hole does to a ball on some way. The opposite way has the opposite sign. */
enum { DROPS_IN = -1, MISSES_HOLE = 0, CROSSES_FROM_BEHIND = 1 };

typedef struct strand_end {
    uint32_t site;
    uint32_t other; /* the strand's other end */
    int hole;       /* on the way to it */
    int64_t clicks; /* if this is the last triangle: those of the run's others, less a constant */
} strand_end;

typedef struct ending {
    uint32_t last;
    uint8_t facing;
    int64_t clicks;
} ending;

typedef struct pairing {
    gr_budget *budget;
    const gr_level *level;
    const gr_site *sites;
    uint32_t red, blue, first;
    uint32_t (*mates)[2]; /* of each site, by axis */
    bool odd_axis;
    size_t odd_runs, odd_start, odd_length;
    strand_end *ends; /* the odd run, and then the red hole */
    uint32_t behind_blue, before_blue;
    uint64_t count;
    ending best[GR_KEPT_SOLUTIONS];
} pairing;

bool gr_pairing_applies(const gr_level *level) {
    size_t red = 0;
    size_t blue = 0;
    for (size_t i = 0; i < level->sites.count; i++) {
        gr_piece piece = level->sites.items[i].piece;
        red += piece.kind == GR_RED_HOLE;
        blue += piece.kind == GR_BLUE_HOLE;
        if (piece.turnable != (piece.kind == GR_TRIANGLE))
            return false;
        if (!piece.turnable && piece.kind != GR_RED_HOLE && piece.kind != GR_BLUE_HOLE)
            return false;
    }
    const gr_rules *rules = &level->rules;
    return red == 1 && blue == 1 && rules->all_used && !gr_stock_total(rules) &&
           !level->has_portals && (rules->targets == GR_EVERY_TARGET || rules->targets == 1);
}

/* Rolls to the next triangle; GR_NO_INDEX if the ball drops, or is lost. A ball that passes the red
 * hole along its axis either drops in or starts its way all over. */
static uint32_t roll(const pairing *p, uint32_t site, unsigned direction, int *hole) {
    for (;;) {
        site = p->sites[site].next[direction];
        if (site == GR_NO_INDEX || p->sites[site].piece.kind == GR_TRIANGLE)
            return site;
        unsigned facing = p->sites[site].piece.facing;
        if (gr_is_horizontal(facing) != gr_is_horizontal(direction))
            continue;
        if (site == p->blue)
            *hole = facing == direction ? CROSSES_FROM_BEHIND : DROPS_IN;
        if (site == p->red || *hole == DROPS_IN)
            return GR_NO_INDEX;
    }
}

static int hole_between(const pairing *p, uint32_t from, uint32_t to) {
    if (from == p->behind_blue && to == p->before_blue)
        return CROSSES_FROM_BEHIND;
    return from == p->before_blue && to == p->behind_blue ? DROPS_IN : MISSES_HOLE;
}

/* The ends of the leg that the blue hole lies on. One may be the red hole. */
static uint32_t beside_blue(const pairing *p, unsigned direction) {
    uint32_t site = p->sites[p->blue].next[direction];
    bool across = gr_is_horizontal(p->sites[p->red].piece.facing) != gr_is_horizontal(direction);
    return site == p->red && across ? p->sites[site].next[direction] : site;
}

static unsigned direction_to(const pairing *p, uint32_t from, uint32_t to) {
    gridray_point a = p->sites[from].at;
    gridray_point b = p->sites[to].at;
    if (a.y == b.y)
        return b.x > a.x ? GR_RIGHT : GR_LEFT;
    return b.y > a.y ? GR_DOWN : GR_UP;
}

static uint8_t facing_between(const pairing *p, uint32_t site, uint32_t from, uint32_t to) {
    unsigned in = direction_to(p, from, site);
    unsigned out = 1U << direction_to(p, site, to);
    uint8_t facing = 0;
    while (facing + 1 < GR_DIRECTIONS && p->level->optics[GR_TRIANGLE][facing].out[in] != out)
        facing++;
    return facing;
}

static void pair_sites(pairing *p, bool axis, uint32_t a, uint32_t b) {
    p->mates[a][axis] = b;
    p->mates[b][axis] = a;
}

static bool is_in_run(const pairing *p, bool axis, uint32_t site) {
    bool taken_by_start =
        site == p->first && axis == gr_is_horizontal(p->sites[p->red].piece.facing);
    return site != p->red && site != p->blue && !taken_by_start;
}

/* A run is a line's triangles; the red hole's own line is two runs. */
static void pair_runs(pairing *p, bool axis) {
    const gr_keyed_list *order = &p->level->order[axis];
    bool start_axis = axis == gr_is_horizontal(p->sites[p->red].piece.facing);
    size_t start = 0;
    size_t length = 0;
    uint32_t previous = GR_NO_INDEX;
    for (size_t i = 0; i < order->count; i++) {
        __builtin_prefetch(p->sites[gr_index_ahead(order, i)].next);
        __builtin_prefetch(p->mates[gr_index_ahead(order, i)]);
        uint32_t site = gr_index_of(order->items[i]);
        if (is_in_run(p, axis, site)) {
            if (length++ % 2)
                pair_sites(p, axis, previous, site);
            previous = site;
        }
        if (p->sites[site].next[axis ? GR_RIGHT : GR_DOWN] != GR_NO_INDEX &&
            !(start_axis && site == p->red))
            continue;
        if (length % 2) {
            p->odd_runs++;
            p->odd_axis = axis;
            p->odd_start = start;
            p->odd_length = length;
        }
        start = i + 1;
        length = 0;
    }
}

/* Until the run is paired, a member's mate along it is its place in the run, with this mark. */
#define RUN_MEMBER (UINT32_C(1) << 31)

/* Follows the strand from one end to the other, and returns the triangles between the two. */
static size_t follow_strand(pairing *p, uint32_t end) {
    uint32_t site = p->ends[end].site;
    bool axis = site == p->red ? gr_is_horizontal(p->sites[site].piece.facing) : !p->odd_axis;
    int hole = MISSES_HOLE;
    for (size_t between = 0;; between++, axis = !axis) {
        uint32_t next = p->mates[site][axis];
        hole += hole_between(p, site, next);
        site = next;
        uint32_t mark =
            site == p->red ? RUN_MEMBER | (uint32_t)p->odd_length : p->mates[site][p->odd_axis];
        if (mark & RUN_MEMBER) {
            uint32_t other = mark & ~RUN_MEMBER;
            p->ends[end].other = other;
            p->ends[end].hole = hole;
            p->ends[other].other = end;
            p->ends[other].hole = -hole;
            return between;
        }
    }
}

/* False if some triangles form a loop that no choice can open. */
static bool find_strands(pairing *p) {
    const uint64_t *order = p->level->order[p->odd_axis].items;
    uint32_t length = 0;
    for (size_t i = p->odd_start; length < p->odd_length; i++) {
        uint32_t site = gr_index_of(order[i]);
        if (is_in_run(p, p->odd_axis, site)) {
            p->mates[site][p->odd_axis] = RUN_MEMBER | length;
            p->ends[length++] = (strand_end){.site = site, .other = GR_NO_INDEX};
        }
    }
    p->ends[length] = (strand_end){.site = p->red, .other = GR_NO_INDEX};
    size_t met = length;
    for (uint32_t end = 0; end <= length; end++)
        if (p->ends[end].other == GR_NO_INDEX)
            met += follow_strand(p, end);
    return met + 2 == p->level->sites.count;
}

static int64_t clicks_toward(const pairing *p, size_t member, size_t neighbour) {
    uint32_t site = p->ends[member].site;
    return gr_clicks(
        p->level, p->sites[site].piece,
        facing_between(p, site, p->mates[site][!p->odd_axis], p->ends[neighbour].site));
}

static void sum_clicks(pairing *p) {
    for (size_t last = 2; last < p->odd_length; last += 2)
        p->ends[last].clicks = p->ends[last - 2].clicks + clicks_toward(p, last - 2, last - 1) +
                               clicks_toward(p, last - 1, last - 2) -
                               clicks_toward(p, last - 1, last) - clicks_toward(p, last, last - 1);
}

/* Joins the strands that end at run members `left` and `left + 1`; false if they are one. */
static bool join_strands(pairing *p, size_t left) {
    const strand_end *a = &p->ends[left];
    const strand_end *b = a + 1;
    if (a->other == left + 1)
        return false;
    int hole = -a->hole + hole_between(p, a->site, b->site) + b->hole;
    p->ends[a->other].other = b->other;
    p->ends[a->other].hole = hole;
    p->ends[b->other].other = a->other;
    p->ends[b->other].hole = -hole;
    return true;
}

static void part_strands(pairing *p, size_t left) {
    for (size_t end = left; end <= left + 1; end++) {
        p->ends[p->ends[end].other].other = (uint32_t)end;
        p->ends[p->ends[end].other].hole = -p->ends[end].hole;
    }
}

static void keep_ending(pairing *p, ending found) {
    size_t slot = (size_t)GR_MIN(p->count, GR_KEPT_SOLUTIONS);
    p->count++;
    for (; slot > 0 && found.clicks < p->best[slot - 1].clicks; slot--)
        if (slot < GR_KEPT_SOLUTIONS)
            p->best[slot] = p->best[slot - 1];
    if (slot < GR_KEPT_SOLUTIONS)
        p->best[slot] = found;
}

/* The ball has met every triangle on its way to `last`. From there it drops in, or bounces and
 * then wins if it crossed the blue hole from behind. */
static void try_endings(pairing *p, size_t last) {
    uint32_t site = p->ends[last].site;
    int hole_so_far = p->ends[p->odd_length].hole;
    if (hole_so_far == DROPS_IN)
        return;
    unsigned in = direction_to(p, p->mates[site][!p->odd_axis], site);
    for (unsigned facing = 0; facing < GR_DIRECTIONS; facing++) {
        unsigned out = gr_lowest_bit(p->level->optics[GR_TRIANGLE][facing].out[in]);
        int hole = hole_so_far;
        bool bounces = out == gr_opposite(in) || roll(p, site, out, &hole) != GR_NO_INDEX;
        if (hole == (bounces ? CROSSES_FROM_BEHIND : DROPS_IN))
            keep_ending(p, (ending){(uint32_t)last, (uint8_t)facing,
                                    p->ends[last].clicks +
                                        gr_clicks(p->level, p->sites[site].piece, facing)});
    }
}

static bool try_last_between(pairing *p, size_t low, size_t high);

/* With the pairs that start at first, first + 2, ... below `end` joined, tries low to high. */
static bool try_with_pairs(pairing *p, size_t first, size_t end, size_t low, size_t high) {
    size_t left = first;
    while (left < end && join_strands(p, left))
        left += 2;
    bool ok =
        gr_spend(p->budget, (left - first) / 2) && (left < end || try_last_between(p, low, high));
    for (; left > first; left -= 2)
        part_strands(p, left - 2);
    return ok;
}

/* Tries the even places from low to high. All pairs outside them are joined already. */
static bool try_last_between(pairing *p, size_t low, size_t high) {
    if (low == high) {
        try_endings(p, low);
        return true;
    }
    size_t middle = (low + high) / 4 * 2;
    return try_with_pairs(p, middle + 1, high, low, middle) &&
           try_with_pairs(p, low, middle + 2, middle + 2, high);
}

static void write_setting(pairing *p, ending chosen, gr_piece *setting) {
    for (size_t left = 0; left + 1 < p->odd_length; left += left == chosen.last ? 1 : 2)
        if (left != chosen.last)
            pair_sites(p, p->odd_axis, p->ends[left].site, p->ends[left + 1].site);
    for (uint32_t site = 0; site < p->level->sites.count; site++) {
        setting[site] = p->sites[site].piece;
        if (setting[site].kind == GR_TRIANGLE)
            setting[site].facing =
                site == p->ends[chosen.last].site
                    ? chosen.facing
                    : facing_between(p, site, p->mates[site][0], p->mates[site][1]);
    }
}

static bool pair_and_count(pairing *p) {
    gridray_context *context = p->budget->context;
    size_t sites = p->level->sites.count;
    unsigned start = p->sites[p->red].piece.facing;
    int hole = MISSES_HOLE;
    p->first = roll(p, p->red, start, &hole);
    if (p->first == GR_NO_INDEX) {
        p->count = hole == DROPS_IN && sites == 2;
        return true;
    }
    p->mates = gr_zalloc_dense(context, sites, sizeof *p->mates);
    if (!p->mates || !gr_spend(p->budget, sites))
        return false;
    pair_sites(p, gr_is_horizontal(start), p->red, p->first);
    pair_runs(p, false);
    pair_runs(p, true);
    if (p->odd_runs != 1)
        return true;
    p->before_blue = beside_blue(p, p->sites[p->blue].piece.facing);
    p->behind_blue = beside_blue(p, gr_opposite(p->sites[p->blue].piece.facing));
    p->ends = gr_zalloc(context, p->odd_length + 1, sizeof *p->ends);
    if (!p->ends || !find_strands(p))
        return p->ends != NULL;
    sum_clicks(p);
    return try_last_between(p, 0, p->odd_length - 1);
}

bool gr_solve_by_pairing(gr_budget *budget, const gr_level *level,
                         gr_setting settings[GR_KEPT_SOLUTIONS], uint64_t *count) {
    pairing p = {.budget = budget, .level = level, .sites = level->sites.items};
    for (uint32_t site = 0; site < level->sites.count; site++) {
        if (p.sites[site].piece.kind == GR_RED_HOLE)
            p.red = site;
        if (p.sites[site].piece.kind == GR_BLUE_HOLE)
            p.blue = site;
    }
    bool ok = pair_and_count(&p);
    for (size_t i = 0; ok && i < GR_MIN(p.count, GR_KEPT_SOLUTIONS); i++) {
        ok = GR_RESIZE(budget->context, settings[i], level->sites.count);
        if (ok)
            write_setting(&p, p.best[i], settings[i].items);
    }
    gridray_free(p.mates);
    gridray_free(p.ends);
    *count = p.count;
    return ok;
}
