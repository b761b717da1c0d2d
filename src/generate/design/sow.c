/* Plants a solution. The beams are followed a leg at a time, and each leg may get a piece on a cell
 * that no beam has crossed, so nothing planted earlier is upset. Hill climbing on the tape then
 * mends what chance got wrong: targets that were missed, pieces left over, a corner unused. */
#include "generate/design/sketch.h"

#include <stdlib.h>
#include <string.h>

typedef struct sower {
    gr_sketch *sketch;
    gr_tape *tape;
    size_t read; /* on the tape */
    bool failed;
    uint32_t left[GR_MOST_WANTED];
    uint32_t wanted, fillers; /* that are left */
    uint32_t unmet;           /* pieces of the frame that wait for a beam */
    uint32_t detours;         /* further fillers, to get to those */
    uint32_t bare_ends;       /* beams whose last leg has no room for a target */
    int64_t lit;
    size_t followed; /* of the sketch's beams */
} sower;

/* A beam is its cell and direction, and this bit once it has passed a piece that can be moved. */
#define STEERED (UINT32_C(1) << 31)

static uint32_t draw_below(sower *w, size_t bound) {
    if (w->read == w->tape->count && !GR_PUSH(w->sketch->budget->context, *w->tape,
                                              gr_random_below(&w->sketch->random, UINT32_MAX))) {
        w->failed = true;
        return 0;
    }
    return (uint32_t)((uint64_t)w->tape->items[w->read++] * bound >> 32);
}

static bool is_spot(const gr_sketch *s, uint32_t cell) {
    return s->roles[cell] == GR_ROLE_FREE && !s->arrivals[cell];
}

/* True for a piece of the frame that a beam should still get to. */
static bool awaits_beam(const gr_sketch *s, uint32_t cell) {
    gr_piece piece = s->solution[cell];
    if (s->roles[cell] != GR_ROLE_GIVEN || s->arrivals[cell] || gr_optics_at(s, cell)->emits)
        return false;
    if (piece.portal)
        return !s->arrivals[s->twins[piece.portal][s->twins[piece.portal][0] == cell]];
    return gr_must_be_lit(&s->level, piece) ||
           gr_palette_kind(s->level.palette, piece.kind)->must_touch;
}

/* ---- Looking ahead ---- */

/* From a cell to the next that does not just let the beam through. */
typedef struct leg_ahead {
    uint32_t stop; /* GR_NO_INDEX if it leaves the board, or joins a beam that is there */
    uint32_t spots;
    uint32_t awaited;     /* pieces on it that await a beam, the stop included */
    uint32_t early_spots; /* those before the last such piece that the beam goes through */
} leg_ahead;

/* `spots` gets the leg's, unless it is NULL. */
static leg_ahead survey_leg(gr_sketch *s, uint32_t cell, unsigned direction, uint32_t *spots) {
    leg_ahead leg = {GR_NO_INDEX, 0, 0, 0};
    while ((cell = gr_next_cell(s, cell, direction)) != GR_NO_INDEX &&
           !(s->arrivals[cell] >> direction & 1)) {
        s->budget->work++;
        if (spots && is_spot(s, cell))
            spots[leg.spots] = cell;
        leg.spots += is_spot(s, cell);
        if (s->roles[cell] == GR_ROLE_FREE)
            continue;
        leg.awaited += awaits_beam(s, cell);
        if (s->solution[cell].kind == GR_MINE || s->solution[cell].turnable ||
            !gr_optics_are_clear(gr_optics_at(s, cell))) {
            leg.stop = cell;
            break;
        }
        leg.early_spots = awaits_beam(s, cell) ? leg.spots : leg.early_spots;
    }
    return leg;
}

enum { UNFIT = -1000, POOR = -20 };

/* Beams should have room to go on, and head for what awaits them. */
static int32_t merit_of_beams(gr_sketch *s, uint32_t cell, unsigned directions) {
    int32_t merit = 0;
    for (; directions; directions &= directions - 1) {
        leg_ahead leg = survey_leg(s, cell, gr_lowest_bit(directions), NULL);
        merit += leg.spots || leg.stop != GR_NO_INDEX ? 0 : POOR / 2;
        merit += (int32_t)GR_MIN(leg.spots, 2) + 3 * (int32_t)leg.awaited;
    }
    return merit;
}

static bool is_last_beam(const sower *w) {
    return w->followed == w->sketch->beams.count;
}

