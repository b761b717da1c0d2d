/* Plants a solution. The beams are followed a leg at a time, and each leg may get a piece on a cell
 * that no beam has crossed, so nothing planted earlier is upset. Hill climbing on the tape then
 * mends what chance got wrong: targets that were missed, pieces left over, a corner unused. */
#include "generate/design/sower.h"

#include <stdlib.h>
#include <string.h>

/* A beam is its cell and direction, and this bit once it has passed a piece that can be moved. */
#define STEERED (UINT32_C(1) << 31)

/* ---- Following the beams ---- */

static void queue_beams(gr_sketch *s, uint32_t cell, unsigned directions, bool steered) {
    /* Each branch needs a piece of its own to move, or the level would not ask about it. */
    uint32_t mark = steered && gr_count_bits(directions) == 1 ? STEERED : 0;
    for (; directions; directions &= directions - 1)
        s->beams.items[s->beams.count++] =
            mark | (cell * GR_DIRECTIONS + gr_lowest_bit(directions));
}

static void light_cell(gr_sower *w, uint32_t cell, unsigned direction) {
    gr_sketch *s = w->sketch;
    if (s->solution[cell].turnable)
        gr_turn_given_piece(w, cell, direction);
    unsigned lights = gr_optics_at(s, cell)->lights;
    w->unmet -= gr_awaits_beam(s, cell);
    w->lit += (lights >> direction & 1) && !(lights & s->arrivals[cell]);
    s->arrivals[cell] |= (uint8_t)(1U << direction);
}

/* Lights a leg as far as `stop`, and leaves in `spots` the cells that it is the first to cross. */
static void light_leg(gr_sower *w, uint32_t cell, unsigned direction, uint32_t stop) {
    gr_sketch *s = w->sketch;
    s->spots.count = 0;
    while ((cell = gr_next_cell(s, cell, direction)) != GR_NO_INDEX &&
           !(s->arrivals[cell] >> direction & 1)) {
        if (gr_is_spot(s, cell))
            s->spots.items[s->spots.count++] = cell;
        light_cell(w, cell, direction);
        if (cell == stop)
            break;
    }
}

static void take_waypoint(gr_sower *w) {
    gr_indices *list = &w->sketch->waypoints;
    gr_indices *spots = &w->sketch->spots;
    if (!spots->count)
        return;
    uint32_t index = gr_draw_below(w, spots->count);
    list->items[list->count++] = spots->items[index];
    spots->items[index] = spots->items[--spots->count];
}

static void follow_leg(gr_sower *w, uint32_t beam) {
    gr_sketch *s = w->sketch;
    uint32_t from = (beam & ~STEERED) / GR_DIRECTIONS;
    unsigned direction = beam % GR_DIRECTIONS;
    gr_leg_ahead leg = gr_survey_leg(s, from, direction, s->spots.items);
    /* A piece before a target of the frame would keep the beam from it. */
    uint32_t skipped = leg.early_spots < leg.spots && gr_draw_below(w, 8) ? leg.early_spots : 0;
    s->spots.count = leg.spots - skipped;
    memmove(s->spots.items, s->spots.items + skipped, s->spots.count * sizeof *s->spots.items);

    uint32_t planted = gr_plant_on_leg(w, leg, direction, beam & STEERED);
    uint32_t stop = planted == GR_NO_INDEX ? leg.stop : planted;
    bool steers = stop != GR_NO_INDEX &&
                  (s->solution[stop].turnable || (stop == planted && !s->solution[stop].portal));
    int64_t lit = w->lit;
    light_leg(w, from, direction, stop);
    unsigned out = stop == GR_NO_INDEX ? 0 : gr_optics_at(s, stop)->out[direction];
    if (!out && s->brief.end == GR_TARGET && w->lit == lit) {
        s->last_legs.items[s->last_legs.count++] = beam & ~STEERED;
    } else {
        take_waypoint(w);
        take_waypoint(w);
    }
    queue_beams(s, stop, out, steers || (beam & STEERED));
}

/* Returns how many emitters found no place. */
static uint32_t start_beams(gr_sower *w) {
    gr_sketch *s = w->sketch;
    uint32_t homeless = 0;
    for (size_t i = 0; i < s->brief.wanted_kinds; i++) {
        const gr_wanted *wanted = &s->brief.wanted[i];
        uint32_t left = wanted->count;
        bool emits = gr_optics_of(&s->level, wanted->piece)->emits;
        while (emits && left && gr_plant_emitter(w, wanted))
            left--;
        homeless += emits ? left : 0;
        w->wanted += w->left[i] = emits ? 0 : left;
    }
    for (uint32_t cell = 0; cell < s->cells; cell++) {
        if (s->roles[cell] == GR_ROLE_FREE)
            continue;
        bool steered = s->solution[cell].turnable;
        if (steered && gr_optics_at(s, cell)->emits)
            gr_turn_given_piece(w, cell, 0);
        queue_beams(s, cell, gr_optics_at(s, cell)->emits, steered);
        /* A pair of portals is met once. */
        unsigned digit = s->solution[cell].portal;
        w->unmet += gr_awaits_beam(s, cell) && (!digit || s->twins[digit][0] == cell);
    }
    w->detours = 2 * w->unmet;
    return homeless;
}

/* Finds each last leg a cell for its target, where no other beam would light it. Returns how many
 * legs have none. */
static uint32_t choose_ends(gr_sower *w) {
    gr_sketch *s = w->sketch;
    for (size_t i = 0; i < s->last_legs.count; i++) {
        uint32_t cell = s->last_legs.items[i] / GR_DIRECTIONS;
        unsigned direction = s->last_legs.items[i] % GR_DIRECTIONS;
        s->spots.count = 0;
        while ((cell = gr_next_cell(s, cell, direction)) != GR_NO_INDEX &&
               gr_optics_are_clear(gr_optics_at(s, cell)))
            if (s->roles[cell] == GR_ROLE_FREE && s->arrivals[cell] == 1U << direction)
                s->spots.items[s->spots.count++] = cell;
        uint32_t end =
            s->spots.count ? s->spots.items[gr_draw_below(w, s->spots.count)] : GR_NO_INDEX;
        if (end != GR_NO_INDEX && !gr_is_listed(&s->ends, end) && !gr_is_listed(&s->waypoints, end))
            s->ends.items[s->ends.count++] = end;
    }
    return (uint32_t)(s->last_legs.count - s->ends.count);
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
        lack -= gr_is_spot(s, cell);
    return lack;
}

static bool sow_once(gr_sketch *s, gr_tape *tape, uint32_t fillers, sowing_faults *faults) {
    gr_sower w = {s, tape, .fillers = fillers};
    gr_sketch_clear(s);
    w.weaves = !gr_draw_below(&w, 4);
    uint32_t homeless = start_beams(&w);
    while (w.followed < s->beams.count)
        follow_leg(&w, s->beams.items[w.followed++]);
    gr_tally tally = gr_sketch_trace(s);
    uint32_t bare_ends = choose_ends(&w);
    tape->count = w.read;
    faults->fatal = homeless + w.wanted + bare_ends + tally.breaches +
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
    start->count = 0;
    for (size_t i = 0; i < GR_MAX(kept, other); i++)
        if (!GR_PUSH(s->budget->context, *start, tape->items[i]))
            return false;
    return true;
}

#undef STEERED
