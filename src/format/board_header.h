/* The `key: value` lines above a board. */
#ifndef GR_FORMAT_BOARD_HEADER_H
#define GR_FORMAT_BOARD_HEADER_H

#include "board/board.h"
#include "format/text.h"

/* As gr_next_line, and passes over comments too. */
bool gr_next_board_line(gr_lines *lines, gr_span *line);

/* Reads the headers, and leaves `lines` at the first row. `legend` may be NULL. */
bool gr_read_headers(gridray_context *context, gridray_board *board, gr_lines *lines,
                     const char *legend);
bool gr_is_header_line(gr_span line);
bool gr_is_mistyped_header(gr_span line);
void gr_write_headers(gr_buffer *out, const gridray_board *board);

/* What compact rows are made of. `legend` may be NULL. */
gr_byteset gr_row_characters(const char *legend);

/* What a word of a board's text stands for; false if it is no cell. */
bool gr_lookup_word(const gr_palette *palette, gr_span word, gr_cell *cell);

/* The values of the headers that give characters their meaning. */
bool gr_read_piece(gridray_context *context, gridray_board *board, gr_span value);
bool gr_read_legend(gridray_context *context, gridray_board *board, gr_span value);
bool gr_read_terrain(gridray_context *context, gridray_board *board, gr_span value);

#endif
