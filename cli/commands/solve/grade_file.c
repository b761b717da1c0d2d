/* solve --grade */
#include "grade.h"
#include "solve.h"

static void print_grade(const grade *result) {
    const uint64_t *m = result->measures;
    printf("difficulty %llu (%swrong turns %llu, look-ahead %llu, forced moves %llu), moves %llu, "
           "score %.2f\n",
           (unsigned long long)m[GRIDRAY_MEASURE_DIFFICULTY],
           m[GRIDRAY_MEASURE_CUT_SHORT] ? "at least: " : "",
           (unsigned long long)m[GRIDRAY_MEASURE_WRONG_TURNS],
           (unsigned long long)m[GRIDRAY_MEASURE_LOOK_AHEAD],
           (unsigned long long)m[GRIDRAY_MEASURE_FORCED_MOVES],
           (unsigned long long)m[GRIDRAY_MEASURE_MOVES], (double)m[GRIDRAY_MEASURE_SCORE] / 100);
}

/* Prints a line, or with --json adds to `answers`. */
static gridray_outcome answer_for_board(session *s, const gridray_board *board, json_t *answers) {
    grade result;
    gridray_outcome outcome = conclude_case(s, grade_board(s->context, board, &result));
    if (outcome == GRIDRAY_FAILED)
        return outcome;
    if (given(s, OPTION_JSON))
        json_array_append_new(answers,
                              add_grade(json_pack("{s:s}", "status", solve_status(outcome)),
                                        outcome == GRIDRAY_YES ? &result : NULL));
    else if (outcome == GRIDRAY_YES)
        print_grade(&result);
    else
        puts(outcome == GRIDRAY_NO ? "no solution" : "limit");
    return outcome;
}

static gridray_outcome grade_ball(session *s, const gridray_ball *ball, json_t *answers) {
    gridray_outcome outcome = GRIDRAY_YES;
    catch_interrupts();
    for (size_t i = 0; outcome <= GRIDRAY_NO && i < gridray_ball_cases(ball); i++) {
        gridray_board *board = gridray_ball_board(s->context, ball, i);
        if (!board)
            outcome = report_error(s);
        else
            outcome =
                must_stop(s) ? conclude(s, GRIDRAY_LIMIT) : answer_for_board(s, board, answers);
        gridray_board_free(board);
    }
    if (given(s, OPTION_JSON) && outcome != GRIDRAY_FAILED)
        json_print(json_pack("{s:O,s:b}", "cases", answers, "complete", outcome != GRIDRAY_LIMIT));
    return outcome == GRIDRAY_NO ? GRIDRAY_YES : outcome;
}

gridray_outcome grade_file(session *s, const gridray_board *board, const gridray_ball *ball) {
    json_t *answers = json_array();
    gridray_outcome outcome = GRIDRAY_FAILED;
    if (ball) {
        outcome = grade_ball(s, ball, answers);
    } else {
        catch_interrupts();
        outcome = answer_for_board(s, board, answers);
        if (json_array_size(answers))
            json_print(json_incref(json_array_get(answers, 0)));
    }
    json_decref(answers);
    return outcome;
}
