/* Lower bounds on the cost from the start to a cell, for the search cell by cell. */
#ifndef GR_ROUTE_ESTIMATE_H
#define GR_ROUTE_ESTIMATE_H

#include "route/prepared.h"

typedef struct gr_origin {
    gridray_point at;
    double cost; /* from the start, at least */
} gr_origin;

typedef struct gr_estimator {
    gridray_point start;
    double straight;        /* the least that a step costs; 0 to estimate nothing */
    double diagonal_saving; /* what a diagonal saves on two such steps */
    const gr_landmarks *landmarks;
    gr_landmarks from_start;
    size_t exit_count;
    gr_origin *exits; /* of portals: the end of each that is farther from the start */
} gr_estimator;

/* Fills `landmarks` and `from_start`, if the map has a table that holds. */
void gr_estimate_landmarks(gr_estimator *estimator, const gridray_map *map);

/* Fills `exits`, which has room for one end of every portal. */
void gr_estimate_portals(gr_estimator *estimator, const gridray_map *map);

static inline double gr_free_cost(const gr_estimator *estimator, gridray_point a, gridray_point b) {
    int32_t dx = abs(a.x - b.x);
    int32_t dy = abs(a.y - b.y);
    int32_t diagonals = (dx + dy - abs(dx - dy)) >> 1; /* the lesser, but never by a branch */
    return (dx + dy) * estimator->straight - diagonals * estimator->diagonal_saving;
}

GR_INLINE double gr_estimate(const gr_estimator *estimator, gridray_point at, uint32_t cell) {
    double bound = gr_free_cost(estimator, estimator->start, at);
    for (size_t i = 0; i < estimator->exit_count; i++) {
        gr_origin exit = estimator->exits[i];
        double by_portal = exit.cost + gr_free_cost(estimator, exit.at, at);
        bound = GR_MIN(bound, by_portal);
    }
    return estimator->landmarks
               ? gr_landmark_bound(&estimator->from_start, &estimator->landmarks[cell], bound)
               : bound;
}

#endif
