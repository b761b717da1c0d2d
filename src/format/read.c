/* The one way in. Bytes become text, the text is tidied, its format is chosen, a title is passed
 * over, and then one parser reads the rest. Each step happens once, and none is tried again. */
#include "format/image.h"
#include "format/scenario.h"
#include "format/title.h"

static const gridray_read_options default_options = {0};

/* Close the text whether or not this succeeds. A binary image stays as it is. */
static gridray_format open_file(gridray_context *context, gr_text *text, const void *data,
                                size_t size, const gridray_read_options *options) {
    gr_span bytes = {size ? data : "", size, {0}};
    *text = (gr_text){.data = bytes.text, .size = size};
    if (!(bytes.text || GR_BAD_ARGUMENT(context, "the text is NULL")) ||
        !gr_check_not_foreign(context, bytes))
        return GRIDRAY_FORMAT_AUTO;
    if ((!options->format || options->format == GRIDRAY_FORMAT_IMAGE) && gr_is_binary_image(bytes))
        return GRIDRAY_FORMAT_IMAGE;
    if (!gr_text_decode(context, text, bytes) || !gr_text_tidy(context, text, options->legend) ||
        !gr_check_not_foreign(context, (gr_span){text->data, text->size, {0}}))
        return GRIDRAY_FORMAT_AUTO;
    return options->format ? options->format : gr_choose_format(text, options);
}

static bool find_lines(gridray_context *context, const gr_text *text, gridray_format format,
                       const char *legend, gr_lines *lines) {
    gr_span line;
    *lines = gr_lines_of(text);
    if (!gr_next_line(lines, &line))
        return GR_BAD_INPUT(context, GR_START_OF_TEXT, "the input is empty");
    bool binary = format == GRIDRAY_FORMAT_IMAGE &&
                  gr_is_binary_image((gr_span){text->data, text->size, {0}});
    *lines = binary ? gr_lines_of(text) : gr_lines_below_title(context, text, format, legend);
    return true;
}

static gridray_map *parse_plain_image(gridray_context *context, gr_lines lines,
                                      const gridray_read_options *options) {
    (void)options;
    gr_shading shading = gr_plain_shading();
    return gr_parse_image(context, lines, &shading);
}

static gr_map_parser *const map_parsers[] = {
    [GRIDRAY_FORMAT_MOVINGAI] = gr_parse_movingai, [GRIDRAY_FORMAT_IMAGE] = parse_plain_image,
    [GRIDRAY_FORMAT_ROS] = gr_parse_ros,           [GRIDRAY_FORMAT_CSV] = gr_parse_csv,
    [GRIDRAY_FORMAT_JSON] = gr_parse_list,         [GRIDRAY_FORMAT_ESRI] = gr_parse_esri,
};

static void parse(gridray_context *context, gr_lines lines, const gridray_read_options *options,
                  gridray_board **board, gridray_map **map, gridray_ball **ball) {
    gridray_format format = options->format;
    gr_map_parser *parse_map = (size_t)format < GR_COUNT(map_parsers) ? map_parsers[format] : NULL;
    if (gr_is_board_format(format) && board) {
        *board = gr_parse_board(context, lines, options);
    } else if (gr_is_board_format(format) && map) {
        gridray_board *drawn = gr_parse_board(context, lines, options);
        *map = drawn ? gridray_map_from_board(context, drawn) : NULL;
        gridray_board_free(drawn);
    } else if (format == GRIDRAY_FORMAT_BALL && ball) {
        *ball = gr_parse_ball(context, lines);
    } else if (parse_map && map) {
        *map = parse_map(context, lines, options);
    } else {
        gr_set_error(context, GRIDRAY_ERROR_INPUT, GR_START_OF_TEXT, "this is no %s: it is %s",
                     map ? "map" : "board", parse_map ? "a map" : "in another format");
    }
}

gridray_format gridray_read(gridray_context *context, const void *data, size_t size,
                            const gridray_read_options *options, gridray_board **board,
                            gridray_map **map, gridray_ball **ball) {
    gridray_read_options chosen = options ? *options : default_options;
    bool detects = !chosen.format;
    if (board)
        *board = NULL;
    if (map)
        *map = NULL;
    if (ball)
        *ball = NULL;
    gr_text text;
    gr_lines lines;
    chosen.format = open_file(context, &text, data, size, &chosen);
    /* Integers may also be a board of portals, or a table. */
    if (detects && chosen.format == GRIDRAY_FORMAT_BALL && (map || !ball)) {
        if (gr_may_be_board(&text, NULL))
            chosen.format = GRIDRAY_FORMAT_BOARD;
        else if (!ball && map)
            chosen.format = GRIDRAY_FORMAT_CSV;
    }
    if (chosen.format && find_lines(context, &text, chosen.format, chosen.legend, &lines))
        parse(context, lines, &chosen, board, map, ball);
    gr_text_close(&text);
    return chosen.format;
}

