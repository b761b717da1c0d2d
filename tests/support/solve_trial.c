#include "support/solve_trial.h"

#include "reference/level_text.h"
#include "reference/trace.h"
#include "solve/solver.h"
#include "support/check.h"
#include "support/levels.h"

#include <stdlib.h>
#include <string.h>

static const gr_engine *const engines[] = {[ALL_ENGINES] = NULL,
                                           [DEPTH_FIRST_ALONE] = &gr_depth_first,
                                           [DEEPENING_ALONE] = &gr_deepening,
                                           [SAT_ALONE] = &gr_sat};

static int engine_of(const gridray_solver *solver) {
    int engine = 0;
    while (engines[engine] != solver->only)
        engine++;
    return engine;
}

solve_trial solve_trial_begin(ref_level level, int seed) {
    solve_trial trial = {.seed = seed, .level = level, .text = ref_level_write(&level, false)};
    trial.board = must_read_board(trial.text);
    trial.context = gridray_context_new();
    trial.solver = gridray_solver_new(trial.context);
    assert_non_null(trial.solver);
    return trial;
}

void solve_trial_end(solve_trial *trial) {
    gridray_solver_free(trial->solver);
    gridray_context_free(trial->context);
    gridray_board_free(trial->board);
    free(trial->text);
    ref_level_free(&trial->level);
}

void solve_trial_require(const solve_trial *trial, bool holds, const char *fault) {
    if (!holds)
        fail_on_seed((uint64_t)trial->seed, trial->text, "engine %d: %s. %s",
                     engine_of(trial->solver), fault, gridray_error_message(trial->context));
}

bool take_from_stock(ref_level *level, ref_cell piece) {
    for (int turnable = 0; turnable < 2; turnable++) {
        for (ref_stock *stock = level->stock; stock < level->stock + level->stock_entries;
             stock++) {
            bool any_facing = stock->piece.turnable || ref_facings(piece.kind) == 1;
            if (stock->count > 0 && stock->piece.turnable == turnable &&
                stock->piece.kind == piece.kind && stock->piece.marked == piece.marked &&
                (any_facing || stock->piece.facing == piece.facing)) {
                stock->count--;
                return true;
            }
        }
    }
    return false;
}

static solution_cost play_moves(const solve_trial *trial, const gridray_solution *solution,
                                ref_level *played) {
    solution_cost cost = {0};
    for (size_t move = 0; move < gridray_solution_moves(solution); move++) {
        gridray_point at = gridray_move_at(solution, move);
        ref_cell *cell = ref_level_at(played, at.x, at.y);
        ref_cell piece = ref_cell_parse(gridray_move_cell(solution, move));
        bool placed = gridray_move_is_placement(solution, move);
        bool legal =
            placed ? cell->kind == REF_EMPTY && take_from_stock(played, piece)
                   : cell->turnable && cell->kind == piece.kind && cell->marked == piece.marked;
        int clicks = placed ? 0 : ref_clicks(*cell, piece.facing);
        solve_trial_require(trial, legal, "an illegal move");
        solve_trial_require(trial, gridray_move_clicks(solution, move) == clicks, "wrong clicks");
        cost.pieces += placed;
        cost.clicks += clicks;
        *cell = piece;
    }
    return cost;
}

static void check_untouched_pieces(const solve_trial *trial, const ref_level *played,
                                   const ref_trace *trace) {
    for (int i = 0; i < played->width * played->height; i++) {
        ref_cell before = trial->level.cells[i];
        ref_cell after = played->cells[i];
        solve_trial_require(trial,
                            trace->marks[i].entered || ref_is_emitter(after.kind) ||
                                (after.kind == before.kind &&
                                 after.facing == (before.facing < 0 ? 0 : before.facing)),
                            "a piece that no beam touches was moved");
    }
}

static void check_solved_board(const solve_trial *trial, const gridray_solution *solution,
                               const ref_level *played) {
    gridray_board *solved = gridray_solution_board(trial->context, solution, trial->board);
    solve_trial_require(trial, solved, "no solved board");
    ref_level shown = level_of_board(solved, played);
    for (int i = 0; i < shown.width * shown.height; i++) {
        ref_cell cell = shown.cells[i];
        ref_cell wanted = played->cells[i];
        solve_trial_require(trial,
                            cell.kind == wanted.kind && cell.facing == wanted.facing &&
                                cell.marked == wanted.marked && !cell.turnable,
                            "the solved board does not show the moves");
    }
    ref_level_free(&shown);
    gridray_board_free(solved);
}

