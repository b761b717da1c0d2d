/* Targets, marks, walls and mines: what rules out every solution but the planted one. */
#include "generate/design/dresser.h"

/* ---- Every clue ---- */

/* Sowing has left room. */
static uint32_t draw_cell_for_hazard(gr_sketch *s) {
    enum { TRIES_ASTRAY = 12 };
    uint32_t cell = GR_NO_INDEX;
    for (unsigned tries = 0; cell == GR_NO_INDEX || !gr_is_spot(s, cell); tries++)
        cell =
            tries < TRIES_ASTRAY ? gr_draw_cell_astray(s) : gr_random_below(&s->random, s->cells);
    return cell;
}

static bool scatter_hazards(gr_sketch *s, gr_kind_id kind, uint32_t count) {
    for (; count; count--)
        if (!gr_set_sketch_piece(s, draw_cell_for_hazard(s), (gr_piece){.kind = (uint8_t)kind}))
            return false;
    return true;
}

/* Where the rules count the targets, there is no choice of how many. */
static bool show_targets(gr_sketch *s) {
    bool counted = gr_counts_targets(&s->level);
    int64_t room = counted ? s->level.rules.targets - gr_sketch_trace(s).lit : INT64_MAX;
    if (s->brief.end == GR_BLUE_HOLE)
        room = 0;
    gr_shuffle(&s->random, s->waypoints.items, s->waypoints.count);
    s->ends.count = (size_t)GR_MIN((int64_t)s->ends.count, room);
    s->waypoints.count = (size_t)GR_MIN((int64_t)s->waypoints.count, room - (int64_t)s->ends.count);
    bool ok = true;
    for (size_t i = 0; ok && i < s->ends.count + s->waypoints.count; i++)
        ok = gr_set_sketch_piece(
            s, i < s->ends.count ? s->ends.items[i] : s->waypoints.items[i - s->ends.count],
            (gr_piece){.kind = GR_TARGET});
    return ok;
}

bool gr_show_clues(gr_sketch *s) {
    return show_targets(s) && scatter_hazards(s, GR_MINE, s->brief.mines) &&
           scatter_hazards(s, GR_WALL, s->brief.walls);
}

/* ---- Those that are needed ---- */

/* For a board that is too hard for the model player: GRIDRAY_YES if it has a second solution
 * without the target on this cell. */
static gridray_outcome solver_needs_target(gr_sketch *s, uint32_t cell) {
    uint64_t before = s->budget->work;
    gridray_outcome outcome =
        gr_show_piece(s, cell, gr_bare_cell)
            ? gr_solve_board(s->budget, s->solver, s->board, GRIDRAY_SOLVE_UNIQUE)
            : GRIDRAY_FAILED;
    s->solver_work += s->budget->work - before;
    if (outcome != GRIDRAY_YES)
        return outcome;
    return !gr_show_piece(s, cell, s->solution[cell]) ? GRIDRAY_FAILED
           : s->solver->count > 1                     ? GRIDRAY_YES
                                                      : GRIDRAY_NO;
}

/* A target stays only if there would be a second solution without it. One that could go, but for
 * the level growing too hard, spoils the level. */
static gridray_outcome drop_target(gr_dresser *d, uint32_t cell, bool is_end) {
    gr_sketch *s = d->sketch;
    if (s->solution[cell].kind != GR_TARGET)
        return GRIDRAY_YES;
    gr_grade before = d->grade;
    gridray_outcome outcome = gr_try_piece_on(d, cell, gr_bare_cell);
    if (outcome == GRIDRAY_NO)
        return d->too_hard ? solver_needs_target(s, cell) : GRIDRAY_YES;
    if (outcome != GRIDRAY_YES || !is_end || !s->keeps_ends || gr_every_piece_matters(s))
        return outcome;
    d->grade = before;
    return gr_set_sketch_piece(s, cell, (gr_piece){.kind = GR_TARGET}) ? GRIDRAY_YES
                                                                       : GRIDRAY_FAILED;
}

