/* What gridray_map_prepare builds: a hierarchy on even ground, and landmarks on any other. */
#ifndef GR_ROUTE_PREPARED_H
#define GR_ROUTE_PREPARED_H

#include "route/hierarchy.h"

enum { GR_LANDMARKS = 6 };

/* Each cell's cost to a few far-flung cells, in the units of the cell search. */
typedef struct gr_landmarks {
    bool outdated;
    double costs[][GR_LANDMARKS];
} gr_landmarks;

gr_landmarks *gr_build_landmarks(gr_budget *budget, const gridray_map *map);

/* Raises `bound`, on the cost from one cell to another, by the triangle inequality. */
static inline double gr_landmark_bound(const gr_landmarks *landmarks, uint32_t from, uint32_t to,
                                       double bound) {
    for (size_t i = 0; i < GR_LANDMARKS; i++) {
        double gap = landmarks->costs[from][i] - landmarks->costs[to][i];
        bound = GR_MAX(bound, gap);
    }
    return bound;
}

/* NULL unless the table exists and holds for the map as it is now. */
const gr_landmarks *gr_usable_landmarks(const gridray_map *map);
const gr_hierarchy *gr_usable_hierarchy(const gridray_map *map);

/* Edits report here: a cell has been opened or closed, or has become cheaper. */
void gr_prepared_see_flip(gridray_map *map, gridray_point at);
void gr_prepared_see_shortcut(gridray_map *map);
void gr_drop_prepared(gridray_map *map);

#endif