/* Of the piece on `cell`, for a beam that arrives in `direction`. */
static int32_t merit_of_piece(sower *w, uint32_t cell, unsigned direction, bool more_to_plant) {
    gr_sketch *s = w->sketch;
    const gr_optics *optics = gr_optics_at(s, cell);
    unsigned out = optics->out[direction];
    bool lights = optics->lights >> direction & 1;
    if (lights ? gr_counts_targets(&s->level) && w->lit >= s->level.rules.targets
               : gr_must_be_lit(&s->level, s->solution[cell]))
        return UNFIT;
    if (!out && more_to_plant && is_last_beam(w))
        return UNFIT;
    if (!out)
        return lights ? 2 : 2 * POOR;
    bool idle = out == 1U << direction && !s->solution[cell].portal;
    return merit_of_beams(s, cell, out) + (idle || out == 1U << gr_opposite(direction) ? POOR : 0);
}

/* ---- Planting ---- */

static void queue_beams(gr_sketch *s, uint32_t cell, unsigned directions, bool steered) {
    /* Each branch needs a piece of its own to move, or the level would not ask about it. */
    uint32_t mark = steered && gr_count_bits(directions) == 1 ? STEERED : 0;
    for (; directions; directions &= directions - 1)
        s->beams.items[s->beams.count++] =
            mark | (cell * GR_DIRECTIONS + gr_lowest_bit(directions));
}

/* A piece on trial. A portal takes two cells. */
typedef struct planting {
    uint32_t cell, twin;
    gr_piece piece;
    int32_t merit;
} planting;

static void set_planting(gr_sketch *s, planting p, gr_role role) {
    s->solution[p.cell] = s->solution[p.twin] =
        role == GR_ROLE_FREE ? (gr_piece){.kind = GR_EMPTY} : p.piece;
    s->roles[p.cell] = s->roles[p.twin] = (uint8_t)role;
    s->twins[p.piece.portal][0] = role == GR_ROLE_FREE ? GR_NO_INDEX : p.cell;
    s->twins[p.piece.portal][1] = p.twin;
}

static void keep_planting(gr_sketch *s, planting p, const gr_wanted *wanted) {
    set_planting(s, p, wanted->stocked ? GR_ROLE_STOCKED : GR_ROLE_PLANTED);
    s->planted.items[s->planted.count++] = p.cell;
}

static gr_piece draw_facing(sower *w, gr_piece piece) {
    if (piece.turnable)
        piece.facing = (uint8_t)draw_below(w, w->sketch->level.facings[piece.kind]);
    piece.turnable = piece.unset = false;
    return piece;
}

/* A portal that is in line with its twin would only make the beam skip a few cells. */
static bool draw_twin(sower *w, planting *p) {
    gr_sketch *s = w->sketch;
    p->twin = draw_below(w, s->cells);
    p->piece.portal = 1;
    while (p->piece.portal + 1 < GR_PORTAL_DIGITS && s->twins[p->piece.portal][0] != GR_NO_INDEX)
        p->piece.portal++;
    gridray_point a = gr_point_of_cell(s, p->cell);
    gridray_point b = gr_point_of_cell(s, p->twin);
    bool on_leg = false;
    for (size_t i = 0; i < s->spots.count; i++)
        on_leg = on_leg || s->spots.items[i] == p->twin;
    return is_spot(s, p->twin) && a.x != b.x && a.y != b.y && !on_leg;
}

/* The best of a few tries on the leg's spots; its merit is UNFIT if none will do. */
static planting try_spots(sower *w, gr_piece piece, unsigned direction, bool more_to_plant) {
    enum { TRIES = 6, CHANCE = 3 };
    gr_sketch *s = w->sketch;
    planting best = {.merit = UNFIT};
    for (unsigned tries = 0; tries < (best.merit < 0 ? 3 * TRIES : TRIES); tries++) {
        uint32_t spot = draw_below(w, s->spots.count);
        planting p = {s->spots.items[spot], s->spots.items[spot], draw_facing(w, piece), 0};
        if (piece.kind == GR_PORTAL && !draw_twin(w, &p))
            continue;
        set_planting(s, p, GR_ROLE_PLANTED);
        p.merit = merit_of_piece(w, p.cell, direction, more_to_plant);
        set_planting(s, p, GR_ROLE_FREE);
        /* A leg with no cell of its own can show no target. */
        if (p.merit != UNFIT)
            p.merit += (int32_t)draw_below(w, CHANCE) + (spot > 0 && s->brief.end == GR_TARGET);
        best = p.merit > best.merit ? p : best;
    }
    return best;
}

