/* From a planted solution to a level. It starts with every piece set and with targets on every leg.
 * Pieces are then handed to the player, and decoys added, while the solution stays the only one.
 * Last, every target goes that the level can do without. */
#include "generate/design/dresser.h"

#include <string.h>

/* ---- Judging ---- */

static uint64_t most_wrong_turns(const gr_dresser *d) {
    const gr_sketch *s = d->sketch;
    uint64_t most = d->scale.steps[s->aim.hardest] - 1;
    if (s->aim.hardest < GR_HARDEST)
        return s->counts_on_few_moves ? d->scale.steps[GR_HARDEST] : most;
    /* The scale's end suits a given stock. Elsewhere it would only take time. */
    return s->brief.makes_stock ? most / 10 : s->lenient ? most * 4 : most;
}

/* GRIDRAY_YES if the board has one solution, and is not too hard. */
static gridray_outcome judge_board(gr_dresser *d) {
    enum { MOST_CHOICES = 2000000 };
    gr_sketch *s = d->sketch;
    gr_grade grade;
    if (!gr_level_from_board(s->budget, &s->level, s->board, NULL))
        return gr_interrupted(s->budget);
    d->scale = gr_scale_of(&s->level);
    gr_patience patience = {1, most_wrong_turns(d), MOST_CHOICES};
    if (!gr_grade_level(s->budget, &s->level, patience, &grade))
        return gr_interrupted(s->budget);
    d->too_hard =
        grade.solutions < 2 && (grade.cut_short || grade.wrong_turns > patience.wrong_turns);
    if (d->too_hard || grade.solutions != 1)
        return GRIDRAY_NO;
    d->grade = grade;
    return GRIDRAY_YES;
}

static int32_t score_so_far(const gr_dresser *d) {
    return gr_score(&d->scale, d->grade.wrong_turns, d->movable);
}

gridray_outcome gr_try_piece_on(gr_dresser *d, uint32_t cell, gr_piece piece) {
    gr_piece before = d->sketch->solution[cell];
    gridray_outcome outcome =
        gr_set_sketch_piece(d->sketch, cell, piece) ? judge_board(d) : GRIDRAY_FAILED;
    return outcome != GRIDRAY_NO || gr_set_sketch_piece(d->sketch, cell, before) ? outcome
                                                                                 : GRIDRAY_FAILED;
}

/* ---- The board with every help ---- */

/* The later pieces go first, so that each beam has one; chance spares some. */
static void move_fillers_to_stock(gr_sketch *s, uint32_t count) {
    enum { MOST_CELLS_TO_SPARE = 16 * 16 };
    gr_rules *rules = &s->board->rules;
    rules->stock[0] = (gr_stock){s->brief.filler.piece, 0};
    rules->stock[0].piece.unset = true;
    rules->stock_kinds = 1;
    /* On a large board, a fixed mirror between placed ones leaves far too much to try. */
    uint32_t spared = s->cells > MOST_CELLS_TO_SPARE ? 0 : gr_random_below(&s->random, 3);
    for (unsigned pass = 0; pass < 2; pass++, spared = 0) {
        for (size_t i = s->planted.count; i-- > 0 && rules->stock[0].count < count;) {
            uint32_t cell = s->planted.items[i];
            if (s->roles[cell] == GR_ROLE_PLANTED && s->solution[cell].kind == GR_MIRROR &&
                gr_random_below(&s->random, 3) >= spared) {
                s->roles[cell] = GR_ROLE_STOCKED;
                rules->stock[0].count++;
            }
        }
    }
}

