/* What lies ahead of a beam, and how well a piece would suit it. */
#include "generate/design/sower.h"

bool gr_awaits_beam(const gr_sketch *s, uint32_t cell) {
    gr_piece piece = s->solution[cell];
    if (s->roles[cell] != GR_ROLE_GIVEN || s->arrivals[cell] || gr_optics_at(s, cell)->emits)
        return false;
    if (piece.portal)
        return !s->arrivals[s->twins[piece.portal][s->twins[piece.portal][0] == cell]];
    return gr_must_be_lit(&s->level, piece) ||
           gr_palette_kind(s->level.palette, piece.kind)->must_touch;
}

gr_leg_ahead gr_survey_leg(gr_sketch *s, uint32_t cell, unsigned direction, uint32_t *spots) {
    gr_leg_ahead leg = {GR_NO_INDEX, 0, 0, 0};
    while ((cell = gr_next_cell(s, cell, direction)) != GR_NO_INDEX &&
           !(s->arrivals[cell] >> direction & 1)) {
        s->budget->work++;
        if (spots && gr_is_spot(s, cell))
            spots[leg.spots] = cell;
        leg.spots += gr_is_spot(s, cell);
        if (s->roles[cell] == GR_ROLE_FREE)
            continue;
        leg.awaited += gr_awaits_beam(s, cell);
        if (s->solution[cell].kind == GR_MINE || s->solution[cell].turnable ||
            !gr_optics_are_clear(gr_optics_at(s, cell))) {
            leg.stop = cell;
            break;
        }
        leg.early_spots = gr_awaits_beam(s, cell) ? leg.spots : leg.early_spots;
    }
    return leg;
}

bool gr_goes_on_past(const gr_sketch *s, gr_leg_ahead leg, unsigned direction) {
    if (leg.stop == GR_NO_INDEX || s->solution[leg.stop].kind == GR_MINE)
        return false;
    return s->solution[leg.stop].turnable ||
           (gr_optics_at(s, leg.stop)->out[direction] & ~(1U << gr_opposite(direction)));
}

enum { POOR = -20 };

int32_t gr_merit_of_beams(const gr_sower *w, uint32_t cell, unsigned directions) {
    gr_sketch *s = w->sketch;
    int32_t merit = 0;
    for (; directions; directions &= directions - 1) {
        gr_leg_ahead leg = gr_survey_leg(s, cell, gr_lowest_bit(directions), NULL);
        merit += leg.spots || leg.stop != GR_NO_INDEX ? 0 : POOR / 2;
        merit += (int32_t)GR_MIN(leg.spots, 2) + 3 * (int32_t)leg.awaited;
        merit += w->weaves && gr_goes_on_past(s, leg, gr_lowest_bit(directions)) ? 3 : 0;
    }
    return merit;
}

int32_t gr_merit_of_piece(gr_sower *w, uint32_t cell, unsigned direction, bool more_to_plant) {
    gr_sketch *s = w->sketch;
    const gr_optics *optics = gr_optics_at(s, cell);
    unsigned out = optics->out[direction];
    bool lights = optics->lights >> direction & 1;
    if (lights ? gr_counts_targets(&s->level) && w->lit >= s->level.rules.targets
               : gr_must_be_lit(&s->level, s->solution[cell]))
        return GR_UNFIT;
    if (!out && more_to_plant && gr_is_last_beam(w))
        return GR_UNFIT;
    if (!out)
        return lights ? 2 : 2 * POOR;
    bool idle = out == 1U << direction && !s->solution[cell].portal;
    return gr_merit_of_beams(w, cell, out) +
           (idle || out == 1U << gr_opposite(direction) ? POOR : 0);
}
