/* Hands a map to the reader of its format. */
#include "format/image.h"
#include "format/table.h"

static gridray_map *read_board_as_map(gridray_context *context, const void *data, size_t size,
                                      const gridray_read_options *options) {
    gridray_board *board = gridray_board_read(context, data, size, options);
    gridray_map *map = board ? gridray_map_from_board(context, board) : NULL;
    gridray_board_free(board);
    return map;
}

static gridray_map *read_text(gridray_context *context, const gr_text *text, gridray_format format,
                              const gridray_read_options *options) {
    switch (format) {
    case GRIDRAY_FORMAT_MOVINGAI:
        return gr_read_movingai(context, text);
    case GRIDRAY_FORMAT_ROS:
        return gr_read_ros(context, text, options);
    case GRIDRAY_FORMAT_CSV:
        return gr_read_csv(context, text, options->cells);
    case GRIDRAY_FORMAT_JSON:
        return gr_read_json(context, text, options->cells);
    default:
        gr_set_error(context, GRIDRAY_ERROR_ARGUMENT, GR_NOWHERE, "that format holds no map");
        return NULL;
    }
}

static gridray_map *read_as(gridray_context *context, const void *data, size_t size,
                            gridray_format format, const gridray_read_options *options) {
    if (gr_is_board_format(format))
        return read_board_as_map(context, data, size, options);
    if (format == GRIDRAY_FORMAT_IMAGE) {
        gr_shading shading = gr_plain_shading();
        return gr_read_image(context, data, size, &shading);
    }
    gr_text text;
    gridray_map *map = gr_text_open_map(context, &text, data, size)
                           ? read_text(context, &text, format, options)
                           : NULL;
    gr_text_close(&text);
    return map;
}

/* Nothing but integers may be a table, a board of portals, or a board by the legend. */
static gridray_map *read_integers(gridray_context *context, const void *data, size_t size,
                                  const gridray_read_options *options) {
    if (options->cells != GRIDRAY_CELLS_UNSET)
        return read_as(context, data, size, GRIDRAY_FORMAT_CSV, options);
    gridray_map *map = read_board_as_map(context, data, size, options);
    if (!map && !options->legend && gridray_error_code(context) == GRIDRAY_ERROR_INPUT)
        gr_check_cells(context, options->cells);
    return map;
}

/* A mistyped table looks like a mistyped board, but only a table has a use for `cells`. */
static gridray_map *read_board_or_table(gridray_context *context, const void *data, size_t size,
                                        const gridray_read_options *options) {
    gridray_map *map = read_board_as_map(context, data, size, options);
    if (map || gridray_error_code(context) == GRIDRAY_ERROR_MEMORY)
        return map;
    return read_as(context, data, size, GRIDRAY_FORMAT_CSV, options);
}

gridray_map *gridray_map_read(gridray_context *context, const void *data, size_t size,
                              const gridray_read_options *options) {
    options = gr_read_options(options);
    if (options->format != GRIDRAY_FORMAT_AUTO)
        return read_as(context, data, size, options->format, options);
    gridray_format format = gridray_detect_format(context, data, size);
    if (format == GRIDRAY_FORMAT_AUTO)
        return NULL;
    if (format == GRIDRAY_FORMAT_BALL)
        return read_integers(context, data, size, options);
    if (format == GRIDRAY_FORMAT_BOARD && options->cells != GRIDRAY_CELLS_UNSET)
        return read_board_or_table(context, data, size, options);
    /* A legend can make cells of commas and brackets. */
    if ((format == GRIDRAY_FORMAT_CSV || format == GRIDRAY_FORMAT_JSON) && options->legend &&
        options->cells == GRIDRAY_CELLS_UNSET)
        format = GRIDRAY_FORMAT_BOARD;
    return read_as(context, data, size, format, options);
}
