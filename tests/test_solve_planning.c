/* The planner proves nothing, but all that it offers must be real. */
#include "solve/solver.h"
#include "support/check.h"
#include "support/puzzles.h"
#include "support/solve_trial.h"

/* Checks what the planner alone finds, and returns how many solutions that is. */
static long plan_alone(const solve_trial *trial, gr_goal goal) {
    gridray_solver *solver = trial->solver;
    gr_budget budget = gr_budget_start(trial->context);
    assert_true(gr_level_from_board(trial->context, &solver->level, trial->board));
    gr_job job = {.budget = &budget,
                  .level = &solver->level,
                  .walk = &solver->walk,
                  .goal = goal,
                  .pause_at = 400000,
                  .kept = solver->settings};
    gr_take_inventory(job.level, &job.inventory);
    solve_trial_require(trial, gr_planning_applies(&job), "the planner declines");
    gr_progress progress = gr_solve_by_planning(&job);
    solve_trial_require(trial, progress == (gr_job_is_satisfied(&job) ? GR_FINISHED : GR_PAUSED),
                        "the planner claims a proof");
    for (size_t i = 0; i < job.kept_count; i++) {
        bool wins = gr_solution_from_setting(trial->context, job.level, job.kept[i].items, job.walk,
                                             &solver->solutions[i]);
        solve_trial_require(trial, wins, "a plan does not win");
        check_solution(trial, &solver->solutions[i], 0);
    }
    return (long)job.count;
}

static void it_offers_no_more_than_there_are(void **state) {
    int solvable = 0;
    int found = 0;
    for (int seed = 0; seed < 1500; seed++) {
        test_rng rng = {(uint64_t)seed};
        solve_trial trial = solve_trial_begin(random_placement_puzzle(&rng), seed);
        long count = ref_solve(&trial.level).count;
        long offered = plan_alone(&trial, seed % 2 ? GR_FIND_TWO : GR_COUNT_ALL);
        solve_trial_require(&trial, offered <= count, "more plans than solutions");
        solvable += count > 0;
        found += offered > 0;
        solve_trial_end(&trial);
    }
    assert_in_range(found, solvable * 3 / 4 + 1, solvable);
}

static void planted_levels_are_solved(void **state) {
    int planned = 0;
    for (int seed = 0; seed < 100; seed++) {
        test_rng rng = {(uint64_t)seed};
        ref_level level = planted_placement_level(&rng, 8 + seed % 7, 4 + seed % 6);
        solve_trial trial = solve_trial_begin(level, seed);
        planned += plan_alone(&trial, GR_FIND_TWO) > 0;
        gridray_outcome outcome = gridray_solve(trial.context, trial.solver, trial.board, 0);
        solve_trial_require(&trial, outcome == GRIDRAY_YES, "a planted level is not solved");
        check_solution(&trial, gridray_solver_solution(trial.solver, 0), 0);
        solve_trial_end(&trial);
    }
    assert_in_range(planned, 75, 100);
}

/* These outlast the first turn, so engines hand over. The search alone is the reference. */
static void taking_turns_changes_no_answer(void **state) {
    for (int seed = 0; seed < 60; seed++) {
        test_rng rng = {(uint64_t)seed};
        ref_level level =
            seed % 2 ? planted_placement_level(&rng, 9, 5) : planted_turn_level(&rng, 9);
        solve_trial trial = solve_trial_begin(level, seed);
        uint32_t all = GRIDRAY_SOLVE_COUNT | GRIDRAY_SOLVE_UNIQUE | GRIDRAY_SOLVE_FEWEST;
        trial.solver->engine = GR_ONLY_SEARCH;
        assert_int_equal(gridray_solve(trial.context, trial.solver, trial.board, all), GRIDRAY_YES);
        solution_cost cost = check_solution(&trial, gridray_solver_solution(trial.solver, 0), 0);
        ref_solutions expected = {(long)gridray_solver_count(trial.solver, NULL), cost.pieces,
                                  cost.clicks};
        trial.solver->engine = GR_ANY_ENGINE;
        for (uint32_t flag = GRIDRAY_SOLVE_COUNT; flag <= GRIDRAY_SOLVE_FEWEST; flag *= 2)
            check_answer(&trial, gridray_solve(trial.context, trial.solver, trial.board, flag),
                         flag, expected);
        solve_trial_end(&trial);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_offers_no_more_than_there_are),
        cmocka_unit_test(planted_levels_are_solved),
        cmocka_unit_test(taking_turns_changes_no_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