/* Where only some targets are to be lit, the others serve as mirrors, as on a Laser Maze card. */
static gr_wanted draw_filler(sower *w) {
    const gr_sketch *s = w->sketch;
    gr_wanted filler = s->brief.filler;
    if (s->brief.end == GR_TARGET_MIRROR && gr_counts_targets(&s->level) && draw_below(w, 3))
        filler.piece.kind = GR_TARGET_MIRROR;
    return filler;
}

/* The index of a wanted piece, or that of none for a filler. Wanted pieces tend to come early, so
 * that fillers can follow them. */
static size_t draw_wanted(sower *w) {
    uint32_t lot = draw_below(w, 2 * (size_t)w->wanted + w->fillers);
    size_t index = 0;
    for (; index < w->sketch->brief.wanted_kinds && lot >= 2 * w->left[index]; index++)
        lot -= 2 * w->left[index];
    return index;
}

static uint32_t plant_next_piece(sower *w, unsigned direction) {
    gr_sketch *s = w->sketch;
    size_t index = draw_wanted(w);
    bool fills = index == s->brief.wanted_kinds;
    gr_wanted wanted = fills ? draw_filler(w) : s->brief.wanted[index];
    planting p = try_spots(w, wanted.piece, direction, w->wanted + w->fillers + w->unmet > 1);
    if (p.merit == UNFIT)
        return GR_NO_INDEX;
    keep_planting(s, p, &wanted);
    if (!fills) {
        w->left[index]--;
        w->wanted--;
    } else if (w->fillers) {
        w->fillers--;
    } else {
        w->detours -= w->detours > 0;
    }
    return p.cell;
}

static uint32_t plant_end(sower *w, unsigned direction) {
    gr_sketch *s = w->sketch;
    uint32_t cell = s->spots.items[draw_below(w, s->spots.count)];
    gr_piece end = {.kind = (uint8_t)s->brief.end, .facing = (uint8_t)gr_opposite(direction)};
    keep_planting(s, (planting){cell, cell, end, 0}, &s->brief.filler);
    return cell;
}

static bool goes_on_past(const gr_sketch *s, leg_ahead leg, unsigned direction) {
    if (leg.stop == GR_NO_INDEX || s->solution[leg.stop].kind == GR_MINE)
        return false;
    return s->solution[leg.stop].turnable ||
           (gr_optics_at(s, leg.stop)->out[direction] & ~(1U << gr_opposite(direction)));
}

/* Returns the cell of the piece that the leg gets, if any. */
static uint32_t plant_on_leg(sower *w, leg_ahead leg, unsigned direction, bool steered) {
    gr_sketch *s = w->sketch;
    bool awaited = leg.stop != GR_NO_INDEX && awaits_beam(s, leg.stop);
    bool goes_on = goes_on_past(s, leg, direction);
    bool lights = leg.stop != GR_NO_INDEX && (gr_optics_at(s, leg.stop)->lights >> direction & 1);
    bool must_steer = !steered && !s->brief.stocked;
    bool has_more = w->wanted || w->fillers || must_steer || (w->unmet > leg.awaited && w->detours);
    if (!s->spots.count)
        return GR_NO_INDEX;
    if (goes_on && (has_more ? draw_below(w, 4) < (awaited ? 3U : 1U) : awaited))
        return GR_NO_INDEX;
    if (lights && !must_steer && (!has_more || (!is_last_beam(w) && draw_below(w, 2))))
        return GR_NO_INDEX;
    if (has_more)
        return plant_next_piece(w, direction);
    bool enough_lit = gr_counts_targets(&s->level) && w->lit >= s->level.rules.targets;
    return s->brief.end == GR_TARGET || enough_lit ? GR_NO_INDEX : plant_end(w, direction);
}

/* ---- Following the beams ---- */

/* Gives a turnable piece of the frame its facing. */
static void turn_given_piece(sower *w, uint32_t cell, unsigned direction) {
    enum { TRIES = 5, CHANCE = 4 };
    gr_sketch *s = w->sketch;
    gr_piece given = s->solution[cell];
    planting best = {.merit = INT32_MIN};
    for (unsigned tries = 0; tries < TRIES; tries++) {
        s->solution[cell] = draw_facing(w, given);
        unsigned emits = gr_optics_at(s, cell)->emits;
        int32_t merit = emits ? merit_of_beams(s, cell, emits)
                              : merit_of_piece(w, cell, direction, w->wanted || w->unmet > 1);
        merit += (int32_t)draw_below(w, CHANCE);
        if (merit > best.merit)
            best = (planting){cell, cell, s->solution[cell], merit};
    }
    s->solution[cell] = best.piece;
}

