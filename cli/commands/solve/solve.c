#include "solve.h"
#include "commands/list.h"

#include <stdlib.h>

uint32_t solve_flags(const session *s) {
    return (given(s, OPTION_COUNT) ? GRIDRAY_SOLVE_COUNT : 0) |
           (given(s, OPTION_UNIQUE) ? GRIDRAY_SOLVE_UNIQUE : 0) |
           (given(s, OPTION_FEWEST) ? GRIDRAY_SOLVE_FEWEST : 0) |
           (given(s, OPTION_SPARE) ? GRIDRAY_SOLVE_SPARE : 0);
}

json_t *move_json(const gridray_solution *solution, size_t move) {
    gridray_point at = gridray_move_at(solution, move);
    return json_pack("{s:i,s:i,s:s,s:i}", "x", at.x, "y", at.y, "cell",
                     gridray_move_cell(solution, move), "clicks",
                     gridray_move_clicks(solution, move));
}

json_t *moves_json(const gridray_solution *solution) {
    json_t *moves = json_array();
    for (size_t i = 0; i < gridray_solution_moves(solution); i++)
        json_array_append_new(moves, move_json(solution, i));
    return moves;
}

const char *solve_status(gridray_outcome outcome) {
    return outcome == GRIDRAY_YES ? "solved" : outcome == GRIDRAY_NO ? "unsolvable" : "limit";
}

bool is_ambiguous(const session *s, const gridray_solver *solver) {
    return given(s, OPTION_UNIQUE) && gridray_solver_count(solver, NULL) > 1;
}

json_t *answer_json(const session *s, const gridray_solver *solver, gridray_outcome outcome) {
    json_t *answer = json_pack("{s:s,s:o}", "status", solve_status(outcome), "moves",
                               moves_json(gridray_solver_solution(solver, 0)));
    bool exact = false;
    uint64_t count = gridray_solver_count(solver, &exact);
    if (given(s, OPTION_COUNT) || given(s, OPTION_UNIQUE))
        json_object_update_new(answer,
                               json_pack("{s:I,s:b}", "count", (json_int_t)count, "exact", exact));
    if (given(s, OPTION_UNIQUE))
        json_object_set_new(answer, "unique",
                            exact || count > 1 ? json_boolean(count == 1) : json_null());
    if (is_ambiguous(s, solver))
        json_object_set_new(
            answer, "second",
            json_pack("{s:o}", "moves", moves_json(gridray_solver_solution(solver, 1))));
    return answer;
}

void print_count(const gridray_solver *solver) {
    bool exact = false;
    unsigned long long count = gridray_solver_count(solver, &exact);
    printf("%s%llu\n", exact ? "" : "at least ", count);
}

char *solved_text(session *s, const gridray_solution *solution, const gridray_board *board) {
    gridray_board *solved = gridray_solution_board(s->context, solution, board);
    char *text = solved ? gridray_board_write(s->context, solved) : NULL;
    gridray_board_free(solved);
    if (!text)
        report_error(s);
    return text;
}

static bool draw_solution(session *s, const gridray_solution *solution, const gridray_board *board,
                          bool (*draw)(session *, const gridray_board *)) {
    gridray_board *solved = gridray_solution_board(s->context, solution, board);
    if (!solved)
        report_error(s);
    bool drawn = solved && draw(s, solved);
    gridray_board_free(solved);
    return drawn;
}

bool draw_solutions(session *s, const gridray_solver *solver, const gridray_board *board) {
    const gridray_solution *first = gridray_solver_solution(solver, 0);
    if (!first)
        return draw_board(s, board);
    bool drawn = draw_solution(s, first, board, draw_board);
    if (!drawn || !given(s, OPTION_SHOW) || !is_ambiguous(s, solver))
        return drawn;
    putchar('\n');
    return draw_solution(s, gridray_solver_solution(solver, 1), board, show_board);
}

static json_t *reason_json(const gridray_solver *solver) {
    static const char *const kinds[] = {[GRIDRAY_REASON_REACH] = "reach",
                                        [GRIDRAY_REASON_ENDS] = "ends",
                                        [GRIDRAY_REASON_STOCK] = "stock",
                                        [GRIDRAY_REASON_TARGETS] = "targets",
                                        [GRIDRAY_REASON_RULES] = "rules"};
    if (!gridray_solver_reason(solver))
        return json_null();
    size_t count = gridray_solver_reason_cells(solver, NULL, 0);
    gridray_point *points = must_allocate(count, sizeof *points);
    gridray_solver_reason_cells(solver, points, count);
    json_t *cells = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(cells, json_pack("[i,i]", points[i].x, points[i].y));
    free(points);
    return json_pack("{s:s,s:o,s:s}", "kind", kinds[gridray_solver_reason(solver)], "cells", cells,
                     "text", gridray_solver_reason_text(solver));
}

