/* A level's difficulty, as `solve --grade` and `generate` give it. */
#ifndef CLI_GRADE_H
#define CLI_GRADE_H

#include "json_out.h"
#include "spec.h"

typedef struct grade {
    uint64_t measures[GRIDRAY_MEASURE_MOVES + 1];
} grade;

gridray_outcome grade_board(gridray_context *context, const gridray_board *board, grade *result);

/* Adds `difficulty`, `score` and `measures` to `object`, and returns it. NULL makes them null. */
json_t *add_grade(json_t *object, const grade *result);

#endif
