/* What gridray_map_prepare builds: on even ground a hierarchy, or else landmarks for jumps; on any
 * other, landmarks for the search cell by cell. */
#ifndef GR_ROUTE_PREPARED_H
#define GR_ROUTE_PREPARED_H

#include "route/hierarchy.h"

enum { GR_LANDMARKS = 6 };

/* One cell's costs to a few far-flung cells, in the units of the cell search. */
typedef struct gr_landmarks {
    double costs[GR_LANDMARKS];
} gr_landmarks;

gr_landmarks *gr_build_landmarks(gr_budget *budget, const gridray_map *map);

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

/* The same for even ground, rounded down to 15 bits so that vector code compares all at once. */
typedef struct gr_jump_landmarks {
    uint64_t unit;
    _Alignas(16) int16_t lengths[][GR_JUMP_LANDMARKS];
} gr_jump_landmarks;

gr_jump_landmarks *gr_build_jump_landmarks(gr_budget *budget, const gridray_map *map);

/* A lower bound on the length between the cells of two rows of `lengths`. */
static inline uint64_t gr_jump_landmark_bound(const int16_t *a, const int16_t *b, uint64_t unit) {
    int16_t most = 1;
    /* Unrolled, the loop would not be vectorised. */
#pragma GCC unroll 1
    for (size_t i = 0; i < GR_JUMP_LANDMARKS; i++) {
        int16_t gap = (int16_t)(GR_MAX(a[i], b[i]) - GR_MIN(a[i], b[i]));
        most = (int16_t)GR_MAX(most, gap);
    }
    return (uint64_t)(most - 1) * unit; /* the rounding may have added up to one unit */
}

/* NULL unless the table exists and holds for the map as it is now. */
const gr_landmarks *gr_usable_landmarks(const gridray_map *map);
const gr_jump_landmarks *gr_usable_jump_landmarks(const gridray_map *map);
const gr_hierarchy *gr_usable_hierarchy(const gridray_map *map);

/* Notes that a cell has been opened or closed. */
void gr_prepared_see_flip(gridray_map *map, gridray_point at);
void gr_drop_prepared(gridray_map *map);

#endif
