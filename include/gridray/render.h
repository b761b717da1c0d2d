/* render: pictures of boards and maps, as SVG, as PNG or as text for a terminal. */
#ifndef GRIDRAY_RENDER_H
#define GRIDRAY_RENDER_H

#include "any_angle.h"
#include "trace.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Draw the beams, and the targets as lit or dark. A beam stops at a piece with no facing. */
#define GRIDRAY_RENDER_BEAMS 1U
/* The grid alone: no title above it, and no stock or rules below it. */
#define GRIDRAY_RENDER_UNTITLED 2U
/* Text gets ANSI colours. SVG and PNG always have colour. */
#define GRIDRAY_RENDER_COLOUR 4U

/* In an SVG, the cell x,y is the square of this side whose top left corner is at x,y times this.
 * The centres of hexes are this far apart too.
 * Under GRIDRAY_RENDER_UNTITLED the viewBox is exactly the grid; otherwise it grows around it. */
#define GRIDRAY_SVG_CELL 100
/* A larger grid is GRIDRAY_ERROR_TOO_LARGE as SVG. */
#define GRIDRAY_SVG_MAX_CELLS 65536
/* In pixels. A PNG of a longer grid has several cells in each. */
#define GRIDRAY_PNG_MAX_SIDE 8192

/* An `<svg>` element with a viewBox and no ids or style sheet, so that many can share a page.
 * `path` is NULL or `count` cells to join by lines; without one, `P` cells are joined.
 * Free it with gridray_free. Returns NULL on failure. */
GRIDRAY_API char *gridray_render_svg(gridray_context *context, const gridray_board *board,
                                     const gridray_point *path, size_t count, uint32_t flags);

/* A board or a map, which must outlive it, and what to draw on top. */
typedef struct gridray_picture gridray_picture;

/* Both return NULL on failure. */
GRIDRAY_API gridray_picture *gridray_picture_of_board(gridray_context *context,
                                                      const gridray_board *board);
GRIDRAY_API gridray_picture *gridray_picture_of_map(gridray_context *context,
                                                    const gridray_map *map);
GRIDRAY_API void gridray_picture_free(gridray_picture *picture);

/* Copies `count` cells to join by straight lines; 0 removes the path. */
GRIDRAY_API bool gridray_picture_set_path(gridray_context *context, gridray_picture *picture,
                                          const gridray_point *path, size_t count);

/* Copies the router's last path, and which of its moves are hops. */
GRIDRAY_API bool gridray_picture_set_route(gridray_context *context, gridray_picture *picture,
                                           const gridray_router *router);

/* Copies `count` positions on the grid to join by straight lines, such as the turns of a path at
 * any angle. It takes the place of the path. Text shows each at a cell beside it. */
GRIDRAY_API bool gridray_picture_set_line(gridray_context *context, gridray_picture *picture,
                                          const gridray_position *line, size_t count);

/* Draws a board with the layout, links and forbidden steps of `map`, which has the same size and
 * must outlive the picture. Without one, a board has those of its own headers. */
GRIDRAY_API bool gridray_picture_set_map(gridray_context *context, gridray_picture *picture,
                                         const gridray_map *map);

/* Where to put the signs for start and goal, if the floor is bare there. NULL stands for that end
 * of the path. */
GRIDRAY_API bool gridray_picture_set_ends(gridray_context *context, gridray_picture *picture,
                                          const gridray_point *start, const gridray_point *goal);

/* Under GRIDRAY_RENDER_BEAMS, a board gets one more beam, as in gridray_trace_entering. */
GRIDRAY_API bool gridray_picture_set_entry(gridray_context *context, gridray_picture *picture,
                                           gridray_point at, gridray_direction direction);

/* Colours each cell by its cost in `field`, which must outlive the picture; NULL removes it. */
GRIDRAY_API bool gridray_picture_set_field(gridray_context *context, gridray_picture *picture,
                                           const gridray_field *field);

/* Free the result of each of these with gridray_free; it is NULL on failure. Drawing takes time in
 * proportion to the grid and the path, and no limit on work applies to it. */

/* As gridray_render_svg. */
GRIDRAY_API char *gridray_picture_svg(gridray_context *context, const gridray_picture *picture,
                                      uint32_t flags);

/* The `size` bytes of a PNG file of the grid alone. A build without libpng answers
 * GRIDRAY_ERROR_UNSUPPORTED. */
GRIDRAY_API void *gridray_picture_png(gridray_context *context, const gridray_picture *picture,
                                      uint32_t flags, size_t *size);

/* Lines of UTF-8 for a terminal. A grid that needs more than `columns` is shrunk to fit. */
GRIDRAY_API char *gridray_picture_text(gridray_context *context, const gridray_picture *picture,
                                       uint32_t flags, int32_t columns);

#ifdef __cplusplus
}
#endif
#endif
