/* The heuristic of every search: a lower bound on the cost from the starts to a cell.
 *
 * Without walls, a way costs at least its length times `rate`, less `slack`. The rate need not be
 * the least cost: a shortest path enters no cell twice, so the few cells that cost less can save it
 * only so much in all. A search adds no slack to its keys, and goes on for that much longer
 * instead.
 *
 * A way may also begin afresh at the end of a link, or beyond a wrapping edge. Each such place is
 * an origin, with a bound on the cost of getting there. */
#ifndef GR_ROUTE_ESTIMATE_H
#define GR_ROUTE_ESTIMATE_H

#include "route/ends.h"

enum { GR_MOST_ORIGINS = 24 };

typedef struct gr_origin {
    gridray_point at; /* in axial coordinates */
    double cost;
} gr_origin;

typedef struct gr_estimator {
    gr_grid grid;
    double rate;   /* 0 to estimate nothing */
    double saving; /* of a diagonal, on two straight steps */
    double slack;
    double ceiling; /* the origins that are not listed cost this much at least */
    size_t origin_count;
    gr_origin origins[GR_MOST_ORIGINS];
} gr_estimator;

/* For a search from `goals` to `starts`; with no starts, it estimates nothing. Costs are multiplied
 * by `scale`. */
void gr_estimator_init(gr_estimator *estimator, const gridray_traveller *traveller,
                       const gr_ends *starts, const gr_ends *goals, double scale);

bool gr_same_estimator(const gr_estimator *a, const gr_estimator *b);

/* Costs that are decimals become whole numbers under a scale of 1e6, so their sums are exact. */
static inline double gr_scaled_cost(double cost, double scale) {
    double scaled = cost * scale;
    double whole = (scaled + 0x1p52) - 0x1p52;
    return fabs(whole - scaled) <= scaled * 0x1p-51 ? whole : scaled;
}

GR_INLINE double gr_free_cost(double rate, double saving, gridray_point a, gridray_point b) {
    int32_t dx = abs(a.x - b.x);
    int32_t dy = abs(a.y - b.y);
    int32_t diagonals = (dx + dy - abs(dx - dy)) >> 1; /* the lesser, but never by a branch */
    return (dx + dy) * rate - diagonals * saving;
}

/* True if gr_free_cost from the first origin is the whole estimate. */
static inline bool gr_is_plain_estimator(const gr_estimator *estimator) {
    return estimator->origin_count == 1 && estimator->origins[0].cost == 0 &&
           estimator->ceiling == INFINITY && !gr_is_hex(&estimator->grid);
}

GR_INLINE double gr_estimate(const gr_estimator *estimator, gridray_point at) {
    bool hex = gr_is_hex(&estimator->grid);
    double bound = estimator->ceiling;
    at = gr_to_axial(&estimator->grid, at);
    for (size_t i = 0; i < estimator->origin_count; i++) {
        gr_origin origin = estimator->origins[i];
        double through =
            origin.cost + (hex ? gr_hex_distance(origin.at, at) * estimator->rate
                               : gr_free_cost(estimator->rate, estimator->saving, origin.at, at));
        bound = GR_MIN(bound, through);
    }
    return bound;
}

#endif
