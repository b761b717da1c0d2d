/* Playing and editing through the public API. */
#include "reference/level_text.h"
#include "support/check.h"
#include "support/levels.h"
#include "support/puzzles.h"
#include "support/starve.h"

#include <stdlib.h>
#include <string.h>

static void assert_text(const gridray_board *board, const char *expected) {
    char *text = gridray_board_write(NULL, board);
    assert_string_equal(text, expected);
    gridray_free(text);
}

static gridray_game *new_game(const char *text) {
    gridray_board *level = must_read_board(text);
    gridray_game *game = gridray_game_new(NULL, level);
    gridray_board_free(level);
    assert_non_null(game);
    return game;
}

static void clicks_place_turn_and_take_back(void **state) {
    static const struct {
        gridray_point at;
        size_t stock;
        gridray_outcome outcome;
        const char *cell;
        uint32_t left[2];
    } clicks[] = {
        {{1, 0}, 0, GRIDRAY_YES, "/?", {0, 1}},  {{1, 1}, 0, GRIDRAY_NO, ".", {0, 1}},
        {{1, 0}, 1, GRIDRAY_YES, "\\?", {0, 1}}, {{1, 0}, 1, GRIDRAY_YES, ".", {1, 1}},
        {{1, 1}, 1, GRIDRAY_YES, "B/", {1, 0}},  {{1, 1}, 1, GRIDRAY_YES, ".", {1, 1}},
        {{0, 1}, 0, GRIDRAY_NO, "_", {1, 1}},    {{0, 0}, 0, GRIDRAY_NO, ">", {1, 1}},
        {{1, 1}, 2, GRIDRAY_NO, ".", {1, 1}},    {{2, 0}, 0, GRIDRAY_YES, "A^?", {1, 1}},
        {{2, 0}, 0, GRIDRAY_YES, "A>?", {1, 1}},
    };
    gridray_game *game = new_game("place: 1 ?, 1 B/\n> . A?\n_ . *\n");
    assert_string_equal(gridray_game_stock_cell(game, 1), "B/");
    assert_null(gridray_game_stock_cell(game, 2));
    assert_int_equal(gridray_game_stock_for(game, "B\\"), gridray_game_stocks(game));
    for (int i = 0; i < COUNT_OF(clicks); i++) {
        assert_int_equal(gridray_game_click(NULL, game, clicks[i].at, clicks[i].stock),
                         clicks[i].outcome);
        assert_string_equal(gridray_board_cell(gridray_game_board(game), clicks[i].at),
                            clicks[i].cell);
        for (size_t stock = 0; stock < 2; stock++)
            assert_int_equal(gridray_game_stock_count(game, stock), clicks[i].left[stock]);
    }
    assert_int_equal(gridray_game_moves(game), 7);
    assert_int_equal(gridray_game_take_back(NULL, game, (gridray_point){2, 0}), GRIDRAY_NO);
    assert_int_equal(gridray_game_click(NULL, game, (gridray_point){-1, 9}, 0), GRIDRAY_NO);
    gridray_game_free(game);
}

static void a_stock_without_limit_never_runs_out(void **state) {
    gridray_game *game = new_game("rules: all-used\nplace: any /\n>..\n");
    gridray_tracer *tracer = gridray_tracer_new(NULL);
    for (int32_t x = 1; x < 3; x++)
        assert_int_equal(gridray_game_click(NULL, game, (gridray_point){x, 0}, 0), GRIDRAY_YES);
    assert_int_equal(gridray_game_trace(NULL, game, tracer), GRIDRAY_NO);
    assert_int_equal(gridray_game_take_back(NULL, game, (gridray_point){2, 0}), GRIDRAY_YES);
    assert_int_equal(gridray_game_trace(NULL, game, tracer), GRIDRAY_YES);
    assert_int_equal(gridray_game_stock_count(game, 0), GRIDRAY_UNLIMITED);
    assert_text(gridray_game_board(game), "rules: all-used\nplace: any /\n>/.\n");
    gridray_tracer_free(tracer);
    gridray_game_free(game);
}

static void a_piece_needs_a_facing(void **state) {
    gridray_game *game = new_game("> * ?\n");
    gridray_tracer *tracer = gridray_tracer_new(NULL);
    gridray_tracer_keep_beams(tracer, true);
    assert_int_equal(gridray_game_trace(NULL, game, tracer), GRIDRAY_NO);
    assert_int_equal(gridray_beam_end(tracer, 0), GRIDRAY_BEAM_PIECE);
    assert_int_equal(gridray_game_click(NULL, game, (gridray_point){2, 0}, 0), GRIDRAY_YES);
    assert_int_equal(gridray_game_trace(NULL, game, tracer), GRIDRAY_YES);
    assert_int_equal(gridray_game_undo(NULL, game), GRIDRAY_YES);
    assert_int_equal(gridray_game_unset(game), 1);
    gridray_tracer_free(tracer);
    gridray_game_free(game);
}

