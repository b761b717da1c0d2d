/* Hints, followed by a player who starts with random moves. */
#include "reference/level_text.h"
#include "reference/trace.h"
#include "support/check.h"
#include "support/levels.h"
#include "support/puzzles.h"
#include "support/solve_trial.h"

#include <stdlib.h>

/* The level with the cells of `played`, and the stock that they leave. False if it runs out. */
static bool position_of(const ref_level *level, const ref_cell *played, ref_level *position) {
    *position = ref_level_copy(level);
    bool legal = true;
    for (int i = 0; i < level->width * level->height; i++) {
        if (played[i].kind != level->cells[i].kind)
            legal = legal && take_from_stock(position, played[i]);
        position->cells[i] = played[i];
    }
    return legal;
}

static bool can_be_won(const ref_level *level, const ref_cell *played) {
    ref_level position;
    bool can = position_of(level, played, &position) && ref_solve(&position).count > 0;
    ref_level_free(&position);
    return can;
}

static void play_at_random(test_rng *rng, const ref_level *level, ref_cell *played) {
    int area = level->width * level->height;
    for (int moves = rng_below(rng, area); moves > 0; moves--) {
        int i = rng_below(rng, area);
        ref_cell before = played[i];
        if (before.kind == REF_EMPTY && level->stock_entries)
            played[i] = level->stock[rng_below(rng, level->stock_entries)].piece;
        if (played[i].turnable) {
            played[i].facing = rng_below(rng, ref_facings(played[i].kind));
            played[i].turnable = false;
        }
        ref_level position;
        if (!position_of(level, played, &position))
            played[i] = before;
        ref_level_free(&position);
    }
}

static gridray_outcome ask(const solve_trial *trial, const ref_cell *played, bool with_level) {
    ref_level position;
    solve_trial_require(trial, position_of(&trial->level, played, &position), "no such stock");
    char *text = ref_level_write(&position, false);
    gridray_board *board = must_read_board(text);
    gridray_outcome outcome =
        gridray_hint(trial->context, trial->solver, board, with_level ? trial->board : NULL);
    if (outcome != (can_be_won(&trial->level, played) ? GRIDRAY_YES : GRIDRAY_NO))
        fail_on_seed((uint64_t)trial->seed, trial->text, "outcome %d for\n%s%s", (int)outcome, text,
                     gridray_error_message(trial->context));
    gridray_board_free(board);
    free(text);
    ref_level_free(&position);
    return outcome;
}

static int hinted_index(const solve_trial *trial) {
    gridray_point at = gridray_move_at(gridray_solver_solution(trial->solver, 0), 0);
    return at.y * trial->level.width + at.x;
}

static ref_cell hinted_cell(const solve_trial *trial) {
    return ref_cell_parse(gridray_move_cell(gridray_solver_solution(trial->solver, 0), 0));
}

static bool has_hint(const solve_trial *trial) {
    return gridray_solution_moves(gridray_solver_solution(trial->solver, 0)) > 0;
}

static bool undoing_is_enough(const ref_level *level, ref_cell *played, int index) {
    ref_cell move = played[index];
    played[index] = level->cells[index];
    bool enough = can_be_won(level, played);
    played[index] = move;
    return enough;
}

static void check_undo(const solve_trial *trial, ref_cell *played) {
    const ref_level *level = &trial->level;
    int index = hinted_index(trial);
    ref_cell before = level->cells[index];
    ref_cell back = hinted_cell(trial);
    solve_trial_require(
        trial,
        back.kind == before.kind && back.facing == before.facing &&
            (played[index].kind != before.kind || played[index].turnable != before.turnable),
        "what is to be undone is no move");
    if (undoing_is_enough(level, played, index))
        return;
    for (int i = 0; i < level->width * level->height; i++)
        solve_trial_require(trial, !undoing_is_enough(level, played, i), "one undo would do");
}

static void check_won(const solve_trial *trial, const ref_cell *played) {
    ref_level position;
    position_of(&trial->level, played, &position);
    ref_trace trace = ref_trace_level(&position, NULL);
    solve_trial_require(trial, trace.won, "no hint is left, but the level is not won");
    ref_trace_free(&trace);
    ref_level_free(&position);
}

/* Returns the number of moves undone. A player may leave the pieces that were turned turnable. */
static int follow_hints(const solve_trial *trial, ref_cell *played, bool with_level, bool loose) {
    int undone = 0;
    for (int steps = 0;; steps++) {
        solve_trial_require(trial, steps < 100, "the hints go round in circles");
        gridray_outcome outcome = ask(trial, played, with_level);
        if (!has_hint(trial)) {
            solve_trial_require(trial, outcome == GRIDRAY_YES, "no hint for a solvable level");
            check_won(trial, played);
            return undone;
        }
        if (outcome == GRIDRAY_NO) {
            solve_trial_require(trial, steps == undone, "a hint led astray");
            check_undo(trial, played);
            undone++;
        }
        ref_cell *cell = &played[hinted_index(trial)];
        bool stays_turnable = loose && cell->turnable;
        *cell = hinted_cell(trial);
        cell->turnable = cell->turnable || stays_turnable;
    }
}

static void following_hints_wins(void **state) {
    int undone = 0;
    for (int seed = 0; seed < 4000; seed++) {
        test_rng rng = {(uint64_t)seed};
        solve_trial trial = solve_trial_begin(random_puzzle(&rng), seed);
        ref_level played = ref_level_copy(&trial.level);
        bool with_level = seed % 4;
        if (with_level)
            play_at_random(&rng, &trial.level, played.cells);
        if (can_be_won(&trial.level, trial.level.cells))
            undone += follow_hints(&trial, played.cells, with_level, seed % 3);
        ref_level_free(&played);
        solve_trial_end(&trial);
    }
    assert_in_range(undone, 300, 10000);
}

/* With no fixed piece in the level, every fixed piece on the board is a move. */
static void an_undo_is_found_without_the_level(void **state) {
    int undone = 0;
    for (int seed = 0; seed < 1500; seed++) {
        test_rng rng = {(uint64_t)seed};
        solve_trial trial = solve_trial_begin(planted_turn_level(&rng, 4), seed);
        for (int i = 0; i < 16; i++)
            if (trial.level.cells[i].turnable)
                trial.level.cells[i].facing = rng_below(&rng, 2);
        ref_level played = ref_level_copy(&trial.level);
        for (int i = 0; i < 16; i++)
            played.cells[i].turnable = played.cells[i].turnable && rng_percent(&rng, 40);
        undone += follow_hints(&trial, played.cells, false, false);
        ref_level_free(&played);
        solve_trial_end(&trial);
    }
    assert_in_range(undone, 100, 5000);
}

static void undoing_gives_back_the_turnable_piece_of_two_alike(void **state) {
    solve_trial trial = solve_trial_begin(ref_level_parse("place: 1 /, 1 ?\n* . _\n> . _\n"), 0);
    ref_level played = ref_level_parse("* / _\n> / _\n");
    assert_int_equal(follow_hints(&trial, played.cells, true, false), 1);
    ref_level_free(&played);
    solve_trial_end(&trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(following_hints_wins),
        cmocka_unit_test(an_undo_is_found_without_the_level),
        cmocka_unit_test(undoing_gives_back_the_turnable_piece_of_two_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
