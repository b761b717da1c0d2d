/* A breadth-first search in which every undecided piece faces all ways at once, and an undecided
 * vacancy sends a beam any way for the price of one piece.
 *
 * That overstates no price. A real beam's way to a target may meet a new piece twice; but leaving
 * out what lies between gives a way that this search can take, and that pays for the piece once. */
#include "solve/search/look_ahead.h"

#include <string.h>

/* The low bits of `seen` are arrivals, and these say that a site has been counted. */
enum { COUNTED_LIT = 16, COUNTED_TOUCHED = 32 };

bool gr_look_ahead_init(gridray_context *context, gr_look_ahead *look, const gr_level *level) {
    look->level = level;
    look->seen = gr_zalloc(context, level->sites.count, sizeof *look->seen);
    look->queue = gr_alloc(context, level->sites.count, GR_DIRECTIONS * sizeof *look->queue);
    return look->seen && look->queue;
}

void gr_look_ahead_release(gr_look_ahead *look) {
    gridray_free(look->seen);
    gridray_free(look->queue);
}

typedef struct flooding {
    gr_look_ahead *look;
    gr_outlook rest; /* its counts fall as pieces are reached */
    size_t count;    /* of the queue */
} flooding;

GR_INLINE void look_onward(flooding *f, uint32_t site, unsigned ways) {
    gr_look_ahead *look = f->look;
    for (; ways; ways &= ways - 1) {
        unsigned direction = gr_lowest_bit(ways);
        uint32_t next = look->level->sites.items[site].next[direction];
        if (next == GR_NO_INDEX || ((look->seen[next] | f->rest.flags[next]) >> direction & 1))
            continue;
        look->seen[next] |= (uint8_t)(1U << direction);
        look->queue[f->count++] = next * GR_DIRECTIONS + direction;
    }
}

GR_INLINE void look_through(flooding *f, uint32_t site, unsigned in) {
    const gr_level *level = f->look->level;
    gr_piece piece = f->rest.setting[site];
    const gr_optics *optics = gr_optics_of(level, piece);
    uint8_t *seen = &f->look->seen[site];
    unsigned arrived = f->rest.flags[site] >> GR_ARRIVED_SHIFT & 15;
    unsigned out = optics->out[in];
    unsigned lights = optics->lights;
    for (size_t facing = 0;
         (f->rest.flags[site] & GR_UNDECIDED) && facing < level->facings[piece.kind]; facing++) {
        out |= level->optics[piece.kind][facing].out[in];
        lights |= level->optics[piece.kind][facing].lights;
    }
    if ((lights >> in & 1) && !(lights & arrived) && !(*seen & COUNTED_LIT)) {
        *seen |= COUNTED_LIT;
        f->rest.dark -= gr_must_be_lit(level, piece);
        f->rest.to_light--;
    }
    if (!arrived && !(*seen & COUNTED_TOUCHED))
        f->rest.untouched -= gr_must_be_touched(level, piece);
    *seen |= COUNTED_TOUCHED;
    look_onward(f, site, piece.kind == GR_MINE ? 0 : out);
}

static bool has_reached_all(const flooding *f) {
    return !f->rest.dark && !f->rest.untouched && f->rest.to_light <= 0;
}

uint64_t gr_pieces_to_reach(gr_look_ahead *look, const gr_outlook *outlook, uint64_t enough,
                            uint64_t *work) {
    flooding f = {look, *outlook, outlook->beam_count};
    const uint32_t *queue = memcpy(look->queue, outlook->beams, f.count * sizeof *queue);
    uint64_t pieces = 0;
    for (size_t first = 0; pieces <= enough; pieces++) {
        size_t end = first;
        for (; end < f.count && !has_reached_all(&f); end++)
            look_through(&f, queue[end] / GR_DIRECTIONS, queue[end] % GR_DIRECTIONS);
        if (has_reached_all(&f))
            break;
        for (; first < end; first++) {
            uint32_t site = queue[first] / GR_DIRECTIONS;
            if (gr_is_vacancy(outlook->setting[site]) && (outlook->flags[site] & GR_UNDECIDED))
                look_onward(&f, site, (1U << GR_DIRECTIONS) - 1);
        }
        if (first == f.count) {
            pieces = GR_OUT_OF_REACH;
            break;
        }
    }
    for (size_t i = 0; i < f.count; i++)
        look->seen[queue[i] / GR_DIRECTIONS] = 0;
    *work += f.count;
    return pieces;
}

/* ---- Leaks ----
 *
 * A beam that would leak as things stand needs a piece that turns it aside, on a vacancy between
 * here and the leak. Leaks that share no such vacancy need a piece each. */

typedef struct leak_walk {
    uint32_t site;
    unsigned direction;
    uint64_t vacancies; /* on the way so far, by site modulo 64. A clash only lowers the bound */
} leak_walk;

enum { MOST_WALKS = 16, MOST_LEAK_STEPS = 64 };

/* Follows a beam until it splits or ends, and adds the branches. True if it leaks. */
static bool runs_to_leak(const gr_level *level, const gr_outlook *outlook, leak_walk *walk,
                         leak_walk *branches, size_t *count, uint64_t *steps) {
    for (; walk->site != GR_NO_INDEX; ++*steps) {
        gr_piece piece = outlook->setting[walk->site];
        unsigned flags = outlook->flags[walk->site];
        const uint32_t *next = level->sites.items[walk->site].next;
        if (*steps >= MOST_LEAK_STEPS || (flags >> GR_ARRIVED_SHIFT >> walk->direction & 1) ||
            ((flags & GR_UNDECIDED) && piece.turnable))
            return false;
        if (gr_is_vacancy(piece)) {
            walk->vacancies |= (uint64_t)((flags & GR_UNDECIDED) != 0) << walk->site % 64;
        } else {
            const gr_optics *optics = gr_optics_of(level, piece);
            unsigned out = optics->out[walk->direction];
            if (!out)
                return optics->leaks >> walk->direction & 1;
            walk->direction = gr_lowest_bit(out);
            for (out &= out - 1; out && *count < MOST_WALKS; out &= out - 1)
                branches[(*count)++] =
                    (leak_walk){next[gr_lowest_bit(out)], gr_lowest_bit(out), walk->vacancies};
        }
        walk->site = next[walk->direction];
    }
    return true;
}

uint64_t gr_pieces_to_stop_leaks(const gr_level *level, const gr_outlook *outlook, uint64_t *work) {
    leak_walk walks[MOST_WALKS];
    size_t count = GR_MIN(outlook->beam_count, MOST_WALKS);
    for (size_t i = 0; i < count; i++)
        walks[i] =
            (leak_walk){outlook->beams[i] / GR_DIRECTIONS, outlook->beams[i] % GR_DIRECTIONS, 0};
    uint64_t pieces = 0;
    uint64_t claimed = 0;
    uint64_t steps = 0;
    while (count && pieces != GR_OUT_OF_REACH) {
        leak_walk walk = walks[--count];
        if (!runs_to_leak(level, outlook, &walk, walks, &count, &steps) ||
            (walk.vacancies & claimed))
            continue;
        pieces = walk.vacancies ? pieces + 1 : GR_OUT_OF_REACH;
        claimed |= walk.vacancies;
    }
    *work += steps / 4;
    return pieces;
}
