/* Fleets against the reference: plans, proofs, improvement and single steps. */
#include "reference/fleet.h"
#include "support/check.h"
#include "support/memory.h"
#include "support/world_trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_MEMBERS = 160 };

typedef struct fleet_trial {
    world_trial world;
    ref_graph graph;
    gridray_fleet *fleet;
    int count;
    int starts[MOST_MEMBERS], goals[MOST_MEMBERS];
} fleet_trial;

#define EXPECT(claim) EXPECT_OF(&t->world, claim)

static void list_moves(fleet_trial *t) {
    ref_rules rules = t->world.rules[0];
    rules.moves = 4;
    t->graph = ref_graph_new(&t->world.world, &rules, NULL);
}

/* A random world in which the map's traveller has rules that a fleet can keep. */
static fleet_trial *any_world(uint64_t seed, int side) {
    fleet_trial *t = must_allocate(1, sizeof *t);
    world_trial *world = &t->world;
    *world = world_trial_new(seed, side);
    world->rules[0].width = world->rules[0].height = 1;
    world->rules[0].turn_cost = 0;
    assert_true(gridray_traveller_set_footprint(NULL, world->travellers[0], 1, 1));
    assert_true(gridray_traveller_set_turn_cost(NULL, world->travellers[0], 0));
    list_moves(t);
    return t;
}

/* Plain squares, of which `walls` percent are blocked. */
static fleet_trial *walled_world(uint64_t seed, int width, int height, int walls) {
    fleet_trial *t = must_allocate(1, sizeof *t);
    world_trial *world = &t->world;
    *world = (world_trial){.seed = seed, .rng = {seed}, .world = ref_world_new(width, height)};
    world->rules[0] =
        (ref_rules){.moves = 4, .width = 1, .height = 1, .ground_costs = {1, 1, 1, 1}};
    for (int cell = 0; cell < width * height; cell++)
        if (rng_percent(&world->rng, walls))
            world->world.costs[cell] = INFINITY;
    world->context = gridray_context_new();
    world->map = gridray_map_from_costs(NULL, width, height, world->world.costs);
    world->travellers[0] = gridray_map_traveller(world->map);
    list_moves(t);
    return t;
}

static void end_trial(fleet_trial *t) {
    gridray_fleet_free(t->fleet);
    ref_graph_free(&t->graph);
    world_trial_free(&t->world);
    free(t);
}

/* A cell to stand on that is none of the `count` in `used`; -1 if it finds none. */
static int vacant_cell(fleet_trial *t, const int *used, int count) {
    for (int tries = 0; tries < 40; tries++) {
        int cell = rng_below(&t->world.rng, world_area(&t->world));
        bool vacant = ref_can_stand(&t->graph, cell);
        for (int i = 0; i < count; i++)
            vacant = vacant && used[i] != cell;
        if (vacant)
            return cell;
    }
    return -1;
}

static void make_fleet(fleet_trial *t) {
    t->fleet = gridray_fleet_new(t->world.context, t->world.travellers[0]);
    for (int i = 0; i < t->count; i++)
        EXPECT(gridray_fleet_add(t->world.context, t->fleet, point_of(&t->world, t->starts[i]),
                                 point_of(&t->world, t->goals[i]), NULL));
}

/* Most get a goal that they could reach alone, or else hardly a fleet would have a plan. */
static void draw_members(fleet_trial *t, int wanted, int stranded_percent) {
    for (int tries = 0; tries < wanted * 4 && t->count < wanted; tries++) {
        int start = t->starts[t->count] = vacant_cell(t, t->starts, t->count);
        int goal = t->goals[t->count] = vacant_cell(t, t->goals, t->count);
        t->count += start >= 0 && goal >= 0 &&
                    (ref_fewest_moves(&t->graph, start, goal) >= 0 ||
                     rng_percent(&t->world.rng, stranded_percent));
    }
    make_fleet(t);
}

