#include "support/route_trial.h"

#include "reference/route.h"
#include "support/check.h"
#include "support/maps.h"
#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_GOALS = 64 };

typedef struct query {
    ref_point start;
    ref_point goals[MAX_GOALS];
    int goal_count;
    ref_length expected;
} query;

gridray_point to_library(ref_point at) {
    return (gridray_point){at.x, at.y};
}

bool is_same_point(ref_point one, ref_point other) {
    return one.x == other.x && one.y == other.y;
}

static void require(const route_trial *trial, bool succeeded) {
    if (!succeeded)
        fail_on_seed(trial->seed, ref_map_describe(&trial->reference), "a call failed: %s",
                     gridray_error_message(trial->context));
}

static void copy_rules(route_trial *trial) {
    static const gridray_corners corners[] = {GRIDRAY_CORNERS_NONE, GRIDRAY_CORNERS_ONE,
                                              GRIDRAY_CORNERS_ANY};
    const ref_map *reference = &trial->reference;
    gridray_metric metric = reference->octile ? GRIDRAY_METRIC_OCTILE : GRIDRAY_METRIC_STEPS;
    require(trial, gridray_map_set_rules(trial->context, trial->map, reference->moves,
                                         corners[reference->corner_walls], metric));
}

/* A map with no terrain goes in as walls, so that both ways of making one get used. */
static gridray_map *copy_cells(gridray_context *context, const ref_map *reference) {
    uint8_t *walls = must_allocate(reference->width * reference->height, 1);
    bool has_terrain = false;
    for (int i = 0; i < reference->width * reference->height; i++) {
        if (isinf(reference->costs[i]))
            walls[i] = (uint8_t)(1U << (i % 8));
        else if (reference->costs[i] != 1)
            has_terrain = true;
    }
    gridray_map *map =
        has_terrain
            ? gridray_map_from_costs(context, reference->width, reference->height, reference->costs)
            : gridray_map_new(context, reference->width, reference->height, walls);
    free(walls);
    return map;
}

route_trial trial_new(uint64_t seed, ref_map reference) {
    route_trial trial = {seed, reference, gridray_context_new(), .ties_are_exact = true};
    trial.map = copy_cells(trial.context, &reference);
    require(&trial, trial.map);
    copy_rules(&trial);
    trial.router = gridray_router_new(trial.context, trial.map);
    require(&trial, trial.router);
    return trial;
}

route_trial random_trial(uint64_t seed, test_rng *rng, int side) {
    ref_map reference = random_map(rng, random_size_up_to(rng, side));
    choose_rules(&reference, (int)(seed % RULE_SETS));
    if (rng_percent(rng, 35))
        add_terrain(rng, &reference, random_exact_cost);
    route_trial trial = trial_new(seed, reference);
    for (int left = rng_percent(rng, 25) ? rng_between(rng, 1, 4) : 0; left > 0; left--)
        trial_add_random_portal(&trial, rng);
    return trial;
}

void trial_expect(const route_trial *trial, bool holds, const char *claim) {
    if (!holds)
        fail_on_seed(trial->seed, ref_map_describe(&trial->reference), "not true: %s", claim);
}

void trial_free(route_trial *trial) {
    gridray_router_free(trial->router);
    gridray_map_free(trial->map);
    gridray_context_free(trial->context);
    ref_map_free(&trial->reference);
}

void trial_set_cost(route_trial *trial, ref_point at, double cost) {
    double stored = cost == 0 ? INFINITY : cost;
    trial->reference.costs[ref_map_index(&trial->reference, at)] = stored;
    require(trial, gridray_map_set_cost(trial->context, trial->map, to_library(at), cost));
    assert_true(gridray_map_cost(trial->map, to_library(at)) == stored);
}

void trial_set_rules(route_trial *trial, int rule_set) {
    choose_rules(&trial->reference, rule_set);
    copy_rules(trial);
}

void trial_add_random_portal(route_trial *trial, test_rng *rng) {
    int portal = try_adding_portal(rng, &trial->reference);
    if (portal == REF_NO_TWIN)
        return;
    ref_point one = ref_map_point(&trial->reference, portal);
    ref_point other = ref_map_point(&trial->reference, trial->reference.twins[portal]);
    require(trial,
            gridray_map_add_portal(trial->context, trial->map, to_library(one), to_library(other)));
}

void trial_prepare(route_trial *trial) {
    require(trial, gridray_map_prepare(trial->context, trial->map) == GRIDRAY_YES);
}

bool costs_agree(double one, double other) {
    return one == other || fabs(one - other) <= 1e-9 * fmin(one, other);
}

static _Noreturn void fail_query(const route_trial *trial, const query *asked, const char *fault) {
    text_builder builder;
    FILE *out = text_open(&builder);
    fprintf(out, "from %d,%d to", asked->start.x, asked->start.y);
    for (int i = 0; i < asked->goal_count; i++)
        fprintf(out, " %d,%d", asked->goals[i].x, asked->goals[i].y);
    fprintf(out, ": %s\nexpected cost %.12g with %d diagonals, got %.12g by way of", fault,
            asked->expected.cost, asked->expected.diagonals, gridray_router_cost(trial->router));
    size_t count = 0;
    const gridray_point *turns = gridray_router_turns(trial->router, &count);
    for (size_t i = 0; i < count; i++)
        fprintf(out, " %d,%d", turns[i].x, turns[i].y);
    fail_on_seed(trial->seed, ref_map_describe(&trial->reference), "%s", text_close(&builder));
}

