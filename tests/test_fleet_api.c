/* What the fleet's calls promise: errors, the life of a plan, shared tables, and lack of memory. */
#include "fleet/fleet.h"
#include "support/check.h"
#include "support/starve.h"

#include <math.h>
#include <string.h>

#define AT(x, y) ((gridray_point){x, y})

typedef struct yard {
    gridray_context *context;
    gridray_map *map;
    gridray_fleet *fleet;
} yard;

static yard yard_of(const char *board, const char *trips) {
    yard y = {gridray_context_new(), gridray_map_read(NULL, board, strlen(board), NULL), NULL};
    gridray_traveller *traveller = gridray_map_traveller(y.map);
    y.fleet = trips ? gridray_fleet_read(y.context, trips, strlen(trips), traveller, 0)
                    : gridray_fleet_new(y.context, traveller);
    assert_non_null(y.fleet);
    return y;
}

static void close_yard(yard y) {
    gridray_fleet_free(y.fleet);
    gridray_map_free(y.map);
    gridray_context_free(y.context);
}

static void assert_refused(yard y, bool succeeded, const char *cause) {
    assert_false(succeeded);
    assert_int_equal(gridray_error_code(y.context), GRIDRAY_ERROR_ARGUMENT);
    assert_non_null(strstr(gridray_error_message(y.context), cause));
}

static void assert_at(yard y, size_t member, gridray_point at) {
    assert_true(gr_same_point(gridray_fleet_position(y.fleet, member), at));
}

static void bad_arguments_are_named(void **state) {
    yard y = yard_of("...\nX.X\n", "0,0,2,0");
    gridray_context *c = y.context;
    assert_refused(y, gridray_fleet_add(c, y.fleet, AT(0, 0), AT(1, 0), NULL), "0,0 is taken");
    assert_refused(y, gridray_fleet_add(c, y.fleet, AT(0, 1), AT(1, 0), NULL), "0,1 is blocked");
    assert_refused(y, gridray_fleet_add(c, y.fleet, AT(1, 0), AT(3, 0), NULL), "goal");
    assert_refused(y, gridray_fleet_remove(c, y.fleet, 1), "no member 1");
    assert_refused(y, gridray_fleet_set_goal(c, y.fleet, 0, AT(-1, 0)), "goal");
    assert_refused(y, gridray_fleet_improve(c, y.fleet, 1) != GRIDRAY_FAILED, "no plan");
    assert_refused(y, gridray_fleet_svg(c, y.fleet), "no plan");
    assert_refused(y, gridray_fleet_step(c, NULL) != GRIDRAY_FAILED, "NULL");
    assert_true(gridray_fleet_add(c, y.fleet, AT(1, 0), AT(2, 0), NULL));
    assert_refused(y, gridray_fleet_plan(c, y.fleet) != GRIDRAY_FAILED, "0 and 1 cannot both");
    assert_true(gridray_traveller_set_turn_cost(c, gridray_map_traveller(y.map), 1));
    assert_refused(y, gridray_fleet_step(c, y.fleet) != GRIDRAY_FAILED, "turn cost");
    assert_true(gridray_traveller_set_footprint(c, gridray_map_traveller(y.map), 2, 1));
    assert_refused(y, gridray_fleet_new(c, gridray_map_traveller(y.map)), "footprint");
    close_yard(y);
}

static void an_empty_fleet_has_an_empty_plan(void **state) {
    yard y = yard_of("XX\nXX\n", NULL);
    assert_int_equal(gridray_fleet_step(y.context, y.fleet), GRIDRAY_YES);
    assert_int_equal(gridray_fleet_plan(y.context, y.fleet), GRIDRAY_YES);
    assert_int_equal(gridray_fleet_improve(y.context, y.fleet, 1), GRIDRAY_YES);
    assert_int_equal(gridray_fleet_step(y.context, y.fleet), GRIDRAY_YES);
    assert_int_equal(gridray_fleet_makespan(y.fleet), 0);
    close_yard(y);
}

