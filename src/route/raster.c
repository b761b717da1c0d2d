/* The stages of a view that take longest on a raster of costs, for the whole map at once. They give
 * what the stages for a box give, many cells at a time. */
#include "route/view.h"

#ifdef GR_X86_64
#include <emmintrin.h>
#endif

static bool is_all_zeros(const double *costs, size_t count) {
    return costs[0] == 0 && memcmp(costs, costs + 1, (count - 1) * sizeof *costs) == 0;
}

void gr_copy_map_costs(gridray_traveller *t) {
    /* A page that is only read takes no memory. */
    enum { PAGE = 4096 / sizeof(double) };
    size_t area = gr_area(&t->grid);
    for (size_t first = 0; first < area; first += PAGE) {
        size_t count = GR_MIN(PAGE, area - first);
        const double *costs = t->map->costs + first;
        if (!is_all_zeros(costs, count) || !is_all_zeros(t->costs + first, count))
            memcpy(t->costs + first, costs, count * sizeof *costs);
    }
}

enum { TALLY_BITS = 9 };

/* Cells wait here by their entry in `costs`, so that the census sees each common cost once. */
typedef struct cost_tallies {
    uint64_t entries[1 << TALLY_BITS];
    uint32_t cells[1 << TALLY_BITS];
} cost_tallies;

static void hand_in_tally(gridray_traveller *t, cost_tallies *tallies, size_t slot) {
    double cost = t->base_cost;
    if (tallies->entries[slot])
        memcpy(&cost, &tallies->entries[slot], sizeof cost);
    if (tallies->cells[slot])
        gr_census_add(&t->census, (gr_cost_count){cost, tallies->cells[slot]});
    tallies->cells[slot] = 0;
}

GR_INLINE void tally_cell(gridray_traveller *t, cost_tallies *tallies, const double *cost) {
    uint64_t entry = 0;
    memcpy(&entry, cost, sizeof entry);
    size_t slot = (entry ^ entry >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> (64 - TALLY_BITS);
    if (tallies->entries[slot] != entry) {
        hand_in_tally(t, tallies, slot);
        tallies->entries[slot] = entry;
    }
    tallies->cells[slot]++;
}

void gr_count_all_costs(gridray_traveller *t) {
    cost_tallies tallies = {{0}, {0}};
    for (size_t y = 0; y < (size_t)t->grid.height; y++) {
        const double *row = t->costs + y * (size_t)t->grid.width;
        for (size_t i = 0; i < t->open.stride; i++) {
            size_t word = (y + 1) * t->open.stride + i;
            uint64_t cells = t->open.words[word] | (t->afloat.words ? t->afloat.words[word] : 0);
            for (; cells; cells &= cells - 1)
                tally_cell(t, &tallies, &row[64 * i + gr_lowest_bit(cells) - 1]);
        }
    }
    for (size_t slot = 0; slot < GR_COUNT(tallies.cells); slot++)
        hand_in_tally(t, &tallies, slot);
}

/* A bit for each of up to 64 places at which the two differ. */
static uint64_t differing_costs(const double *a, const double *b, size_t count) {
    uint64_t bits = 0;
    size_t i = 0;
#ifdef GR_X86_64
    for (; i + 4 <= count; i += 4) {
        __m128d low = _mm_cmpneq_pd(_mm_loadu_pd(a + i), _mm_loadu_pd(b + i));
        __m128d high = _mm_cmpneq_pd(_mm_loadu_pd(a + i + 2), _mm_loadu_pd(b + i + 2));
        __m128 four = _mm_shuffle_ps(_mm_castpd_ps(low), _mm_castpd_ps(high), 0x88);
        bits |= (uint64_t)_mm_movemask_ps(four) << i;
    }
#endif
    for (; i < count; i++)
        bits |= (uint64_t)(a[i] != b[i]) << i;
    return bits;
}

/* For each cell of a word, the bit of the cell `dx` further on. */
static uint64_t bits_beside(const uint64_t *word, int32_t dx) {
    return dx > 0 ? word[0] >> 1 | word[1] << 63 : dx < 0 ? word[0] << 1 | word[-1] >> 63 : word[0];
}

/* Marks both cells wherever an open one in row y costs other than its open neighbour by `step`. */
static void mark_borders_in_row(gridray_traveller *t, int32_t y, gridray_point step) {
    const uint64_t *open = gr_plane_line(&t->open, (size_t)y + 1);
    uint64_t *marks = gr_plane_line(&t->irregular, (size_t)y + 1);
    size_t below = (size_t)step.y * t->open.stride;
    for (size_t i = 0; i < t->open.stride; i++) {
        uint64_t *others = marks + i + below;
        uint64_t pairs = open[i] & bits_beside(open + i + below, step.x) &
                         ~(marks[i] & bits_beside(others, step.x));
        if (!pairs)
            continue;
        unsigned first = gr_lowest_bit(pairs);
        const double *costs =
            t->costs + gr_cell_index(&t->grid, (gridray_point){(int32_t)(64 * i + first) - 1, y});
        pairs &= differing_costs(costs, costs + (step.y * t->grid.width + step.x),
                                 gr_highest_bit(pairs) - first + 1)
                 << first;
        if (!pairs)
            continue;
        marks[i] |= pairs;
        others[0] |= step.x > 0 ? pairs << 1 : step.x < 0 ? pairs >> 1 : pairs;
        others[step.x] |= step.x > 0 ? pairs >> 63 : step.x < 0 ? pairs << 63 : 0;
    }
}

static void clear_if_marked(const gridray_traveller *t, gr_plane *plane) {
    if (t->irregular_cells)
        memset(plane->words, 0, plane->stride * plane->lines * sizeof *plane->words);
}

void gr_mark_cost_borders(gridray_traveller *t) {
    clear_if_marked(t, &t->irregular);
    clear_if_marked(t, &t->irregular_columns);
    for (int32_t y = 0; y < t->grid.height && !gr_census_is_even(&t->census); y++)
        for (unsigned heading = GR_EAST; heading <= GR_SOUTH_WEST; heading++)
            mark_borders_in_row(t, y, gr_moved((gridray_point){0, 0}, heading, 1));
    t->irregular_cells = gr_plane_count(&t->irregular);
    if (t->irregular_cells)
        gr_plane_or_transposed(&t->irregular_columns, &t->irregular);
}