static bool show_planted_piece(gr_dresser *d, uint32_t cell) {
    gr_sketch *s = d->sketch;
    gr_piece *piece = &s->solution[cell];
    if (s->roles[cell] == GR_ROLE_STOCKED) {
        d->movable++;
        return true;
    }
    /* In the ball's game every triangle turns. */
    piece->turnable = piece->kind == GR_TRIANGLE;
    d->movable += piece->turnable;
    piece->marked = gr_counts_targets(&s->level) && s->brief.end != GR_TARGET &&
                    (gr_optics_at(s, cell)->lights & s->arrivals[cell]);
    return gr_show_piece(s, cell, *piece) &&
           (!piece->portal || gr_show_piece(s, s->twins[piece->portal][1], *piece));
}

static bool show_solution(gr_dresser *d, uint32_t to_stock) {
    gr_sketch *s = d->sketch;
    const gridray_board *frame = s->brief.frame;
    memcpy(s->board->codes, frame->codes, s->cells);
    memcpy(s->board->portals, frame->portals, sizeof frame->portals);
    if (s->brief.makes_stock)
        move_fillers_to_stock(s, to_stock);
    for (uint32_t cell = 0; cell < s->cells; cell++) {
        gr_piece given = frame->palette.cells[frame->codes[cell]].piece;
        d->movable += given.turnable && !s->solution[cell].turnable &&
                      (given.unset || given.facing != s->solution[cell].facing);
    }
    for (size_t i = 0; i < s->planted.count; i++)
        if (!show_planted_piece(d, s->planted.items[i]))
            return false;
    return gr_show_clues(s);
}

/* ---- Making it harder ---- */

/* Mirrors turn. So do the pieces of a card, and those that a template brings. */
static bool may_turn(const gr_sketch *s, uint32_t cell) {
    gr_piece piece = s->solution[cell];
    if (s->roles[cell] != GR_ROLE_PLANTED || piece.turnable || s->level.facings[piece.kind] < 2)
        return false;
    if (piece.kind == GR_EMITTER || piece.kind == GR_TARGET_MIRROR)
        return gr_counts_targets(&s->level) && s->brief.end == GR_TARGET_MIRROR;
    return piece.kind != GR_SPLITTER && piece.kind != GR_RED_HOLE && piece.kind != GR_BLUE_HOLE;
}

/* Makes pieces turnable until so many can be moved and the score is reached. */
static gridray_outcome loosen_pieces(gr_dresser *d, uint32_t movable, int32_t score) {
    gr_sketch *s = d->sketch;
    gr_shuffle(&s->random, s->planted.items, s->planted.count);
    for (size_t i = 0; i < s->planted.count && (d->movable < movable || score_so_far(d) < score);
         i++) {
        gr_piece piece = s->solution[s->planted.items[i]];
        if (!may_turn(s, s->planted.items[i]))
            continue;
        piece.turnable = true;
        gridray_outcome outcome = gr_try_piece_on(d, s->planted.items[i], piece);
        if (outcome > GRIDRAY_NO)
            return outcome;
        d->movable += outcome == GRIDRAY_YES;
    }
    return GRIDRAY_YES;
}

/* Mirrors off the beam's way lead wrong turns on. One that no wrong turn meets is only clutter. */
static gridray_outcome plant_decoys(gr_dresser *d) {
    enum { TRIES_IN_VAIN = 40 };
    gr_sketch *s = d->sketch;
    for (unsigned tries = 0; tries < TRIES_IN_VAIN && score_so_far(d) < s->aim.score; tries++) {
        uint32_t cell = gr_draw_cell_astray(s);
        gr_grade before = d->grade;
        gridray_outcome outcome =
            cell == GR_NO_INDEX ? GRIDRAY_NO : gr_try_piece_on(d, cell, s->brief.filler.piece);
        if (outcome > GRIDRAY_NO)
            return outcome;
        if (outcome == GRIDRAY_YES && d->grade.wrong_turns > before.wrong_turns) {
            s->planted.items[s->planted.count++] = cell;
            tries = 0;
        } else if (outcome == GRIDRAY_YES) {
            d->grade = before;
            if (!gr_set_sketch_piece(s, cell, gr_bare_cell))
                return GRIDRAY_FAILED;
        }
    }
    return GRIDRAY_YES;
}

