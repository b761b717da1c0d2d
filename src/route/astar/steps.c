/* The inner loop of A*: a wave of cells offers steps to their neighbours, and then those that have
 * gained are queued. Neither pass has a branch that is hard to predict. */
#include "route/steps.h"
#include "base/shifts.h"
#include "route/astar/nodes.h"

#ifdef GR_X86_64
#include <immintrin.h>
#endif

/* Each of the offer functions returns how many gains it has listed, as a place in the wave and a
 * heading. Against the direction of travel, all steps of a cell cost what that cell does. */

GR_INLINE size_t offer_one_by_one(const gr_astar *search, gr_wave wave, unsigned turn, bool ties,
                                  bool forward, bool mean) {
    const gridray_traveller *t = search->task.traveller;
    const ptrdiff_t stride = search->stride;
    const double lengths[] = {1, t->movement.diagonal_length};
    uint32_t *gain = search->gains.items;
    for (uint32_t i = 0; i < wave.count; i++) {
        gridray_point at = wave.nodes[i];
        size_t node = gr_node_index(search, at);
        uint64_t *inverse_g = search->inverse_g + node;
        uint32_t *diagonals = ties ? search->diagonals + node : NULL;
        double g = gr_revert(*inverse_g);
        double own = gr_cost_at(t, at);
        uint64_t legal = gr_inner_steps(t, at, forward);
#pragma GCC unroll 8
        for (unsigned heading = 0; heading < GR_HEADINGS; heading += turn) {
            uint64_t is_legal = (legal >> heading) & 1;
            gridray_point move = gr_moved((gridray_point){0, 0}, heading, 1);
            ptrdiff_t offset = move.y * stride + move.x;
            double step =
                forward || mean ? gr_cost_at(t, gr_moved(at, heading, (int32_t)is_legal)) : own;
            step = mean ? (own + step) / 2 : step;
            step = ties ? gr_scaled_cost(step, search->scale) : step * lengths[heading % 2];
            uint64_t offer = gr_invert(g + step) & -is_legal;
            uint64_t old = inverse_g[offset];
            bool gains = offer > old + (ties ? 0 : GR_ROUNDING);
            if (ties) {
                uint32_t fewer = *diagonals + heading % 2;
                gains |= (offer != 0) & (offer == old) & (fewer < diagonals[offset]);
                diagonals[offset] ^= (diagonals[offset] ^ fewer) & -(uint32_t)gains;
            }
            /* A g-cost that fell without its way changing could close the ways into a loop. */
            inverse_g[offset] = old + ((offer - old) & -(uint64_t)gains);
            *gain = i * GR_HEADINGS + heading;
            gain += gains;
        }
    }
    return (size_t)(gain - search->gains.items);
}

#ifdef GR_X86_64
#define WITH_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))

/* Offers to four cells side by side, whose headings are the bits in `headings`, or 0 for none.
 * Returns those bits where a cell gained. */
WITH_AVX2 GR_INLINE __m256i offer_to_row(uint64_t *row, __m256d costs, __m256i headings,
                                         __m256i legal) {
    __m256i illegal = _mm256_cmpeq_epi64(legal & headings, _mm256_setzero_si256());
    __m256i offers = ~illegal & (INT64_MAX - _mm256_castpd_si256(costs));
    __m256i old = _mm256_loadu_si256((__m256i *)row);
    __m256i gains = _mm256_cmpgt_epi64(offers - GR_ROUNDING, old);
    _mm256_storeu_si256((__m256i *)row, _mm256_blendv_epi8(old, offers, gains));
    return gains & headings;
}

/* Lists `first` plus the place of each set bit, and may write up to four entries. */
WITH_AVX2 GR_INLINE uint32_t *list_four_bits(uint32_t *list, unsigned bits, uint32_t first) {
    static const uint32_t places[16][4] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    _mm_storeu_si128((__m128i *)list, _mm_add_epi32(_mm_loadu_si128((const __m128i *)places[bits]),
                                                    _mm_set1_epi32((int)first)));
    return list + __builtin_popcount(bits);
}

/* The same sums and the same order as offer_one_by_one, backward and with no ties. */
WITH_AVX2 static size_t offer_by_rows(const gr_astar *search, gr_wave wave) {
    const __m256i above = {1 << GR_NORTH_WEST, 1 << GR_NORTH, 1 << GR_NORTH_EAST};
    const __m256i beside = {1 << GR_WEST, 0, 1 << GR_EAST};
    const __m256i below = {1 << GR_SOUTH_WEST, 1 << GR_SOUTH, 1 << GR_SOUTH_EAST};
    const gridray_traveller *t = search->task.traveller;
    const __m256d lengths = {t->movement.diagonal_length, 1, t->movement.diagonal_length, 1};
    const ptrdiff_t stride = search->stride;
    /* Vector stores may be thought to change anything, so all that the loop reads is copied. */
    const gr_grid grid = t->grid;
    const gr_plane open = t->open;
    const uint8_t *entries = t->exits ? t->entries : NULL;
    const double *costs = t->costs;
    const __m256d base = _mm256_set1_pd(t->base_cost);
    uint64_t *inverse_g = search->inverse_g;
    const size_t origin = search->origin;
    uint32_t *gain = search->gains.items;
    for (uint32_t i = 0; i < wave.count; i++) {
        gridray_point at = wave.nodes[i];
        uint32_t cell = gr_cell_index(&grid, at);
        uint64_t *left = inverse_g + ((size_t)(at.y * stride + at.x) - origin) - 1;
        __m256d g = _mm256_castsi256_pd(INT64_MAX - _mm256_set1_epi64x((int64_t)left[1]));
        __m256d own = costs ? _mm256_broadcast_sd(costs + cell) : base;
        __m256d step = _mm256_or_pd(
            own, _mm256_and_pd(base, _mm256_cmp_pd(own, _mm256_setzero_pd(), _CMP_EQ_OQ)));
        __m256i legal = _mm256_set1_epi64x(
            entries ? entries[cell] : t->movement.legal[gr_bits_around(&grid, &open, at)]);
        __m256i gains = offer_to_row(left - stride, g + step * lengths, above, legal);
        gains |= offer_to_row(left, g + step, beside, legal);
        gains |= offer_to_row(left + stride, g + step * lengths, below, legal);
        __m128i half = _mm256_castsi256_si128(gains) | _mm256_extracti128_si256(gains, 1);
        unsigned headings = (unsigned)_mm_cvtsi128_si32(half | _mm_unpackhi_epi64(half, half));
        gain = list_four_bits(gain, headings % 16, i * GR_HEADINGS);
        gain = list_four_bits(gain, headings / 16, i * GR_HEADINGS + 4);
    }
    return (size_t)(gain - search->gains.items);
}
#endif

