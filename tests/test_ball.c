/* The ball game, as a judge's case and as a board, against brute force. */
#include "reference/level_text.h"
#include "reference/solve.h"
#include "reference/trace.h"
#include "support/balls.h"
#include "support/check.h"
#include "support/levels.h"

#include <stdlib.h>
#include <string.h>

enum { UNSOLVABLE = -1, BRUTE_FORCE_TRIANGLES = 5 };

typedef struct ball_case {
    int seed;
    const ref_level *level;
    gridray_solver *solver;
    const char *text; /* what the library was given */
} ball_case;

static int make_solver(void **state) {
    *state = gridray_solver_new(NULL);
    return *state ? 0 : -1;
}

static int free_solver(void **state) {
    gridray_solver_free(*state);
    return 0;
}

static void require(const ball_case *game, bool holds, const char *fault) {
    if (!holds)
        fail_on_seed((uint64_t)game->seed, game->text, "%s, on\n%s", fault,
                     ref_level_write(game->level, false));
}

static void check_solved_board(const ball_case *game, const gridray_board *board,
                               const ref_level *played) {
    gridray_board *solved =
        gridray_solution_board(NULL, gridray_solver_solution(game->solver, 0), board);
    require(game, solved, "no solved board");
    ref_level shown = level_of_board(solved, played);
    for (int i = 0; i < shown.width * shown.height; i++)
        require(game,
                shown.cells[i].kind == played->cells[i].kind &&
                    shown.cells[i].facing == played->cells[i].facing && !shown.cells[i].turnable,
                "the solved board does not show the moves");
    ref_level_free(&shown);
    gridray_board_free(solved);
}

/* Plays the solver's moves, which must be on the cells of `order`, and returns their clicks. */
static int replay(const ball_case *game, const gridray_board *board, const int *order, int count) {
    const gridray_solution *solution = gridray_solver_solution(game->solver, 0);
    require(game, solution && gridray_solution_moves(solution) == (size_t)count,
            "not one move for each triangle");
    ref_level played = ref_level_copy(game->level);
    int clicks = 0;
    for (size_t move = 0; move < (size_t)count; move++) {
        gridray_point at = gridray_move_at(solution, move);
        require(game, at.y * played.width + at.x == order[move], "the moves are out of order");
        ref_cell *cell = &played.cells[order[move]];
        ref_cell turned = ref_cell_parse(gridray_move_cell(solution, move));
        require(game,
                turned.kind == REF_TRIANGLE &&
                    gridray_move_shape(solution, move) == shape_of_facing(turned.facing) &&
                    gridray_move_clicks(solution, move) == ref_clicks(*cell, turned.facing),
                "a move's cell, shape and clicks disagree");
        clicks += ref_clicks(*cell, turned.facing);
        *cell = turned;
    }
    ref_trace trace = ref_trace_level(&played, NULL);
    require(game, trace.won, "the solution does not win");
    check_solved_board(game, board, &played);
    ref_trace_free(&trace);
    ref_level_free(&played);
    return clicks;
}

static int compare_ints(const void *one, const void *other) {
    return *(const int *)one - *(const int *)other;
}

static int solve_as_case(ball_case game, const int *triangles, int count) {
    char *text = write_ball(game.level, triangles, count);
    game.text = text;
    gridray_ball *ball = gridray_ball_read(NULL, text, strlen(text));
    require(&game, ball && gridray_ball_cases(ball) == 1, "the case is not read");
    gridray_board *board = gridray_ball_board(NULL, ball, 0);
    require(&game, board, "the case gives no board");

    gridray_outcome outcome = gridray_solve_ball(NULL, game.solver, ball, 0, 0);
    require(&game, outcome == GRIDRAY_YES || outcome == GRIDRAY_NO, "no answer for the case");
    int clicks = outcome == GRIDRAY_YES ? replay(&game, board, triangles, count) : UNSOLVABLE;
    gridray_board_free(board);
    gridray_ball_free(ball);
    free(text);
    return clicks;
}

static int solve_as_board(ball_case game, int *triangles, int count) {
    char *text = ref_level_write(game.level, false);
    game.text = text;
    gridray_board *board = must_read_board(text);
    gridray_outcome outcome = gridray_solve(NULL, game.solver, board, 0);
    require(&game, outcome == GRIDRAY_YES || outcome == GRIDRAY_NO, "no answer for the board");
    qsort(triangles, (size_t)count, sizeof *triangles, compare_ints);
    int clicks = outcome == GRIDRAY_YES ? replay(&game, board, triangles, count) : UNSOLVABLE;
    gridray_board_free(board);
    free(text);
    return clicks;
}

/* The clicks of the case's solution, or UNSOLVABLE. Only a case promises the fewest. */
static int solve_both_ways(ball_case game, test_rng *rng) {
    int count = 0;
    int *triangles = shuffled_triangles(rng, game.level, &count);
    int clicks = solve_as_case(game, triangles, count);
    int board_clicks = solve_as_board(game, triangles, count);
    free(triangles);
    if ((clicks == UNSOLVABLE) != (board_clicks == UNSOLVABLE) || board_clicks < clicks)
        fail_on_seed((uint64_t)game.seed, ref_level_write(game.level, false),
                     "%d clicks as a case, but %d as a board (-1 is no solution)", clicks,
                     board_clicks);
    return clicks;
}

