/* Tells a file's format from its first lines. */
#include "format/board_header.h"
#include "format/map_formats.h"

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

static gridray_format detect_text(gridray_context *context, gr_text *text) {
    gr_lines lines = gr_lines_of(text);
    gr_span line;
    /* The first line may be a title. */
    for (size_t i = 0; i < 2 && gr_next_line(&lines, &line); i++) {
        if (gr_is_header_line(line))
            return GRIDRAY_FORMAT_BOARD;
        if (gr_is_movingai_header(line))
            return GRIDRAY_FORMAT_MOVINGAI;
    }
    if (!gr_text_unquote(context, text, NULL))
        return GRIDRAY_FORMAT_AUTO;
    return looks_like_ball(text) ? GRIDRAY_FORMAT_BALL : GRIDRAY_FORMAT_BOARD;
}

gridray_format gridray_detect_format(gridray_context *context, const void *data, size_t size) {
    gr_text text;
    gridray_format format = gr_text_open(context, &text, data, size) ? detect_text(context, &text)
                                                                     : GRIDRAY_FORMAT_AUTO;
    gr_text_close(&text);
    return format;
}