/* ---- The start ---- */

/* Most of the pieces that matter start wrong, and at least as many as the difficulty asks for. */
static bool scramble_pieces(gr_dresser *d) {
    gr_sketch *s = d->sketch;
    uint32_t wrong = GR_MAX((uint32_t)score_so_far(d) / GR_POINTS_A_GRADE, 2);
    uint32_t may_be_right = d->movable - GR_MIN(d->movable, GR_MAX(wrong, (d->movable + 1) / 2));
    gr_shuffle(&s->random, s->planted.items, s->planted.count);
    for (size_t i = 0; i < s->planted.count; i++) {
        uint32_t cell = s->planted.items[i];
        gr_piece piece = s->solution[cell];
        if (!piece.turnable)
            continue;
        unsigned facings = s->level.facings[piece.kind];
        bool is_decoy = !s->arrivals[cell] && !gr_optics_at(s, cell)->emits;
        unsigned turns = is_decoy || may_be_right ? gr_random_below(&s->random, facings)
                                                  : 1 + gr_random_below(&s->random, facings - 1);
        may_be_right -= !is_decoy && !turns;
        piece.facing = (uint8_t)((piece.facing + turns) % facings);
        /* The player leaves a decoy as it starts, so that is how it stands in the solution. */
        if (!(is_decoy ? gr_set_sketch_piece(s, cell, piece) : gr_show_piece(s, cell, piece)))
            return false;
    }
    return true;
}

static gridray_outcome hand_over_pieces(gr_dresser *d) {
    const gr_sketch *s = d->sketch;
    const gr_rules *rules = &s->board->rules;
    if (s->brief.makes_stock)
        return GRIDRAY_YES;
    /* Beside a stock, pieces turn only as the difficulty needs. */
    gridray_outcome outcome =
        loosen_pieces(d, rules->stock_kinds ? gr_fewest_pieces_moved(s) : UINT32_MAX, 0);
    bool takes_decoys =
        !rules->stock_kinds && !rules->all_used && d->movable >= gr_fewest_pieces_moved(s);
    return outcome == GRIDRAY_YES && takes_decoys ? plant_decoys(d) : outcome;
}

static bool has_difficulty(const gr_dresser *d) {
    return score_so_far(d) / GR_POINTS_A_GRADE >= d->sketch->aim.score / GR_POINTS_A_GRADE;
}

static bool is_worth_playing(gr_dresser *d) {
    gr_sketch *s = d->sketch;
    d->too_hard = false;
    return d->movable >= (s->lenient ? 1U : 2U) && gr_every_piece_matters(s) &&
           !gr_lack_of_spread(s);
}

gridray_outcome gr_dress(gr_sketch *s, uint32_t to_stock, int32_t *score) {
    gr_dresser d = {.sketch = s};
    gridray_outcome outcome = show_solution(&d, to_stock) ? judge_board(&d) : GRIDRAY_FAILED;
    if (outcome == GRIDRAY_YES)
        outcome = hand_over_pieces(&d);
    if (outcome == GRIDRAY_YES)
        outcome = gr_thin_out_clues(&d);
    if (outcome == GRIDRAY_YES && s->brief.stocked &&
        !(s->counts_on_few_moves && has_difficulty(&d)))
        outcome = loosen_pieces(&d, 0, s->aim.score);
    if (outcome == GRIDRAY_YES && !scramble_pieces(&d))
        outcome = GRIDRAY_FAILED;
    if (outcome == GRIDRAY_YES)
        outcome = is_worth_playing(&d) ? judge_board(&d) : GRIDRAY_NO;
    *score = outcome == GRIDRAY_YES ? gr_score(&d.scale, d.grade.wrong_turns, d.grade.moves)
             : d.too_hard           ? GR_TOO_HARD
                                    : 0;
    return outcome;
}
