/* Hints: the next move toward a solution, or the move that stands in the way of every one. */
#include "solve/solver.h"

#include <string.h>

/* A cell that the player has settled, with the piece there now and before. */
typedef struct played_move {
    gridray_point at;
    gr_piece piece, before;
} played_move;

typedef struct hinter {
    gr_budget budget;
    gridray_solver *solver;
    gridray_board *position; /* the board with its remaining stock, as it is being tried */
    GR_LIST(played_move) moves;
    gr_rules before_play; /* with the stock as it was before any of the moves */
} hinter;

/* ---- The next move ---- */

/* Of the moves that change something, the one that a beam gets to first, so that its effect shows.
 * An emitter comes before all. */
static gridray_outcome keep_first_move(hinter *h) {
    gridray_solver *solver = h->solver;
    const gr_level *level = &solver->level;
    const gr_piece *setting = solver->settings[0].items;
    gr_walk *walk = &solver->walk;
    if (gr_level_walk(h->budget.context, level, setting, walk) == GRIDRAY_FAILED)
        return GRIDRAY_FAILED;
    size_t sites = level->sites.count;
    gridray_solution *solution = &solver->solutions[0];
    solution->moves.count = 0;
    /* Emitters, then beams in order, and last what is untouched but still needs a facing. */
    for (size_t i = 0; i < 2 * sites + walk->beams.count; i++) {
        size_t beam = i - sites;
        size_t site = i < sites                  ? i
                      : beam < walk->beams.count ? walk->beams.items[beam] / GR_DIRECTIONS
                                                 : beam - walk->beams.count;
        gr_piece start = level->sites.items[site].piece;
        bool changes = start.unset || memcmp(&start, &setting[site], sizeof start) != 0;
        if (changes && (i >= sites || gr_optics_of(level, setting[site])->emits))
            return GR_PUSH(h->budget.context, solution->moves,
                           gr_move_of(level, site, setting[site]))
                       ? GRIDRAY_YES
                       : GRIDRAY_FAILED;
    }
    return GRIDRAY_YES;
}

/* Hints toward the cheapest solution never go round in circles. Where that takes too long to prove,
 * the cheapest that was found serves. */
static gridray_outcome suggest_move(hinter *h) {
    enum { WORK_FOR_CHEAPEST = 20000000 };
    gridray_outcome outcome = gr_solve_board(&h->budget, h->solver, h->position, 0);
    if (outcome != GRIDRAY_YES)
        return outcome;
    gr_budget bounded = h->budget;
    bounded.limit = GR_MIN(bounded.limit, 2 * bounded.work + WORK_FOR_CHEAPEST);
    outcome = gr_solve_board(&bounded, h->solver, h->position, GRIDRAY_SOLVE_FEWEST);
    bool only_bounded = outcome == GRIDRAY_LIMIT && h->solver->kept &&
                        bounded.work > bounded.limit && bounded.work <= h->budget.limit;
    return outcome == GRIDRAY_YES || only_bounded ? keep_first_move(h) : outcome;
}

/* ---- The player's moves ---- */

/* The stock's entry for a piece that is put down, or taken back; NULL if it has none. */
static gr_stock *stock_for(gr_rules *rules, gr_piece piece, bool must_have_one) {
    gr_stock *found = NULL;
    for (gr_stock *stock = rules->stock; stock < rules->stock + rules->stock_kinds; stock++) {
        if (stock->piece.kind != piece.kind || stock->piece.marked != piece.marked ||
            (must_have_one && !stock->count))
            continue;
        if (stock->piece.turnable ? !found : !piece.turnable && stock->piece.facing == piece.facing)
            found = stock;
    }
    return found;
}

static bool make_played_move(hinter *h, const played_move *move) {
    if (gr_is_vacancy(move->before)) {
        gr_stock *stock = stock_for(&h->position->rules, move->piece, true);
        if (!stock)
            return GR_BAD_INPUT(h->budget.context, GR_NOWHERE,
                                "the level's stock has no '%s' left for the cell %d,%d",
                                gr_spell(&h->position->palette, move->piece).text, move->at.x,
                                move->at.y);
        stock->count -= !gr_is_unlimited(stock);
    }
    return gr_board_put(h->budget.context, h->position, move->at, move->piece);
}

static bool compare_cell(hinter *h, const gridray_board *board, gridray_point at) {
    const gr_cell *cell = gr_board_at(board, at);
    played_move move = {at, cell->piece, gr_board_at(h->position, at)->piece};
    if (memcmp(&move.piece, &move.before, sizeof move.piece) == 0)
        return true;
    bool turned = move.before.turnable && move.piece.kind == move.before.kind &&
                  move.piece.marked == move.before.marked;
    bool is_known = move.piece.kind < GR_BUILTIN_KINDS + h->position->palette.own_kind_count;
    if (!is_known || !(turned || gr_is_vacancy(move.before)))
        return GR_BAD_INPUT(
            h->budget.context, GR_NOWHERE, "no move turns the level's '%s' at %d,%d into '%s'",
            gr_board_at(h->position, at)->spelling.text, at.x, at.y, cell->spelling.text);
    return make_played_move(h, &move) &&
           ((turned && move.piece.turnable) || GR_PUSH(h->budget.context, h->moves, move));
}