static void steps_follow_the_plan_past_edits_that_change_no_move(void **state) {
    yard y = yard_of(".....\nXX.XX\nXX.XX\n", "0,0,4,0\n4,0,0,0\n3,0,1,0");
    assert_int_equal(gridray_fleet_plan(y.context, y.fleet), GRIDRAY_YES);
    assert_true(gridray_map_set_cost(y.context, y.map, AT(2, 0), 5));
    for (size_t time = 1; time <= gridray_fleet_makespan(y.fleet) + 1; time++) {
        assert_int_equal(gridray_fleet_step(y.context, y.fleet), GRIDRAY_YES);
        for (size_t member = 0; member < 3; member++) {
            gridray_point cells[200];
            size_t count = gridray_fleet_path(y.fleet, member, cells, 200);
            assert_in_range(count, 1, 200);
            assert_at(y, member, cells[GR_MIN(time, count - 1)]);
        }
    }
    assert_refused(y, gridray_fleet_improve(y.context, y.fleet, 1) != GRIDRAY_FAILED, "no plan");
    close_yard(y);
}

static void a_door_that_shuts_ends_the_plan_which_stays_readable(void **state) {
    yard y = yard_of("...\n...\n", "0,0,2,0");
    assert_int_equal(gridray_fleet_plan(y.context, y.fleet), GRIDRAY_YES);
    assert_true(gridray_map_set_cost(y.context, y.map, AT(1, 0), INFINITY));
    assert_int_equal(gridray_fleet_step(y.context, y.fleet), GRIDRAY_YES);
    assert_at(y, 0, AT(0, 1));
    gridray_point cells[3];
    assert_int_equal(gridray_fleet_path(y.fleet, 0, cells, 3), 3);
    assert_true(gr_same_point(cells[1], AT(1, 0)) && gr_same_point(cells[2], AT(2, 0)));
    assert_true(gridray_map_set_cost(y.context, y.map, AT(2, 0), INFINITY));
    assert_int_equal(gridray_fleet_plan(y.context, y.fleet), GRIDRAY_NO);
    close_yard(y);
}

static size_t tables_of(const gridray_fleet *fleet) {
    size_t tables = 0;
    for (size_t i = 0; i < fleet->distances.slots.count; i++)
        tables += fleet->distances.slots.items[i].goal != GR_NO_INDEX;
    return tables;
}

static void one_goal_has_one_table_and_old_ones_are_reused(void **state) {
    gridray_map *map = gridray_map_new(NULL, 30, 30, NULL);
    yard y = {NULL, map, gridray_fleet_new(NULL, gridray_map_traveller(map))};
    for (int32_t x = 0; x < 30; x++)
        assert_true(gridray_fleet_add(NULL, y.fleet, AT(x, 0), AT(x % 2, 29), NULL));
    assert_int_equal(gridray_fleet_step(NULL, y.fleet), GRIDRAY_YES);
    assert_int_equal(tables_of(y.fleet), 2);
    for (int32_t cell = 0; cell < 900; cell++) {
        assert_true(gridray_fleet_set_goal(NULL, y.fleet, 0, AT(cell % 30, cell / 30)));
        assert_int_equal(gridray_fleet_step(NULL, y.fleet), GRIDRAY_YES);
    }
    assert_in_range(tables_of(y.fleet), 3, 120);
    close_yard(y);
}

static void a_long_corridor_or_ring_is_refuted_without_search(void **state) {
    for (int ring = 0; ring < 2; ring++) {
        gridray_map *map = gridray_map_new(NULL, 200, 1, NULL);
        assert_true(gridray_map_set_layout(NULL, map, GRIDRAY_LAYOUT_SQUARE, (gridray_wrap)ring));
        yard y = {gridray_context_new(), map, gridray_fleet_new(NULL, gridray_map_traveller(map))};
        for (int32_t x = 0; x < 50; x++)
            assert_true(
                gridray_fleet_add(NULL, y.fleet, AT(x, 0), AT(100 + (x ^ (x < 2)), 0), NULL));
        gridray_context_set_max_work(y.context, 5000);
        assert_int_equal(gridray_fleet_plan(y.context, y.fleet), GRIDRAY_NO);
        close_yard(y);
    }
}

