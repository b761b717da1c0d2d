#include "grade.h"

gridray_outcome grade_board(gridray_context *context, const gridray_board *board, grade *result) {
    return gridray_grade(context, board, result->measures, COUNT_OF(result->measures));
}

json_t *add_grade(json_t *object, const grade *result) {
    if (!result) {
        json_object_update_new(object,
                               json_pack("{s:n,s:n,s:n}", "difficulty", "score", "measures"));
        return object;
    }
    const uint64_t *m = result->measures;
    json_t *measures = json_pack(
        "{s:I,s:I,s:I,s:I,s:b}", "wrong_turns", (json_int_t)m[GRIDRAY_MEASURE_WRONG_TURNS],
        "look_ahead", (json_int_t)m[GRIDRAY_MEASURE_LOOK_AHEAD], "forced_moves",
        (json_int_t)m[GRIDRAY_MEASURE_FORCED_MOVES], "moves", (json_int_t)m[GRIDRAY_MEASURE_MOVES],
        "exact", !m[GRIDRAY_MEASURE_CUT_SHORT]);
    json_object_update_new(
        object, json_pack("{s:I,s:f,s:o}", "difficulty", (json_int_t)m[GRIDRAY_MEASURE_DIFFICULTY],
                          "score", (double)m[GRIDRAY_MEASURE_SCORE] / 100, "measures", measures));
    return object;
}
