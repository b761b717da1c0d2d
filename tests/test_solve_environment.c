/* The environment steers CaDiCaL wherever else it is linked, but not here. */
#include "solve/solver.h"
#include "support/check.h"
#include "support/puzzles.h"
#include "support/solve_trial.h"

#include <stdio.h>
#include <stdlib.h>

/* The level has a great many solutions. */
static char *solve_by_sat(void) {
    test_rng rng = {1};
    solve_trial trial = solve_trial_begin(planted_turn_level(&rng, 12), 1);
    use_engine(trial.solver, SAT_ALONE);
    assert_int_equal(gridray_solve(NULL, trial.solver, trial.board, 0), GRIDRAY_YES);
    gridray_board *solved =
        gridray_solution_board(NULL, gridray_solver_solution(trial.solver, 0), trial.board);
    char *text = gridray_board_write(NULL, solved);
    gridray_board_free(solved);
    solve_trial_end(&trial);
    return text;
}

static void options_are_not_taken_from_it(void **state) {
    static const char *const settings[][2] = {
        {"CADICAL_PHASE", "0"}, {"CADICAL_REVERSE", "1"}, {"CADICAL_SCORE", "0"}};
    if (!gr_has_sat())
        skip();
    char *usual = solve_by_sat();
    for (int i = 0; i < COUNT_OF(settings); i++) {
        setenv(settings[i][0], settings[i][1], true);
        char *text = solve_by_sat();
        assert_string_equal(text, usual);
        assert_string_equal(getenv(settings[i][0]), settings[i][1]);
        gridray_free(text);
    }
    gridray_free(usual);
}

static void no_file_is_written(void **state) {
    static const char *const names[] = {"CADICAL_API_TRACE", "CADICALAPITRACE"};
    if (!gr_has_sat())
        skip();
    for (int i = 0; i < COUNT_OF(names); i++) {
        const char *path = "cadical-trace.txt";
        setenv(names[i], path, true);
        gridray_free(solve_by_sat());
        unsetenv(names[i]);
        /* Removing it fails only if it is not there. */
        assert_int_not_equal(remove(path), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_are_not_taken_from_it),
        cmocka_unit_test(no_file_is_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
