/* Levels of turnable mirrors at any size, as dense as the shared ones. */
#ifndef BENCH_TURN_LEVELS_H
#define BENCH_TURN_LEVELS_H

#include <stdint.h>

/* Writes a square level that has a solution. */
void write_turn_level(const char *path, int32_t side, uint64_t seed);

#endif
