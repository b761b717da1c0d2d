/* Chooses a piece of the solution, with its cell and its facing. */
#include "generate/design/sower.h"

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

static gr_piece draw_facing(gr_sower *w, gr_piece piece) {
    if (piece.turnable)
        piece.facing = (uint8_t)gr_draw_below(w, w->sketch->level.facings[piece.kind]);
    piece.turnable = piece.unset = false;
    return piece;
}

/* A portal that is in line with its twin would only make the beam skip a few cells. */
static bool draw_twin(gr_sower *w, planting *p) {
    gr_sketch *s = w->sketch;
    p->twin = gr_draw_below(w, s->cells);
    p->piece.portal = 1;
    while (p->piece.portal + 1 < GR_PORTAL_DIGITS && s->twins[p->piece.portal][0] != GR_NO_INDEX)
        p->piece.portal++;
    gridray_point a = gr_point_of_cell(s, p->cell);
    gridray_point b = gr_point_of_cell(s, p->twin);
    return gr_is_spot(s, p->twin) && a.x != b.x && a.y != b.y && !gr_is_listed(&s->spots, p->twin);
}

/* The best of a few tries on the leg's spots; its merit is GR_UNFIT if none will do. */
static planting try_spots(gr_sower *w, gr_piece piece, unsigned direction, bool more_to_plant) {
    enum { TRIES = 6, CHANCE = 3 };
    gr_sketch *s = w->sketch;
    planting best = {.merit = GR_UNFIT};
    for (unsigned tries = 0; tries < (best.merit < 0 ? 3 * TRIES : TRIES); tries++) {
        uint32_t spot = gr_draw_below(w, s->spots.count);
        planting p = {s->spots.items[spot], s->spots.items[spot], draw_facing(w, piece), 0};
        if (piece.kind == GR_PORTAL && !draw_twin(w, &p))
            continue;
        set_planting(s, p, GR_ROLE_PLANTED);
        p.merit = gr_merit_of_piece(w, p.cell, direction, more_to_plant);
        set_planting(s, p, GR_ROLE_FREE);
        /* A leg with no cell of its own can show no target. */
        if (p.merit != GR_UNFIT)
            p.merit += (int32_t)gr_draw_below(w, CHANCE) + (spot > 0 && s->brief.end == GR_TARGET);
        best = p.merit > best.merit ? p : best;
    }
    return best;
}

/* Where only some targets are to be lit, the others serve as mirrors, as on a Laser Maze card. */
static gr_wanted draw_filler(gr_sower *w) {
    const gr_sketch *s = w->sketch;
    gr_wanted filler = s->brief.filler;
    if (s->brief.end == GR_TARGET_MIRROR && gr_counts_targets(&s->level) && gr_draw_below(w, 3))
        filler.piece.kind = GR_TARGET_MIRROR;
    return filler;
}

/* The index of a wanted piece, or that of none for a filler. Wanted pieces tend to come early, so
 * that fillers can follow them. */
static size_t draw_wanted(gr_sower *w) {
    uint32_t lot = gr_draw_below(w, 2 * (size_t)w->wanted + w->fillers);
    size_t index = 0;
    for (; index < w->sketch->brief.wanted_kinds && lot >= 2 * w->left[index]; index++)
        lot -= 2 * w->left[index];
    return index;
}