solution_cost check_solution(const solve_trial *trial, const gridray_solution *solution,
                             uint32_t flags) {
    solve_trial_require(trial, solution, "a solution is missing");
    ref_level played = ref_level_copy(&trial->level);
    played.all_used = played.all_used && !(flags & GRIDRAY_SOLVE_SPARE);
    solution_cost cost = play_moves(trial, solution, &played);
    check_solved_board(trial, solution, &played);
    ref_trace trace = ref_trace_level(&played, NULL);
    solve_trial_require(trial, trace.won, "the solution does not win");
    check_untouched_pieces(trial, &played, &trace);
    ref_trace_free(&trace);
    ref_level_free(&played);
    return cost;
}

static bool solutions_differ(const gridray_solution *one, const gridray_solution *other) {
    bool differ = gridray_solution_moves(one) != gridray_solution_moves(other);
    for (size_t move = 0; !differ && move < gridray_solution_moves(one); move++) {
        gridray_point here = gridray_move_at(one, move);
        gridray_point there = gridray_move_at(other, move);
        differ = here.x != there.x || here.y != there.y ||
                 strcmp(gridray_move_cell(one, move), gridray_move_cell(other, move)) != 0;
    }
    return differ;
}

void check_answer(const solve_trial *trial, gridray_outcome outcome, uint32_t flags,
                  ref_solutions expected) {
    bool exact = false;
    long count = (long)gridray_solver_count(trial->solver, &exact);
    bool unique = flags & GRIDRAY_SOLVE_UNIQUE;
    bool must_be_exact = (flags & GRIDRAY_SOLVE_COUNT) || expected.count < 1 + unique;
    if (outcome != (expected.count ? GRIDRAY_YES : GRIDRAY_NO) || (must_be_exact && !exact) ||
        (exact ? count != expected.count : count > expected.count || count < 1 + unique))
        fail_on_seed((uint64_t)trial->seed, trial->text,
                     "engine %d, flags %u: outcome %d with %s%ld solutions, but there are %ld. %s",
                     engine_of(trial->solver), flags, (int)outcome, exact ? "" : "at least ", count,
                     expected.count, gridray_error_message(trial->context));
    if (!expected.count)
        return;
    const gridray_solution *first = gridray_solver_solution(trial->solver, 0);
    solution_cost cost = check_solution(trial, first, flags);
    if (flags & GRIDRAY_SOLVE_FEWEST)
        solve_trial_require(
            trial, cost.pieces == expected.fewest_pieces && cost.clicks == expected.fewest_clicks,
            "not the fewest pieces and clicks");
    if (unique && expected.count > 1) {
        const gridray_solution *second = gridray_solver_solution(trial->solver, 1);
        check_solution(trial, second, flags);
        solve_trial_require(trial, solutions_differ(first, second), "the same solution twice");
    }
}

int engine_count(void) {
    return gr_has_sat() ? SAT_ALONE + 1 : SAT_ALONE;
}

void use_engine(gridray_solver *solver, int engine) {
    solver->only = engines[engine];
}

void check_every_engine(const solve_trial *trial, uint32_t flags, ref_solutions expected) {
    static const uint32_t questions[] = {0, GRIDRAY_SOLVE_FEWEST, GRIDRAY_SOLVE_UNIQUE,
                                         GRIDRAY_SOLVE_COUNT | GRIDRAY_SOLVE_UNIQUE |
                                             GRIDRAY_SOLVE_FEWEST};
    for (int engine = 0; engine < engine_count(); engine++) {
        use_engine(trial->solver, engine);
        for (int i = 0; i < COUNT_OF(questions); i++) {
            uint32_t asked = questions[i] | flags;
            check_answer(trial, gridray_solve(trial->context, trial->solver, trial->board, asked),
                         asked, expected);
        }
    }
}
