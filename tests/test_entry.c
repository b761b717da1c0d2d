/* An added beam and the best entry, against the cell-by-cell reference. */
#include "board/board.h"
#include "reference/level_text.h"
#include "reference/trace.h"
#include "support/check.h"
#include "support/levels.h"
#include "support/memory.h"

#include <stdlib.h>

/* All tests share one tracer, so that what an earlier board leaves in it would show. */
static int make_tracer(void **state) {
    *state = gridray_tracer_new(NULL);
    return *state ? 0 : -1;
}

static int free_tracer(void **state) {
    gridray_tracer_free(*state);
    return 0;
}

static gridray_board *board_of_level(const ref_level *level) {
    char *text = ref_level_write(level, true);
    gridray_board *board = must_read_board(text);
    free(text);
    return board;
}

static gridray_outcome trace_entering(gridray_tracer *tracer, const gridray_board *board,
                                      ref_beam beam) {
    return gridray_trace_entering(NULL, tracer, board, (gridray_point){beam.x, beam.y},
                                  (gridray_direction)beam.direction);
}

static grid_size size_for_seed(test_rng *rng, int seed) {
    if (seed % 100 == 1)
        return (grid_size){rng_between(rng, 1020, 2100), 3};
    return seed % 20 ? random_size_up_to(rng, 12) : random_word_edge_size(rng);
}

static void a_beam_may_enter_anywhere(void **state) {
    for (int seed = 0; seed < 4000; seed++) {
        test_rng rng = {(uint64_t)seed};
        ref_level level = random_level(&rng, size_for_seed(&rng, seed));
        gridray_board *board = board_of_level(&level);
        for (int i = 0; i < 5; i++) {
            ref_beam beam;
            beam.x = rng_below(&rng, level.width);
            beam.y = rng_below(&rng, level.height);
            beam.direction = rng_below(&rng, 4);
            ref_trace expected = ref_trace_level(&level, &beam);
            if (trace_entering(*state, board, beam) != (expected.won ? GRIDRAY_YES : GRIDRAY_NO) ||
                (int)gridray_tracer_cells(*state) != expected.cells ||
                (int)gridray_tracer_lit(*state) != expected.lit)
                fail_on_seed((uint64_t)seed, ref_level_write(&level, true), "wrong from %d,%d,%d",
                             beam.x, beam.y, beam.direction);
            ref_trace_free(&expected);
        }
        gridray_board_free(board);
        ref_level_free(&level);
    }
}

static void a_beam_that_starts_inside_a_loop_ends(void **state) {
    gridray_board *mirrors = must_read_board("/.\\\n\\./");
    assert_int_equal(trace_entering(*state, mirrors, (ref_beam){1, 0, REF_RIGHT}), GRIDRAY_YES);
    assert_int_equal(gridray_tracer_cells(*state), 6);
    gridray_board *portals = must_read_board("1..1");
    assert_int_equal(trace_entering(*state, portals, (ref_beam){2, 0, REF_RIGHT}), GRIDRAY_YES);
    assert_int_equal(gridray_tracer_cells(*state), 3);
    gridray_board_free(mirrors);
    gridray_board_free(portals);
}

typedef int (*cell_counter)(const void *subject, ref_beam beam);

static bool finds_best_entry(gridray_tracer *tracer, const gridray_board *board,
                             cell_counter count_cells, const void *subject) {
    ref_beam best = {0};
    int most = 0;
    for (int i = 0; i < board->width * board->height * 4; i++) {
        ref_beam beam = {i / 4 % board->width, i / 4 / board->width, i % 4};
        gridray_point from = {beam.x - ref_step_x(beam.direction),
                              beam.y - ref_step_y(beam.direction)};
        int cells = gr_inside(from, board->width, board->height) ? 0 : count_cells(subject, beam);
        if (cells > most) {
            most = cells;
            best = beam;
        }
    }
    gridray_point at;
    gridray_direction direction;
    return gridray_best_entry(NULL, tracer, board, &at, &direction) == GRIDRAY_YES &&
           (int)gridray_tracer_cells(tracer) == most && at.x == best.x && at.y == best.y &&
           (int)direction == best.direction;
}

static int reference_cells(const void *level, ref_beam beam) {
    ref_trace trace = ref_trace_level(level, &beam);
    int cells = trace.cells;
    ref_trace_free(&trace);
    return cells;
}

