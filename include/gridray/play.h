/* play: the moves of a player, and those of a level's designer. */
#ifndef GRIDRAY_PLAY_H
#define GRIDRAY_PLAY_H

#include "trace.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A level being played. It has its own copy of the level. */
typedef struct gridray_game gridray_game;

/* Returns NULL on failure. */
GRIDRAY_API gridray_game *gridray_game_new(gridray_context *context, const gridray_board *level);
GRIDRAY_API void gridray_game_free(gridray_game *game);

/* The level with the moves made, and what is left of its stock. The game owns it, and its moves
 * change it. Draw it, or give it to gridray_hint with the level. */
GRIDRAY_API const gridray_board *gridray_game_board(const gridray_game *game);

/* The entries of the header `place`, which keep their numbers as they run out. The cell, such as
 * "?" or "T^!", belongs to the game, and is NULL if there is no such entry. */
#define GRIDRAY_UNLIMITED UINT32_MAX /* the count of `any` */
GRIDRAY_API size_t gridray_game_stocks(const gridray_game *game);
GRIDRAY_API const char *gridray_game_stock_cell(const gridray_game *game, size_t stock);
GRIDRAY_API uint32_t gridray_game_stock_count(const gridray_game *game, size_t stock);

/* The entry with a piece left that can become `cell`, such as the cell of a hint; or
 * gridray_game_stocks if there is none. */
GRIDRAY_API size_t gridray_game_stock_for(const gridray_game *game, const char *cell);

/* These three give GRIDRAY_YES if they changed the board, and GRIDRAY_NO if there was nothing to
 * do.
 *
 * A click on an empty cell places a piece from entry `stock`. On a turnable piece it gives a first
 * facing, or a clockwise quarter turn. A placed piece that has shown all its facings goes back. */
GRIDRAY_API gridray_outcome gridray_game_click(gridray_context *context, gridray_game *game,
                                               gridray_point at, size_t stock);
/* Returns a placed piece to the stock. */
GRIDRAY_API gridray_outcome gridray_game_take_back(gridray_context *context, gridray_game *game,
                                                   gridray_point at);
/* Reverts the last of those that changed the board. */
GRIDRAY_API gridray_outcome gridray_game_undo(gridray_context *context, gridray_game *game);

/* How many moves there are to undo, and how many pieces still have no facing. */
GRIDRAY_API size_t gridray_game_moves(const gridray_game *game);
GRIDRAY_API size_t gridray_game_unset(const gridray_game *game);

/* As gridray_trace of the game's board. Until a piece has a facing it stops beams and is no target,
 * and the level is not won. */
GRIDRAY_API gridray_outcome gridray_game_trace(gridray_context *context, const gridray_game *game,
                                               gridray_tracer *tracer);

/* Editing. Unlike gridray_board_set_cell, these never leave half a pair of portals: one that they
 * cover or cut off takes its twin along. For an undo, keep a gridray_board_copy. */

/* Puts down any cell but a portal. */
GRIDRAY_API bool gridray_board_paint(gridray_context *context, gridray_board *board,
                                     gridray_point at, const char *cell);

/* Puts down a pair of portals, with the lowest digit that is free. */
GRIDRAY_API bool gridray_board_paint_portals(gridray_context *context, gridray_board *board,
                                             gridray_point a, gridray_point b);

/* Turns a piece a quarter clockwise, turnable or not. GRIDRAY_NO if it has no facing to change. */
GRIDRAY_API gridray_outcome gridray_board_turn(gridray_context *context, gridray_board *board,
                                               gridray_point at);

/* A new board, cut or filled with empty cells at the right and the bottom. NULL on failure. */
GRIDRAY_API gridray_board *gridray_board_resized(gridray_context *context,
                                                 const gridray_board *board, int32_t width,
                                                 int32_t height);

#ifdef __cplusplus
}
#endif
#endif
