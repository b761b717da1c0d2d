/* What the playground's palette and editor ask about a board. Its edits are in gridray/play.h. */
#ifndef GRIDRAY_WEB_EDITOR_H
#define GRIDRAY_WEB_EDITOR_H

#include <gridray/gridray.h>

/* The board owns these texts. Each is NULL if there is no such thing. */
const char *web_terrain(const gridray_board *board, size_t index);
const char *web_cell_name(const gridray_board *board, const char *cell);

double web_cell_cost(const gridray_board *board, const char *cell);

/* A picture of one cell, as this board reads it. Free it with gridray_free. */
char *web_cell_svg(gridray_context *context, const gridray_board *board, const char *cell);

/* Finds the first piece of the same kind as `cell`. */
bool web_find_like(const gridray_board *board, const char *cell, gridray_point *at);
/* Is there an emitter (0), a target (1) or a marked target (2), on the board or in its stock? */
bool web_has(const gridray_board *board, unsigned role);

/* Can a start or a goal go here, and take the place of nothing but ground? */
bool web_is_ground(const gridray_board *board, gridray_point at);

/* Is the piece there of the same kind as `cell`, and as turnable? */
bool web_is_like(const gridray_board *board, gridray_point at, const char *cell);

/* Is the piece there of the same kind as `cell`, and turned the same way? */
bool web_faces_like(const gridray_board *board, gridray_point at, const char *cell);

#endif