static void undoing_passes_through_every_earlier_board(void **state) {
    enum { TRIES = 40 };
    for (int seed = 0; seed < 300; seed++) {
        test_rng rng = {(uint64_t)seed};
        ref_level level = random_puzzle(&rng);
        char *text = ref_level_write(&level, false);
        gridray_game *game = new_game(text);
        char *boards[TRIES + 1] = {NULL};
        for (int i = 0; i < TRIES; i++) {
            char **before = &boards[gridray_game_moves(game)];
            gridray_free(*before);
            *before = gridray_board_write(NULL, gridray_game_board(game));
            gridray_point at = {rng_below(&rng, level.width), 0};
            at.y = rng_below(&rng, level.height);
            gridray_outcome outcome =
                i % 4 ? gridray_game_click(NULL, game, at, (size_t)rng_below(&rng, 3))
                      : gridray_game_take_back(NULL, game, at);
            if (outcome != GRIDRAY_YES)
                assert_text(gridray_game_board(game), *before);
        }
        while (gridray_game_undo(NULL, game) == GRIDRAY_YES)
            assert_text(gridray_game_board(game), boards[gridray_game_moves(game)]);
        assert_int_equal(gridray_game_moves(game), 0);
        for (int i = 0; i < TRIES; i++)
            gridray_free(boards[i]);
        gridray_game_free(game);
        free(text);
        ref_level_free(&level);
    }
}

static void edits_keep_portals_in_pairs(void **state) {
    gridray_board *board = must_read_board("1.2\n/.1\n2..\n");
    assert_true(gridray_board_paint(NULL, board, (gridray_point){0, 0}, "*"));
    assert_text(board, "*.2\n/..\n2..\n");
    assert_false(gridray_board_paint(NULL, board, (gridray_point){2, 0}, "5"));
    assert_false(gridray_board_paint(NULL, board, (gridray_point){2, 0}, "nothing"));
    assert_false(gridray_board_paint(NULL, board, (gridray_point){3, 0}, "*"));
    assert_true(
        gridray_board_paint_portals(NULL, board, (gridray_point){1, 0}, (gridray_point){1, 1}));
    assert_int_equal(gridray_board_turn(NULL, board, (gridray_point){0, 1}), GRIDRAY_YES);
    assert_int_equal(gridray_board_turn(NULL, board, (gridray_point){0, 0}), GRIDRAY_NO);
    gridray_board *wider = gridray_board_resized(NULL, board, 4, 2);
    assert_text(board, "*12\n\\1.\n2..\n");
    assert_text(wider, "*1..\n\\1..\n");
    assert_null(gridray_board_resized(NULL, board, 0, 2));
    gridray_board_free(wider);
    gridray_board_free(board);
}

static void play_and_edit(starved_run *run, const void *level) {
    gridray_context *context = run->context;
    gridray_game *game = NULL;
    gridray_tracer *tracer = NULL;
    gridray_board *larger = NULL;
    INSIST(run, (game = gridray_game_new(context, level)));
    INSIST(run, (tracer = gridray_tracer_new(context)));
    gridray_tracer_keep_beams(tracer, true);
    INSIST(run, answer_outcome(run, gridray_game_click(context, game, (gridray_point){1, 0}, 0)));
    INSIST(run, answer_outcome(run, gridray_game_trace(context, game, tracer)));
    fprintf(run->answers, "%zu", gridray_tracer_beams(tracer));
    INSIST(run, (larger = gridray_board_resized(context, gridray_game_board(game), 4, 4)));
    INSIST(run, answer_text(run, gridray_board_write(context, larger)));
    gridray_board_free(larger);
    gridray_tracer_free(tracer);
    gridray_game_free(game);
}

static void each_allocation_may_fail(void **state) {
    gridray_board *level = must_read_board("name: A\nplace: 2 ?\n> . ?\n. . *\n");
    starve(play_and_edit, level);
    gridray_board_free(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clicks_place_turn_and_take_back),
        cmocka_unit_test(a_stock_without_limit_never_runs_out),
        cmocka_unit_test(a_piece_needs_a_facing),
        cmocka_unit_test(undoing_passes_through_every_earlier_board),
        cmocka_unit_test(edits_keep_portals_in_pairs),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
