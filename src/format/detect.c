/* Tells a file's format from its first lines. */
#include "format/board_header.h"
#include "format/image.h"
#include "format/table.h"

#include <string.h>

enum { SAMPLE_LINES = 64 };

static bool is_all_integers(gr_span line) {
    int64_t value = 0;
    for (gr_span word; gr_take_word(&line, &word);)
        if (!gr_parse_integer(word, &value))
            return false;
    return true;
}

/* Portals are digits too, but there are at most 18 of them, and none is 0. */
static bool looks_like_ball(const gr_text *text) {
    enum { MOST_PORTALS = 18 };
    gr_lines lines = gr_lines_of(text);
    gr_byteset numerals = gr_byteset_of("0123456789-");
    gr_skip_title(NULL, &lines, &numerals);
    size_t digits = 0;
    size_t count = 0;
    for (gr_span line; count < SAMPLE_LINES && gr_next_line(&lines, &line); count++) {
        if (!is_all_integers(line))
            return false;
        for (size_t i = 0; i < line.length; i++)
            digits += gr_is_digit(line.text[i]);
        if (digits > MOST_PORTALS || gr_span_has(line, "0"))
            return true;
    }
    return count > 0;
}

static bool is_ros_line(gr_span line) {
    if (line.text[0] == '{')
        return gr_span_has(line, "image") && gr_span_has(line, "resolution");
    if (!memchr(line.text, ':', line.length))
        return false;
    gr_span key = gr_take_until(&line, ':');
    if (key.length > 2 && (key.text[0] == '"' || key.text[0] == '\''))
        key = (gr_span){key.text + 1, key.length - 2, key.place};
    return gr_span_is(key, "image") || gr_span_is(key, "resolution");
}

static bool looks_like_ros(const gr_text *text) {
    gr_lines lines = gr_lines_of(text);
    gr_span line;
    for (size_t count = 0; count < SAMPLE_LINES && gr_next_line(&lines, &line);) {
        if (is_ros_line(line))
            return true;
        count += line.text[0] != '#' || !gr_span_has(line, " ");
    }
    return false;
}

/* Most lines are mostly numbers, and are written as neither a board nor the ball format is. */
static bool looks_like_csv(const gr_text *text) {
    enum { SAMPLE_BYTES = 4096 };
    gr_lines lines = gr_lines_of(text);
    size_t others = 0;
    size_t rows = 0;
    size_t separated_rows = 0;
    size_t width = 0;
    bool even = true;
    bool has_non_integer = false;
    for (gr_span line; rows + others < SAMPLE_LINES && gr_next_line(&lines, &line);) {
        if (!rows && gr_declared_separator(lines.untrimmed))
            return true;
        bool whole = line.length <= SAMPLE_BYTES;
        line.length = GR_MIN(line.length, SAMPLE_BYTES);
        gr_row_census census = gr_census_of(line);
        /* A board's comment starts with a semicolon too. */
        bool separated = line.text[0] == ';' ? memchr(line.text + 1, ';', line.length - 1) ||
                                                   (line.length > 1 && gr_is_digit(line.text[1]))
                                             : gr_span_has(line, ",") || gr_span_has(line, ";");
        if (census.numbers * 2 < census.words || (!census.words && !separated)) {
            others++;
            continue;
        }
        even = even && (!rows || !whole || census.separators || census.words == width);
        width = census.words;
        rows++;
        separated_rows += separated;
        has_non_integer = has_non_integer || census.has_non_integer || gr_span_has(line, "\"\t\"");
    }
    return rows && rows >= others && (separated_rows * 2 >= rows || (has_non_integer && even));
}

static gridray_format guess_map_format(const gr_text *text) {
    if (gr_has_netpbm_header(text))
        return GRIDRAY_FORMAT_IMAGE;
    if (looks_like_ros(text))
        return GRIDRAY_FORMAT_ROS;
    gr_lines lines = gr_lines_of(text);
    gr_span line;
    /* The first line may be a title. */
    for (size_t i = 0; i < 2 && gr_next_line(&lines, &line); i++) {
        if (gr_is_header_line(line))
            return GRIDRAY_FORMAT_BOARD;
        if (gr_is_movingai_header(line))
            return GRIDRAY_FORMAT_MOVINGAI;
        if (line.text[0] == '[' || line.text[0] == '{')
            return GRIDRAY_FORMAT_JSON;
    }
    return looks_like_csv(text) ? GRIDRAY_FORMAT_CSV : GRIDRAY_FORMAT_AUTO;
}

/* `P1` and `1.1` are rows of a board too, so whatever reads as a board is one. Such a likeness
 * rests on a few portals, and does not last through a large file. */
static gridray_format unless_board(gridray_context *context, gr_span file, gridray_format format) {
    enum { LARGEST_LOOKALIKE = 1 << 20 };
    if (file.length > LARGEST_LOOKALIKE)
        return format;
    const gridray_read_options options = {.format = GRIDRAY_FORMAT_BOARD};
    gridray_board *board = gridray_board_read(context, file.text, file.length, &options);
    if (!board)
        return context->error == GRIDRAY_ERROR_MEMORY ? GRIDRAY_FORMAT_AUTO : format;
    gridray_board_free(board);
    return GRIDRAY_FORMAT_BOARD;
}

static gridray_format detect_text(gridray_context *context, gr_span file, gr_text *text) {
    if (!gr_text_open_map(context, text, file.text, file.length))
        return GRIDRAY_FORMAT_AUTO;
    gridray_format format = guess_map_format(text);
    if (format == GRIDRAY_FORMAT_BOARD || format == GRIDRAY_FORMAT_MOVINGAI)
        return format;
    if (format != GRIDRAY_FORMAT_AUTO)
        return unless_board(context, file, format);
    if (!gr_text_unquote(context, text, NULL))
        return GRIDRAY_FORMAT_AUTO;
    return looks_like_ball(text) ? GRIDRAY_FORMAT_BALL : GRIDRAY_FORMAT_BOARD;
}

gridray_format gridray_detect_format(gridray_context *context, const void *data, size_t size) {
    if (gr_has_image_signature(data, size))
        return GRIDRAY_FORMAT_IMAGE;
    /* Notes, and the errors of a reading that is only tried, are left to the real reading. */
    gridray_context quiet = context ? *context : (gridray_context){0};
    quiet.note = NULL;
    gr_text text;
    gridray_format format = detect_text(&quiet, (gr_span){data, size, {0}}, &text);
    gr_text_close(&text);
    if (format == GRIDRAY_FORMAT_AUTO)
        gr_copy_error(context, &quiet);
    return format;
}