/* The vertices of a map of 2x2 are 0 1 above and 2 3 below. */
static bool passes_own_check(yard y, uint32_t one[3], uint32_t other[3]) {
    gr_agent agents[] = {{.start = one[0], .goal = one[2]}, {.start = other[0], .goal = other[2]}};
    gr_indices paths[] = {{one, one[1] == one[2] ? 2 : 3, 3}, {other, 3, 3}};
    return gr_check_plan(y.context, &(gr_fleet_plan){&y.fleet->roadmap, agents, paths, 2, 0},
                         (uint32_t[10]){0});
}

static void the_check_of_a_plan_sees_each_kind_of_fault(void **state) {
    yard y = yard_of("..\n..\n", NULL);
    assert_true(gr_fleet_refresh(y.context, y.fleet));
    assert_true(passes_own_check(y, (uint32_t[]){0, 1, 3}, (uint32_t[]){1, 3, 2}));
    assert_false(passes_own_check(y, (uint32_t[]){0, 1, 3}, (uint32_t[]){1, 0, 2}));
    assert_false(passes_own_check(y, (uint32_t[]){0, 1, 0}, (uint32_t[]){1, 1, 3}));
    assert_false(passes_own_check(y, (uint32_t[]){0, 3, 2}, (uint32_t[]){1, 1, 0}));
    assert_false(passes_own_check(y, (uint32_t[]){0, 1, 1}, (uint32_t[]){2, 3, 1}));
    assert_int_equal(gridray_error_code(y.context), GRIDRAY_ERROR_INTERNAL);
    close_yard(y);
}

static void run_fleet_job(starved_run *run, const void *board) {
    static const char trips[] = "0,0,4,2\n4,2,0,0\n4,0,0,2\n0,2,4,0\n2,1,2,0\n";
    gridray_context *c = run->context;
    gridray_map *map = gridray_map_read(NULL, board, strlen(board), NULL);
    gridray_fleet *fleet = NULL;
    INSIST(run, fleet = gridray_fleet_read(c, trips, strlen(trips), gridray_map_traveller(map), 0));
    INSIST(run, answer_outcome(run, gridray_fleet_plan(c, fleet)));
    INSIST(run, answer_text(run, gridray_fleet_svg(c, fleet)));
    /* How far an improvement got before memory ran out may differ, so it is no answer. */
    gridray_context_set_max_work(c, 3000);
    if (gridray_fleet_improve(c, fleet, 1) == GRIDRAY_FAILED) {
        expect_starved(run, "gridray_fleet_improve");
        assert_int_not_equal(gridray_fleet_sum_of_costs(fleet), 0);
    }
    assert_true(gridray_map_set_cost(NULL, map, AT(4, 2), INFINITY));
    for (int step = 0; step < 3; step++) {
        INSIST(run, answer_outcome(run, gridray_fleet_step(c, fleet)));
        gridray_point at = gridray_fleet_position(fleet, 2);
        fprintf(run->answers, "%d,%d\n", at.x, at.y);
    }
    gridray_fleet_free(fleet);
    gridray_map_free(map);
}

static void lack_of_memory_leaves_the_fleet_whole(void **state) {
    starve(run_fleet_job, ".....\n.X.X.\n.....\n");
    starve(run_fleet_job, "forbid: 0,0,1,0\n.....\n.X.X.\n.....\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_arguments_are_named),
        cmocka_unit_test(an_empty_fleet_has_an_empty_plan),
        cmocka_unit_test(steps_follow_the_plan_past_edits_that_change_no_move),
        cmocka_unit_test(a_door_that_shuts_ends_the_plan_which_stays_readable),
        cmocka_unit_test(one_goal_has_one_table_and_old_ones_are_reused),
        cmocka_unit_test(a_long_corridor_or_ring_is_refuted_without_search),
        cmocka_unit_test(the_check_of_a_plan_sees_each_kind_of_fault),
        cmocka_unit_test(lack_of_memory_leaves_the_fleet_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