/* Frees the level, and returns whether it could be solved. */
static bool check_by_brute_force(gridray_solver *solver, ref_level level, int seed, test_rng *rng) {
    ref_solutions all = ref_solve(&level);
    int fewest = all.count > 0 ? all.fewest_clicks : UNSOLVABLE;
    int clicks = solve_both_ways((ball_case){seed, &level, solver, NULL}, rng);
    if (clicks != fewest)
        fail_on_seed((uint64_t)seed, ref_level_write(&level, false),
                     "expected %d clicks, got %d (-1 is no solution)", fewest, clicks);
    ref_level_free(&level);
    return all.count > 0;
}

static grid_size size_with_room(test_rng *rng, int side) {
    grid_size size = random_size_up_to(rng, side);
    while (size.width * size.height < 4)
        size = random_size_up_to(rng, side);
    return size;
}

static void scattered_cases(void **state) {
    int solvable = 0;
    for (int seed = 0; seed < 5000; seed++) {
        test_rng rng = {(uint64_t)seed};
        ref_level level = scattered_ball(&rng, size_with_room(&rng, 4), BRUTE_FORCE_TRIANGLES);
        solvable += check_by_brute_force(*state, level, seed, &rng);
    }
    assert_in_range(solvable, 50, 2500);
}

static ref_level planted(test_rng *rng, int side, int max_triangles, bool bounce) {
    ref_level level;
    while (!plant_ball(rng, size_with_room(rng, side), max_triangles, bounce, &level)) {
    }
    return level;
}

static void check_planted_cases(gridray_solver *solver, int count, int max_triangles, bool bounce) {
    for (int seed = 0; seed < count; seed++) {
        test_rng rng = {(uint64_t)seed};
        ref_level level = planted(&rng, 6, rng_between(&rng, 1, max_triangles), bounce);
        scramble_triangles(&rng, &level);
        assert_true(check_by_brute_force(solver, level, seed, &rng));
    }
}

static void planted_cases(void **state) {
    check_planted_cases(*state, 2000, BRUTE_FORCE_TRIANGLES, false);
}

static void planted_cases_that_win_by_a_bounce(void **state) {
    check_planted_cases(*state, 2000, BRUTE_FORCE_TRIANGLES, true);
    check_planted_cases(*state, 200, BRUTE_FORCE_TRIANGLES + 2, true);
}

static void cases_one_change_from_solvable(void **state) {
    int solvable = 0;
    for (int seed = 0; seed < 2000; seed++) {
        test_rng rng = {(uint64_t)seed};
        ref_level level = planted(&rng, 5, BRUTE_FORCE_TRIANGLES, seed % 2);
        scramble_triangles(&rng, &level);
        disturb_ball(&rng, &level);
        solvable += check_by_brute_force(*state, level, seed, &rng);
    }
    assert_in_range(solvable, 200, 1800);
}

/* Too large for brute force, but the planted solution bounds the clicks. */
static void check_large_cases(gridray_solver *solver, int count, grid_size (*size)(test_rng *)) {
    for (int seed = 0; seed < count; seed++) {
        test_rng rng = {(uint64_t)seed};
        ref_level level;
        bool made = false;
        while (!made) {
            grid_size room = size(&rng);
            made = plant_ball(&rng, room, rng_between(&rng, 1, 1 << (seed % 8)), seed % 3, &level);
        }
        int planted_clicks = scramble_triangles(&rng, &level);
        int clicks = solve_both_ways((ball_case){seed, &level, solver, NULL}, &rng);
        if (clicks == UNSOLVABLE || clicks > planted_clicks)
            fail_on_seed((uint64_t)seed, ref_level_write(&level, false),
                         "%d clicks will do, but got %d (-1 is no solution)", planted_clicks,
                         clicks);
        ref_level_free(&level);
    }
}

static grid_size judge_size(test_rng *rng) {
    int width = rng_between(rng, 6, 12);
    return (grid_size){width, rng_between(rng, 6, 12)};
}

static void crowded_cases(void **state) {
    check_large_cases(*state, 6000, judge_size);
}

static void one_row_and_one_column(void **state) {
    check_large_cases(*state, 600, random_line_size);
}

static void sides_at_word_edges(void **state) {
    check_large_cases(*state, 400, random_word_edge_size);
}

static void a_case_may_be_far_larger_than_the_judge_allows(void **state) {
    const char text[] = "1  16000 16000  0 0 0  15999 15999 1  1  0 15999 1";
    gridray_ball *ball = gridray_ball_read(NULL, text, strlen(text));
    assert_int_equal(gridray_solve_ball(NULL, *state, ball, 0, 0), GRIDRAY_YES);
    assert_int_equal(gridray_move_shape(gridray_solver_solution(*state, 0), 0), 4);
    gridray_ball_free(ball);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scattered_cases),
        cmocka_unit_test(planted_cases),
        cmocka_unit_test(planted_cases_that_win_by_a_bounce),
        cmocka_unit_test(cases_one_change_from_solvable),
        cmocka_unit_test(crowded_cases),
        cmocka_unit_test(one_row_and_one_column),
        cmocka_unit_test(sides_at_word_edges),
        cmocka_unit_test(a_case_may_be_far_larger_than_the_judge_allows),
    };
    return cmocka_run_group_tests(tests, make_solver, free_solver);
}
