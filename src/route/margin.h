/* The margin that a traveller with a radius keeps from walls. */
#ifndef GR_ROUTE_MARGIN_H
#define GR_ROUTE_MARGIN_H

#include "route/map.h"

typedef struct gr_margin gr_margin;

void gr_margin_free(gr_margin *margin);

/* True for a cell that is no wall, on a map with a radius. It may yet lie in the margin. */
bool gr_margin_is_floor(const gridray_map *map, gridray_point at);

/* Adds or removes a wall, and mends the margin round it. */
void gr_margin_set_floor(gridray_map *map, gridray_point at, bool floor);

#endif
