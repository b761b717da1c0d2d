/* A solver that runs out of work or of memory never gives a wrong answer. */
#include "reference/level_text.h"
#include "solve/job.h"
#include "support/check.h"
#include "support/heap.h"
#include "support/memory.h"
#include "support/puzzles.h"
#include "support/solve_trial.h"

#include <stdlib.h>

static const uint32_t everything =
    GRIDRAY_SOLVE_COUNT | GRIDRAY_SOLVE_UNIQUE | GRIDRAY_SOLVE_FEWEST;

static void check_stopped(const solve_trial *trial, ref_solutions expected) {
    bool exact = false;
    long count = (long)gridray_solver_count(trial->solver, &exact);
    solve_trial_require(trial, exact ? count == expected.count : count <= expected.count,
                        "the count of a stopped search is no lower bound");
    for (size_t i = 0; gridray_solver_solution(trial->solver, i); i++)
        check_solution(trial, gridray_solver_solution(trial->solver, i), 0);
}

static void any_work_limit(void **state) {
    int stops = 0;
    for (int seed = 0; seed < 600; seed++) {
        test_rng rng = {(uint64_t)seed};
        solve_trial trial =
            solve_trial_begin(seed % 4 ? random_puzzle(&rng) : random_mirror_puzzle(&rng), seed);
        ref_solutions expected = ref_solve(&trial.level);
        use_engine(trial.solver, seed % engine_count());
        gridray_outcome outcome = GRIDRAY_LIMIT;
        for (uint64_t work = 1; outcome == GRIDRAY_LIMIT; work += work / 2 + 1, stops++) {
            gridray_context_set_max_work(trial.context, work);
            outcome = gridray_solve(trial.context, trial.solver, trial.board, everything);
            if (outcome == GRIDRAY_LIMIT)
                check_stopped(&trial, expected);
        }
        check_answer(&trial, outcome, everything, expected);
        solve_trial_end(&trial);
    }
    assert_in_range(stops, 3000, 100000);
}

static void a_stopped_hint_gives_no_move(void **state) {
    solve_trial trial = solve_trial_begin(ref_level_parse("> / .\n. / *\n"), 0);
    gridray_outcome outcome = GRIDRAY_LIMIT;
    uint64_t work = 0;
    while (outcome == GRIDRAY_LIMIT) {
        gridray_context_set_max_work(trial.context, ++work);
        outcome = gridray_hint(trial.context, trial.solver, trial.board, NULL);
        assert_int_equal(gridray_solver_solution(trial.solver, 0) == NULL,
                         outcome == GRIDRAY_LIMIT);
    }
    assert_int_equal(outcome, GRIDRAY_NO);
    assert_true(work > 1);
    solve_trial_end(&trial);
}

static bool cancel(void *user, uint64_t work) {
    ++*(int *)user;
    return false;
}

static void the_progress_handler_cancels(void **state) {
    for (int engine = 0; engine < engine_count(); engine++) {
        test_rng rng = {1};
        solve_trial trial = solve_trial_begin(planted_placement_level(&rng, 16, 12), 1);
        int calls = 0;
        use_engine(trial.solver, engine);
        gridray_context_on_progress(trial.context, cancel, &calls);
        assert_int_equal(gridray_solve(trial.context, trial.solver, trial.board, everything),
                         GRIDRAY_LIMIT);
        assert_int_equal(calls, 1);
        solve_trial_end(&trial);
    }
}

static bool count_call(void *user, uint64_t work) {
    ++*(int *)user;
    return true;
}

/* The formula that counts these targets has some 10^8 literals. The search finds that none can be
 * lit, but only after its first turn, as it tries every facing of the emitters. */
static solve_trial begin_huge_count(void) {
    enum { EMITTERS = 8, TARGETS = 6000 };
    text_builder builder;
    FILE *out = text_open(&builder);
    fprintf(out, "targets: %d\n", TARGETS / 2);
    for (int i = 0; i < EMITTERS + TARGETS; i++)
        fputs(i < EMITTERS ? "E? @ " : "* ? ", out);
    fputs("\n", out);
    char *text = text_close(&builder);
    solve_trial trial = solve_trial_begin(ref_level_parse(text), 0);
    free(text);
    return trial;
}

