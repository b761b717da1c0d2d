/* The reference router: Dijkstra's algorithm over every cell. */
#ifndef REFERENCE_ROUTE_H
#define REFERENCE_ROUTE_H

#include "reference/map.h"

/* The least cost from `start` to each cell, and at that cost the fewest diagonals. The caller
 * frees it. */
ref_length *ref_lengths_from(const ref_map *map, ref_point start);

/* The least of `lengths` over the goals. */
ref_length ref_nearest_goal(const ref_map *map, const ref_length *lengths, const ref_point *goals,
                            int count);

#endif
