/* How many open cells have which cost. It follows every edit exactly, so the bounds that searches
 * take from it are those of the map as it is. */
#ifndef GR_ROUTE_CENSUS_H
#define GR_ROUTE_CENSUS_H

#include "base/context.h"

enum { GR_CENSUS_SIZE = 32, GR_EXPONENTS = 2048 };

typedef struct gr_cost_count {
    double cost;
    size_t cells;
} gr_cost_count;

/* All zeros is an empty one. */
typedef struct gr_census {
    size_t cells;
    gr_cost_count cheapest[GR_CENSUS_SIZE]; /* in rising order */
    size_t listed;
    size_t dearer_cells; /* that cost more than all of those */
    uint32_t by_exponent[GR_EXPONENTS];
} gr_census;

void gr_census_add(gr_census *census, gr_cost_count tally);
void gr_census_remove(gr_census *census, gr_cost_count tally);

/* True once so many listed costs have gone that all cells should be counted again. */
static inline bool gr_census_is_thin(const gr_census *census) {
    return census->dearer_cells && census->listed < GR_CENSUS_SIZE / 2;
}

static inline bool gr_census_is_even(const gr_census *census) {
    return census->listed <= 1 && !census->dearer_cells;
}

static inline double gr_least_cost(const gr_census *census) {
    return census->listed ? census->cheapest[0].cost : 1;
}

/* Cheap cells are "few" up to this many. */
static inline size_t gr_few_cells(const gr_census *census) {
    return census->cells / 16;
}

/* A power of two that all cells cost less than. */
double gr_cost_ceiling(const gr_census *census);

/* The highest power of two that only few cells cost less than: the scale for a search. */
double gr_typical_cost(const gr_census *census);

#endif
