/* The playground's game: what a click does. A position is a copy of a level, with moves made. */
#ifndef GRIDRAY_WEB_GAME_H
#define GRIDRAY_WEB_GAME_H

#include <gridray/gridray.h>

gridray_board *web_position_new(gridray_context *context, const gridray_board *level);

/* Turns the piece at `at`, or places one from entry `stock`. A placed piece that has shown all its
 * facings goes back. Both give GRIDRAY_NO if the rules allow no change there. */
gridray_outcome web_click(gridray_context *context, const gridray_board *level,
                          gridray_board *position, gridray_point at, size_t stock);
gridray_outcome web_take_back(gridray_context *context, const gridray_board *level,
                              gridray_board *position, gridray_point at);

size_t web_stock_kinds(const gridray_board *board);
uint32_t web_stock_count(const gridray_board *board, size_t stock);
/* The board owns the text. NULL on failure. */
const char *web_stock_cell(gridray_context *context, gridray_board *board, size_t stock);
/* The entry that has a piece left to make `cell` of; web_stock_kinds if there is none. */
size_t web_stock_for(const gridray_board *board, const char *cell);

/* A board cannot be traced until this is false. */
bool web_lacks_a_facing(const gridray_board *board);

/* Copies up to `capacity` cells that a ball rolls through from the first red hole, and returns how
 * many it copied. The last may lie just off the board. */
size_t web_roll_ball(const gridray_board *board, gridray_point *cells, size_t capacity);

#endif
