/* Turns bytes into bits, by whether each belongs to a set. All vector code lives here. */
#ifndef GR_BASE_BYTESET_H
#define GR_BASE_BYTESET_H

#include "base/context.h"

/* Indexed by a byte's low four bits, as a vector shuffle needs it. All zeros is the empty set. */
typedef struct gr_byteset {
    uint8_t bits[2][16];
} gr_byteset;

static inline void gr_byteset_add(gr_byteset *set, uint8_t byte) {
    set->bits[byte >> 7][byte & 15] |= (uint8_t)(1U << ((byte >> 4) & 7));
}

static inline bool gr_byteset_has(const gr_byteset *set, uint8_t byte) {
    return (set->bits[byte >> 7][byte & 15] >> ((byte >> 4) & 7)) & 1;
}

gr_byteset gr_byteset_of(const char *members);
gr_byteset gr_byteset_complement(gr_byteset set);
bool gr_byteset_is_empty(const gr_byteset *set);

/* Bit i of `words` tells whether bytes[i] is in the set. The last word's spare bits are clear. */
void gr_byteset_match(const gr_byteset *set, const uint8_t *bytes, size_t count, uint64_t *words);

/* How many of the leading bytes are in the set. */
size_t gr_byteset_span(const gr_byteset *set, const uint8_t *bytes, size_t count);

#endif
