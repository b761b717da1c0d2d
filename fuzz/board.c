/* The board format, and then every job on the board. */
#include "checks.h"

#include <string.h>

/* Writes `board` and reads that, which must give the same cells and the same text again. */
static gridray_board *rewritten(gridray_context *context, const gridray_board *board) {
    char *text = gridray_board_write(context, board);
    REQUIRE(text);
    gridray_board *copy = gridray_board_read(context, text, strlen(text), NULL);
    REQUIRE(copy);
    REQUIRE(gridray_board_width(copy) == gridray_board_width(board));
    REQUIRE(gridray_board_height(copy) == gridray_board_height(board));
    for (gridray_point at = {0, 0}; at.y < gridray_board_height(board); at.y++) {
        for (at.x = 0; at.x < gridray_board_width(board); at.x++) {
            const char *cell = gridray_board_cell(board, at);
            REQUIRE(cell[0] == ' ' || strcmp(cell, gridray_board_cell(copy, at)) == 0);
        }
    }
    char *again = gridray_board_write(context, copy);
    REQUIRE(again && strcmp(again, text) == 0);
    gridray_free(again);
    gridray_free(text);
    return copy;
}

static void check_trace(gridray_context *context, gridray_tracer *tracer,
                        const gridray_board *board) {
    gridray_board *copy = rewritten(context, board);
    gridray_outcome outcome = checked(context, gridray_trace(context, tracer, board));
    size_t cells = gridray_tracer_cells(tracer);
    gridray_tracer_explain(tracer, 3);
    gridray_outcome explained = gridray_trace(context, tracer, copy);
    if (outcome <= GRIDRAY_NO && explained != GRIDRAY_LIMIT) {
        REQUIRE(explained == outcome && gridray_tracer_cells(tracer) == cells);
        REQUIRE((gridray_tracer_findings(tracer) > 0) == (outcome == GRIDRAY_NO));
    }
    checked(context, gridray_best_entry(context, tracer, board, NULL, NULL));
    gridray_board_free(copy);
}

/* A solved board must be won, also once it has been written and read. */
static void check_solve(gridray_context *context, gridray_tracer *tracer,
                        const gridray_board *board) {
    gridray_solver *solver = gridray_solver_new(context);
    if (checked(context, gridray_solve(context, solver, board, 0)) == GRIDRAY_YES) {
        gridray_board *solved =
            gridray_solution_board(context, gridray_solver_solution(solver, 0), board);
        REQUIRE(solved);
        gridray_board *copy = rewritten(context, solved);
        gridray_outcome outcome = gridray_trace(context, tracer, copy);
        REQUIRE(outcome == GRIDRAY_YES || outcome == GRIDRAY_LIMIT);
        gridray_board_free(copy);
        gridray_board_free(solved);
    }
    gridray_solver_free(solver);
}

/* An ID must open, and give the board's own text below the name. */
static void check_id(gridray_context *context, const gridray_board *board) {
    char *id = gridray_level_id(context, board);
    gridray_recipe *recipe = id ? gridray_recipe_from_id(context, id) : NULL;
    REQUIRE(recipe);
    gridray_pack *pack = gridray_pack_new(context);
    if (checked(context, gridray_generate(context, pack, recipe, 1, 1, 1)) == GRIDRAY_YES) {
        char *text = gridray_board_write(context, board);
        REQUIRE(text && strcmp(gridray_pack_id(pack, 0), id) == 0);
        REQUIRE(strstr(text, strchr(gridray_pack_level(pack, 0), '\n') + 1));
        gridray_free(text);
    }
    gridray_pack_free(pack);
    gridray_recipe_free(recipe);
    gridray_free(id);
}

static void check_jobs(gridray_context *context, const gridray_board *board) {
    check_id(context, board);
    gridray_tracer *tracer = gridray_tracer_new(context);
    check_trace(context, tracer, board);
    check_solve(context, tracer, board);
    gridray_tracer_free(tracer);
    gridray_map *map = gridray_map_from_board(context, board);
    if (map)
        check_map(context, map);
    else
        check_refusal(context);
    gridray_map_free(map);
    uint64_t difficulty = 0;
    if (checked(context, gridray_grade(context, board, &difficulty, 1)) == GRIDRAY_YES)
        REQUIRE(difficulty >= 1 && difficulty <= 5);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    gridray_context *context = fuzz_context();
    gridray_board *board = gridray_board_read(context, data, size, NULL);
    if (!board)
        check_refusal(context);
    else if (gridray_board_width(board) * gridray_board_height(board) <= SMALL_GRID)
        check_jobs(context, board);
    gridray_board_free(board);
    gridray_context_free(context);
    return 0;
}