gridray_format gridray_detect_format(gridray_context *context, const void *data, size_t size) {
    gr_text text;
    gridray_format format = open_file(context, &text, data, size, &default_options);
    gr_text_close(&text);
    return format;
}

gridray_board *gridray_board_read(gridray_context *context, const void *text, size_t size,
                                  const gridray_read_options *options) {
    gridray_read_options chosen = options ? *options : default_options;
    gridray_board *board = NULL;
    chosen.format = chosen.format ? chosen.format : GRIDRAY_FORMAT_BOARD;
    if (gr_is_board_format(chosen.format) ||
        GR_BAD_ARGUMENT(context, "a board is read in the format board, compact or spaced"))
        gridray_read(context, text, size, &chosen, &board, NULL, NULL);
    return board;
}

gridray_map *gridray_map_read(gridray_context *context, const void *data, size_t size,
                              const gridray_read_options *options) {
    gridray_map *map = NULL;
    if (!options || options->format != GRIDRAY_FORMAT_BALL ||
        GR_BAD_ARGUMENT(context, "that format holds no map"))
        gridray_read(context, data, size, options, NULL, &map, NULL);
    return map;
}

gridray_ball *gridray_ball_read(gridray_context *context, const void *text, size_t size) {
    gridray_ball *ball = NULL;
    gridray_read(context, text, size, &(gridray_read_options){.format = GRIDRAY_FORMAT_BALL}, NULL,
                 NULL, &ball);
    return ball;
}

bool gr_open_lines(gridray_context *context, gr_text *text, const void *data, size_t size,
                   gr_lines *lines) {
    if (!open_file(context, text, data, size,
                   &(gridray_read_options){.format = GR_FORMAT_SCENARIO}))
        return false;
    *lines = gr_lines_of(text);
    return true;
}

static bool open_scenario(gridray_context *context, gr_text *source, const void *text, size_t size,
                          gr_lines *lines) {
    return open_file(context, source, text, size,
                     &(gridray_read_options){.format = GR_FORMAT_SCENARIO}) &&
           find_lines(context, source, GR_FORMAT_SCENARIO, NULL, lines);
}

gridray_scenario *gridray_scenario_read(gridray_context *context, const void *text, size_t size,
                                        const gridray_map *map) {
    gr_text source = {0};
    gr_lines lines;
    bool ok = GR_GIVEN(context, map) && open_scenario(context, &source, text, size, &lines);
    gridray_scenario *scenario = ok ? gr_parse_scenario(context, lines, map) : NULL;
    gr_text_close(&source);
    return scenario;
}

bool gridray_scenario_is_changing(const void *text, size_t size) {
    gr_text source = {0};
    gr_lines lines;
    gr_span line;
    bool changes = open_scenario(NULL, &source, text, size, &lines) &&
                   gr_next_line(&lines, &line) && gr_opens_changing_scenario(line);
    gr_text_close(&source);
    return changes;
}

typedef struct patch_file {
    const gridray_read_options *options;
    gr_text text;
} patch_file;

static bool open_patch_file(gridray_context *context, void *user, gr_span name, gr_lines *lines) {
    patch_file *file = user;
    if (!file->options || !file->options->loader)
        return GR_BAD_ARGUMENT(context, "it needs a loader; see gridray_read_options_set_loader");
    char *path = gr_copy_text(context, name.text, name.length);
    if (!path)
        return false;
    const void *data = NULL;
    size_t size = 0;
    const char *failure = file->options->loader(file->options->loader_user, path, &data, &size);
    bool ok = failure ? GR_BAD_INPUT(context, GR_NOWHERE, "%s", failure)
                      : open_file(context, &file->text, data, size,
                                  &(gridray_read_options){.format = GR_FORMAT_SCENARIO});
    gridray_free(path);
    *lines = gr_lines_of(&file->text);
    return ok;
}

gridray_scenario *gridray_scenario_read_changing(gridray_context *context, const void *text,
                                                 size_t size, const gridray_read_options *options) {
    gr_text source = {0};
    gr_lines lines;
    patch_file patches = {options, {.data = ""}};
    bool ok = open_scenario(context, &source, text, size, &lines);
    gridray_scenario *scenario =
        ok ? gr_parse_changing_scenario(context, lines, open_patch_file, &patches) : NULL;
    gr_text_close(&patches.text);
    gr_text_close(&source);
    return scenario;
}
