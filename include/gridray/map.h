/* A map: the world that travellers share. It has cells with costs, a layout, and links. */
#ifndef GRIDRAY_MAP_H
#define GRIDRAY_MAP_H

#include "board.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gridray_map gridray_map;

/* The cells from x,y to the right and down. An array for one goes row by row. */
typedef struct gridray_rectangle {
    int32_t x, y, width, height;
} gridray_rectangle;

/* Each of these returns NULL on failure. */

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

/* A map may be changed between calls, while no other thread uses it. Its travellers, routers and
 * fields all notice. A change that fails leaves the map as it was. */

/* 0 and INFINITY block the cell. Any other cost is from 1e-100 to 1e100, and opens it. */
GRIDRAY_API bool gridray_map_set_cost(gridray_context *context, gridray_map *map, gridray_point at,
                                      double cost);
GRIDRAY_API bool gridray_map_set_costs(gridray_context *context, gridray_map *map,
                                       gridray_rectangle cells, const double *costs);
GRIDRAY_API bool gridray_map_fill_costs(gridray_context *context, gridray_map *map,
                                        gridray_rectangle cells, double cost);

/* The cost as it was set, whoever travels; INFINITY for a wall, and off the map. */
GRIDRAY_API double gridray_map_own_cost(const gridray_map *map, gridray_point at);
GRIDRAY_API bool gridray_map_copy_costs(gridray_context *context, const gridray_map *map,
                                        gridray_rectangle cells, double *costs);

/* Each cell has a kind of ground, at first 0, which each traveller prices in its own way. The
 * numbers are yours, but for this one, which is the W of a Moving AI map: a traveller that has set
 * no cost for it can cross it and leave it, but not enter it. */
#define GRIDRAY_GROUND_DEEP_WATER 255

GRIDRAY_API bool gridray_map_set_ground(gridray_context *context, gridray_map *map,
                                        gridray_point at, uint8_t ground);
GRIDRAY_API bool gridray_map_set_grounds(gridray_context *context, gridray_map *map,
                                         gridray_rectangle cells, const uint8_t *grounds);
GRIDRAY_API uint8_t gridray_map_ground(const gridray_map *map, gridray_point at);

/* A one-way move between two different cells, while both are open, for a cost from 0 to 1e100. */
GRIDRAY_API bool gridray_map_add_link(gridray_context *context, gridray_map *map,
                                      gridray_point from, gridray_point to, double cost);
/* A link each way, at no cost. */
GRIDRAY_API bool gridray_map_add_portal(gridray_context *context, gridray_map *map, gridray_point a,
                                        gridray_point b);
/* Removes the links from `from` to `to`, if there are any. */
GRIDRAY_API bool gridray_map_remove_link(gridray_context *context, gridray_map *map,
                                         gridray_point from, gridray_point to);

/* Forbids the step from a cell to its neighbour, or allows it again. Forbidding one way makes a
 * ledge, and both ways a thin wall. A diagonal needs both ways round its corner to be allowed. */
GRIDRAY_API bool gridray_map_forbid_step(gridray_context *context, gridray_map *map,
                                         gridray_point from, gridray_point to);
GRIDRAY_API bool gridray_map_allow_step(gridray_context *context, gridray_map *map,
                                        gridray_point from, gridray_point to);

/* Under _R the odd or even rows sit half a cell to the right. Under _Q the odd or even columns sit
 * half a cell down. A hex has six neighbours, each one step away. */
typedef enum gridray_layout {
    GRIDRAY_LAYOUT_SQUARE = 0,
    GRIDRAY_LAYOUT_HEX_ODD_R = 1,
    GRIDRAY_LAYOUT_HEX_EVEN_R = 2,
    GRIDRAY_LAYOUT_HEX_ODD_Q = 3,
    GRIDRAY_LAYOUT_HEX_EVEN_Q = 4
} gridray_layout;

/* Which opposite edges join. */
typedef enum gridray_wrap {
    GRIDRAY_WRAP_NONE = 0,
    GRIDRAY_WRAP_X = 1, /* left and right */
    GRIDRAY_WRAP_Y = 2,
    GRIDRAY_WRAP_XY = 3
} gridray_wrap;

/* Shifted rows or columns wrap only if their number is even. */
GRIDRAY_API bool gridray_map_set_layout(gridray_context *context, gridray_map *map,
                                        gridray_layout layout, gridray_wrap wrap);
GRIDRAY_API gridray_layout gridray_map_layout(const gridray_map *map);
GRIDRAY_API gridray_wrap gridray_map_wrap(const gridray_map *map);

/* Every map comes with one traveller, which is all that most programs need. The calls below are
 * short for those of traveller.h on that one. */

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

/* `moves` is 4 or 8. A map starts with 8 moves, no cut corners and the octile metric; one that
 * comes from a board starts with what its headers say, or else any corners and steps. */
GRIDRAY_API bool gridray_map_set_rules(gridray_context *context, gridray_map *map, int32_t moves,
                                       gridray_corners corners, gridray_metric metric);
GRIDRAY_API bool gridray_map_set_radius(gridray_context *context, gridray_map *map, double radius);
/* What a step onto the cell costs that traveller; INFINITY within its radius of a wall, too. */
GRIDRAY_API double gridray_map_cost(const gridray_map *map, gridray_point at);
GRIDRAY_API gridray_outcome gridray_map_prepare(gridray_context *context, gridray_map *map);

#ifdef __cplusplus
}
#endif
#endif
