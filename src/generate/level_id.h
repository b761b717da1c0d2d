/* IDs that describe a level: g2-WIDTHxHEIGHT-DIGITS is its text, compressed. They need no generator
 * to open, only the board reader. */
#ifndef GR_GENERATE_LEVEL_ID_H
#define GR_GENERATE_LEVEL_ID_H

#include "base/span.h"
#include "board/board.h"

#define GR_LEVEL_ID_START "g2-"

/* Both return NULL on failure. A board's name is no part of its ID. */
char *gr_level_id_write(gridray_context *context, const gridray_board *board);
gridray_board *gr_level_id_read(gridray_context *context, gr_span id);

#endif
