/* What the words of a board stand for, and how a user adds to them. */
#ifndef GR_BOARD_LEGEND_H
#define GR_BOARD_LEGEND_H

#include "base/span.h"
#include "board/board.h"

/* What compact rows are made of. `legend` may be NULL. */
gr_byteset gr_row_characters(const char *legend);

/* What a word of a board's text stands for; false if it is no cell. */
bool gr_lookup_word(const gr_palette *palette, gr_span word, gr_cell *cell);

/* The values of the headers that give characters their meaning. */
bool gr_read_piece(gridray_context *context, gridray_board *board, gr_span value);
bool gr_read_legend(gridray_context *context, gridray_board *board, gr_span value);
bool gr_read_terrain(gridray_context *context, gridray_board *board, gr_span value);

#endif
