#include "route/offers.h"

#ifdef GR_X86_64
#include <immintrin.h>
#endif

/* Sums that differ only in their order differ in this many last places, which is no gain. */
enum { ROUNDING = 16 };

GR_INLINE size_t offer_one_by_one(const gridray_map *map, const gr_cell_nodes *cells,
                                  const gridray_point *wave, size_t count, unsigned turn,
                                  bool ties) {
    const ptrdiff_t width = map->width;
    const double scale = gr_cost_scale(map);
    const double diagonal = gr_diagonal_length(map);
    uint32_t *gain = cells->gains.items;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t cell = gr_cell_index(map, wave[i]);
        uint64_t *merits = cells->merits + cell;
        uint32_t *diagonals = ties ? cells->diagonals + cell : NULL;
        double cost = gr_cost_of_merit(*merits);
        double step = gr_cell_cost(map, cell);
        step = ties ? gr_scaled_cost(step, scale) : step;
        const uint64_t offers[] = {gr_merit_of_cost(cost + step),
                                   gr_merit_of_cost(cost + step * diagonal)};
        uint64_t legal = gr_legal_steps(map, wave[i]);
#pragma GCC unroll 8
        for (unsigned heading = 0; heading < GR_HEADINGS; heading += turn) {
            gridray_point move = gr_moved((gridray_point){0, 0}, heading, 1);
            ptrdiff_t offset = move.y * width + move.x;
            uint64_t offer = offers[heading % 2] & -((legal >> heading) & 1);
            uint64_t old = merits[offset];
            bool gains = offer > old + (ties ? 0 : ROUNDING);
            if (ties) {
                uint32_t fewer = *diagonals + heading % 2;
                gains |= (offer != 0) & (offer == old) & (fewer < diagonals[offset]);
                diagonals[offset] ^= (diagonals[offset] ^ fewer) & -(uint32_t)gains;
            }
            /* A merit that rose without its way changing could close the ways into a loop. */
            merits[offset] = ties ? GR_MAX(offer, old) : old + ((offer - old) & -(uint64_t)gains);
            *gain = i * GR_HEADINGS + heading;
            gain += gains;
        }
    }
    return (size_t)(gain - cells->gains.items);
}

#ifdef GR_X86_64
#define WITH_AVX2 __attribute__((target("avx2,popcnt")))

/* Offers to four cells side by side, whose headings are the bits in `headings`, or 0 for none.
 * Returns those bits where a cell gained. */
WITH_AVX2 GR_INLINE __m256i offer_to_row(uint64_t *row, __m256d costs, __m256i headings,
                                         __m256i legal) {
    __m256i illegal = _mm256_cmpeq_epi64(legal & headings, _mm256_setzero_si256());
    __m256i offers = ~illegal & (INT64_MAX - _mm256_castpd_si256(costs));
    __m256i old = _mm256_loadu_si256((__m256i *)row);
    __m256i gains = _mm256_cmpgt_epi64(offers - ROUNDING, old);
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

/* The same sums and the same order as offer_one_by_one, for eight moves with no ties. */
WITH_AVX2 static size_t offer_by_rows(const gridray_map *map, const gr_cell_nodes *cells,
                                      const gridray_point *wave, size_t count) {
    const __m256i above = {1 << GR_NORTH_WEST, 1 << GR_NORTH, 1 << GR_NORTH_EAST};
    const __m256i beside = {1 << GR_WEST, 0, 1 << GR_EAST};
    const __m256i below = {1 << GR_SOUTH_WEST, 1 << GR_SOUTH, 1 << GR_SOUTH_EAST};
    const __m256d lengths = {GR_SQRT2, 1, GR_SQRT2, 1};
    const ptrdiff_t width = map->width;
    uint64_t *all_merits = cells->merits;
    uint32_t *gain = cells->gains.items;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t cell = gr_cell_index(map, wave[i]);
        uint64_t *left = all_merits + cell - 1;
        __m256d cost = _mm256_set1_pd(gr_cost_of_merit(left[1]));
        __m256d step = _mm256_set1_pd(gr_cell_cost(map, cell));
        __m256i legal = _mm256_set1_epi64x(gr_legal_steps(map, wave[i]));
        __m256i gains = offer_to_row(left - width, cost + step * lengths, above, legal);
        gains |= offer_to_row(left, cost + step, beside, legal);
        gains |= offer_to_row(left + width, cost + step * lengths, below, legal);
        __m128i half = _mm256_castsi256_si128(gains) | _mm256_extracti128_si256(gains, 1);
        unsigned headings = (unsigned)_mm_cvtsi128_si32(half | _mm_unpackhi_epi64(half, half));
        gain = list_four_bits(gain, headings % 16, i * GR_HEADINGS);
        gain = list_four_bits(gain, headings / 16, i * GR_HEADINGS + 4);
    }
    return (size_t)(gain - cells->gains.items);
}
#endif

size_t gr_offer_steps(const gridray_map *map, const gr_cell_nodes *cells, const gridray_point *wave,
                      size_t count) {
    if (!map->movement.diagonals)
        return offer_one_by_one(map, cells, wave, count, 2, false);
    if (gr_counts_diagonals(map))
        return offer_one_by_one(map, cells, wave, count, 1, true);
#ifdef GR_X86_64
    if (__builtin_cpu_supports("avx2"))
        return offer_by_rows(map, cells, wave, count);
#endif
    return offer_one_by_one(map, cells, wave, count, 1, false);
}
