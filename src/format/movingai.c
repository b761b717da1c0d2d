/* Reads Moving AI maps. */
#include "format/board_header.h"
#include "format/parsers.h"

#include <string.h>

bool gr_opens_movingai(gr_span line) {
    gr_span key;
    gr_span value;
    int64_t size = 0;
    if (!gr_take_word(&line, &key) || !gr_take_word(&line, &value) || line.length)
        return false;
    if (gr_span_is(key, "type"))
        return gr_span_is(value, "octile") || key.text[0] == 't';
    return (gr_span_is(key, "height") || gr_span_is(key, "width")) &&
           gr_parse_integer(value, &size);
}

static bool read_movingai_header(gridray_context *context, gr_lines *lines, gridray_point *size) {
    int64_t width = -1;
    int64_t height = -1;
    gr_span line = {"", 0, {1, 1}};
    gr_place size_place = line.place;
    while (gr_next_line(lines, &line) && !gr_span_is(line, "map")) {
        gr_span key;
        gr_take_word(&line, &key);
        gr_span value = gr_trim(line);
        bool is_width = gr_span_is(key, "width");
        if (is_width || gr_span_is(key, "height")) {
            int64_t *side = is_width ? &width : &height;
            size_place = value.place;
            if (gr_parse_integer(value, side) && *side >= 0)
                continue;
        } else if (gr_span_is(key, "type") && gr_span_is(value, "octile")) {
            continue;
        }
        return GR_BAD_INPUT(context, key.place,
                            "expected 'type octile', 'height N', 'width N' or 'map'");
    }
    if (width < 0 || height < 0)
        return GR_BAD_INPUT(context, line.place, "the map's %s is missing",
                            width < 0 ? "width" : "height");
    *size = (gridray_point){(int32_t)width, (int32_t)height};
    return gr_check_size(context, size_place, width, height);
}

typedef struct movingai_letters {
    gr_byteset floor, cells;
    bool has_water; /* no legend has given W another meaning */
} movingai_letters;

/* A legend's values are the cells of a board. */
static bool read_letters(gridray_context *context, const char *legend, movingai_letters *letters) {
    *letters = (movingai_letters){gr_byteset_of(".GS"), gr_byteset_of(".GS@OTW"), true};
    if (!legend)
        return true;
    gridray_board *board = gr_board_create(context);
    bool ok = board && gr_read_legend(context, board, gr_trim(gr_span_of(legend)));
    letters->floor = (gr_byteset){0};
    for (uint8_t c = '!'; ok && c <= '~'; c++) {
        const gr_cell *alias = gr_palette_alias(&board->palette, (gr_spelling){{(char)c}});
        letters->has_water = letters->has_water && !(alias && c == 'W');
        if (alias)
            gr_byteset_add(&letters->cells, c);
        if (alias ? gr_palette_kind(&board->palette, alias->piece.kind)->floor
                  : strchr(".GS", c) != NULL)
            gr_byteset_add(&letters->floor, c);
    }
    gridray_board_free(board);
    return ok;
}

static bool load_movingai_row(gridray_context *context, gridray_map *map, int32_t y,
                              const movingai_letters *letters, gr_span row) {
    gr_map_load_row(map, y, &letters->floor, (const uint8_t *)row.text);
    if (!letters->has_water || !memchr(row.text, 'W', row.length))
        return true;
    for (gridray_point at = {0, y}; (size_t)at.x < row.length; at.x++)
        if (row.text[at.x] == 'W' && !gr_map_load_water(context, map, at))
            return false;
    return true;
}

/* With no `map` it only looks for the error. */
static bool read_movingai_rows(gridray_context *context, gr_lines *lines, gridray_point size,
                               const movingai_letters *letters, gridray_map *map) {
    size_t width = (size_t)size.x;
    gr_span row;
    for (int32_t y = 0; y < size.y; y++) {
        if (!gr_next_line(lines, &row))
            return GR_BAD_INPUT(context, gr_place_below(lines),
                                "the map is cut short: it has %d of its %d rows", y, size.y);
        const uint8_t *bytes = (const uint8_t *)row.text;
        size_t valid = gr_byteset_span(&letters->cells, bytes, row.length);
        gr_place place = {row.place.line, row.place.column + (uint32_t)GR_MIN(valid, width)};
        if (valid < row.length) {
            gr_take(&row, valid);
            gr_span cell = gr_take(&row, gr_character_size(row));
            return GR_BAD_INPUT(context, cell.place,
                                "unknown cell '%s'; a Moving AI map has . G S @ O T W, and "
                                "--legend can add others, as in 'E=., x=@'",
                                gr_excerpt_of(cell).text);
        }
        if (valid != width)
            return GR_BAD_INPUT(context, place,
                                "ragged rows: this one has %zu cells, but the width is %zu", valid,
                                width);
        if (map && !load_movingai_row(context, map, y, letters, row))
            return false;
    }
    return !gr_next_line(lines, &row) ||
           GR_BAD_INPUT(context, row.place, "the map has more rows than its height, %d", size.y);
}

gridray_map *gr_parse_movingai(gridray_context *context, gr_lines lines,
                               const gridray_read_options *options) {
    gridray_point size = {0, 0};
    movingai_letters letters;
    if (!read_movingai_header(context, &lines, &size) ||
        !read_letters(context, options->legend, &letters))
        return NULL;
    /* No memory is taken for rows that the text cannot hold. */
    if ((size_t)size.x * (size_t)size.y > lines.text->size) {
        read_movingai_rows(context, &lines, size, &letters, NULL);
        return NULL;
    }
    gridray_map *map = gr_map_create(context, size.x, size.y);
    return gr_map_finish(map, map && read_movingai_rows(context, &lines, size, &letters, map));
}
