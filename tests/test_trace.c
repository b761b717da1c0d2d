/* Beams, against the cell-by-cell reference. */
#include "reference/level_text.h"
#include "reference/trace.h"
#include "support/check.h"
#include "support/levels.h"
#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

/* All tests share one tracer, so that what an earlier board leaves in it would show. */
static int make_tracer(void **state) {
    *state = gridray_tracer_new(NULL);
    return *state ? 0 : -1;
}

static int free_tracer(void **state) {
    gridray_tracer_free(*state);
    return 0;
}

static bool dark_targets_agree(const gridray_tracer *tracer, const ref_level *level,
                               const ref_trace *expected) {
    int count = expected->targets - expected->lit;
    gridray_point *dark = must_allocate(count, sizeof *dark);
    bool agree = gridray_tracer_dark(tracer, dark, (size_t)count) == (size_t)count;
    const gridray_point *next = dark;
    for (int i = 0; agree && i < level->width * level->height; i++) {
        if (ref_is_dark(level, expected, i)) {
            agree = next->x == i % level->width && next->y == i / level->width;
            next++;
        }
    }
    free(dark);
    return agree;
}

/* Returns whether the level is won. */
static bool check_board(gridray_tracer *tracer, const gridray_board *board, const ref_level *level,
                        int seed) {
    ref_trace expected = ref_trace_level(level, NULL);
    gridray_outcome outcome = gridray_trace(NULL, tracer, board);
    int targets = (int)gridray_tracer_targets(tracer);
    int lit = (int)gridray_tracer_lit(tracer);
    int cells = (int)gridray_tracer_cells(tracer);
    if (outcome != (expected.won ? GRIDRAY_YES : GRIDRAY_NO) || targets != expected.targets ||
        lit != expected.lit || cells != expected.cells)
        fail_on_seed((uint64_t)seed, ref_level_write(level, true),
                     "expected outcome %d, %d of %d lit, %d cells; got %d, %d of %d, %d",
                     !expected.won, expected.lit, expected.targets, expected.cells, (int)outcome,
                     lit, targets, cells);
    if (!dark_targets_agree(tracer, level, &expected))
        fail_on_seed((uint64_t)seed, ref_level_write(level, true), "wrong dark targets");
    if (gridray_trace_verdict(NULL, board) != outcome)
        fail_on_seed((uint64_t)seed, ref_level_write(level, true), "wrong verdict");
    ref_trace_free(&expected);
    return expected.won;
}

static gridray_board *board_of_level(const ref_level *level, bool prefer_compact) {
    char *text = ref_level_write(level, prefer_compact);
    gridray_board *board = must_read_board(text);
    free(text);
    return board;
}

static bool check_level(gridray_tracer *tracer, const ref_level *level, int seed) {
    gridray_board *board = board_of_level(level, seed % 4 != 0);
    bool won = check_board(tracer, board, level, seed);
    gridray_board_free(board);
    return won;
}

static void check_random_levels(gridray_tracer *tracer, int count, grid_size (*size)(test_rng *)) {
    int wins = 0;
    for (int seed = 0; seed < count; seed++) {
        test_rng rng = {(uint64_t)seed};
        ref_level level = random_level(&rng, size(&rng));
        wins += check_level(tracer, &level, seed);
        ref_level_free(&level);
    }
    assert_in_range(wins, count / 5, count - count / 5);
}

static grid_size small_size(test_rng *rng) {
    return random_size_up_to(rng, 7);
}

static grid_size medium_size(test_rng *rng) {
    return random_size_up_to(rng, 30);
}

static void small_boards(void **state) {
    check_random_levels(*state, 20000, small_size);
}

static void medium_boards(void **state) {
    check_random_levels(*state, 4000, medium_size);
}

static void one_row_and_one_column(void **state) {
    check_random_levels(*state, 3000, random_line_size);
}

static void sides_at_word_edges(void **state) {
    check_random_levels(*state, 1500, random_word_edge_size);
}

/* Blue holes catch whatever leaves the centre, so the centre alone decides whether a beam leaks. */
static void check_centre_piece(gridray_tracer *tracer, ref_cell piece, int source_side) {
    ref_level level = ref_level_new(3, 3);
    *ref_level_at(&level, 1, 1) = piece;
    for (int side = 0; side < 4; side++)
        *ref_level_at(&level, 1 + ref_step_x(side), 1 + ref_step_y(side)) =
            (ref_cell){.kind = side == source_side ? REF_EMITTER : REF_BLUE_HOLE,
                       .facing = ref_opposite(side)};
    for (int rules = 0; rules < 4; rules++) {
        level.all_used = rules % 2;
        level.no_leaks = rules / 2;
        for (level.targets = REF_EVERY_TARGET; level.targets <= 3; level.targets++)
            check_level(tracer, &level, 0);
    }
    ref_level_free(&level);
}

static void every_piece_from_every_side_under_every_rule(void **state) {
    for (int kind = 0; kind < REF_KINDS; kind++) {
        if (kind == REF_PORTAL)
            continue;
        for (int facing = 0; facing < ref_facings((ref_kind)kind); facing++)
            for (int side = REF_NO_FACING; side < 4; side++)
                check_centre_piece(*state, (ref_cell){.kind = (ref_kind)kind, .facing = facing},
                                   side);
    }
}

