/* A booklet's pictures, as `<svg>` elements that its style sheet completes. `cell` is the side of
 * a cell on paper. A failure sticks to the buffer. */
#ifndef GR_BOOKLET_FIGURE_H
#define GR_BOOKLET_FIGURE_H

#include "base/buffer.h"
#include "booklet/layout.h"
#include "render/drawing.h"

/* In the units of a drawing. False on failure. */
bool gr_figure_size(gridray_context *context, const gridray_board *board, gridray_point *size);

/* Turnable pieces are blank rings. */
void gr_figure_of_puzzle(gr_buffer *out, const gridray_board *level, gr_length cell);

/* What `level` gives is pale, and what `solved` adds to it is framed. */
void gr_figure_of_solution(gr_buffer *out, const gridray_board *level, const gridray_board *solved,
                           gr_length cell);

/* A maze with a way through it. */
void gr_figure_of_way(gr_buffer *out, const gridray_board *maze, gr_length cell);

/* A board with its beams, and with `entry` unless that is NULL. */
void gr_figure_of_beams(gr_buffer *out, const gridray_board *board, const gr_beam *entry,
                        gr_length cell);

void gr_figure_of_piece(gr_buffer *out, const gr_palette *palette, gr_piece piece, gr_length cell);

#endif
