/* A maze as a player with a pencil takes it. */
#ifndef GR_BOOKLET_MAZE_H
#define GR_BOOKLET_MAZE_H

#include <gridray/route.h>

#include "base/buffer.h"
#include "booklet/topics.h"

/* A solution's text cannot tell the order of its cells, nor what ground lies under them, so the way
 * is found again. */
typedef struct gr_maze_way {
    gridray_map *map; /* with the rules of movement that the booklet states */
    gridray_router *router;
} gr_maze_way;

/* Where any way will do, it takes no diagonal steps unless it must. Release the way whatever this
 * returns. */
bool gr_find_maze_way(gridray_context *context, const gridray_board *maze, gr_maze_way *way);
void gr_maze_way_release(gr_maze_way *way);

void gr_write_maze_goal(gr_buffer *out, const gridray_board *maze, const gr_level_survey *survey);

#endif