static void edits_show_in_the_next_trace(void **state) {
    for (int seed = 0; seed < 600; seed++) {
        test_rng rng = {(uint64_t)seed};
        ref_level level = random_level(&rng, seed % 4 ? small_size(&rng) : random_line_size(&rng));
        gridray_board *board = board_of_level(&level, true);
        for (int edit = 0; edit < 20; edit++) {
            int index = rng_below(&rng, level.width * level.height);
            if (level.cells[index].kind == REF_PORTAL)
                continue;
            level.cells[index] = rng_percent(&rng, 30) ? ref_cell_parse(".") : random_piece(&rng);
            gridray_point at = {index % level.width, index / level.width};
            assert_true(
                gridray_board_set_cell(NULL, board, at, ref_cell_word(level.cells[index]).text));
            check_board(*state, board, &level, seed);
        }
        gridray_board_free(board);
        ref_level_free(&level);
    }
}

/* A tracer that recursed at each piece would run out of stack here. */
static void a_beam_through_a_million_pieces(void **state) {
    enum { WIDTH = 500001 };
    char *cells = must_allocate(2 * WIDTH, 1);
    for (int x = 1; x < WIDTH; x++)
        cells[x] = cells[WIDTH + x] = x % 2 ? '\\' : '/';
    cells[0] = '>';
    cells[WIDTH] = '.';
    cells[WIDTH - 1] = '*';
    gridray_board *board = gridray_board_new(NULL, WIDTH, 2, cells, NULL);
    assert_int_equal(gridray_trace(NULL, *state, board), GRIDRAY_YES);
    assert_int_equal(gridray_tracer_cells(*state), 2 * (WIDTH - 1));
    assert_int_equal(gridray_trace_verdict(NULL, board), GRIDRAY_YES);
    gridray_board_free(board);
    free(cells);
}

static void a_verdict_traces_all_light_only_if_it_must(void **state) {
    enum { SIDE = 300, WORK = 2000 };
    char *cells = must_allocate(SIDE * SIDE, 1);
    memset(cells, '>', SIDE * SIDE);
    cells[0] = '*';
    gridray_board *board = gridray_board_new(NULL, SIDE, SIDE, cells, NULL);
    gridray_context *context = gridray_context_new();
    gridray_context_set_max_work(context, WORK);
    assert_int_equal(gridray_trace(context, *state, board), GRIDRAY_LIMIT);
    assert_int_equal(gridray_trace_verdict(context, board), GRIDRAY_NO);

    assert_true(gridray_board_set_cell(context, board, (gridray_point){1, 0}, "<"));
    assert_int_equal(gridray_trace_verdict(context, board), GRIDRAY_YES);

    assert_true(gridray_board_set_cell(context, board, (gridray_point){9, 9}, "!"));
    assert_int_equal(gridray_trace_verdict(context, board), GRIDRAY_LIMIT);
    assert_int_equal(gridray_trace_verdict(NULL, board), GRIDRAY_NO);
    gridray_context_free(context);
    gridray_board_free(board);
    free(cells);
}

static void loops_end(void **state) {
    static const char *const loops[] = {"1 R> 1 *", "/ - \\\n\\ . /\n* ^ .", "◥ R> ◤ *\n◣ . ◢ .",
                                        "> B/ \\\n* \\ /", "A> * Rv A^\n. . - A^"};
    for (int i = 0; i < COUNT_OF(loops); i++) {
        ref_level level = ref_level_parse(loops[i]);
        check_level(*state, &level, 0);
        ref_level_free(&level);
    }
}

static void a_board_that_is_not_ready_is_refused(void **state) {
    gridray_context *context = gridray_context_new();
    gridray_board *board = must_read_board("> ? *");
    assert_int_equal(gridray_trace(context, *state, board), GRIDRAY_FAILED);
    assert_non_null(strstr(gridray_error_message(context), "solve"));
    assert_int_equal(gridray_trace_verdict(context, board), GRIDRAY_FAILED);

    assert_true(gridray_board_set_cell(context, board, (gridray_point){1, 0}, "7"));
    assert_int_equal(gridray_trace(context, *state, board), GRIDRAY_FAILED);
    assert_non_null(strstr(gridray_error_message(context), "portal"));
    gridray_board_free(board);
    gridray_context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_piece_from_every_side_under_every_rule),
        cmocka_unit_test(small_boards),
        cmocka_unit_test(medium_boards),
        cmocka_unit_test(one_row_and_one_column),
        cmocka_unit_test(sides_at_word_edges),
        cmocka_unit_test(edits_show_in_the_next_trace),
        cmocka_unit_test(a_beam_through_a_million_pieces),
        cmocka_unit_test(a_verdict_traces_all_light_only_if_it_must),
        cmocka_unit_test(loops_end),
        cmocka_unit_test(a_board_that_is_not_ready_is_refused),
    };
    return cmocka_run_group_tests(tests, make_tracer, free_tracer);
}
