/* Seeded random numbers that are the same on every platform. */
#ifndef SUPPORT_RNG_H
#define SUPPORT_RNG_H

#include <stdbool.h>
#include <stdint.h>

typedef struct test_rng {
    uint64_t state; /* starts as the seed */
} test_rng;

int rng_below(test_rng *rng, int limit);
/* Both ends are included. */
int rng_between(test_rng *rng, int low, int high);
bool rng_percent(test_rng *rng, int percent);

#define RNG_PICK(rng, array) ((array)[rng_below(rng, (int)(sizeof(array) / sizeof((array)[0])))])

typedef struct grid_size {
    int width, height;
} grid_size;

grid_size random_size_up_to(test_rng *rng, int side);
/* One row or one column. */
grid_size random_line_size(test_rng *rng);
/* One side or both end next to the boundary of a 64-bit word, where bit tricks go wrong. */
grid_size random_word_edge_size(test_rng *rng);

#endif
