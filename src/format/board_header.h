/* The `key: value` lines above a board. */
#ifndef GR_FORMAT_BOARD_HEADER_H
#define GR_FORMAT_BOARD_HEADER_H

#include "board/legend.h"
#include "format/text.h"

/* As gr_next_line, and passes over comments too. */
bool gr_next_board_line(gr_lines *lines, gr_span *line);

/* Reads the headers, and leaves `lines` at the first row. `legend` may be NULL. */
bool gr_read_headers(gridray_context *context, gridray_board *board, gr_lines *lines,
                     const char *legend);
bool gr_is_header_line(gr_span line);
bool gr_is_mistyped_header(gr_span line);
void gr_write_headers(gr_buffer *out, const gridray_board *board);

/* True if gridray_board_write puts blanks between the cells. */
bool gr_is_written_spaced(const gridray_board *board);

/* board_world.c */
bool gr_read_layout(gridray_context *context, gridray_board *board, gr_span value);
bool gr_read_wrap(gridray_context *context, gridray_board *board, gr_span value);
bool gr_read_link(gridray_context *context, gridray_board *board, gr_span value);
bool gr_read_forbid(gridray_context *context, gridray_board *board, gr_span value);
/* Does it look like the value of one of those? */
bool gr_may_describe_world(gr_span value);
bool gr_read_moves(gridray_context *context, gridray_board *board, gr_span value);
bool gr_read_corners(gridray_context *context, gridray_board *board, gr_span value);
bool gr_read_metric(gridray_context *context, gridray_board *board, gr_span value);
bool gr_read_footprint(gridray_context *context, gridray_board *board, gr_span value);
void gr_write_world(gr_buffer *out, const gr_board_world *world);

#endif
