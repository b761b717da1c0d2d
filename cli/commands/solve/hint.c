/* solve --hint */
#include "solve.h"

#include <string.h>

static const char *hint_action(const gridray_solution *hint, gridray_outcome outcome) {
    if (outcome == GRIDRAY_NO)
        return "undo";
    return gridray_move_is_placement(hint, 0) ? "place" : "turn";
}

static void print_move(const gridray_solution *hint, gridray_outcome outcome,
                       const gridray_board *board) {
    gridray_point at = gridray_move_at(hint, 0);
    const char *cell = gridray_move_cell(hint, 0);
    const char *now = gridray_board_cell(board, at);
    if (outcome == GRIDRAY_NO)
        printf("undo %s at %d,%d: %s\n", now, at.x, at.y,
               strcmp(cell, ".") == 0 ? "take it back" : "turn it another way");
    else if (gridray_move_is_placement(hint, 0))
        printf("place %s at %d,%d\n", cell, at.x, at.y);
    else
        printf("turn %s at %d,%d to %s\n", now, at.x, at.y, cell);
}

static void print_hint(const session *s, const gridray_solution *hint, gridray_outcome outcome,
                       const gridray_board *board) {
    bool has_move = gridray_solution_moves(hint) > 0;
    if (given(s, OPTION_JSON)) {
        json_t *move = has_move ? move_json(hint, 0) : json_null();
        if (has_move)
            json_object_set_new(move, "action", json_string(hint_action(hint, outcome)));
        json_print(json_pack("{s:s,s:o}", "status", solve_status(outcome), "hint", move));
    } else if (has_move) {
        print_move(hint, outcome, board);
    } else {
        puts(outcome == GRIDRAY_YES  ? "already won"
             : outcome == GRIDRAY_NO ? "no solution"
                                     : "limit");
    }
}

static gridray_board *read_level(session *s) {
    const input *played = s->reading;
    input file;
    s->reading = &file;
    gridray_board *level =
        input_open(&file, option(s, OPTION_LEVEL)->text) ? read_board(s, &file) : NULL;
    input_close(&file);
    s->reading = played;
    return level;
}

gridray_outcome give_hint(session *s, gridray_solver *solver, const gridray_board *board) {
    gridray_board *level = given(s, OPTION_LEVEL) ? read_level(s) : NULL;
    if (given(s, OPTION_LEVEL) && !level)
        return GRIDRAY_FAILED;
    catch_interrupts();
    gridray_outcome outcome = conclude(s, gridray_hint(s->context, solver, board, level));
    if (outcome != GRIDRAY_FAILED)
        print_hint(s, gridray_solver_solution(solver, 0), outcome, board);
    gridray_board_free(level);
    return outcome;
}
