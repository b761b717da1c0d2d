/* Hands a map to the reader of its format. */
#include "format/map_formats.h"

static gridray_map *read_board_as_map(gridray_context *context, const void *data, size_t size,
                                      const gridray_read_options *options) {
    gridray_board *board = gridray_board_read(context, data, size, options);
    gridray_map *map = board ? gridray_map_from_board(context, board) : NULL;
    gridray_board_free(board);
    return map;
}

gridray_map *gridray_map_read(gridray_context *context, const void *data, size_t size,
                              const gridray_read_options *options) {
    options = gr_read_options(options);
    gridray_format format = options->format;
    if (format == GRIDRAY_FORMAT_AUTO)
        format = gridray_detect_format(context, data, size);
    if (format == GRIDRAY_FORMAT_AUTO)
        return NULL;
    if (format != GRIDRAY_FORMAT_MOVINGAI)
        return read_board_as_map(context, data, size, options);
    gr_text text;
    gridray_map *map =
        gr_text_open(context, &text, data, size) ? gr_read_movingai(context, &text) : NULL;
    gr_text_close(&text);
    return map;
}
