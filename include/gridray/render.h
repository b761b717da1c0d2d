/* render: pictures of boards and maps. */
#ifndef GRIDRAY_RENDER_H
#define GRIDRAY_RENDER_H

#include "map.h"
#include "trace.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Draw the beams, and the targets as lit or dark. A beam stops at a piece with no facing. */
#define GRIDRAY_RENDER_BEAMS 1U
/* Leave out the visible title. */
#define GRIDRAY_RENDER_UNTITLED 2U

/* An `<svg>` element with a viewBox and no ids or style sheet, so that many can share a page.
 * `path` is NULL or `count` cells to join by lines; without one, `P` cells are joined.
 * Free it with gridray_free. Returns NULL on failure. */
GRIDRAY_API char *gridray_render_svg(gridray_context *context, const gridray_board *board,
                                     const gridray_point *path, size_t count, uint32_t flags);

#ifdef __cplusplus
}
#endif
#endif
