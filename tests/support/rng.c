#include "support/rng.h"

/* SplitMix64: neighbouring seeds give unrelated streams, so a loop counter will do as a seed. */
static uint64_t next_bits(test_rng *rng) {
    rng->state += UINT64_C(0x9e3779b97f4a7c15);
    uint64_t bits = rng->state;
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

int rng_below(test_rng *rng, int limit) {
    return (int)(((next_bits(rng) >> 32) * (uint64_t)limit) >> 32);
}

int rng_between(test_rng *rng, int low, int high) {
    return low + rng_below(rng, high - low + 1);
}

bool rng_percent(test_rng *rng, int percent) {
    return rng_below(rng, 100) < percent;
}

static int word_edge(test_rng *rng) {
    static const int sides[] = {61, 62, 63, 64, 65, 66, 126, 127, 128, 129, 130};
    return RNG_PICK(rng, sides);
}

static grid_size either_way_round(test_rng *rng, int one, int other) {
    return rng_percent(rng, 50) ? (grid_size){one, other} : (grid_size){other, one};
}

grid_size random_size_up_to(test_rng *rng, int side) {
    int width = rng_between(rng, 1, side);
    return (grid_size){width, rng_between(rng, 1, side)};
}

grid_size random_line_size(test_rng *rng) {
    int length = rng_percent(rng, 50) ? word_edge(rng) : rng_between(rng, 1, 20);
    return either_way_round(rng, length, 1);
}

grid_size random_word_edge_size(test_rng *rng) {
    int edge = word_edge(rng);
    int other = rng_percent(rng, 20) ? word_edge(rng) : rng_between(rng, 2, 12);
    return either_way_round(rng, edge, other);
}