static uint32_t plant_next_piece(gr_sower *w, unsigned direction) {
    gr_sketch *s = w->sketch;
    size_t index = draw_wanted(w);
    bool fills = index == s->brief.wanted_kinds;
    gr_wanted wanted = fills ? draw_filler(w) : s->brief.wanted[index];
    planting p = try_spots(w, wanted.piece, direction, w->wanted + w->fillers + w->unmet > 1);
    if (p.merit == GR_UNFIT)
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

static uint32_t plant_end(gr_sower *w, unsigned direction) {
    gr_sketch *s = w->sketch;
    uint32_t cell = s->spots.items[gr_draw_below(w, s->spots.count)];
    gr_piece end = {.kind = (uint8_t)s->brief.end, .facing = (uint8_t)gr_opposite(direction)};
    keep_planting(s, (planting){cell, cell, end, 0}, &s->brief.filler);
    return cell;
}

uint32_t gr_plant_on_leg(gr_sower *w, gr_leg_ahead leg, unsigned direction, bool steered) {
    gr_sketch *s = w->sketch;
    bool awaited = leg.stop != GR_NO_INDEX && gr_awaits_beam(s, leg.stop);
    bool goes_on = gr_goes_on_past(s, leg, direction);
    bool lights = leg.stop != GR_NO_INDEX && (gr_optics_at(s, leg.stop)->lights >> direction & 1);
    bool must_steer = !steered && !s->brief.stocked;
    bool has_more = w->wanted || w->fillers || must_steer || (w->unmet > leg.awaited && w->detours);
    if (!s->spots.count)
        return GR_NO_INDEX;
    if (goes_on && (has_more ? gr_draw_below(w, 4) < (awaited || w->weaves ? 3U : 1U) : awaited))
        return GR_NO_INDEX;
    if (lights && !must_steer && (!has_more || (!gr_is_last_beam(w) && gr_draw_below(w, 2))))
        return GR_NO_INDEX;
    if (has_more)
        return plant_next_piece(w, direction);
    bool enough_lit = gr_counts_targets(&s->level) && w->lit >= s->level.rules.targets;
    return s->brief.end == GR_TARGET || enough_lit ? GR_NO_INDEX : plant_end(w, direction);
}

void gr_turn_given_piece(gr_sower *w, uint32_t cell, unsigned direction) {
    enum { TRIES = 5, CHANCE = 4 };
    gr_sketch *s = w->sketch;
    gr_piece given = s->solution[cell];
    planting best = {.merit = INT32_MIN};
    for (unsigned tries = 0; tries < TRIES; tries++) {
        s->solution[cell] = draw_facing(w, given);
        unsigned emits = gr_optics_at(s, cell)->emits;
        int32_t merit = emits ? gr_merit_of_beams(w, cell, emits)
                              : gr_merit_of_piece(w, cell, direction, w->wanted || w->unmet > 1);
        merit += (int32_t)gr_draw_below(w, CHANCE);
        if (merit > best.merit)
            best = (planting){cell, cell, s->solution[cell], merit};
    }
    s->solution[cell] = best.piece;
}

/* On the edge and looking in, except on a card, or where the edge is taken. */
static planting draw_emitter(gr_sower *w, gr_piece piece, bool anywhere) {
    const gr_sketch *s = w->sketch;
    planting p = {.piece = draw_facing(w, piece)};
    gridray_point at = gr_point_of_cell(s, gr_draw_below(w, s->cells));
    unsigned way = gr_lowest_bit(gr_optics_of(&s->level, p.piece)->emits);
    if (!anywhere && gr_is_horizontal(way))
        at.x = way == GR_RIGHT ? 0 : s->width - 1;
    else if (!anywhere)
        at.y = way == GR_DOWN ? 0 : s->height - 1;
    p.cell = p.twin = (uint32_t)(at.y * s->width + at.x);
    return p;
}

bool gr_plant_emitter(gr_sower *w, const gr_wanted *wanted) {
    enum { TRIES_ON_THE_EDGE = 8, TRIES = 64 };
    gr_sketch *s = w->sketch;
    for (unsigned tries = 0; tries < TRIES; tries++) {
        planting p = draw_emitter(w, wanted->piece,
                                  tries >= TRIES_ON_THE_EDGE || s->brief.end == GR_TARGET_MIRROR);
        if (gr_is_spot(s, p.cell) &&
            gr_merit_of_beams(w, p.cell, gr_optics_of(&s->level, p.piece)->emits) > 0) {
            keep_planting(s, p, wanted);
            return true;
        }
    }
    return false;
}