/* Checks the plan and its figures, and returns a digest of it. */
static uint64_t check_plan(fleet_trial *t) {
    size_t times = (size_t)gridray_fleet_makespan(t->fleet) + 1;
    gridray_point *cells = must_allocate((int)times, sizeof *cells);
    int(*positions)[MOST_MEMBERS] = must_allocate((int)times, sizeof *positions);
    uint64_t sum = 0, bound = 0, digest = 0;
    size_t longest = 1;
    for (int i = 0; i < t->count; i++) {
        size_t count = gridray_fleet_path(t->fleet, (size_t)i, cells, times);
        EXPECT(count >= 1 && count <= times);
        for (size_t time = 0; time < times; time++) {
            positions[time][i] = cell_of(&t->world, cells[time < count ? time : count - 1]);
            digest = digest * 1000003 + (uint64_t)positions[time][i];
        }
        EXPECT(positions[0][i] == t->starts[i] && positions[times - 1][i] == t->goals[i]);
        EXPECT(count == 1 || positions[count - 2][i] != t->goals[i]);
        sum += count - 1;
        bound += (uint64_t)ref_fewest_moves(&t->graph, t->starts[i], t->goals[i]);
        longest = count > longest ? count : longest;
    }
    for (size_t time = 1; time < times; time++)
        EXPECT(!ref_step_fault(&t->graph, positions[time - 1], positions[time], t->count));
    EXPECT(longest == times && sum == gridray_fleet_sum_of_costs(t->fleet));
    EXPECT(bound == gridray_fleet_lower_bound(t->fleet));
    free(cells);
    free((void *)positions);
    return digest;
}

static void improve(fleet_trial *t, uint64_t work, int32_t threads) {
    uint64_t before = gridray_fleet_sum_of_costs(t->fleet);
    gridray_context_set_max_work(t->world.context, work);
    gridray_outcome outcome = gridray_fleet_improve(t->world.context, t->fleet, threads);
    uint64_t after = gridray_fleet_sum_of_costs(t->fleet);
    EXPECT(outcome == (after == gridray_fleet_lower_bound(t->fleet) ? GRIDRAY_YES : GRIDRAY_LIMIT));
    EXPECT(after <= before);
}

/* Counts the answer in `answers`, by outcome, unless some member has no way even alone. */
static void compare_with_joint_search(fleet_trial *t, int answers[2]) {
    gridray_outcome outcome = gridray_fleet_plan(t->world.context, t->fleet);
    bool possible = ref_fleet_can_arrive(&t->graph, t->starts, t->goals, t->count);
    EXPECT(outcome == (possible ? GRIDRAY_YES : GRIDRAY_NO));
    answers[!possible] += gridray_fleet_lower_bound(t->fleet) > 0;
    if (possible) {
        check_plan(t);
        improve(t, 1000, 1);
        check_plan(t);
    }
    end_trial(t);
}

static void the_reference_sees_each_kind_of_fault(void **state) {
    fleet_trial *t = walled_world(0, 3, 2, 0);
    const int before[] = {0, 1};
    assert_null(ref_step_fault(&t->graph, before, (int[]){1, 2}, 2));
    assert_string_equal(ref_step_fault(&t->graph, before, (int[]){1, 1}, 2), "two share a cell");
    assert_string_equal(ref_step_fault(&t->graph, before, (int[]){1, 0}, 2), "two swap cells");
    assert_string_equal(ref_step_fault(&t->graph, before, (int[]){4, 1}, 2),
                        "there is no such move");
    end_trial(t);
}

static void corridors_and_dead_ends_agree_with_the_joint_search(void **state) {
    static const int shapes[][3] = {{7, 1, 5},  {2, 2, 0},  {3, 2, 15},
                                    {3, 3, 25}, {5, 2, 25}, {4, 3, 30}};
    int answers[2] = {0, 0};
    for (uint64_t seed = 0; seed < 1800; seed++) {
        const int *shape = shapes[seed % COUNT_OF(shapes)];
        fleet_trial *t = walled_world(seed, shape[0], shape[1], shape[2]);
        draw_members(t, rng_between(&t->world.rng, 2, shape[0] * shape[1] > 9 ? 4 : 5), 3);
        compare_with_joint_search(t, answers);
    }
    assert_true(answers[0] > 300 && answers[1] > 300);
}