/* `first` and `second` are solved boards, or NULL. */
static void print_answer(const session *s, const gridray_solver *solver, gridray_outcome outcome,
                         const char *first, const char *second) {
    if (given(s, OPTION_JSON)) {
        json_t *answer = answer_json(s, solver, outcome);
        json_object_set_new(answer, "board", first ? json_string(first) : json_null());
        if (second)
            json_object_set_new(json_object_get(answer, "second"), "board", json_string(second));
        if (outcome == GRIDRAY_NO)
            json_object_set_new(answer, "reason", reason_json(solver));
        json_print(answer);
    } else if (given(s, OPTION_COUNT)) {
        print_count(solver);
    } else if (outcome != GRIDRAY_YES) {
        puts(outcome == GRIDRAY_NO ? "no solution" : "limit");
    } else if (!given(s, OPTION_SHOW)) {
        fputs(first, stdout);
        if (second)
            printf("\n%s", second);
    }
}

static gridray_outcome solve_board(session *s, gridray_solver *solver, const gridray_board *board) {
    if (!picture_fits_board(s, board))
        return GRIDRAY_FAILED;
    catch_interrupts();
    gridray_outcome outcome = conclude(
        s, gridray_solve(s->context, solver, board, solve_flags(s) | GRIDRAY_SOLVE_EXPLAIN));
    char *texts[2] = {NULL, NULL};
    bool prints_boards = given(s, OPTION_JSON) || !given(s, OPTION_COUNT);
    for (size_t i = 0; prints_boards && outcome != GRIDRAY_FAILED && i < COUNT_OF(texts); i++) {
        const gridray_solution *solution = gridray_solver_solution(solver, i);
        texts[i] = solution ? solved_text(s, solution, board) : NULL;
        if (solution && !texts[i])
            outcome = GRIDRAY_FAILED;
    }
    bool drawn = outcome > GRIDRAY_NO || !wants_picture(s) || draw_solutions(s, solver, board);
    if (outcome != GRIDRAY_FAILED && !picture_is_the_answer(s))
        print_answer(s, solver, outcome, texts[0], texts[1]);
    gridray_free(texts[0]);
    gridray_free(texts[1]);
    if (!drawn)
        return GRIDRAY_FAILED;
    fflush(stdout);
    if (outcome == GRIDRAY_NO && gridray_solver_reason(solver) && !given(s, OPTION_JSON))
        complain("%s", gridray_solver_reason_text(solver));
    if (outcome != GRIDRAY_YES || !is_ambiguous(s, solver))
        return outcome;
    complain("the level has more than one solution");
    return GRIDRAY_NO;
}

static gridray_outcome solve_file(session *s, gridray_solver *solver, const input *file) {
    gridray_board *board = NULL;
    gridray_ball *ball = NULL;
    gridray_outcome outcome = GRIDRAY_FAILED;
    bool ok = read_input(s, file, &board, NULL, &ball) && (ball || !refuse_case(s));
    if (ok && given(s, OPTION_GRADE))
        outcome = grade_file(s, board, ball);
    else if (ok && ball && given(s, OPTION_HINT))
        complain("--hint needs a board, not the ball format");
    else if (ok && ball)
        outcome = solve_ball(s, solver, ball);
    else if (ok)
        outcome =
            given(s, OPTION_HINT) ? give_hint(s, solver, board) : solve_board(s, solver, board);
    gridray_ball_free(ball);
    gridray_board_free(board);
    return outcome;
}

static bool options_agree(const session *s) {
    if (refuse_picture(s, OPTION_COUNT) || refuse_picture(s, OPTION_HINT) ||
        refuse_picture(s, OPTION_GRADE))
        return false;
    if (given(s, OPTION_CASE) && !wants_picture(s)) {
        complain("--case is for -o and --show");
        return false;
    }
    if (given(s, OPTION_LEVEL) && !given(s, OPTION_HINT)) {
        complain("--level is for --hint");
        return false;
    }
    for (option_id other = OPTION_COUNT; other <= OPTION_HINT; other++)
        if (refuse_together(&s->arguments, OPTION_GRADE, other))
            return false;
    return !refuse_together(&s->arguments, OPTION_HINT, OPTION_COUNT) &&
           !refuse_together(&s->arguments, OPTION_HINT, OPTION_UNIQUE) &&
           !refuse_together(&s->arguments, OPTION_HINT, OPTION_SPARE);
}

gridray_outcome run_solve(session *s) {
    if (!options_agree(s))
        return GRIDRAY_FAILED;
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
