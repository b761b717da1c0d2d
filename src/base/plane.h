/* A grid with one bit a cell. Finding the next cell that matters is then a count of zeros. */
#ifndef GR_BASE_PLANE_H
#define GR_BASE_PLANE_H

#include "base/memory.h"

/* Bits past the end of a line are clear, and one spare word lies on either side of the lines. */
typedef struct gr_plane {
    uint64_t *words;
    size_t stride; /* words a line */
    size_t length, lines;
} gr_plane;

/* Makes `plane`, which is all zeros or an older plane, a clear one of this size. */
bool gr_plane_reset(gridray_context *context, gr_plane *plane, size_t length, size_t lines);
void gr_plane_release(gr_plane *plane);

/* As gr_plane_reset, for a caller that goes on to write every word. */
bool gr_plane_reserve(gridray_context *context, gr_plane *plane, size_t length, size_t lines);

void gr_transpose_block(uint64_t block[64]);
size_t gr_count_words(const uint64_t *words, size_t count);

/* Sets the bits of `to` that are set in the transpose of `from`. */
void gr_plane_or_transposed(gr_plane *to, const gr_plane *from);
size_t gr_plane_count(const gr_plane *plane);

/* The planes have the same size. */
void gr_plane_copy(gr_plane *to, const gr_plane *from);

/* Copies up to `capacity` set cells in reading order, and returns how many it copied. */
size_t gr_plane_points(const gr_plane *plane, gridray_point *points, size_t capacity);

static inline uint64_t *gr_plane_line(const gr_plane *plane, size_t line) {
    GR_ASSERT(line <= plane->lines);
    return plane->words + line * plane->stride;
}

static inline size_t gr_words_for(size_t bits) {
    return (bits + 63) / 64;
}

static inline unsigned gr_lowest_bit(uint64_t word) {
    GR_ASSERT(word != 0);
    return (unsigned)__builtin_ctzll(word);
}

static inline unsigned gr_highest_bit(uint64_t word) {
    GR_ASSERT(word != 0);
    return 63U ^ (unsigned)__builtin_clzll(word);
}

static inline unsigned gr_count_bits(uint64_t word) {
    word -= (word >> 1) & 0x5555555555555555U;
    word = (word & 0x3333333333333333U) + ((word >> 2) & 0x3333333333333333U);
    return (unsigned)((((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U) >> 56);
}

static inline bool gr_bit(const uint64_t *words, size_t bit) {
    return (words[bit / 64] >> (bit % 64)) & 1;
}

static inline void gr_set_bit(uint64_t *words, size_t bit) {
    words[bit / 64] |= UINT64_C(1) << (bit % 64);
}

static inline void gr_clear_bit(uint64_t *words, size_t bit) {
    words[bit / 64] &= ~(UINT64_C(1) << (bit % 64));
}

static inline void gr_put_bit(uint64_t *words, size_t bit, bool value) {
    if (value)
        gr_set_bit(words, bit);
    else
        gr_clear_bit(words, bit);
}

/* Writes bits `first` to `last`, both included. */
GR_INLINE void gr_put_bits(uint64_t *words, size_t first, size_t last, bool value) {
    GR_ASSERT(first <= last);
    uint64_t mask = UINT64_MAX << (first % 64);
    for (size_t word = first / 64; word < last / 64; word++, mask = UINT64_MAX)
        words[word] = value ? words[word] | mask : words[word] & ~mask;
    mask &= UINT64_MAX >> (63 - last % 64);
    words[last / 64] = value ? words[last / 64] | mask : words[last / 64] & ~mask;
}

static inline void gr_set_bits(uint64_t *words, size_t first, size_t last) {
    gr_put_bits(words, first, last, true);
}

static inline void gr_clear_bits(uint64_t *words, size_t first, size_t last) {
    gr_put_bits(words, first, last, false);
}

/* The first bit from `bit` up that is set, or clear if `flip` is all ones. There must be one. */
static inline size_t gr_scan_up(const uint64_t *words, size_t bit, uint64_t flip) {
    size_t index = bit / 64;
    uint64_t word = (words[index] ^ flip) >> (bit % 64);
    if (word)
        return bit + gr_lowest_bit(word);
    do
        word = words[++index] ^ flip;
    while (!word);
    return index * 64 + gr_lowest_bit(word);
}

/* The same, from `bit` down. */
static inline size_t gr_scan_down(const uint64_t *words, size_t bit, uint64_t flip) {
    size_t index = bit / 64;
    uint64_t word = (words[index] ^ flip) << (63 - bit % 64);
    if (word)
        return bit - 63 + gr_highest_bit(word);
    do
        word = words[--index] ^ flip;
    while (!word);
    return index * 64 + gr_highest_bit(word);
}

/* The first set bit from `bit` up to, but not including, `end`; `end` if there is none. */
static inline size_t gr_find_up(const uint64_t *words, size_t bit, size_t end) {
    for (; bit < end; bit = (bit | 63) + 1) {
        uint64_t word = words[bit / 64] >> (bit % 64);
        if (word)
            return GR_MIN(bit + gr_lowest_bit(word), end);
    }
    return end;
}

/* The first set bit from `bit` down; -1 if there is none. */
static inline ptrdiff_t gr_find_down(const uint64_t *words, ptrdiff_t bit) {
    for (; bit >= 0; bit = (bit & ~(ptrdiff_t)63) - 1) {
        uint64_t word = words[bit >> 6] << (63 - (bit & 63));
        if (word)
            return bit - 63 + (ptrdiff_t)gr_highest_bit(word);
    }
    return -1;
}

#endif