static void a_formula_is_built_within_the_limit(void **state) {
    enum { LIMIT = 1000000 };
    if (!gr_has_sat())
        skip();
    solve_trial trial = begin_huge_count();
    int calls = 0;
    use_engine(trial.solver, SAT_ALONE);
    gridray_context_set_max_work(trial.context, LIMIT);
    gridray_context_on_progress(trial.context, count_call, &calls);
    assert_int_equal(gridray_solve(trial.context, trial.solver, trial.board, 0), GRIDRAY_LIMIT);
    assert_in_range(calls, LIMIT / GR_REPORT_INTERVAL / 2, LIMIT);
    solve_trial_end(&trial);
}

static void a_huge_formula_is_left_to_the_search(void **state) {
    solve_trial trial = begin_huge_count();
    gridray_context_set_max_work(trial.context, 50000000);
    assert_int_equal(gridray_solve(trial.context, trial.solver, trial.board, 0), GRIDRAY_NO);
    solve_trial_end(&trial);
}

typedef gridray_outcome (*question)(gridray_context *, const solve_trial *);

static gridray_outcome ask_everything(gridray_context *context, const solve_trial *trial) {
    return gridray_solve(context, trial->solver, trial->board, everything);
}

static gridray_outcome ask_for_one(gridray_context *context, const solve_trial *trial) {
    return gridray_solve(context, trial->solver, trial->board, 0);
}

static gridray_outcome ask_for_hint(gridray_context *context, const solve_trial *trial) {
    return gridray_hint(context, trial->solver, trial->board, NULL);
}

/* Fails each allocation in turn. The solver must still serve afterwards. */
static void starve(const solve_trial *fed, int engine, question ask) {
    use_engine(fed->solver, engine);
    gridray_outcome expected = ask(fed->context, fed);
    assert_int_not_equal(expected, GRIDRAY_FAILED);
    for (int failing = 1, starved = true; starved; failing++) {
        rationed_heap heap = {0};
        gridray_context *context = gridray_context_with_allocator(rationed_allocate, &heap);
        solve_trial trial = *fed;
        trial.solver = gridray_solver_new(context);
        use_engine(trial.solver, engine);
        heap.failing_call = heap.calls + failing;
        gridray_outcome outcome = ask(context, &trial);
        starved = heap.calls >= heap.failing_call;
        heap.failing_call = 0;
        if (outcome == GRIDRAY_FAILED) {
            solve_trial_require(fed, starved && gridray_error_code(context) == GRIDRAY_ERROR_MEMORY,
                                gridray_error_message(context));
            outcome = ask(context, &trial);
        }
        solve_trial_require(fed,
                            outcome == expected && gridray_solver_count(trial.solver, NULL) ==
                                                       gridray_solver_count(fed->solver, NULL),
                            "a failed allocation changes the answer");
        gridray_solver_free(trial.solver);
        gridray_context_free(context);
        solve_trial_require(fed, heap.live_blocks == 0, "a leak");
    }
}

static void each_allocation_may_fail(void **state) {
    for (int seed = 0; seed < 18; seed++) {
        test_rng rng = {(uint64_t)seed};
        solve_trial trial =
            solve_trial_begin(seed % 3 ? random_puzzle(&rng) : random_mirror_puzzle(&rng), seed);
        for (int engine = 0; engine < engine_count(); engine++)
            starve(&trial, engine, ask_everything);
        starve(&trial, 0, ask_for_hint);
        solve_trial_end(&trial);
    }
}

static void each_allocation_may_fail_on_larger_levels(void **state) {
    for (int seed = 0; seed < 6; seed++) {
        test_rng rng = {(uint64_t)seed};
        solve_trial trial = solve_trial_begin(
            seed % 2 ? planted_placement_level(&rng, 12, 7) : planted_turn_level(&rng, 12), seed);
        starve(&trial, seed % 2 ? 0 : engine_count() - 1, ask_for_one);
        solve_trial_end(&trial);
    }
    test_rng rng = {0};
    solve_trial woven = solve_trial_begin(planted_turn_level(&rng, 40), 0);
    starve(&woven, 0, ask_for_one);
    solve_trial_end(&woven);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_work_limit),
        cmocka_unit_test(a_stopped_hint_gives_no_move),
        cmocka_unit_test(the_progress_handler_cancels),
        cmocka_unit_test(a_formula_is_built_within_the_limit),
        cmocka_unit_test(a_huge_formula_is_left_to_the_search),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(each_allocation_may_fail_on_larger_levels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
