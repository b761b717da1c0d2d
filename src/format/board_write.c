#include "format/board_header.h"

#include <string.h>

static size_t cell_characters(const gr_cell *cell) {
    return gr_count_characters(gr_span_of(cell->spelling.text));
}

static bool needs_blanks(const gr_cell *cell, const gr_kind *kind) {
    (void)kind;
    return cell_characters(cell) > 1;
}

/* A narrow compact row such as `*!` would be read back as one cell of a spaced board. */
static bool would_read_as_spaced(const gridray_board *board) {
    enum { LONGEST_CELL = 4 };
    if (board->width == 1 || board->width > LONGEST_CELL)
        return false;
    for (gridray_point at = {0, 0}; at.y < board->height; at.y++) {
        char row[LONGEST_CELL * GR_SPELLING_SIZE];
        size_t length = 0;
        for (at.x = 0; at.x < board->width; at.x++)
            for (const char *c = gr_board_at(board, at)->spelling.text; *c; c++)
                row[length++] = *c;
        gr_cell cell;
        if (!gr_lookup_word(&board->palette, (gr_span){row, length, GR_NOWHERE}, &cell))
            return false;
    }
    return true;
}

static bool is_spaced_as_typed(const gridray_board *board) {
    gr_byteset long_cells = gr_palette_select(&board->palette, needs_blanks);
    gridray_point at = {0, 0};
    return board->spaced || gr_board_find(board, &long_cells, &at);
}

bool gr_is_written_spaced(const gridray_board *board) {
    return is_spaced_as_typed(board) || would_read_as_spaced(board);
}

/* How each code is written. */
typedef struct grid_style {
    const char *text[GR_CODES];
    uint8_t characters[GR_CODES];
    bool spaced;
} grid_style;

static void style_as_typed(grid_style *style, const gridray_board *board) {
    for (size_t code = 0; code < GR_CODES; code++) {
        style->text[code] = board->palette.cells[code].spelling.text;
        style->characters[code] = (uint8_t)cell_characters(&board->palette.cells[code]);
    }
    style->spaced = is_spaced_as_typed(board);
}

static void write_rows(gr_buffer *out, const gridray_board *board, const grid_style *style) {
    size_t width = (size_t)board->width;
    uint8_t *column_widths = gr_zalloc(out->context, width, 1);
    out->failed = out->failed || !column_widths;
    for (int32_t y = 0; column_widths && style->spaced && y < board->height; y++)
        for (size_t x = 0; x < width; x++)
            column_widths[x] =
                GR_MAX(column_widths[x], style->characters[gr_board_row(board, y)[x]]);
    for (int32_t y = 0; !out->failed && y < board->height; y++) {
        const uint8_t *codes = gr_board_row(board, y);
        size_t length = width;
        while (length > 1 && style->text[codes[length - 1]][0] == ' ')
            length--;
        for (size_t x = 0; x < length; x++) {
            for (const char *c = style->text[codes[x]]; *c; c++)
                gr_append_char(out, *c);
            if (style->spaced && x + 1 < length)
                for (size_t i = style->characters[codes[x]]; i <= column_widths[x]; i++)
                    gr_append_char(out, ' ');
        }
        gr_append_char(out, '\n');
    }
    gridray_free(column_widths);
}

char *gridray_board_write(gridray_context *context, const gridray_board *board) {
    if (!GR_GIVEN(context, board))
        return NULL;
    grid_style style;
    style_as_typed(&style, board);
    style.spaced = style.spaced || would_read_as_spaced(board);
    /* Spaces would not always be read back as the same cells. */
    gr_cell empty;
    if (gr_palette_find_piece(&board->palette, (gr_piece){.kind = GR_EMPTY}, &empty))
        style.text[' '] = empty.spelling.text;
    gr_buffer out = {.context = context};
    gr_write_headers(&out, board);
    write_rows(&out, board, &style);
    return gr_buffer_finish(&out);
}

static bool shows_path(const gr_cell *cell, const gr_palette *palette) {
    unsigned kind = cell->piece.kind;
    return gr_palette_kind(palette, kind)->floor && kind != GR_START && kind != GR_GOAL &&
           kind != GR_PORTAL;
}

char *gridray_board_write_path(gridray_context *context, const gridray_board *board,
                               const gridray_point *path, size_t count) {
    if (!GR_GIVEN(context, board) || (count && !GR_GIVEN(context, path)))
        return NULL;
    for (size_t i = 0; i < count; i++)
        if (!gr_check_point(context, "the path's cell", path[i], board->width, board->height))
            return NULL;
    gridray_board *marked = gr_board_copy(context, board);
    if (!marked)
        return NULL;
    grid_style style;
    style_as_typed(&style, board);
    /* A legend may have made a wall of the dot. */
    gr_cell empty;
    bool can_empty = gr_palette_find_piece(&board->palette, (gr_piece){.kind = GR_EMPTY}, &empty);
    for (size_t code = 0; code < GR_CODES; code++)
        if (board->palette.cells[code].piece.kind == GR_PATH)
            style.text[code] = can_empty ? empty.spelling.text : ".";
    /* No cell has this code, so it is free to stand for the new path. */
    style.text[GR_NO_CODE] = "P";
    style.characters[GR_NO_CODE] = 1;
    for (size_t i = 0; i < count; i++)
        if (shows_path(gr_board_at(board, path[i]), &board->palette))
            gr_board_row(marked, path[i].y)[path[i].x] = GR_NO_CODE;
    gr_buffer out = {.context = context};
    write_rows(&out, marked, &style);
    gridray_board_free(marked);
    return gr_buffer_finish(&out);
}