static void light_cell(sower *w, uint32_t cell, unsigned direction) {
    gr_sketch *s = w->sketch;
    if (s->solution[cell].turnable)
        turn_given_piece(w, cell, direction);
    unsigned lights = gr_optics_at(s, cell)->lights;
    w->unmet -= awaits_beam(s, cell);
    w->lit += (lights >> direction & 1) && !(lights & s->arrivals[cell]);
    s->arrivals[cell] |= (uint8_t)(1U << direction);
}

/* Lights a leg as far as `stop`, and leaves in `spots` the cells that it is the first to cross. */
static void light_leg(sower *w, uint32_t cell, unsigned direction, uint32_t stop) {
    gr_sketch *s = w->sketch;
    s->spots.count = 0;
    while ((cell = gr_next_cell(s, cell, direction)) != GR_NO_INDEX &&
           !(s->arrivals[cell] >> direction & 1)) {
        if (is_spot(s, cell))
            s->spots.items[s->spots.count++] = cell;
        light_cell(w, cell, direction);
        if (cell == stop)
            break;
    }
}

static void take_spot(sower *w, gr_indices *list) {
    gr_indices *spots = &w->sketch->spots;
    if (!spots->count)
        return;
    uint32_t index = draw_below(w, spots->count);
    list->items[list->count++] = spots->items[index];
    spots->items[index] = spots->items[--spots->count];
}

static void follow_leg(sower *w, uint32_t beam) {
    gr_sketch *s = w->sketch;
    uint32_t from = (beam & ~STEERED) / GR_DIRECTIONS;
    unsigned direction = beam % GR_DIRECTIONS;
    leg_ahead leg = survey_leg(s, from, direction, s->spots.items);
    /* A piece before a target of the frame would keep the beam from it. */
    uint32_t skipped = leg.early_spots < leg.spots && draw_below(w, 8) ? leg.early_spots : 0;
    s->spots.count = leg.spots - skipped;
    memmove(s->spots.items, s->spots.items + skipped, s->spots.count * sizeof *s->spots.items);

    uint32_t planted = plant_on_leg(w, leg, direction, beam & STEERED);
    uint32_t stop = planted == GR_NO_INDEX ? leg.stop : planted;
    bool steers = stop != GR_NO_INDEX &&
                  (s->solution[stop].turnable || (stop == planted && !s->solution[stop].portal));
    int64_t lit = w->lit;
    light_leg(w, from, direction, stop);
    unsigned out = stop == GR_NO_INDEX ? 0 : gr_optics_at(s, stop)->out[direction];
    if (!out && s->brief.end == GR_TARGET && w->lit == lit) {
        w->bare_ends += !s->spots.count;
        take_spot(w, &s->ends);
    } else {
        take_spot(w, &s->waypoints);
    }
    take_spot(w, &s->waypoints);
    queue_beams(s, stop, out, steers || (beam & STEERED));
}

/* On the edge and looking in, except on a card, or where the edge is taken. */
static planting draw_emitter(sower *w, gr_piece piece, bool anywhere) {
    const gr_sketch *s = w->sketch;
    planting p = {.piece = draw_facing(w, piece)};
    gridray_point at = gr_point_of_cell(s, draw_below(w, s->cells));
    unsigned way = gr_lowest_bit(gr_optics_of(&s->level, p.piece)->emits);
    if (!anywhere && gr_is_horizontal(way))
        at.x = way == GR_RIGHT ? 0 : s->width - 1;
    else if (!anywhere)
        at.y = way == GR_DOWN ? 0 : s->height - 1;
    p.cell = p.twin = (uint32_t)(at.y * s->width + at.x);
    return p;
}

static bool plant_emitter(sower *w, const gr_wanted *wanted) {
    enum { TRIES_ON_THE_EDGE = 8, TRIES = 64 };
    gr_sketch *s = w->sketch;
    for (unsigned tries = 0; tries < TRIES; tries++) {
        planting p = draw_emitter(w, wanted->piece,
                                  tries >= TRIES_ON_THE_EDGE || s->brief.end == GR_TARGET_MIRROR);
        if (is_spot(s, p.cell) &&
            merit_of_beams(s, p.cell, gr_optics_of(&s->level, p.piece)->emits) > 0) {
            keep_planting(s, p, wanted);
            return true;
        }
    }
    return false;
}

