#include "json_out.h"
#include "session.h"

static json_t *moves_json(const gridray_solution *solution) {
    json_t *moves = json_array();
    for (size_t i = 0; i < gridray_solution_moves(solution); i++) {
        gridray_point at = gridray_move_at(solution, i);
        json_array_append_new(moves, json_pack("{s:i,s:i,s:s,s:i}", "x", at.x, "y", at.y, "cell",
                                               gridray_move_cell(solution, i), "clicks",
                                               gridray_move_clicks(solution, i)));
    }
    return moves;
}

static char *solved_text(session *s, const gridray_solution *solution, const gridray_board *board) {
    gridray_board *solved = gridray_solution_board(s->context, solution, board);
    char *text = solved ? gridray_board_write(s->context, solved) : NULL;
    gridray_board_free(solved);
    return text;
}

static const char *status_name(gridray_outcome outcome) {
    return outcome == GRIDRAY_YES ? "solved" : outcome == GRIDRAY_NO ? "unsolvable" : "limit";
}

static gridray_outcome solve_board(session *s, gridray_solver *solver, const gridray_board *board) {
    catch_interrupts();
    gridray_outcome outcome = conclude(s, gridray_solve(s->context, solver, board, 0));
    if (outcome == GRIDRAY_FAILED)
        return outcome;
    const gridray_solution *solution = gridray_solver_solution(solver, 0);
    char *text = solution ? solved_text(s, solution, board) : NULL;
    if (solution && !text)
        return report_error(s);
    if (given(s, OPTION_JSON))
        json_print(json_pack("{s:s,s:s?,s:o}", "status", status_name(outcome), "board", text,
                             "moves", moves_json(solution)));
    else
        fputs(text ? text : outcome == GRIDRAY_NO ? "no solution\n" : "limit\n", stdout);
    gridray_free(text);
    return outcome;
}

static void print_ball_case(const gridray_solution *solution, gridray_outcome outcome) {
    for (size_t i = 0; i < gridray_solution_moves(solution); i++) {
        gridray_point at = gridray_move_at(solution, i);
        printf("%d %d %d\n", at.y, at.x, gridray_move_shape(solution, i));
    }
    puts(solution ? "" : outcome == GRIDRAY_NO ? "no solution\n" : "limit\n");
}

static gridray_outcome solve_ball(session *s, gridray_solver *solver, const input *file) {
    gridray_ball *ball = gridray_ball_read(s->context, file->data, file->size);
    if (!ball)
        return report_error(s);
    catch_interrupts();
    json_t *cases = json_array();
    gridray_outcome overall = GRIDRAY_YES;
    for (size_t i = 0; i < gridray_ball_cases(ball) && overall == GRIDRAY_YES; i++) {
        gridray_outcome outcome = conclude(s, gridray_solve_ball(s->context, solver, ball, i, 0));
        const gridray_solution *solution = gridray_solver_solution(solver, 0);
        overall = outcome == GRIDRAY_NO ? GRIDRAY_YES : outcome;
        if (given(s, OPTION_JSON))
            json_array_append_new(cases, json_pack("{s:s,s:o}", "status", status_name(outcome),
                                                   "moves", moves_json(solution)));
        else if (outcome != GRIDRAY_FAILED)
            print_ball_case(solution, outcome);
    }
    if (given(s, OPTION_JSON) && overall != GRIDRAY_FAILED)
        json_print(json_pack("{s:O}", "cases", cases));
    json_decref(cases);
    gridray_ball_free(ball);
    return overall;
}

static gridray_outcome solve_file(session *s, gridray_solver *solver, const input *file) {
    gridray_format format = input_format(s, file);
    if (format == GRIDRAY_FORMAT_BALL)
        return solve_ball(s, solver, file);
    gridray_board *board = read_board(s, file, format);
    gridray_outcome outcome = board ? solve_board(s, solver, board) : GRIDRAY_FAILED;
    gridray_board_free(board);
    return outcome;
}

gridray_outcome run_solve(session *s) {
    gridray_solver *solver = gridray_solver_new(s->context);
    if (!solver)
        return report_error(s);
    input file;
    gridray_outcome outcome =
        open_operand(s, 0, &file) ? solve_file(s, solver, &file) : GRIDRAY_FAILED;
    input_close(&file);
    s->reading = NULL;
    gridray_solver_free(solver);
    return outcome;
}