static size_t offer_steps(const gr_astar *search, gr_wave wave) {
    bool ties = gr_breaks_ties(search);
    if (gr_prices_by_mean(search->task.traveller))
        return offer_one_by_one(search, wave, 1, ties, search->task.forward, true);
    if (search->task.forward)
        return ties ? offer_one_by_one(search, wave, 1, true, true, false)
                    : offer_one_by_one(search, wave, 1, false, true, false);
    if (ties)
        return offer_one_by_one(search, wave, 1, true, false, false);
    if (!search->task.traveller->movement.diagonals)
        return offer_one_by_one(search, wave, 2, false, false, false);
#ifdef GR_X86_64
    if (__builtin_cpu_supports("avx2") && gr_has_fast_shifts())
        return offer_by_rows(search, wave);
#endif
    return offer_one_by_one(search, wave, 1, false, false, false);
}

/* Fetches those of the nine cells around `cell`, three cache lines to a row. */
GR_INLINE void prefetch_landmarks(const gr_grid *grid, const gr_landmarks *landmarks, size_t cell) {
    size_t width = (size_t)grid->width;
    if (cell <= width || cell + width + 1 >= gr_area(grid))
        return;
    for (size_t row = 0; row < 3; row++) {
        const char *left = (const char *)&landmarks[cell - width - 1 + row * width];
        for (size_t line = 0; line < 3; line++)
            __builtin_prefetch(left + 64 * line);
    }
}

/* What queueing reads, in a copy that no store can be thought to change. */
typedef struct gain_queue {
    uint64_t *inverse_g;
    uint16_t *ways;
    const double *costs;
    gr_waves *waves;
    size_t stride, origin, width;
    uint64_t limit;
    gridray_point start;
    double rate, saving, buckets_per_cost;
} gain_queue;

/* `plain` is for one start on squares, with no links or landmarks. */
GR_INLINE bool queue_gains(gridray_context *context, const gr_astar *search, gr_wave wave,
                           size_t count, bool plain) {
    const gr_estimator *estimator = &search->estimator;
    const gain_queue q = {search->inverse_g,
                          search->ways,
                          search->task.traveller->costs,
                          search->waves,
                          (size_t)search->stride,
                          search->origin,
                          (size_t)estimator->grid.width,
                          search->limit,
                          estimator->origins[0].at,
                          estimator->rate,
                          estimator->saving,
                          search->buckets_per_cost};
    const uint32_t *gains = search->gains.items;
    for (size_t i = 0; i < count; i++) {
        unsigned heading = gains[i] % GR_HEADINGS;
        gridray_point at = gr_moved(wave.nodes[gains[i] / GR_HEADINGS], heading, 1);
        size_t node = (size_t)at.y * q.stride + (size_t)at.x - q.origin;
        size_t cell = (size_t)at.y * q.width + (size_t)at.x;
        uint64_t inverse_g = q.inverse_g[node];
        if (inverse_g < q.limit) {
            q.inverse_g[node] = 0;
            continue;
        }
        /* What its expansion will read has time to arrive while the cell waits. */
        if (q.costs)
            __builtin_prefetch(q.costs + cell);
        __builtin_prefetch(q.inverse_g + node - q.stride);
        __builtin_prefetch(q.inverse_g + node + q.stride);
        if (!plain && search->landmarks)
            prefetch_landmarks(&estimator->grid, search->landmarks, cell);
        q.ways[node] = (uint16_t)gr_reversed(heading);
        uint64_t bucket = plain ? gr_bucket_number((gr_revert(inverse_g) +
                                                    gr_free_cost(q.rate, q.saving, q.start, at)) *
                                                   q.buckets_per_cost)
                                : gr_bucket_for(search, at, inverse_g);
        if (!gr_waves_add(context, q.waves, bucket, at))
            return false;
    }
    return true;
}

GR_INLINE bool queue_all(gridray_context *context, const gr_astar *search, gr_wave wave,
                         size_t count) {
    return search->is_plain && !search->landmarks
               ? queue_gains(context, search, wave, count, true)
               : queue_gains(context, search, wave, count, false);
}

GR_FAST_SHIFTS static bool queue_with_fast_shifts(gridray_context *context, const gr_astar *search,
                                                  gr_wave wave, size_t count) {
    return queue_all(context, search, wave, count);
}

bool gr_expand_steps(gridray_context *context, gr_astar *search, gr_wave wave) {
    if (!GR_RESERVE(context, search->gains, (wave.count + 1) * GR_HEADINGS))
        return false;
    size_t count = offer_steps(search, wave);
    return gr_has_fast_shifts() ? queue_with_fast_shifts(context, search, wave, count)
                                : queue_all(context, search, wave, count);
}
