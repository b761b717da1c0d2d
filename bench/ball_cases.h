/* Makes cases in the ball format. */
#ifndef BENCH_BALL_CASES_H
#define BENCH_BALL_CASES_H

#include "harness.h"

/* The red hole, the triangles and the blue hole, in the order in which the ball meets them. */
struct course {
    int32_t width, height;
    gridray_point *stops; /* free it with free */
    size_t triangles;
};

/* Solvable: zigzags to and fro in bands of two rows. `width` is even. */
struct course snake_course(int32_t width, size_t triangles);
/* Solvable: the longest of many random walks on 10x10. */
struct course crowded_course(uint64_t *random);
/* Moves a triangle to an empty cell, which nearly always spoils the course. */
void move_one_triangle(struct course *course, uint64_t *random);

/* One case, with its triangles shuffled and turned at random. Free it with free. */
char *course_text(const struct course *course, uint64_t *random, size_t *size);

#endif
