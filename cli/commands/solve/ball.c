/* solve, for the judge format of the ball game. */
#include "solve.h"

static void print_triangles(const gridray_solution *solution) {
    for (size_t i = 0; i < gridray_solution_moves(solution); i++) {
        gridray_point at = gridray_move_at(solution, i);
        printf("%d %d %d\n", at.y, at.x, gridray_move_shape(solution, i));
    }
    putchar('\n');
}

static void print_case(const session *s, const gridray_solver *solver, gridray_outcome outcome) {
    if (given(s, OPTION_COUNT)) {
        print_count(solver);
    } else if (outcome != GRIDRAY_YES) {
        puts(outcome == GRIDRAY_NO ? "no solution\n" : "limit\n");
    } else {
        print_triangles(gridray_solver_solution(solver, 0));
        if (is_ambiguous(s, solver))
            print_triangles(gridray_solver_solution(solver, 1));
    }
}

/* A board takes memory by its area, so one that is mostly empty space is left out. */
static json_t *board_json(session *s, const gridray_solution *solution, const gridray_ball *ball,
                          size_t index) {
    enum { CELLS_A_TRIANGLE = 1024 };
    int32_t width = 0;
    int32_t height = 0;
    gridray_ball_size(ball, index, &width, &height);
    if (!solution ||
        (size_t)width * (size_t)height / CELLS_A_TRIANGLE > gridray_solution_moves(solution) + 1024)
        return json_null();
    gridray_board *board = gridray_ball_board(s->context, ball, index);
    char *text = board ? solved_text(s, solution, board) : NULL;
    if (!board)
        report_error(s);
    json_t *result = text ? json_string(text) : NULL;
    gridray_free(text);
    gridray_board_free(board);
    return result;
}

/* Setters often forget that the ball must meet every triangle. The search is short and counted in
 * work, so the note is the same on every run. */
static void note_spare_solution(session *s, gridray_solver *solver, const gridray_ball *ball,
                                size_t index) {
    enum { SHORT_SEARCH = 10000 };
    gridray_context_set_max_work(s->context, SHORT_SEARCH);
    gridray_solve_ball(s->context, solver, ball, index, GRIDRAY_SOLVE_SPARE);
    gridray_context_set_max_work(s->context, option(s, OPTION_MAX_WORK)->count);
    if (gridray_solver_solution(solver, 0))
        fprintf(stderr,
                "%s: note: case %zu has a solution that leaves triangles unused; see --spare\n",
                s->reading->name, index + 1);
}

static bool draw_case(session *s, const gridray_solver *solver, const gridray_ball *ball,
                      size_t index) {
    stop_catching();
    gridray_board *board = gridray_ball_board(s->context, ball, index);
    if (!board)
        report_error(s);
    bool drawn = board && draw_solutions(s, solver, board);
    catch_interrupts();
    gridray_board_free(board);
    return drawn;
}

/* The case that gets a picture, and whether that went wrong. The other cases are still answered. */
typedef struct case_picture {
    size_t index;
    bool failed;
} case_picture;

static gridray_outcome solve_case(session *s, gridray_solver *solver, const gridray_ball *ball,
                                  size_t index, json_t *cases, case_picture *picture) {
    gridray_outcome outcome =
        conclude_case(s, gridray_solve_ball(s->context, solver, ball, index, solve_flags(s)));
    if (outcome == GRIDRAY_FAILED)
        return outcome;
    if (index == picture->index && outcome != GRIDRAY_LIMIT)
        picture->failed = !draw_case(s, solver, ball, index);
    if (given(s, OPTION_JSON)) {
        json_t *answer = answer_json(s, solver, outcome);
        json_array_append_new(cases, answer);
        if (json_object_set_new(answer, "board",
                                board_json(s, gridray_solver_solution(solver, 0), ball, index)))
            return GRIDRAY_FAILED;
    } else if (!picture_is_the_answer(s)) {
        print_case(s, solver, outcome);
    }
    if (outcome == GRIDRAY_NO && !given(s, OPTION_SPARE))
        note_spare_solution(s, solver, ball, index);
    if (outcome != GRIDRAY_YES || !is_ambiguous(s, solver))
        return outcome;
    complain("case %zu has more than one solution", index + 1);
    return GRIDRAY_NO;
}

gridray_outcome solve_ball(session *s, gridray_solver *solver, const gridray_ball *ball) {
    case_picture picture = {.index = SIZE_MAX};
    if (wants_picture(s) && !choose_case(s, ball, &picture.index))
        return GRIDRAY_FAILED;
    catch_interrupts();
    json_t *cases = json_array();
    gridray_outcome overall = GRIDRAY_YES;
    for (size_t i = 0; i < gridray_ball_cases(ball) && overall <= GRIDRAY_NO; i++) {
        gridray_outcome outcome = must_stop(s) ? conclude(s, GRIDRAY_LIMIT)
                                               : solve_case(s, solver, ball, i, cases, &picture);
        /* Judges expect status 0 for "no solution" too. */
        if (outcome > GRIDRAY_NO || (outcome == GRIDRAY_NO && given(s, OPTION_UNIQUE)))
            overall = outcome;
    }
    if (given(s, OPTION_JSON) && overall != GRIDRAY_FAILED)
        json_print(json_pack("{s:O,s:b}", "cases", cases, "complete", overall != GRIDRAY_LIMIT));
    json_decref(cases);
    return picture.failed ? GRIDRAY_FAILED : overall;
}