static void tiny_worlds_of_every_kind_agree_with_the_joint_search(void **state) {
    int answers[2] = {0, 0};
    for (uint64_t seed = 0; seed < 1500; seed++) {
        fleet_trial *t = any_world(seed, 4);
        draw_members(t, world_area(&t->world) > 16 ? 2 : rng_between(&t->world.rng, 2, 4), 3);
        compare_with_joint_search(t, answers);
    }
    assert_true(answers[0] > 250 && answers[1] > 50);
}

static void crowds_in_worlds_of_every_kind_get_legal_plans(void **state) {
    int planned = 0;
    for (uint64_t seed = 0; seed < FEATURE_PAIRS; seed++) {
        fleet_trial *t = any_world(seed, 20);
        draw_members(t, 1 + world_area(&t->world) / 8, 0);
        gridray_context_set_max_work(t->world.context, 30000);
        gridray_outcome outcome = gridray_fleet_plan(t->world.context, t->fleet);
        EXPECT(outcome != GRIDRAY_FAILED);
        if (outcome == GRIDRAY_YES) {
            planned++;
            check_plan(t);
            improve(t, 10000, 1);
            check_plan(t);
        }
        end_trial(t);
    }
    assert_true(planned > FEATURE_PAIRS / 2);
}

static void improvement_is_the_same_on_any_number_of_threads(void **state) {
    for (uint64_t seed = 0; seed < 2; seed++) {
        uint64_t digests[2];
        for (int i = 0; i < 2; i++) {
            fleet_trial *t = walled_world(seed, 20, 20, 10);
            draw_members(t, seed % 2 ? MOST_MEMBERS : 40, 0);
            EXPECT(gridray_fleet_plan(NULL, t->fleet) == GRIDRAY_YES);
            uint64_t first = gridray_fleet_sum_of_costs(t->fleet);
            improve(t, 100000, 1 + 2 * i);
            improve(t, 500000, 1 + 2 * i);
            uint64_t gained = first - gridray_fleet_sum_of_costs(t->fleet);
            EXPECT(gained * 4 > first - gridray_fleet_lower_bound(t->fleet));
            digests[i] = check_plan(t);
            end_trial(t);
        }
        assert_int_equal(digests[0], digests[1]);
    }
}

static bool count_down(void *user, uint64_t work) {
    return --*(int *)user > 0;
}

static void a_cancelled_improvement_leaves_a_legal_plan(void **state) {
    fleet_trial *t = walled_world(1, 20, 20, 10);
    draw_members(t, MOST_MEMBERS, 0);
    EXPECT(gridray_fleet_plan(NULL, t->fleet) == GRIDRAY_YES);
    for (int calls = 1; calls < 24; calls++) {
        int left = calls;
        gridray_context_on_progress(t->world.context, count_down, &left);
        improve(t, 0, 1 + calls % 2);
        check_plan(t);
    }
    end_trial(t);
}

/* One corridor that snakes over the map. Distances pass what a byte holds, and then a lane. */
static void distances_of_any_length_are_exact(void **state) {
    for (int side = 41; side <= 359; side += 159) {
        fleet_trial *t = walled_world(0, side, side, 0);
        for (int cell = 0; cell < side * side; cell++) {
            gridray_point at = point_of(&t->world, cell);
            if (at.y % 3 == 2 && (at.y % 2 ? at.x > 1 : at.x < side - 2)) {
                t->world.world.costs[cell] = INFINITY;
                EXPECT(gridray_map_set_cost(NULL, t->world.map, at, INFINITY));
            }
        }
        ref_graph_free(&t->graph);
        list_moves(t);
        for (t->count = 0; t->count < 5; t->count++) {
            t->starts[t->count] = t->count;
            t->goals[t->count] = side * side - 5 + t->count;
        }
        make_fleet(t);
        EXPECT(gridray_fleet_plan(NULL, t->fleet) == GRIDRAY_YES);
        check_plan(t);
        improve(t, 100000, 1);
        check_plan(t);
        end_trial(t);
    }
}