/* Returns how many emitters found no place. */
static uint32_t start_beams(sower *w) {
    gr_sketch *s = w->sketch;
    uint32_t homeless = 0;
    for (size_t i = 0; i < s->brief.wanted_kinds; i++) {
        const gr_wanted *wanted = &s->brief.wanted[i];
        uint32_t left = wanted->count;
        bool emits = gr_optics_of(&s->level, wanted->piece)->emits;
        while (emits && left && plant_emitter(w, wanted))
            left--;
        homeless += emits ? left : 0;
        w->wanted += w->left[i] = emits ? 0 : left;
    }
    for (uint32_t cell = 0; cell < s->cells; cell++) {
        if (s->roles[cell] == GR_ROLE_FREE)
            continue;
        bool steered = s->solution[cell].turnable;
        if (steered && gr_optics_at(s, cell)->emits)
            turn_given_piece(w, cell, 0);
        queue_beams(s, cell, gr_optics_at(s, cell)->emits, steered);
        /* A pair of portals is met once. */
        unsigned digit = s->solution[cell].portal;
        w->unmet += awaits_beam(s, cell) && (!digit || s->twins[digit][0] == cell);
    }
    w->detours = 2 * w->unmet;
    return homeless;
}

/* ---- Climbing ---- */

typedef struct sowing_faults {
    uint32_t fatal;
    uint32_t minor; /* fillers left over, and idle pieces of the frame */
} sowing_faults;

static uint32_t lack_of_targets(const gr_sketch *s, int64_t lit) {
    int64_t lack = gr_counts_targets(&s->level) ? s->level.rules.targets - lit : 0;
    if (lack > 0 && s->brief.end == GR_TARGET)
        lack = GR_MAX(lack - (int64_t)(s->ends.count + s->waypoints.count), 0);
    return (uint32_t)GR_MIN(llabs(lack), (long long)s->cells);
}

static uint32_t lack_of_room(const gr_sketch *s) {
    uint32_t lack = s->brief.walls + s->brief.mines;
    for (uint32_t cell = 0; lack && cell < s->cells; cell++)
        lack -= is_spot(s, cell);
    return lack;
}

static bool sow_once(gr_sketch *s, gr_tape *tape, uint32_t fillers, sowing_faults *faults) {
    sower w = {s, tape, .fillers = fillers};
    gr_sketch_clear(s);
    uint32_t homeless = start_beams(&w);
    while (w.followed < s->beams.count)
        follow_leg(&w, s->beams.items[w.followed++]);
    tape->count = w.read;
    gr_tally tally = gr_sketch_trace(s);
    faults->fatal = homeless + w.wanted + w.bare_ends + tally.breaches +
                    lack_of_targets(s, tally.lit) + lack_of_room(s) + gr_lack_of_spread(s);
    faults->minor = w.fillers + w.unmet;
    return !w.failed && gr_spend(s->budget, s->cells / 2 + w.read);
}

static uint32_t weight_of_faults(sowing_faults faults) {
    return 3 * faults.fatal + faults.minor;
}

gridray_outcome gr_sow(gr_sketch *s, gr_tape *tape, uint32_t fillers) {
    enum { TRIES_FOR_MINOR = 8, TRIES_FOR_FATAL = 60 };
    gr_tape trial = {0};
    sowing_faults best = {0};
    bool ok = sow_once(s, tape, fillers, &best);
    bool shows_best = true;
    for (unsigned stale = 0;
         ok && weight_of_faults(best) && stale < (best.fatal ? TRIES_FOR_FATAL : TRIES_FOR_MINOR);
         stale++) {
        sowing_faults faults = {0};
        ok = gr_cut_tape(s, tape, &trial) && sow_once(s, &trial, fillers, &faults);
        stale = weight_of_faults(faults) < weight_of_faults(best) ? 0 : stale;
        shows_best = weight_of_faults(faults) <= weight_of_faults(best);
        if (shows_best) {
            gr_tape worse = *tape;
            *tape = trial;
            trial = worse;
            best = faults;
        }
    }
    gridray_free(trial.items);
    if (!ok || (!best.fatal && !shows_best && !sow_once(s, tape, fillers, &best)))
        return gr_interrupted(s->budget);
    return best.fatal ? GRIDRAY_NO : GRIDRAY_YES;
}

bool gr_cut_tape(gr_sketch *s, const gr_tape *tape, gr_tape *start) {
    /* Late cuts are likelier, as they keep more of what was good. */
    size_t kept = gr_random_below(&s->random, tape->count);
    size_t other = gr_random_below(&s->random, tape->count);
    if (!GR_RESIZE(s->budget->context, *start, GR_MAX(kept, other)))
        return false;
    if (start->count)
        memcpy(start->items, tape->items, start->count * sizeof *start->items);
    return true;
}

#undef STEERED