/* The ends come last, since they are what makes the last pieces of each beam matter. */
static gridray_outcome drop_targets(gr_dresser *d) {
    const gr_sketch *s = d->sketch;
    gridray_outcome outcome = GRIDRAY_YES;
    for (size_t i = 0; outcome == GRIDRAY_YES && i < s->waypoints.count; i++)
        outcome = drop_target(d, s->waypoints.items[i], false);
    for (size_t i = 0; outcome == GRIDRAY_YES && i < s->ends.count; i++)
        outcome = drop_target(d, s->ends.items[i], true);
    return outcome;
}

/* Puts a hazard where it does the work of one of the targets, and takes that target away. */
static gridray_outcome trade_target(gr_dresser *d, gr_piece hazard) {
    enum { TRIES = 4 };
    gr_sketch *s = d->sketch;
    for (size_t i = 0; i < s->waypoints.count; i++) {
        uint32_t target = s->waypoints.items[i];
        if (s->solution[target].kind != GR_TARGET)
            continue;
        gridray_outcome outcome =
            gr_set_sketch_piece(s, target, gr_bare_cell) ? GRIDRAY_NO : GRIDRAY_FAILED;
        for (unsigned tries = 0; outcome == GRIDRAY_NO && tries < TRIES; tries++)
            outcome = gr_try_piece_on(d, draw_cell_for_hazard(s), hazard);
        if (outcome != GRIDRAY_NO)
            return outcome;
        if (!gr_set_sketch_piece(s, target, (gr_piece){.kind = GR_TARGET}))
            return GRIDRAY_FAILED;
    }
    return GRIDRAY_NO;
}

/* GRIDRAY_YES if the level needs one of its hazards of this kind, as it is or after a trade. */
static gridray_outcome employ_hazard(gr_dresser *d, gr_kind_id kind) {
    gr_sketch *s = d->sketch;
    gr_piece hazard = {.kind = (uint8_t)kind};
    uint32_t cell = gr_random_below(&s->random, s->cells);
    while (s->roles[cell] != GR_ROLE_PLANTED || s->solution[cell].kind != kind)
        cell = (cell + 1) % s->cells;
    gridray_outcome outcome = gr_try_piece_on(d, cell, gr_bare_cell);
    if (outcome == GRIDRAY_NO)
        return d->too_hard ? GRIDRAY_NO : GRIDRAY_YES;
    if (outcome == GRIDRAY_YES)
        outcome = trade_target(d, hazard);
    return outcome == GRIDRAY_YES ? drop_targets(d) : outcome;
}

static gridray_outcome thin_out_targets(gr_dresser *d) {
    const gr_sketch *s = d->sketch;
    gridray_outcome outcome = drop_targets(d);
    if (outcome != GRIDRAY_YES || !s->needs_hazard || !(s->brief.walls || s->brief.mines))
        return outcome;
    outcome = employ_hazard(d, s->brief.mines ? GR_MINE : GR_WALL);
    d->too_hard = false;
    return outcome;
}

static gridray_outcome drop_marks(gr_dresser *d) {
    const gr_sketch *s = d->sketch;
    for (size_t i = 0; i < s->planted.count; i++) {
        uint32_t cell = s->planted.items[i];
        gr_piece piece = s->solution[cell];
        if (!piece.marked || s->roles[cell] != GR_ROLE_PLANTED)
            continue;
        piece.marked = false;
        gridray_outcome outcome = gr_try_piece_on(d, cell, piece);
        if (outcome > GRIDRAY_NO)
            return outcome;
    }
    return GRIDRAY_YES;
}

gridray_outcome gr_thin_out_clues(gr_dresser *d) {
    return gr_counts_targets(&d->sketch->level) ? drop_marks(d) : thin_out_targets(d);
}
