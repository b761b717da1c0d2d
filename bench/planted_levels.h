/* Square levels of any size, as dense as the shared ones. Each has a solution. */
#ifndef BENCH_PLANTED_LEVELS_H
#define BENCH_PLANTED_LEVELS_H

#include <stdint.h>

/* Mirrors to turn. */
void write_turn_level(const char *path, int32_t side, uint64_t seed);

/* Walls, and a stock of mirrors: 12 at a side of 16, and 16 at 24. */
void write_place_level(const char *path, int32_t side, uint64_t seed);

#endif