static void check_best_entry(gridray_tracer *tracer, ref_level level, int seed) {
    gridray_board *board = board_of_level(&level);
    if (!finds_best_entry(tracer, board, reference_cells, &level))
        fail_on_seed((uint64_t)seed, ref_level_write(&level, true), "wrong best entry");
    gridray_board_free(board);
    ref_level_free(&level);
}

static void best_entry_with_every_piece(void **state) {
    for (int seed = 0; seed < 2500; seed++) {
        test_rng rng = {(uint64_t)seed};
        grid_size size = seed % 100 == 0  ? random_word_edge_size(&rng)
                         : seed % 10 == 0 ? random_line_size(&rng)
                                          : random_size_up_to(&rng, 20);
        check_best_entry(*state, random_level(&rng, size), seed);
    }
}

/* Only long beams lead to hubs. A few walls part the light into regions, which then nest. */
static ref_level maze_of_light(test_rng *rng) {
    static const ref_kind forks[] = {REF_SPLITTER, REF_SPLITTER, REF_HALF_MIRROR, REF_TRIANGLE};
    int width = rng_between(rng, 10, 70);
    ref_level level = ref_level_new(width, rng_between(rng, 10, 2400 / width));
    ref_kind fork = RNG_PICK(rng, forks);
    int density = rng_between(rng, 30, 100);
    int fork_share = rng_between(rng, 0, 40);
    int odd_share = rng_between(rng, 0, 6);
    for (int i = 0; i < level.width * level.height; i++) {
        if (!rng_percent(rng, density))
            continue;
        ref_kind kind = rng_percent(rng, fork_share) ? fork : REF_MIRROR;
        ref_cell piece = {.kind = kind, .facing = rng_below(rng, ref_facings(kind))};
        level.cells[i] = rng_percent(rng, odd_share) ? random_piece(rng) : piece;
        if (ref_is_emitter(level.cells[i].kind) && rng_percent(rng, 95))
            level.cells[i] = piece;
    }
    for (int digit = rng_below(rng, 9); digit < 8; digit++) {
        ref_cell portal = {.kind = REF_PORTAL, .facing = digit};
        *ref_level_at(&level, rng_below(rng, 5), digit) = portal;
        *ref_level_at(&level, rng_between(rng, 5, width - 1), level.height - 1 - digit) = portal;
    }
    return level;
}

static void best_entry_among_long_beams(void **state) {
    for (int seed = 0; seed < 400; seed++) {
        test_rng rng = {(uint64_t)seed};
        check_best_entry(*state, maze_of_light(&rng), seed);
    }
}

/* The reference knows the built-in pieces alone, so this reads the board's own table. */
static int cells_by_table(const void *subject, ref_beam first) {
    const gridray_board *board = subject;
    int area = board->width * board->height;
    uint8_t *entered = must_allocate(area, 1);
    ref_beam *stack = must_allocate(16 * area + 1, sizeof *stack);
    int depth = 0;
    int cells = 0;
    for (stack[depth++] = first; depth;) {
        ref_beam beam = stack[--depth];
        gridray_point at = {beam.x, beam.y};
        int index = beam.y * board->width + beam.x;
        if (!gr_inside(at, board->width, board->height) || entered[index] >> beam.direction & 1)
            continue;
        cells += !entered[index];
        entered[index] |= (uint8_t)(1 << beam.direction);
        for (int way = 0; way < 4; way++)
            if (gr_board_at(board, at)->optics.out[beam.direction] >> way & 1)
                stack[depth++] = (ref_beam){at.x + ref_step_x(way), at.y + ref_step_y(way), way};
    }
    free(entered);
    free(stack);
    return cells;
}

static void best_entry_with_any_table(void **state) {
    static const char glyphs[] = "/\\|-..";
    for (int seed = 0; seed < 600; seed++) {
        test_rng rng = {(uint64_t)seed};
        grid_size size = random_size_up_to(&rng, seed % 10 ? 40 : 70);
        char *cells = must_allocate(size.width * size.height + 1, 1);
        for (int i = 0; i < size.width * size.height; i++)
            cells[i] = glyphs[rng_below(&rng, 6)];
        gridray_board *board = gridray_board_new(NULL, size.width, size.height, cells, NULL);
        int wild_share = rng_between(&rng, 0, 40);
        for (int i = 0; i < 16; i++)
            board->palette.cells[(uint8_t)glyphs[i / 4]].optics.out[i % 4] =
                (uint8_t)(rng_percent(&rng, wild_share) ? rng_below(&rng, 16)
                                                        : 1 << rng_below(&rng, 4));
        if (!finds_best_entry(*state, board, cells_by_table, board))
            fail_on_seed((uint64_t)seed, cells, "wrong best entry");
        gridray_board_free(board);
        free(cells);
    }
}