static gridray_miss expected_miss(const ref_map *map, const query *asked) {
    if (isfinite(asked->expected.cost))
        return GRIDRAY_MISS_NONE;
    if (!ref_map_is_open(map, asked->start))
        return GRIDRAY_MISS_START_BLOCKED;
    for (int i = 0; i < asked->goal_count; i++)
        if (ref_map_is_open(map, asked->goals[i]))
            return GRIDRAY_MISS_UNREACHABLE;
    return GRIDRAY_MISS_GOAL_BLOCKED;
}

ref_point *trial_path(const route_trial *trial, int *count) {
    const gridray_router *router = trial->router;
    *count = (int)gridray_router_cells(router, NULL, 0);
    gridray_point *cells = must_allocate(*count, sizeof *cells);
    assert_int_equal(gridray_router_cells(router, cells, (size_t)*count), *count);
    ref_point *path = must_allocate(*count, sizeof *path);
    for (int i = 0; i < *count; i++)
        path[i] = (ref_point){cells[i].x, cells[i].y};
    free(cells);
    return path;
}

static bool is_goal(const query *asked, ref_point at) {
    for (int i = 0; i < asked->goal_count; i++)
        if (is_same_point(asked->goals[i], at))
            return true;
    return false;
}

static bool is_turn(const ref_map *map, const ref_point *path, int count, int index) {
    if (index == 0 || index == count - 1)
        return true;
    ref_point before = path[index - 1];
    ref_point at = path[index];
    ref_point after = path[index + 1];
    return ref_is_hop(map, before, at) || ref_is_hop(map, at, after) ||
           at.x - before.x != after.x - at.x || at.y - before.y != after.y - at.y;
}

static bool turns_match_path(const route_trial *trial, const ref_point *path, int count) {
    size_t turn_count = 0;
    const gridray_point *turns = gridray_router_turns(trial->router, &turn_count);
    size_t matched = 0;
    for (int i = 0; i < count; i++) {
        if (!is_turn(&trial->reference, path, count, i))
            continue;
        if (matched == turn_count || turns[matched].x != path[i].x || turns[matched].y != path[i].y)
            return false;
        matched++;
    }
    return matched == turn_count;
}

/* What is wrong with the path of a query that has one, or NULL. */
static const char *path_fault(const route_trial *trial, const query *asked, const ref_point *path,
                              int count) {
    ref_length walked = ref_walk(&trial->reference, path, count);
    if (isinf(walked.cost))
        return "the path is not legal";
    if (!is_same_point(path[0], asked->start) || !is_goal(asked, path[count - 1]))
        return "the path has the wrong ends";
    if (!costs_agree(walked.cost, asked->expected.cost))
        return "the path does not have the cost that is claimed";
    if (!trial->reference.octile && trial->ties_are_exact &&
        walked.diagonals != asked->expected.diagonals)
        return "the path does not have the fewest diagonals";
    /* A step that is lost in rounding may be walked where a hop would do. */
    if (trial->ties_are_exact && !turns_match_path(trial, path, count))
        return "the turning points are not those of the path";
    return NULL;
}

static gridray_outcome ask_library(route_trial *trial, const query *asked) {
    gridray_point start = to_library(asked->start);
    if (asked->goal_count == 1)
        return gridray_route(trial->context, trial->router, start, to_library(asked->goals[0]));
    gridray_point goals[MAX_GOALS];
    for (int i = 0; i < asked->goal_count; i++)
        goals[i] = to_library(asked->goals[i]);
    return gridray_route_to_any(trial->context, trial->router, start, goals,
                                (size_t)asked->goal_count, 0);
}

static void check_query(route_trial *trial, const query *asked) {
    bool reachable = isfinite(asked->expected.cost);
    gridray_outcome outcome = ask_library(trial, asked);
    require(trial, outcome != GRIDRAY_FAILED);
    if (outcome != (reachable ? GRIDRAY_YES : GRIDRAY_NO))
        fail_query(trial, asked, "wrong outcome");
    if (!costs_agree(gridray_router_cost(trial->router), asked->expected.cost))
        fail_query(trial, asked, "wrong cost");
    if (gridray_router_miss(trial->router) != expected_miss(&trial->reference, asked))
        fail_query(trial, asked, "wrong reason for the miss");

    int count = 0;
    ref_point *path = trial_path(trial, &count);
    const char *fault = NULL;
    if (reachable)
        fault = path_fault(trial, asked, path, count);
    else if (count > 0)
        fault = "a miss has a path";
    free(path);
    if (fault)
        fail_query(trial, asked, fault);
}

void trial_check_routes(route_trial *trial, test_rng *rng, int queries, int max_goals) {
    assert_in_range(max_goals, 1, MAX_GOALS);
    const ref_map *reference = &trial->reference;
    query asked = {.start = random_endpoint(rng, reference)};
    ref_length *lengths = ref_lengths_from(reference, asked.start);
    for (int i = 0; i < queries; i++) {
        asked.goal_count = rng_between(rng, 1, max_goals);
        for (int goal = 0; goal < asked.goal_count; goal++)
            asked.goals[goal] = random_endpoint(rng, reference);
        asked.expected = ref_nearest_goal(reference, lengths, asked.goals, asked.goal_count);
        check_query(trial, &asked);
    }
    free(lengths);
}
