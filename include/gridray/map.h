/* A map: where one can walk, at what cost, and by which rules. */
#ifndef GRIDRAY_MAP_H
#define GRIDRAY_MAP_H

#include "board.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gridray_map gridray_map;

/* How many of the two cells beside a diagonal step may be blocked. */
typedef enum gridray_corners {
    GRIDRAY_CORNERS_NONE = 0,
    GRIDRAY_CORNERS_ONE = 1,
    GRIDRAY_CORNERS_ANY = 2
} gridray_corners;

typedef enum gridray_metric {
    GRIDRAY_METRIC_OCTILE = 0, /* a diagonal costs sqrt(2) times a straight step */
    GRIDRAY_METRIC_STEPS = 1   /* it costs the same, and ties go to the fewest diagonals */
} gridray_metric;

/* Each of these returns NULL on failure. A map starts with 8 moves, no cut corners and the octile
 * metric; one that comes from a board starts with any corners and steps. */

/* Copies width * height bytes, row by row, where non-zero blocks. NULL makes an open map. */
GRIDRAY_API gridray_map *gridray_map_new(gridray_context *context, int32_t width, int32_t height,
                                         const uint8_t *walls);
/* Copies the cost of stepping onto each cell; see gridray_map_set_cost. */
GRIDRAY_API gridray_map *gridray_map_from_costs(gridray_context *context, int32_t width,
                                                int32_t height, const double *costs);
GRIDRAY_API gridray_map *gridray_map_from_board(gridray_context *context,
                                                const gridray_board *board);
GRIDRAY_API gridray_map *gridray_map_read(gridray_context *context, const void *data, size_t size,
                                          const gridray_read_options *options);
GRIDRAY_API void gridray_map_free(gridray_map *map);

GRIDRAY_API int32_t gridray_map_width(const gridray_map *map);
GRIDRAY_API int32_t gridray_map_height(const gridray_map *map);

/* The cost of stepping onto a cell; INFINITY if it is blocked or off the map. */
GRIDRAY_API double gridray_map_cost(const gridray_map *map, gridray_point at);

/* A map may be changed between queries, while no other thread uses it. Its routers notice. */

/* `moves` is 4 or 8. */
GRIDRAY_API bool gridray_map_set_rules(gridray_context *context, gridray_map *map, int32_t moves,
                                       gridray_corners corners, gridray_metric metric);

/* 0 and INFINITY block the cell. Any other cost is from 1e-100 to 1e100, and opens it. */
GRIDRAY_API bool gridray_map_set_cost(gridray_context *context, gridray_map *map, gridray_point at,
                                      double cost);

/* Lets paths hop between two cells at no cost, while both are open. A cell has one twin at most,
 * and a map 64 pairs. */
GRIDRAY_API bool gridray_map_add_portal(gridray_context *context, gridray_map *map, gridray_point a,
                                        gridray_point b);

/* For a traveller of some size: blocks every cell whose centre is `radius` cells or less from that
 * of a blocked one. The map's edge does not count. It holds through later edits; 0 undoes it. */
GRIDRAY_API bool gridray_map_set_radius(gridray_context *context, gridray_map *map, double radius);

/* Builds tables that make queries much faster and leave their costs as they are. After a change
 * to the map, tables that no longer hold go unused until this is called again. */
GRIDRAY_API gridray_outcome gridray_map_prepare(gridray_context *context, gridray_map *map);

#ifdef __cplusplus
}
#endif
#endif