typedef struct traced_board {
    gridray_tracer *tracer;
    const gridray_board *board;
} traced_board;

static int cells_by_trace(const void *subject, ref_beam beam) {
    const traced_board *traced = subject;
    assert_int_equal(trace_entering(traced->tracer, traced->board, beam), GRIDRAY_YES);
    return (int)gridray_tracer_cells(traced->tracer);
}

/* Too large for the reference, so these rest on the added beam, which is checked above. */
static void best_entry_among_many_regions(void **state) {
    enum { WIDTH = 900, HEIGHT = 70 };
    char *cells = must_allocate(WIDTH * HEIGHT + 1, 1);
    for (int seed = 0; seed < 6; seed++) {
        test_rng rng = {(uint64_t)seed};
        int region_width = 8 + 5 * seed;
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            cells[i] = (char)(i % WIDTH % region_width ? "/\\/\\|-.."[rng_below(&rng, 8)] : '@');
        gridray_board *board = gridray_board_new(NULL, WIDTH, HEIGHT, cells, NULL);
        if (!finds_best_entry(*state, board, cells_by_trace, &(traced_board){*state, board}))
            fail_on_seed((uint64_t)seed, "regions between walls", "wrong best entry");
        gridray_board_free(board);
    }
    free(cells);
}

/* A work limit counts steps, so it shows without a clock that entries share their light. */
static void entries_share_their_work(void **state) {
    enum { SIDE = 300, AREA = SIDE * SIDE };
    test_rng rng = {1};
    char *cells = must_allocate(AREA, 1);
    for (int i = 0; i < AREA; i++)
        cells[i] = (char)(rng_percent(&rng, 10) ? "/\\|-"[rng_below(&rng, 4)] : '.');
    gridray_board *board = gridray_board_new(NULL, SIDE, SIDE, cells, NULL);
    gridray_context *context = gridray_context_new();
    gridray_context_set_max_work(context, 1000);
    assert_int_equal(gridray_best_entry(context, *state, board, NULL, NULL), GRIDRAY_LIMIT);
    assert_int_equal(gridray_tracer_cells(*state), 0);
    gridray_context_set_max_work(context, 2 * AREA);
    assert_int_equal(gridray_best_entry(context, *state, board, NULL, NULL), GRIDRAY_YES);
    assert_in_range(gridray_tracer_cells(*state), AREA / 2, AREA);
    gridray_context_free(context);
    gridray_board_free(board);
    free(cells);
}

static void bad_entries_are_refused(void **state) {
    gridray_board *board = must_read_board("..\n..");
    assert_int_equal(trace_entering(*state, board, (ref_beam){2, 0, REF_LEFT}), GRIDRAY_FAILED);
    assert_int_equal(trace_entering(*state, board, (ref_beam){0, -1, REF_DOWN}), GRIDRAY_FAILED);
    assert_int_equal(trace_entering(*state, board, (ref_beam){0, 0, 4}), GRIDRAY_FAILED);
    assert_int_equal(gridray_best_entry(NULL, *state, NULL, NULL, NULL), GRIDRAY_FAILED);
    assert_int_equal(gridray_best_entry(NULL, NULL, board, NULL, NULL), GRIDRAY_FAILED);
    gridray_board_free(board);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_beam_may_enter_anywhere),
        cmocka_unit_test(a_beam_that_starts_inside_a_loop_ends),
        cmocka_unit_test(best_entry_with_every_piece),
        cmocka_unit_test(best_entry_among_long_beams),
        cmocka_unit_test(best_entry_with_any_table),
        cmocka_unit_test(best_entry_among_many_regions),
        cmocka_unit_test(entries_share_their_work),
        cmocka_unit_test(bad_entries_are_refused),
    };
    return cmocka_run_group_tests(tests, make_tracer, free_tracer);
}
