/* A board: a rectangle of cells with its rules, as in the board format. */
#ifndef GRIDRAY_BOARD_H
#define GRIDRAY_BOARD_H

#include "read.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gridray_board gridray_board;

/* Reads the board format. Returns NULL on failure. */
GRIDRAY_API gridray_board *gridray_board_read(gridray_context *context, const void *text,
                                              size_t size, const gridray_read_options *options);

/* Copies width * height characters, one a cell, row by row; NULL makes an empty board.
 * `headers` is NULL or header lines, such as "rules: all-used\n". Returns NULL on failure. */
GRIDRAY_API gridray_board *gridray_board_new(gridray_context *context, int32_t width,
                                             int32_t height, const char *cells,
                                             const char *headers);
/* Returns NULL on failure. */
GRIDRAY_API gridray_board *gridray_board_copy(gridray_context *context, const gridray_board *board);
GRIDRAY_API void gridray_board_free(gridray_board *board);

/* The header `name`, or NULL. The board owns the text. */
GRIDRAY_API const char *gridray_board_name(const gridray_board *board);
GRIDRAY_API int32_t gridray_board_width(const gridray_board *board);
GRIDRAY_API int32_t gridray_board_height(const gridray_board *board);

/* A cell as it is written, such as "/" or "T^!"; NULL off the board. The board owns the text. */
GRIDRAY_API const char *gridray_board_cell(const gridray_board *board, gridray_point at);

/* Edits may leave a portal without its twin for a while; a job then refuses the board. */
GRIDRAY_API bool gridray_board_set_cell(gridray_context *context, gridray_board *board,
                                        gridray_point at, const char *cell);

/* The board format, headers included. Free it with gridray_free. Returns NULL on failure. */
GRIDRAY_API char *gridray_board_write(gridray_context *context, const gridray_board *board);

/* Finds the `S`. It fails if there is none, or more than one. */
GRIDRAY_API bool gridray_board_start(gridray_context *context, const gridray_board *board,
                                     gridray_point *start);

/* Every `G`, in reading order. Free it with gridray_free. It fails (NULL) if there is none. */
GRIDRAY_API gridray_point *gridray_board_goals(gridray_context *context, const gridray_board *board,
                                               size_t *count);

/* The grid alone, with `P` on the floor cells of `path`. Free it with gridray_free. */
GRIDRAY_API char *gridray_board_write_path(gridray_context *context, const gridray_board *board,
                                           const gridray_point *path, size_t count);

#ifdef __cplusplus
}
#endif
#endif
