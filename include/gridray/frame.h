/* Where a map lies in the world. A ROS map has such a frame, in metres, and so has an ESRI raster,
 * in its own unit. */
#ifndef GRIDRAY_FRAME_H
#define GRIDRAY_FRAME_H

#include "map.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The side of a cell; 0 if the map has no frame. Costs and radii are in cells, so scale by this. */
GRIDRAY_API double gridray_map_resolution(const gridray_map *map);

/* Both fail if the map has no frame, or the point is off the map. */
GRIDRAY_API bool gridray_map_world_to_cell(gridray_context *context, const gridray_map *map,
                                           double x, double y, gridray_point *cell);
/* Gives the cell's centre. */
GRIDRAY_API bool gridray_map_cell_to_world(gridray_context *context, const gridray_map *map,
                                           gridray_point cell, double *x, double *y);

#ifdef __cplusplus
}
#endif
#endif
