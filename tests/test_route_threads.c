/* Batches, whose results must not depend on the number of threads. */
#include "support/check.h"
#include "support/maps.h"
#include "support/route_trial.h"

#include <math.h>

enum { QUERIES = 300 };
static const int32_t thread_counts[] = {1, 2, 5, 0};

typedef struct batch {
    gridray_point from[QUERIES], to[QUERIES];
    double costs[QUERIES];
} batch;

static batch random_batch(test_rng *rng, const ref_map *map) {
    batch queries = {0};
    for (int i = 0; i < QUERIES; i++) {
        queries.from[i] = to_library(random_endpoint(rng, map));
        queries.to[i] = to_library(random_endpoint(rng, map));
    }
    return queries;
}

static gridray_outcome run_batch(const route_trial *trial, batch *queries, int32_t threads) {
    return gridray_route_batch(trial->context, trial->map, queries->from, queries->to, QUERIES,
                               threads, queries->costs);
}

static void a_batch_gives_what_one_router_does(void **state) {
    for (int seed = 0; seed < 4 * RULE_SETS; seed++) {
        test_rng rng = {(uint64_t)seed};
        route_trial trial = random_trial((uint64_t)seed, &rng, 48);
        if (seed >= 2 * RULE_SETS)
            trial_prepare(&trial);
        batch queries = random_batch(&rng, &trial.reference);
        batch alone = queries;
        assert_int_equal(run_batch(&trial, &alone, 1), GRIDRAY_YES);
        /* A shared search adds the same costs in another order. */
        for (int i = 0; i < QUERIES; i++) {
            gridray_route(NULL, trial.router, queries.from[i], queries.to[i]);
            EXPECT(&trial, costs_agree(alone.costs[i], gridray_router_cost(trial.router)));
        }
        for (int i = 0; i < COUNT_OF(thread_counts); i++) {
            assert_int_equal(run_batch(&trial, &queries, thread_counts[i]), GRIDRAY_YES);
            assert_memory_equal(queries.costs, alone.costs, sizeof alone.costs);
        }
        trial_free(&trial);
    }
}

static void a_limit_stops_the_same_queries_on_any_thread_count(void **state) {
    int stopped = 0;
    for (int seed = 0; seed < 3 * RULE_SETS; seed++) {
        test_rng rng = {(uint64_t)seed};
        route_trial trial = random_trial((uint64_t)seed, &rng, 48);
        gridray_context_set_max_work(trial.context, (uint64_t)rng_between(&rng, 5, 200));
        batch queries = random_batch(&rng, &trial.reference);
        batch alone = queries;
        gridray_outcome outcome = run_batch(&trial, &alone, 1);
        stopped += outcome == GRIDRAY_LIMIT;
        for (int i = 1; i < COUNT_OF(thread_counts); i++) {
            assert_int_equal(run_batch(&trial, &queries, thread_counts[i]), outcome);
            assert_memory_equal(queries.costs, alone.costs, sizeof alone.costs);
        }
        trial_free(&trial);
    }
    assert_true(stopped > 5);
}

static bool go_on_for_a_while(void *calls_left, uint64_t work) {
    return --*(int *)calls_left > 0;
}

static void a_cancelled_batch_leaves_the_rest_unanswered(void **state) {
    test_rng rng = {0};
    route_trial trial = trial_new(0, serpentine(30, 15));
    batch queries = random_batch(&rng, &trial.reference);
    int calls_left = 3;
    gridray_context_on_progress(trial.context, go_on_for_a_while, &calls_left);
    assert_int_equal(run_batch(&trial, &queries, 1), GRIDRAY_LIMIT);
    assert_int_equal(calls_left, 0);
    int unanswered = 0;
    for (int i = 0; i < QUERIES; i++)
        unanswered += isnan(queries.costs[i]) != 0;
    assert_in_range(unanswered, 1, QUERIES - 1);
    trial_free(&trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_gives_what_one_router_does),
        cmocka_unit_test(a_limit_stops_the_same_queries_on_any_thread_count),
        cmocka_unit_test(a_cancelled_batch_leaves_the_rest_unanswered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