/* Plays on `position`, which is the level, whatever makes it `board`. */
static bool replay_board(hinter *h, const gridray_board *board) {
    if (board->width != h->position->width || board->height != h->position->height)
        return GR_BAD_INPUT(h->budget.context, GR_NOWHERE,
                            "the board is %dx%d, but its level is %dx%d", board->width,
                            board->height, h->position->width, h->position->height);
    for (gridray_point at = {0, 0}; at.y < board->height; at.y++)
        for (at.x = 0; at.x < board->width; at.x++)
            if (!compare_cell(h, board, at))
                return false;
    return true;
}

/* Without the level, any fixed piece that has facings may be a move, but for an emitter. It was
 * placed if the stock has its like, and else turned. */
static bool guess_moves(hinter *h) {
    gridray_board *board = h->position;
    for (gridray_point at = {0, 0}; at.y < board->height; at.y++) {
        for (at.x = 0; at.x < board->width; at.x++) {
            const gr_cell *cell = gr_board_at(board, at);
            played_move move = {at, cell->piece, cell->piece};
            move.before.turnable = true;
            gr_stock *stock = stock_for(&h->before_play, cell->piece, false);
            if (stock) {
                stock->count += !gr_is_unlimited(stock);
                move.before = (gr_piece){.kind = GR_EMPTY};
            } else if (cell->piece.turnable || cell->optics.emits ||
                       gr_kind_facings(gr_palette_kind(&board->palette, cell->piece.kind)) == 1) {
                continue;
            }
            if (!GR_PUSH(h->budget.context, h->moves, move))
                return false;
        }
    }
    return true;
}

/* ---- The move to undo ---- */

/* Solves the position without moves `first` to `end`. The others are played afresh, since which of
 * the stock's pieces a move takes depends on those before it. */
static gridray_outcome solve_without(hinter *h, size_t first, size_t end) {
    h->position->rules = h->before_play;
    bool ok = gr_spend(&h->budget, (uint64_t)h->position->width * (uint64_t)h->position->height);
    for (size_t i = 0; ok && i < h->moves.count; i++) {
        const played_move *move = &h->moves.items[i];
        ok = i >= first && i < end
                 ? gr_board_put(h->budget.context, h->position, move->at, move->before)
                 : make_played_move(h, move);
    }
    return ok ? gr_solve_board(&h->budget, h->solver, h->position, 0) : gr_interrupted(&h->budget);
}

static gridray_outcome keep_undo(hinter *h, const played_move *move) {
    gridray_solution *solution = &h->solver->solutions[0];
    gr_solver_reset(h->solver);
    solution->moves.count = 0;
    gr_move undo = {move->at, gr_spell(&h->position->palette, move->before), move->before, 0,
                    false};
    if (!GR_PUSH(h->budget.context, solution->moves, undo))
        return GRIDRAY_FAILED;
    h->solver->kept = 1;
    return GRIDRAY_NO;
}

/* Best is one move whose undoing is enough. Failing that, the first in reading order that no
 * solution shares with those before it. */
static gridray_outcome find_wrong_move(hinter *h) {
    size_t count = h->moves.count;
    gridray_outcome outcome = count ? solve_without(h, 0, count) : GRIDRAY_NO;
    if (outcome != GRIDRAY_YES)
        return outcome;
    for (size_t i = 0; i < count; i++) {
        outcome = solve_without(h, i, i + 1);
        if (outcome != GRIDRAY_NO)
            return outcome == GRIDRAY_YES ? keep_undo(h, &h->moves.items[i]) : outcome;
    }
    size_t wrong = 0;
    while ((outcome = solve_without(h, wrong + 1, count)) == GRIDRAY_YES)
        wrong++;
    return outcome == GRIDRAY_NO ? keep_undo(h, &h->moves.items[wrong]) : outcome;
}

gridray_outcome gridray_hint(gridray_context *context, gridray_solver *solver,
                             const gridray_board *board, const gridray_board *level) {
    if (!GR_GIVEN(context, solver) || !GR_GIVEN(context, board))
        return GRIDRAY_FAILED;
    const gridray_board *start = level ? level : board;
    hinter h = {.budget = gr_budget_start(context),
                .solver = solver,
                .position = gr_board_copy(context, start),
                .before_play = start->rules};
    gridray_outcome outcome = GRIDRAY_FAILED;
    if (h.position && (!level || replay_board(&h, board)))
        outcome = suggest_move(&h);
    if (outcome == GRIDRAY_NO)
        outcome = level || guess_moves(&h) ? find_wrong_move(&h) : GRIDRAY_FAILED;
    if (outcome == GRIDRAY_FAILED || outcome == GRIDRAY_LIMIT)
        gr_solver_reset(solver);
    gridray_board_free(h.position);
    gridray_free(h.moves.items);
    return outcome;
}
