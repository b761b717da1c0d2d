/* Beam search and augmenting prove nothing, but all that they offer must be real. */
#include "solve/portfolio.h"
#include "solve/solver.h"
#include "support/check.h"
#include "support/drafts.h"
#include "support/puzzles.h"
#include "support/solve_trial.h"

#include <limits.h>

/* Checks what an engine finds on its own. Returns how many solutions that is, or -1 if it declines.
 */
static long run_alone(const solve_trial *trial, const gr_engine *engine, gr_goal goal,
                      uint64_t work) {
    gridray_solver *solver = trial->solver;
    gr_budget budget = gr_budget_start(trial->context);
    assert_true(gr_level_from_board(&budget, &solver->level, trial->board, NULL));
    gr_job job = {.budget = &budget,
                  .level = &solver->level,
                  .walk = &solver->walk,
                  .goal = goal,
                  .kept = solver->settings};
    gr_take_inventory(job.level, &job.inventory);
    if (!engine->applies(&job))
        return -1;
    gr_portfolio portfolio;
    gr_portfolio_open(&portfolio, &job, engine);
    gr_progress progress = gr_portfolio_run(&portfolio, work);
    gr_portfolio_close(&portfolio);
    solve_trial_require(
        trial, progress != GR_BROKE_OFF && (progress == GR_FINISHED) == gr_job_is_satisfied(&job),
        "a heuristic claims a proof");
    for (size_t i = 0; i < job.kept_count; i++) {
        bool wins = gr_solution_from_setting(trial->context, job.level, job.kept[i].items, job.walk,
                                             &solver->solutions[i]);
        solve_trial_require(trial, wins, "an offer does not win");
        check_solution(trial, &solver->solutions[i], 0);
    }
    return (long)job.kept_count;
}

static void beam_search_offers_no_more_than_there_are(void **state) {
    int solvable = 0;
    int found = 0;
    for (int seed = 0; seed < 1500; seed++) {
        test_rng rng = {(uint64_t)seed};
        solve_trial trial =
            solve_trial_begin(seed % 4 ? random_puzzle(&rng) : random_placement_puzzle(&rng), seed);
        long count = ref_solve(&trial.level).count;
        long offered = run_alone(&trial, &gr_beam_search, GR_FIND_TWO, 20000);
        solve_trial_require(&trial, offered >= 0 && offered <= count, "more plans than solutions");
        solvable += count > 0;
        found += offered > 0;
        solve_trial_end(&trial);
    }
    assert_in_range(found, solvable * 9 / 10, solvable);
}

/* The limit is some hundredths of a second of work. */
static void every_family_of_drafts_is_solved(void **state) {
    for (int i = 0; i < 5 * DRAFT_FAMILIES; i++) {
        const draft_family *family = &draft_families[i % DRAFT_FAMILIES];
        solve_trial trial =
            solve_trial_begin(planted_draft(family, family->turned ? 12 : 20, (uint64_t)i), i);
        gridray_context_set_max_work(trial.context, 5000000);
        gridray_outcome outcome = gridray_solve(trial.context, trial.solver, trial.board, 0);
        solve_trial_require(&trial, outcome == GRIDRAY_YES, family->name);
        check_solution(&trial, gridray_solver_solution(trial.solver, 0), 0);
        solve_trial_end(&trial);
    }
}

static void augmenting_offers_no_more_than_there_are(void **state) {
    int solvable = 0;
    int found = 0;
    for (int seed = 0; seed < 4000; seed++) {
        test_rng rng = {(uint64_t)seed};
        solve_trial trial = solve_trial_begin(random_mirror_puzzle(&rng), seed);
        long offered = run_alone(&trial, &gr_augmenting, GR_FIND_TWO, 5000);
        long count = offered < 0 ? 0 : ref_solve(&trial.level).count;
        solve_trial_require(&trial, offered <= count, "more offers than solutions");
        /* A level with one solution may be one whose beam meets no mirror, which is left to the
         * search. */
        solvable += count > 1;
        found += count > 1 && offered > 0;
        solve_trial_end(&trial);
    }
    assert_in_range(solvable, 200, 4000);
    assert_in_range(found, solvable * 99 / 100, solvable);
}

static void augmenting_solves_planted_levels(void **state) {
    enum { LEVELS = 200 };
    int mended = 0;
    for (int seed = 0; seed < LEVELS; seed++) {
        test_rng rng = {(uint64_t)seed};
        int side = 10 + seed % 31;
        solve_trial trial = solve_trial_begin(
            seed % 2 ? planted_turn_level(&rng, side) : cluttered_turn_level(&rng, side), seed);
        mended += run_alone(&trial, &gr_augmenting, GR_FIND_ONE, 5000) > 0;
        solve_trial_end(&trial);
    }
    assert_in_range(mended, LEVELS * 95 / 100, LEVELS);
}

/* The search alone would never finish these, so without CaDiCaL they rest on augmenting. */
static void large_levels_are_augmented(void **state) {
    for (int seed = 0; seed < 6; seed++) {
        test_rng rng = {(uint64_t)seed};
        solve_trial trial = solve_trial_begin(planted_turn_level(&rng, 96), seed);
        gridray_context_set_max_work(trial.context, 2000000);
        gridray_outcome outcome =
            gridray_solve(trial.context, trial.solver, trial.board, GRIDRAY_SOLVE_UNIQUE);
        check_answer(&trial, outcome, GRIDRAY_SOLVE_UNIQUE, (ref_solutions){.count = LONG_MAX});
        solve_trial_end(&trial);
    }
}

/* These outlast the first turn, so engines hand over. The search alone is the reference. */
static void taking_turns_changes_no_answer(void **state) {
    for (int seed = 0; seed < 60; seed++) {
        test_rng rng = {(uint64_t)seed};
        ref_level level =
            seed % 2 ? planted_placement_level(&rng, 9, 5) : planted_turn_level(&rng, 9);
        solve_trial trial = solve_trial_begin(level, seed);
        uint32_t all = GRIDRAY_SOLVE_COUNT | GRIDRAY_SOLVE_UNIQUE | GRIDRAY_SOLVE_FEWEST;
        use_engine(trial.solver, DEPTH_FIRST_ALONE);
        assert_int_equal(gridray_solve(trial.context, trial.solver, trial.board, all), GRIDRAY_YES);
        solution_cost cost = check_solution(&trial, gridray_solver_solution(trial.solver, 0), 0);
        ref_solutions expected = {(long)gridray_solver_count(trial.solver, NULL), cost.pieces,
                                  cost.clicks};
        use_engine(trial.solver, ALL_ENGINES);
        for (uint32_t flag = GRIDRAY_SOLVE_COUNT; flag <= GRIDRAY_SOLVE_FEWEST; flag *= 2)
            check_answer(&trial, gridray_solve(trial.context, trial.solver, trial.board, flag),
                         flag, expected);
        solve_trial_end(&trial);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(beam_search_offers_no_more_than_there_are),
        cmocka_unit_test(every_family_of_drafts_is_solved),
        cmocka_unit_test(augmenting_offers_no_more_than_there_are),
        cmocka_unit_test(augmenting_solves_planted_levels),
        cmocka_unit_test(large_levels_are_augmented),
        cmocka_unit_test(taking_turns_changes_no_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
