/* The references judge the library, so they are held to cases that were worked out on paper. */
#include "reference/level_text.h"
#include "reference/route.h"
#include "reference/solve.h"
#include "reference/trace.h"
#include "support/check.h"
#include "support/files.h"

#include <math.h>
#include <stdlib.h>

static ref_trace trace_text(const char *text, const ref_beam *extra) {
    ref_level level = ref_level_parse(text);
    ref_trace trace = ref_trace_level(&level, extra);
    ref_level_free(&level);
    ref_trace_free(&trace);
    return trace;
}

static void tracer_gives_the_published_answers(void **state) {
    static const char *const names[] = {"trace/portals-1", "trace/portals-2", "trace/portals-3",
                                        "trace/portals-4", "trace/portals-5", "trace/portals-6",
                                        "trace/spaced"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        char *board = read_case_file(names[i], ".in");
        char *answer = read_case_file(names[i], ".out");
        assert_string_equal(trace_text(board, NULL).won ? "True\n" : "False\n", answer);
        free(board);
        free(answer);
    }
}

static void tracer_follows_each_piece_and_rule(void **state) {
    static const struct {
        const char *board;
        bool won;
        int lit, cells;
    } cases[] = {
        {"> 1 @ 1 *", true, 1, 2},
        {"> * @ *", false, 1, 2},
        {"> ! *", false, 1, 2},
        {"* > |\n. . *", false, 1, 2},
        {"> - *", true, 1, 2},
        {"> B\\ *\n. * .", true, 2, 3},
        {"> C- * C| *", false, 1, 3},
        {"> ◥\n. *", true, 1, 2},
        {"R> H> ◤", true, 1, 2},
        {"> T^\n. *", false, 1, 2},
        {"> T<", true, 1, 1},
        {"> Tv", false, 0, 1},
        {"targets: 1\n* > *", true, 1, 1},
        {"targets: 1\n*! > *", false, 1, 1},
        {"targets: 1\n> * *", false, 2, 2},
        {"rules: all-used\n/ > *", false, 1, 1},
        {"rules: all-used\nplace: 1 ?\n> *", false, 1, 1},
        {"rules: no-leaks\n> * <", true, 1, 3},
        {"rules: no-leaks\n> * @", false, 1, 2},
        {"rules: no-leaks\n> *", false, 1, 1},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        ref_trace trace = trace_text(cases[i].board, NULL);
        if (trace.won != cases[i].won || trace.lit != cases[i].lit || trace.cells != cases[i].cells)
            fail_on_input(cases[i].board, "won %d, lit %d, cells %d", trace.won, trace.lit,
                          trace.cells);
    }
}

static void tracer_takes_an_extra_beam(void **state) {
    assert_int_equal(trace_text(".|.\n.-.\n...", &(ref_beam){0, 0, REF_RIGHT}).cells, 5);
}

static void solver_counts_as_the_rules_say(void **state) {
    static const struct {
        const char *board;
        ref_solutions expected;
    } cases[] = {
        {"> /?\n. *", {1, 0, 1}},
        {"> ? .\n. * ?", {1, 0, 0}},
        {"rules: all-used\n> ? .\n. * ?", {0, 0, 0}},
        {"> * ?", {2, 0, 0}},
        {"E^? *", {1, 0, 1}},
        {"R> H> A>?", {2, 0, 2}},
        {"place: 2 ?\n> * .\n_ . _", {3, 0, 0}},
        {"place: 1 ?, 1 ?, 1 \\\n> . _\n_ . *", {1, 2, 0}},
        {"place: 1 /\n> .\n_ *", {0, 0, 0}},
        {"place: 1 E?\n. * .", {2, 1, 0}},
        {"rules: all-used\nplace: 1 ?\n> * . .", {4, 1, 0}},
        {"place: 1 ?\n> /? _\n_ . *", {1, 1, 1}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        ref_level level = ref_level_parse(cases[i].board);
        ref_solutions found = ref_solve(&level);
        ref_solutions expected = cases[i].expected;
        if (found.count != expected.count || found.fewest_pieces != expected.fewest_pieces ||
            found.fewest_clicks != expected.fewest_clicks)
            fail_on_input(cases[i].board, "%ld solutions, the best with %d pieces and %d clicks",
                          found.count, found.fewest_pieces, found.fewest_clicks);
        ref_level_free(&level);
    }
}

static ref_length length_from_origin(const ref_map *map, ref_point goal) {
    ref_length *lengths = ref_lengths_from(map, (ref_point){0, 0});
    ref_length length = ref_nearest_goal(map, lengths, &goal, 1);
    free(lengths);
    return length;
}

static void router_follows_each_rule(void **state) {
    const ref_point corner = {1, 1};
    ref_map map = ref_map_new(3, 2);
    assert_true(length_from_origin(&map, corner).cost == sqrt(2));
    map.costs[1] = INFINITY;
    assert_true(length_from_origin(&map, corner).cost == 2);
    map.corner_walls = 1;
    assert_true(length_from_origin(&map, corner).cost == sqrt(2));
    map.costs[3] = INFINITY;
    assert_true(isinf(length_from_origin(&map, corner).cost));
    map.corner_walls = 2;
    map.octile = false;
    map.costs[4] = 5;
    assert_true(length_from_origin(&map, corner).cost == 5);
    map.moves = 4;
    assert_true(isinf(length_from_origin(&map, corner).cost));
    map.twins[0] = 2;
    map.twins[2] = 0;
    assert_true(length_from_origin(&map, corner).cost == 6);
    ref_map_free(&map);
}

static void router_breaks_ties_by_diagonals(void **state) {
    ref_map map = ref_map_new(6, 3);
    map.octile = false;
    ref_length length = length_from_origin(&map, (ref_point){5, 1});
    assert_true(length.cost == 5);
    assert_int_equal(length.diagonals, 1);
    ref_map_free(&map);
}

static void walker_refuses_illegal_paths(void **state) {
    ref_map map = ref_map_new(3, 2);
    map.costs[1] = INFINITY;
    assert_true(ref_walk(&map, (ref_point[]){{0, 0}, {0, 1}, {1, 1}}, 3).cost == 2);
    static const ref_point illegal_ends[] = {{1, 0}, {1, 1}, {2, 0}, {0, 0}, {-1, 0}};
    for (int i = 0; i < COUNT_OF(illegal_ends); i++)
        assert_true(isinf(ref_walk(&map, (ref_point[]){{0, 0}, illegal_ends[i]}, 2).cost));
    ref_map_free(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tracer_gives_the_published_answers),
        cmocka_unit_test(tracer_follows_each_piece_and_rule),
        cmocka_unit_test(tracer_takes_an_extra_beam),
        cmocka_unit_test(solver_counts_as_the_rules_say),
        cmocka_unit_test(router_follows_each_rule),
        cmocka_unit_test(router_breaks_ties_by_diagonals),
        cmocka_unit_test(walker_refuses_illegal_paths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
