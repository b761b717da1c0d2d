#include "grade.h"

gridray_outcome grade_board(gridray_context *context, const gridray_board *board, grade *result) {
    return gridray_grade(context, board, result->measures, COUNT_OF(result->measures));
}

json_t *add_grade(json_t *object, const grade *result) {
    const uint64_t *m = result ? result->measures : NULL;
    json_object_update_new(
        object, !m ? json_pack("{s:n,s:n}", "difficulty", "measures")
                   : json_pack("{s:I,s:{s:I,s:I,s:I,s:b}}", "difficulty",
                               (json_int_t)m[GRIDRAY_MEASURE_DIFFICULTY], "measures", "wrong_turns",
                               (json_int_t)m[GRIDRAY_MEASURE_WRONG_TURNS], "look_ahead",
                               (json_int_t)m[GRIDRAY_MEASURE_LOOK_AHEAD], "forced_moves",
                               (json_int_t)m[GRIDRAY_MEASURE_FORCED_MOVES], "exact",
                               !m[GRIDRAY_MEASURE_CUT_SHORT]));
    return object;
}