static void take_step(fleet_trial *t) {
    int after[MOST_MEMBERS];
    EXPECT(gridray_fleet_step(t->world.context, t->fleet) == GRIDRAY_YES);
    for (int i = 0; i < t->count; i++)
        after[i] = cell_of(&t->world, gridray_fleet_position(t->fleet, (size_t)i));
    EXPECT(!ref_step_fault(&t->graph, t->starts, after, t->count));
    memcpy(t->starts, after, (size_t)t->count * sizeof *after);
}

static void new_goal(fleet_trial *t, int member) {
    t->goals[member] = rng_below(&t->world.rng, world_area(&t->world));
    EXPECT(gridray_fleet_set_goal(NULL, t->fleet, (size_t)member,
                                  point_of(&t->world, t->goals[member])));
}

static void edit(fleet_trial *t) {
    edit_world(&t->world);
    ref_graph_free(&t->graph);
    list_moves(t);
}

static void steps_are_legal_while_everything_changes(void **state) {
    for (uint64_t seed = 0; seed < FEATURE_PAIRS; seed++) {
        fleet_trial *t = any_world(seed, 12);
        test_rng *rng = &t->world.rng;
        draw_members(t, 1 + world_area(&t->world) / 3, 20);
        gridray_context_set_max_work(t->world.context, 20000);
        EXPECT(gridray_fleet_plan(t->world.context, t->fleet) != GRIDRAY_FAILED);
        for (int step = 0; t->count && step < 40; step++) {
            take_step(t);
            int member = rng_below(rng, t->count);
            int cell = vacant_cell(t, t->starts, t->count);
            if (rng_percent(rng, 15))
                edit(t);
            else if (rng_percent(rng, 50))
                new_goal(t, member);
            else if (cell >= 0 && rng_percent(rng, 30)) {
                size_t number = SIZE_MAX;
                EXPECT(gridray_fleet_remove(NULL, t->fleet, (size_t)member));
                EXPECT(gridray_fleet_add(NULL, t->fleet,
                                         point_of(&t->world, t->starts[member] = cell),
                                         point_of(&t->world, t->goals[0]), &number));
                EXPECT(number == (size_t)member);
            }
        }
        end_trial(t);
    }
}

/* Its tables are then those of earlier steps, made for other starts. */
static void a_fleet_that_has_moved_plans_from_where_it_is(void **state) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        fleet_trial *t = walled_world(seed, 14, 9, 10);
        draw_members(t, 1 + (int)seed / 2, 0);
        for (int step = 0; step < 3; step++)
            take_step(t);
        EXPECT(gridray_fleet_plan(NULL, t->fleet) == GRIDRAY_YES);
        check_plan(t);
        end_trial(t);
    }
}

static void a_lone_member_always_steps_nearer(void **state) {
    for (uint64_t seed = 0; seed < FEATURE_PAIRS; seed++) {
        fleet_trial *t = any_world(seed, 12);
        draw_members(t, 1, 0);
        for (int step = 0; t->count && step < 150; step++) {
            int was = t->starts[0];
            int before = ref_fewest_moves(&t->graph, was, t->goals[0]);
            take_step(t);
            EXPECT(before > 0 ? ref_fewest_moves(&t->graph, t->starts[0], t->goals[0]) == before - 1
                              : t->starts[0] == was);
            if (seed % 2 && rng_percent(&t->world.rng, 10))
                edit(t);
            if (before <= 0 || rng_percent(&t->world.rng, 50))
                new_goal(t, 0);
        }
        end_trial(t);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reference_sees_each_kind_of_fault),
        cmocka_unit_test(corridors_and_dead_ends_agree_with_the_joint_search),
        cmocka_unit_test(tiny_worlds_of_every_kind_agree_with_the_joint_search),
        cmocka_unit_test(crowds_in_worlds_of_every_kind_get_legal_plans),
        cmocka_unit_test(improvement_is_the_same_on_any_number_of_threads),
        cmocka_unit_test(a_cancelled_improvement_leaves_a_legal_plan),
        cmocka_unit_test(distances_of_any_length_are_exact),
        cmocka_unit_test(steps_are_legal_while_everything_changes),
        cmocka_unit_test(a_fleet_that_has_moved_plans_from_where_it_is),
        cmocka_unit_test(a_lone_member_always_steps_nearer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
