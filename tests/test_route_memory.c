/* A router's allocations: none once it is warm, and no harm done when one fails. */
#include "support/check.h"
#include "support/heap.h"
#include "support/maps.h"
#include "support/route_trial.h"

/* The same queries and edits every time. False if any of them failed. */
static bool play_round(route_trial *trial, gridray_context *context, gridray_field *field) {
    test_rng rng = {trial->seed};
    ref_point door = random_endpoint(&rng, &trial->reference);
    double cost = trial->reference.costs[ref_map_index(&trial->reference, door)];
    bool ok = true;
    for (int query = 0; ok && query < 40; query++) {
        if (query % 10 == 0)
            trial_set_cost(trial, door, query % 20 ? cost : 0);
        gridray_point from = to_library(random_point(&rng, &trial->reference));
        gridray_point to = to_library(random_point(&rng, &trial->reference));
        ok = gridray_route_to_any(context, trial->router, from, &to, 1, GRIDRAY_ROUTE_NEAREST) !=
                 GRIDRAY_FAILED &&
             gridray_router_smooth(context, trial->router) != GRIDRAY_FAILED &&
             (query % 10 || gridray_field_compute(context, field, &to, 1) != GRIDRAY_FAILED);
    }
    return ok;
}

static void a_warm_router_allocates_nothing(void **state) {
    for (int seed = 0; seed < 10 * RULE_SETS; seed++) {
        test_rng rng = {(uint64_t)seed};
        route_trial trial = random_trial((uint64_t)seed, &rng, 60);
        if (rng_percent(&rng, 50))
            trial_prepare(&trial);
        rationed_heap heap = {0};
        gridray_context *context = gridray_context_with_allocator(rationed_allocate, &heap);
        gridray_field *field = gridray_field_new(context, trial.map);
        for (int round = 0; round < 2; round++)
            assert_true(play_round(&trial, context, field));
        int warm = heap.calls;
        assert_true(play_round(&trial, context, field));
        EXPECT(&trial, warm > 2 && heap.calls == warm);
        gridray_field_free(field);
        gridray_context_free(context);
        trial_free(&trial);
    }
}

/* False once the round makes fewer calls than that. */
static bool check_failing_call(int seed, int call) {
    test_rng rng = {(uint64_t)seed};
    route_trial trial = random_trial((uint64_t)seed, &rng, 20);
    rationed_heap heap = {0};
    gridray_context *context = gridray_context_with_allocator(rationed_allocate, &heap);
    gridray_field *field = gridray_field_new(context, trial.map);
    heap.failing_call = heap.calls + call;
    bool ready = seed % 2 || gridray_map_prepare(context, trial.map) == GRIDRAY_YES;
    if (!ready || !play_round(&trial, context, field))
        EXPECT(&trial, gridray_error_code(context) == GRIDRAY_ERROR_MEMORY);
    bool starved = heap.calls >= heap.failing_call;
    heap.failing_call = 0;
    trial_check_routes(&trial, &rng, 20, 1);
    gridray_field_free(field);
    gridray_context_free(context);
    trial_free(&trial);
    return starved;
}

static void a_router_is_sound_after_memory_ran_out(void **state) {
    for (int seed = 0; seed < RULE_SETS; seed++) {
        int call = 1;
        while (check_failing_call(seed, call))
            call++;
        assert_true(call > 5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_warm_router_allocates_nothing),
        cmocka_unit_test(a_router_is_sound_after_memory_ran_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
