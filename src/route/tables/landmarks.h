/* Landmarks: each cell's distance to a few far-flung cells, from which the triangle inequality
 * gives a lower bound between any two (Goldberg and Harrelson, 2005). New walls and higher costs
 * only lengthen ways, so the bounds outlast them. */
#ifndef GR_ROUTE_TABLES_LANDMARKS_H
#define GR_ROUTE_TABLES_LANDMARKS_H

#include "base/budget.h"
#include "base/bytes.h"
#include "route/traveller.h"

enum { GR_LANDMARKS = 6 };

/* One cell's costs to the landmarks, in the units of A*, with no turn cost. */
typedef struct gr_landmarks {
    double costs[GR_LANDMARKS];
} gr_landmarks;

/* Those units in a cost. Saved files depend on it. */
static inline double gr_landmark_scale(const gridray_traveller *traveller) {
    return traveller->movement.counts_diagonals ? 1e6 : 1;
}

gr_landmarks *gr_build_landmarks(gr_budget *budget, const gridray_traveller *traveller);

void gr_write_landmarks(gr_buffer *out, const gr_landmarks *landmarks,
                        const gridray_traveller *traveller);
gr_landmarks *gr_read_landmarks(gr_byte_reader *in, const gridray_traveller *traveller);

/* Those of the start of a search, to pass as `from`. */
gr_landmarks gr_landmarks_of_start(const gridray_traveller *traveller, gridray_point start);

/* Raises `bound`, on the cost from one cell to another, by the triangle inequality. It falls a
 * little short on purpose: under an exact bound a whole path shares one unsorted wave, in which
 * each small gain would travel the path again. */
static inline double gr_landmark_bound(const gr_landmarks *from, const gr_landmarks *to,
                                       double bound) {
    double most = from->costs[0] - to->costs[0];
    for (size_t i = 1; i < GR_LANDMARKS; i++) {
        double gap = from->costs[i] - to->costs[i];
        most = GR_MAX(most, gap);
    }
    most *= 0.99;
    return GR_MAX(bound, most);
}

enum { GR_JUMP_LANDMARKS = 16 };

/* The same for jumps. These are lengths among the walls, with links free both ways, so they hold
 * whatever the cells cost. They have 15 bits, for vector code to compare at once. Steps count as
 * whole numbers, so a loader can check them exactly. Longer ways are clipped, which only weakens a
 * bound. */
typedef struct gr_jump_landmarks {
    uint64_t scale; /* what a straight step counts */
    _Alignas(16) int16_t lengths[][GR_JUMP_LANDMARKS];
} gr_jump_landmarks;

/* `*built` is NULL on a map whose ways are so direct that they would not pay. */
bool gr_build_jump_landmarks(gr_budget *budget, const gridray_traveller *traveller,
                             gr_jump_landmarks **built);

void gr_write_jump_landmarks(gr_buffer *out, const gr_jump_landmarks *landmarks,
                             const gridray_traveller *traveller);
gr_jump_landmarks *gr_read_jump_landmarks(gr_byte_reader *in, const gridray_traveller *traveller);

/* Their unit in a search whose steps have these lengths. */
uint64_t gr_jump_landmark_unit(const gr_jump_landmarks *landmarks, gr_step_lengths steps);

/* A lower bound on the length between the cells of two rows of `lengths`. */
static inline uint64_t gr_jump_landmark_bound(const int16_t *a, const int16_t *b, uint64_t unit) {
    int16_t most = 0;
    /* Unrolled, the loop would not be vectorised. */
#pragma GCC unroll 1
    for (size_t i = 0; i < GR_JUMP_LANDMARKS; i++) {
        int16_t gap = (int16_t)(GR_MAX(a[i], b[i]) - GR_MIN(a[i], b[i]));
        most = (int16_t)GR_MAX(most, gap);
    }
    return (uint64_t)most * unit;
}

#endif
