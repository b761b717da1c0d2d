/* The map that a command works on, and its points and costs as the user writes them. Whatever fails
 * here says why. */
#ifndef CLI_WORLD_H
#define CLI_WORLD_H

#include "session.h"
#include "world_options.h"

/* Reads a map, and applies the world's options. `*board` stays NULL unless the file is a text
 * board. Free both after a failure too. */
bool read_world(session *s, const input *file, gridray_board **board, gridray_map **map);

/* The same for what has been read already. It makes the map from the board, if there is one. */
bool make_world(session *s, const gridray_board *board, gridray_map **map);

/* A ROS map's points and lengths are in metres, and a raster's in its own unit; others in cells. */
static inline bool in_metres(const gridray_map *map) {
    return gridray_map_resolution(map) > 0;
}

static inline double cell_side(const gridray_map *map) {
    return in_metres(map) ? gridray_map_resolution(map) : 1;
}

/* The cell at a point that the option `id` gave. */
bool find_cell(const session *s, const gridray_map *map, option_id id, double x, double y,
               gridray_point *at);

/* Prints X,Y as an option would take it. */
void print_point(const gridray_map *map, FILE *out, gridray_point at);

#endif
