/* To read a map: create it, with every cell blocked, load it, and finish it. */
#ifndef GR_GRID_LOAD_H
#define GR_GRID_LOAD_H

#include "base/byteset.h"
#include "grid/frame.h"

gridray_map *gr_map_create(gridray_context *context, int32_t width, int32_t height);

/* Opens the cells of row y whose byte is in `floor`. */
void gr_map_load_row(gridray_map *map, int32_t y, const gr_byteset *floor, const uint8_t *bytes);
void gr_map_load_floor(gridray_map *map, gridray_point at);
/* Sets one cell as gridray_map_set_cost does. A bad cost is an input error at `place`. */
bool gr_map_load_cost(gridray_context *context, gridray_map *map, gridray_point at, double cost,
                      gr_place place);
/* The same for all of row y. */
bool gr_map_load_costs(gridray_context *context, gridray_map *map, int32_t y, const double *costs);
/* Opens a cell as GRIDRAY_GROUND_DEEP_WATER. */
bool gr_map_load_water(gridray_context *context, gridray_map *map, gridray_point at);
void gr_map_load_frame(gridray_map *map, gr_frame frame);

/* Returns the map, ready for use; or, unless `loaded`, frees it and returns NULL. */
gridray_map *gr_map_finish(gridray_map *map, bool loaded);

#endif
