/* What a query may spend: limits, cancelling and region labels. */
#include "support/check.h"
#include "support/maps.h"
#include "support/route_trial.h"

#include <math.h>

enum { WIDTH = 60, CORRIDORS = 101 };
static const gridray_point first = {0, 0};
static const gridray_point last = {WIDTH - 1, 2 * CORRIDORS - 2};

typedef gridray_outcome (*job)(route_trial *);

static gridray_outcome route_across(route_trial *trial) {
    return gridray_route(trial->context, trial->router, first, last);
}

static gridray_outcome route_to_a_wall(route_trial *trial) {
    const gridray_point wall = {WIDTH / 2, last.y - 1};
    return gridray_route_to_any(trial->context, trial->router, first, &wall, 1,
                                GRIDRAY_ROUTE_NEAREST);
}

static gridray_outcome smooth(route_trial *trial) {
    assert_int_equal(gridray_route(NULL, trial->router, first, last), GRIDRAY_YES);
    return gridray_router_smooth(trial->context, trial->router);
}

static gridray_outcome prepare(route_trial *trial) {
    return gridray_map_prepare(trial->context, trial->map);
}

static gridray_outcome compute_field(route_trial *trial) {
    gridray_field *field = gridray_field_new(NULL, trial->map);
    gridray_outcome outcome = gridray_field_compute(trial->context, field, &last, 1);
    assert_int_equal(isnan(gridray_field_cost(field, first)) != 0, outcome == GRIDRAY_LIMIT);
    gridray_field_free(field);
    return outcome;
}

/* So many costs leave no room for jumps. */
static void roughen(route_trial *trial) {
    for (int y = 0; y <= last.y; y += 2)
        for (int x = 1; x < WIDTH; x += 2)
            trial_set_cost(trial, (ref_point){x, y}, 2);
}

/* Raises the limit until the job ends. Whatever each stop left behind must do no harm. */
static void check_limits(job run, gridray_outcome answer, bool terrain) {
    test_rng rng = {0};
    route_trial trial = trial_new(0, serpentine(WIDTH, CORRIDORS));
    if (terrain)
        roughen(&trial);
    gridray_outcome outcome = GRIDRAY_LIMIT;
    int stops = -1;
    for (uint64_t work = 1; outcome == GRIDRAY_LIMIT; work *= 3, stops++) {
        gridray_context_set_max_work(trial.context, work);
        outcome = run(&trial);
        if (outcome == GRIDRAY_LIMIT && run != prepare && run != compute_field)
            assert_int_equal(gridray_router_cells(trial.router, NULL, 0),
                             run == smooth ? (WIDTH + 1) * CORRIDORS - 1 : 0);
        gridray_context_set_max_work(trial.context, 0);
        trial_check_routes(&trial, &rng, 3, 1);
    }
    assert_int_equal(outcome, answer);
    assert_true(stops >= 3);
    trial_free(&trial);
}

static void running_out_of_work_is_not_a_no(void **state) {
    for (int terrain = 0; terrain < 2; terrain++) {
        check_limits(route_across, GRIDRAY_YES, terrain);
        check_limits(route_to_a_wall, GRIDRAY_NO, terrain);
        check_limits(smooth, GRIDRAY_YES, terrain);
        check_limits(prepare, GRIDRAY_YES, terrain);
        check_limits(compute_field, GRIDRAY_YES, terrain);
    }
}

static void far_apart_costs_need_no_more_work(void **state) {
    enum { SIDE = 100 };
    test_rng rng = {0};
    ref_map reference = ref_map_new(SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++)
        reference.costs[i] = i ? pow(10, rng_below(&rng, 12)) : 1e-100;
    route_trial trial = trial_new(0, reference);
    trial.ties_are_exact = false;
    gridray_context_set_max_work(trial.context, 2 * SIDE * SIDE);
    trial_check_routes(&trial, &rng, 10, 1);
    trial_free(&trial);
}

static bool cancel(void *calls, uint64_t work) {
    ++*(int *)calls;
    return false;
}

static void the_progress_handler_cancels_each_job(void **state) {
    static const job jobs[] = {route_across, route_to_a_wall, smooth, prepare, compute_field};
    route_trial trial = trial_new(0, serpentine(WIDTH, CORRIDORS));
    roughen(&trial);
    for (int i = 0; i < COUNT_OF(jobs); i++) {
        int calls = 0;
        gridray_context_on_progress(trial.context, cancel, &calls);
        assert_int_equal(jobs[i](&trial), GRIDRAY_LIMIT);
        assert_int_equal(calls, 1);
    }
    trial_free(&trial);
}

static gridray_outcome route_without_search(route_trial *trial) {
    gridray_context_set_max_work(trial->context, 1);
    gridray_outcome outcome = route_across(trial);
    gridray_context_set_max_work(trial->context, 0);
    return outcome;
}

static void assert_one_search_is_enough(route_trial *trial) {
    assert_int_equal(route_across(trial), GRIDRAY_NO);
    assert_int_equal(route_without_search(trial), GRIDRAY_NO);
    assert_int_equal(gridray_router_miss(trial->router), GRIDRAY_MISS_UNREACHABLE);
}

static void flap(route_trial *trial, ref_point wall, int times) {
    for (; times > 0; times--) {
        trial_set_cost(trial, wall, 1);
        trial_set_cost(trial, wall, 0);
    }
}

static void an_unreachable_goal_is_searched_for_once(void **state) {
    const ref_point door = {WIDTH / 2, CORRIDORS - 1};
    const ref_point elsewhere = {5, 3};
    for (int rule_set = 0; rule_set < RULE_SETS; rule_set++) {
        route_trial trial = trial_new(0, serpentine(WIDTH, CORRIDORS));
        trial_set_rules(&trial, rule_set);
        trial_set_cost(&trial, door, 0);
        assert_int_equal(route_without_search(&trial), GRIDRAY_LIMIT);
        assert_one_search_is_enough(&trial);

        flap(&trial, elsewhere, 500);
        flap(&trial, door, 1);
        assert_int_equal(route_without_search(&trial), GRIDRAY_NO);

        /* An opening must count, however many others bury it. */
        for (int others = 0; others <= 1030; others += others < 1000 ? 1020 : 1) {
            trial_set_cost(&trial, door, 1);
            flap(&trial, elsewhere, others);
            assert_int_equal(route_across(&trial), GRIDRAY_YES);
            trial_set_cost(&trial, door, 0);
            assert_one_search_is_enough(&trial);
        }
        trial_free(&trial);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(running_out_of_work_is_not_a_no),
        cmocka_unit_test(far_apart_costs_need_no_more_work),
        cmocka_unit_test(the_progress_handler_cancels_each_job),
        cmocka_unit_test(an_unreachable_goal_is_searched_for_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
