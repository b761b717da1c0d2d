/* The inner loop of the search cell by cell: a wave of cells offers steps to their neighbours. */
#ifndef GR_ROUTE_OFFERS_H
#define GR_ROUTE_OFFERS_H

#include "route/search.h"

#include <math.h>

/* Under `steps`, equal costs must compare equal for ties to be broken, and 0.1 + 0.2 is not 0.3.
 * Counted in millionths, decimal costs are whole numbers, whose sums are exact. */
static inline double gr_cost_scale(const gridray_map *map) {
    return gr_counts_diagonals(map) ? 1e6 : 1;
}

static inline double gr_scaled_cost(double cost, double scale) {
    double scaled = cost * scale;
    double whole = (scaled + 0x1p52) - 0x1p52;
    return fabs(whole - scaled) <= scaled * 0x1p-51 ? whole : scaled;
}

static inline double gr_diagonal_length(const gridray_map *map) {
    return map->movement.metric == GRIDRAY_METRIC_OCTILE ? GR_SQRT2 : 1;
}

/* Raises the neighbours' merits, and returns how many gained. Each is listed in `cells->gains`,
 * which has room for one cell more than the wave, as a place in the wave and a heading. */
size_t gr_offer_steps(const gridray_map *map, const gr_cell_nodes *cells, const gridray_point *wave,
                      size_t count);

#endif
