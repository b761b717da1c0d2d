#ifndef GR_PLAY_EDIT_H
#define GR_PLAY_EDIT_H

#include "board/stock.h"

/* What a cell's text means on this board; an error if it is no cell. */
bool gr_board_look_up(gridray_context *context, const gridray_board *board, const char *text,
                      gr_cell *cell);

#endif
