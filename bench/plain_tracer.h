/* A cell-by-cell tracer of compact boards with `.*@^>v</\|-`: the check, and the baseline. */
#ifndef BENCH_PLAIN_TRACER_H
#define BENCH_PLAIN_TRACER_H

#include "harness.h"

struct plain_tracer {
    const char *text; /* rows that each end in a line feed */
    int32_t stride, bytes;
    uint8_t *entered; /* for each byte, a bit for each heading; headings are clockwise from up */
    int32_t *stack;
};

struct plain_tracer plain_tracer_new(const char *text, int32_t width, int32_t height);
void plain_tracer_free(struct plain_tracer *tracer);

/* Follows a beam that leaves the byte `from`, and returns the cells that it is first to enter. */
size_t plain_follow(struct plain_tracer *tracer, int32_t from, int heading);

/* Rows in which `percent` of the cells are drawn evenly from `pieces`. */
char *scattered_board(int32_t side, const char *pieces, uint32_t percent, uint64_t seed);

#endif
