#include "base/plane.h"

#include <string.h>

/* Counting goes by whole words, so it rests on this. */
static bool has_clear_margins(const gr_plane *plane) {
    for (size_t line = 0; plane->length % 64 && line < plane->lines; line++)
        if (gr_plane_line(plane, line)[plane->stride - 1] >> (plane->length % 64))
            return false;
    return !plane->words || (!plane->words[-1] && !plane->words[plane->stride * plane->lines]);
}

static bool resize(gridray_context *context, gr_plane *plane, size_t length, size_t lines,
                   bool clear) {
    size_t stride = gr_words_for(length);
    if (plane->words && plane->stride * plane->lines == stride * lines) {
        if (clear)
            memset(plane->words, 0, stride * lines * sizeof *plane->words);
    } else {
        uint64_t *block =
            (clear ? gr_zalloc : gr_alloc)(context, stride * lines + 2, sizeof *block);
        if (!block)
            return false;
        if (!clear)
            block[0] = block[stride * lines + 1] = 0;
        gr_plane_release(plane);
        plane->words = block + 1;
    }
    plane->stride = stride;
    plane->length = length;
    plane->lines = lines;
    return true;
}

bool gr_plane_reset(gridray_context *context, gr_plane *plane, size_t length, size_t lines) {
    return resize(context, plane, length, lines, true);
}

bool gr_plane_reserve(gridray_context *context, gr_plane *plane, size_t length, size_t lines) {
    return resize(context, plane, length, lines, false);
}

void gr_plane_release(gr_plane *plane) {
    if (plane->words)
        gridray_free(plane->words - 1);
    *plane = (gr_plane){0};
}

/* Swaps the off-diagonal quarters of every square of side 2 * half. */
GR_INLINE void swap_quarters(uint64_t block[64], unsigned half, uint64_t mask) {
    for (unsigned base = 0; base < 64; base += 2 * half) {
        for (unsigned i = base; i < base + half; i++) {
            uint64_t differ = ((block[i] >> half) ^ block[i + half]) & mask;
            block[i] ^= differ << half;
            block[i + half] ^= differ;
        }
    }
}

GR_INLINE void transpose(uint64_t block[64]) {
    swap_quarters(block, 32, 0x00000000ffffffffU);
    swap_quarters(block, 16, 0x0000ffff0000ffffU);
    swap_quarters(block, 8, 0x00ff00ff00ff00ffU);
    swap_quarters(block, 4, 0x0f0f0f0f0f0f0f0fU);
    swap_quarters(block, 2, 0x3333333333333333U);
    swap_quarters(block, 1, 0x5555555555555555U);
}

#ifdef GR_X86_64
__attribute__((target("avx2"))) static void transpose_avx2(uint64_t block[64]) {
    transpose(block);
}
#endif

void gr_transpose_block(uint64_t block[64]) {
#ifdef GR_X86_64
    if (__builtin_cpu_supports("avx2")) {
        transpose_avx2(block);
        return;
    }
#endif
    transpose(block);
}

static void or_transposed_block(gr_plane *to, const gr_plane *from, size_t line, size_t word) {
    uint64_t block[64] = {0};
    uint64_t any = 0;
    for (size_t i = 0; i < GR_MIN(64, from->lines - line); i++) {
        block[i] = gr_plane_line(from, line + i)[word];
        any |= block[i];
    }
    if (!any)
        return;
    gr_transpose_block(block);
    for (size_t i = 0; i < GR_MIN(64, from->length - word * 64); i++)
        gr_plane_line(to, word * 64 + i)[line / 64] |= block[i];
}

void gr_plane_or_transposed(gr_plane *to, const gr_plane *from) {
    /* Strips one cache line wide, so that each line of either plane is fetched once. */
    enum { STRIP = 8 };
    GR_ASSERT(to->length == from->lines && to->lines == from->length);
    for (size_t strip = 0; strip < from->stride; strip += STRIP)
        for (size_t line = 0; line < from->lines; line += 64)
            for (size_t word = strip; word < GR_MIN(strip + STRIP, from->stride); word++)
                or_transposed_block(to, from, line, word);
}

#ifdef GR_X86_64
__attribute__((target("popcnt"))) static size_t count_by_popcnt(const uint64_t *words,
                                                                size_t count) {
    size_t bits = 0;
    for (size_t i = 0; i < count; i++)
        bits += (size_t)__builtin_popcountll(words[i]);
    return bits;
}
#endif

size_t gr_count_words(const uint64_t *words, size_t count) {
#ifdef GR_X86_64
    if (__builtin_cpu_supports("popcnt"))
        return count_by_popcnt(words, count);
#endif
    size_t bits = 0;
    for (size_t i = 0; i < count; i++)
        bits += gr_count_bits(words[i]);
    return bits;
}

size_t gr_plane_count(const gr_plane *plane) {
    GR_ASSERT(has_clear_margins(plane));
    return gr_count_words(plane->words, plane->stride * plane->lines);
}

size_t gr_plane_points(const gr_plane *plane, gridray_point *points, size_t capacity) {
    size_t count = 0;
    for (size_t y = 0; y < plane->lines && count < capacity; y++) {
        const uint64_t *line = gr_plane_line(plane, y);
        for (size_t x = gr_find_up(line, 0, plane->length); x < plane->length && count < capacity;
             x = gr_find_up(line, x + 1, plane->length))
            points[count++] = (gridray_point){(int32_t)x, (int32_t)y};
    }
    return count;
}

void gr_plane_copy(gr_plane *to, const gr_plane *from) {
    GR_ASSERT(to->length == from->length && to->lines == from->lines);
    memcpy(to->words, from->words, from->stride * from->lines * sizeof *from->words);
}
