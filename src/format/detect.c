/* Chooses a file's format by looking at it. Nothing is parsed here, and the choice is final. */
#include "format/board_header.h"
#include "format/parsers.h"

#include <string.h>

enum { SAMPLE_LINES = 64, SAMPLE_BYTES = 4096 };

bool gr_check_not_foreign(gridray_context *context, gr_span start) {
#define SIGNATURE(offset, bytes) offset, sizeof(bytes) - 1, bytes
    static const char as_image[] = "save it as PNG or PGM";
    static const struct {
        size_t offset, size;
        const char *bytes, *name, *cure;
    } formats[] = {
        {SIGNATURE(0, "\xff\xd8\xff"), "a JPEG image", as_image},
        {SIGNATURE(0, "GIF87a"), "a GIF image", as_image},
        {SIGNATURE(0, "GIF89a"), "a GIF image", as_image},
        {SIGNATURE(0, "II*\0"), "a TIFF image", as_image},
        {SIGNATURE(0, "MM\0*"), "a TIFF image", as_image},
        {SIGNATURE(0, "II+\0"), "a TIFF image", as_image},
        {SIGNATURE(0, "MM\0+"), "a TIFF image", as_image},
        {SIGNATURE(8, "WEBPVP8"), "a WebP image", as_image},
        {SIGNATURE(0, "\x93NUMPY"), "a NumPy .npy file", "save it with numpy.savetxt"},
        {SIGNATURE(0, "PK\3\4"), "a ZIP archive, as .xlsx and .npz files are", "save it as CSV"},
        {SIGNATURE(0, "\x1f\x8b"), "a gzip file", "unpack it"},
    };
    const char *name = NULL;
    const char *cure = as_image;
    for (size_t i = 0; i < GR_COUNT(formats); i++) {
        if (start.length >= formats[i].offset + formats[i].size &&
            memcmp(start.text + formats[i].offset, formats[i].bytes, formats[i].size) == 0) {
            name = formats[i].name;
            cure = formats[i].cure;
        }
    }
    gr_span head = gr_trim((gr_span){start.text, GR_MIN(start.length, 64), {0}});
    if (gr_span_starts(head, "BM") && head.length > 10 && memcmp(head.text + 6, "\0\0\0\0", 4) == 0)
        name = "a BMP image";
    if (gr_span_starts(head, "P7") && (gr_span_has(head, "WIDTH ") || gr_span_has(head, "HEIGHT ")))
        name = "a PAM image";
    gr_span tag = head;
    gr_take(&tag, gr_span_starts(head, "<?") || gr_span_starts(head, "<!")
                      ? 2
                      : gr_span_starts(head, "<"));
    static const char *const tags[] = {"xml", "doctype", "svg", "map", "html", "data", "layer"};
    if (tag.text > head.text && GR_AMONG(gr_take_letters(&tag), tags) >= 0) {
        name = "XML, as Tiled's .tmx and SVG are";
        cure = "export it as CSV or PNG";
    }
    return !name || GR_BAD_INPUT(context, GR_NOWHERE, "this is %s; %s", name, cure);
}

bool gr_may_be_board(const gr_text *text, const char *legend) {
    gr_byteset cells = gr_row_characters(legend);
    size_t uses[10] = {0};
    bool has_rows = false;
    gr_lines lines = gr_lines_of(text);
    for (gr_span row; gr_next_board_line(&lines, &row); has_rows = true) {
        for (const char *c = row.text; c < row.text + row.length; c++) {
            bool known = (uint8_t)*c >= 0x80 || gr_byteset_has(&cells, (uint8_t)*c);
            if (gr_is_digit(*c) ? !known || ++uses[*c - '0'] > 2
                                : !known && !(*c && strchr(" \tABCEHRT", *c)))
                return false;
        }
    }
    for (size_t digit = 0; digit < GR_COUNT(uses); digit++)
        if (uses[digit] == 1)
            return false;
    return has_rows;
}

bool gr_is_binary_image(gr_span bytes) {
    bool netpbm = bytes.length > 2 && bytes.text[0] == 'P' && bytes.text[1] >= '4' &&
                  bytes.text[1] <= '6' && strchr(" \t\r\n#", bytes.text[2]);
    return gr_span_starts(bytes, "\x89PNG") ||
           (netpbm && !gr_may_be_board(&(gr_text){.data = bytes.text, .size = bytes.length}, NULL));
}

