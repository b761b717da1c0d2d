/* Every engine against brute force: solvability, count, uniqueness and fewest. */
#include "reference/level_text.h"
#include "support/balls.h"
#include "support/check.h"
#include "support/levels.h"
#include "support/memory.h"
#include "support/puzzles.h"
#include "support/solve_trial.h"

#include <stdlib.h>
#include <string.h>

/* Returns the number of solutions. */
static long check_level(ref_level level, int seed) {
    solve_trial trial = solve_trial_begin(level, seed);
    ref_solutions expected = ref_solve(&level);
    check_every_engine(&trial, 0, expected);
    if (level.all_used) {
        level.all_used = false;
        check_every_engine(&trial, GRIDRAY_SOLVE_SPARE, ref_solve(&level));
    }
    solve_trial_end(&trial);
    return expected.count;
}

static void check_random_levels(ref_level (*make)(test_rng *), int levels) {
    int with_count[3] = {0};
    for (int seed = 0; seed < levels; seed++) {
        test_rng rng = {(uint64_t)seed};
        long count = check_level(make(&rng), seed);
        with_count[count < 2 ? count : 2]++;
    }
    for (int count = 0; count < 3; count++)
        assert_in_range(with_count[count], levels / 10, levels);
}

static void every_piece_and_rule(void **state) {
    check_random_levels(random_puzzle, 2000);
}

static void mirrors_to_turn(void **state) {
    check_random_levels(random_mirror_puzzle, 1500);
}

static void mirrors_to_place(void **state) {
    check_random_levels(random_placement_puzzle, 300);
}

static void a_mirror_may_be_needed_on_both_sides(void **state) {
    assert_int_equal(check_level(ref_level_parse(". / * \\\n"
                                                 "> ? . /\n"
                                                 ". * . .\n"),
                                 0),
                     1);
    assert_int_equal(check_level(ref_level_parse("rules: all-used\nplace: 1 ?\n"
                                                 "_ / * \\\n"
                                                 "> . _ /\n"
                                                 "_ * _ _\n"),
                                 0),
                     1);
}

static void a_closed_loop_lights_nothing(void **state) {
    static const char *const levels[] = {
        "> . . @\n? * ? .\n* . * .\n? * ? .\n",
        "place: 4 ?\n> _ _ @\n. * . _\n* _ * _\n. * . _\n",
        "> . . @\nA? * A? .\n. . . .\n",
        "> . . @\n1 * C? 1\n",
        "> . . @\n1 * 1 ?\n",
        "rules: all-used\n> . . @\n? ? . .\n? ? . .\n",
        "targets: 1\n> . . @\n? * ? .\n? . ? .\n",
    };
    for (int i = 0; i < COUNT_OF(levels); i++)
        assert_int_equal(check_level(ref_level_parse(levels[i]), i), 0);
}

static void a_level_may_have_nothing_to_decide(void **state) {
    assert_int_equal(check_level(ref_level_parse("..\n"), 0), 1);
    assert_int_equal(check_level(ref_level_parse("1.1\n"), 0), 1);
    assert_int_equal(check_level(ref_level_parse("targets: 1\n..\n"), 0), 0);
    assert_int_equal(check_level(ref_level_parse("rules: all-used\nplace: 1 ?\n__\n"), 0), 0);
}

static void check_ball_case(const solve_trial *trial, test_rng *rng) {
    int count = 0;
    int *triangles = shuffled_triangles(rng, &trial->level, &count);
    char *text = write_ball(&trial->level, triangles, count);
    gridray_ball *ball = gridray_ball_read(NULL, text, strlen(text));
    ref_level rules = trial->level;
    for (uint32_t spare = 0; spare <= GRIDRAY_SOLVE_SPARE; spare += GRIDRAY_SOLVE_SPARE) {
        rules.all_used = !spare;
        ref_solutions expected = ref_solve(&rules);
        for (int engine = 0; engine < engine_count(); engine++) {
            use_engine(trial->solver, engine);
            for (uint32_t ask = GRIDRAY_SOLVE_COUNT; ask <= GRIDRAY_SOLVE_UNIQUE; ask++)
                check_answer(
                    trial, gridray_solve_ball(trial->context, trial->solver, ball, 0, ask | spare),
                    ask | spare | GRIDRAY_SOLVE_FEWEST, expected);
        }
    }
    gridray_ball_free(ball);
    free(text);
    free(triangles);
}

static void ball_cases(void **state) {
    for (int seed = 0; seed < 600; seed++) {
        test_rng rng = {(uint64_t)seed};
        ref_level level;
        while (!plant_ball(&rng, (grid_size){3 + seed % 3, 4}, 5, seed % 4, &level)) {
        }
        scramble_triangles(&rng, &level);
        if (seed % 5 < 2)
            disturb_ball(&rng, &level);
        solve_trial trial = solve_trial_begin(level, seed);
        check_ball_case(&trial, &rng);
        solve_trial_end(&trial);
    }
}

/* Each room has three solutions: its emitter may face any way but the mine's. */
static uint64_t count_rooms(int rooms, bool *exact) {
    text_builder builder;
    FILE *out = text_open(&builder);
    for (int room = 0; room < rooms; room++)
        fputs("E? !\n@ @\n", out);
    char *text = text_close(&builder);
    gridray_board *board = must_read_board(text);
    gridray_solver *solver = gridray_solver_new(NULL);
    assert_int_equal(gridray_solve(NULL, solver, board, GRIDRAY_SOLVE_COUNT), GRIDRAY_YES);
    uint64_t count = gridray_solver_count(solver, exact);
    gridray_solver_free(solver);
    gridray_board_free(board);
    free(text);
    return count;
}

static void counts_multiply_over_rooms_and_never_wrap(void **state) {
    bool exact = false;
    assert_int_equal(count_rooms(39, &exact), UINT64_C(4052555153018976267));
    assert_true(exact);
    for (int rooms = 40; rooms <= 200; rooms += 40) {
        assert_int_equal(count_rooms(rooms, &exact), INT64_MAX);
        assert_false(exact);
    }
}

static void large_turn_levels(void **state) {
    for (int seed = 0; seed < 60; seed++) {
        test_rng rng = {(uint64_t)seed};
        solve_trial trial = solve_trial_begin(planted_turn_level(&rng, 7 + seed % 3), seed);
        for (int engine = 0; engine < engine_count(); engine++) {
            use_engine(trial.solver, engine);
            gridray_outcome outcome =
                gridray_solve(trial.context, trial.solver, trial.board, GRIDRAY_SOLVE_UNIQUE);
            solve_trial_require(&trial, outcome == GRIDRAY_YES, "a planted level is not solved");
            for (size_t i = 0; i < 2 && i < gridray_solver_count(trial.solver, NULL); i++)
                check_solution(&trial, gridray_solver_solution(trial.solver, i), 0);
        }
        solve_trial_end(&trial);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_piece_and_rule),
        cmocka_unit_test(mirrors_to_turn),
        cmocka_unit_test(mirrors_to_place),
        cmocka_unit_test(a_mirror_may_be_needed_on_both_sides),
        cmocka_unit_test(a_closed_loop_lights_nothing),
        cmocka_unit_test(a_level_may_have_nothing_to_decide),
        cmocka_unit_test(ball_cases),
        cmocka_unit_test(counts_multiply_over_rooms_and_never_wrap),
        cmocka_unit_test(large_turn_levels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
