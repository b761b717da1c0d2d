/* SplitMix64. Level IDs depend on every bit of this, so it must never change. Draw one number a
 * statement: C leaves the order within an expression to the compiler. */
#ifndef GR_BASE_RANDOM_H
#define GR_BASE_RANDOM_H

#include "base/context.h"

typedef struct gr_random {
    uint64_t state;
} gr_random;

static inline uint64_t gr_mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

/* From 0 up to, but not including, `bound`, which is below 2^32. */
static inline uint32_t gr_random_below(gr_random *random, size_t bound) {
    random->state += 0x9e3779b97f4a7c15U;
    return (uint32_t)(((gr_mix(random->state) >> 32) * bound) >> 32);
}

static inline void gr_shuffle(gr_random *random, uint32_t *items, size_t count) {
    for (; count > 1; count--) {
        uint32_t other = gr_random_below(random, count);
        uint32_t item = items[other];
        items[other] = items[count - 1];
        items[count - 1] = item;
    }
}

#endif