gridray_format gr_format_opened_by(gr_span line) {
    line.length = GR_MIN(line.length, SAMPLE_BYTES);
    if (gr_is_header_line(line))
        return GRIDRAY_FORMAT_BOARD;
    if (gr_opens_movingai(line))
        return GRIDRAY_FORMAT_MOVINGAI;
    if (gr_opens_esri(line))
        return GRIDRAY_FORMAT_ESRI;
    if (gr_opens_netpbm(line))
        return GRIDRAY_FORMAT_IMAGE;
    if (gr_declared_separator(line) || gr_span_starts(line, "[,1]"))
        return GRIDRAY_FORMAT_CSV;
    return gr_opens_list(line) ? GRIDRAY_FORMAT_JSON : GRIDRAY_FORMAT_AUTO;
}

/* One key with a capital may be the title of something else. */
static bool looks_like_ros(const gr_text *text) {
    gr_lines lines = gr_lines_of(text);
    gr_span line;
    size_t keys = 0;
    for (size_t count = 0; count < SAMPLE_LINES && keys < 2 && gr_next_line(&lines, &line);) {
        if (line.text[0] == '{' && gr_span_has(line, "image") && gr_span_has(line, "resolution"))
            return true;
        gr_take(&line, gr_span_starts_with_any(line, "\"'"));
        if (gr_starts_with_ros_key(line) && gr_span_has(line, ":"))
            keys += gr_lower(line.text[0]) == line.text[0] ? 2 : 1;
        count += !gr_span_starts(line, "# ") || !gr_is_table_comment(line);
    }
    return keys >= 2;
}

/* CSV if most lines are mostly numbers, and the ball format if all but a title are integers. */
static gridray_format format_of_numbers(const gr_text *text) {
    gr_lines lines = gr_lines_of(text);
    size_t rows = 0;
    size_t others = 0;
    bool integers = true;
    for (gr_span line; rows + others < SAMPLE_LINES && gr_next_line(&lines, &line);) {
        line.length = GR_MIN(line.length, SAMPLE_BYTES);
        gr_row_census census = gr_census_of(line);
        bool separated = gr_span_has(line, ",") || gr_span_has(line, ";");
        bool comment = gr_span_starts(line, "; ") && census.separators == 1;
        if (comment || census.numbers * 2 < census.words || (!census.words && !separated)) {
            others++;
            continue;
        }
        rows++;
        integers =
            integers && !separated && !gr_span_has(line, "\"") && census.integers == census.numbers;
    }
    if (!rows || rows < others)
        return GRIDRAY_FORMAT_BOARD;
    return integers ? GRIDRAY_FORMAT_BALL : GRIDRAY_FORMAT_CSV;
}

gridray_format gr_choose_format(const gr_text *text, const gridray_read_options *options) {
    if (looks_like_ros(text))
        return GRIDRAY_FORMAT_ROS;
    gridray_format format = GRIDRAY_FORMAT_AUTO;
    gr_lines lines = gr_lines_of(text);
    gr_span line;
    /* The first line may be a title. */
    for (size_t i = 0; i < 2 && !format && gr_next_board_line(&lines, &line); i++)
        format = gr_format_opened_by(line);
    if (format == GRIDRAY_FORMAT_BOARD || format == GRIDRAY_FORMAT_MOVINGAI ||
        format == GRIDRAY_FORMAT_ESRI)
        return format;
    bool cells = options->cells != GRIDRAY_CELLS_UNSET;
    /* A legend can make cells of digits, commas and brackets. */
    if (options->legend && !cells && format != GRIDRAY_FORMAT_IMAGE)
        return GRIDRAY_FORMAT_BOARD;
    if (!format)
        format = format_of_numbers(text);
    if (cells && (format == GRIDRAY_FORMAT_BALL || format == GRIDRAY_FORMAT_CSV))
        return GRIDRAY_FORMAT_CSV;
    if (format == GRIDRAY_FORMAT_BALL || (format == GRIDRAY_FORMAT_BOARD && !cells))
        return format;
    /* `P1` and `1.1` are rows of a board too. A mistyped table is what has a use for `cells`. */
    if (gr_may_be_board(text, options->legend))
        return GRIDRAY_FORMAT_BOARD;
    return format == GRIDRAY_FORMAT_BOARD ? GRIDRAY_FORMAT_CSV : format;
}
