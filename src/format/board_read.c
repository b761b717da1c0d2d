/* Reads the grid of the board format. One pass measures it, and a second fills the board. */
#include "format/board_header.h"
#include "format/options.h"

#include <string.h>

typedef struct grid_reader {
    gridray_context *context;
    gridray_board *board;
    gr_lines rows;
    gr_byteset routine; /* characters that need no more attention than to be copied */
    size_t height;
    size_t width;
    size_t indent; /* what all rows share */
    bool padded;   /* there is a space inside, so short rows are padded */
} grid_reader;

static bool unknown_cell(grid_reader *reader, gr_span word) {
    const char *hint = "";
    if (word.place.line == reader->board->grid_place.line && gr_is_letter(word.text[0]))
        hint = "; `legend` or `terrain` can give it a meaning, and a title goes after `name:`";
    else if (word.text[0] == '\t')
        hint = "; a tab may only separate the cells of a spaced board";
    return GR_BAD_INPUT(reader->context, word.place, "unknown cell '%s'%s",
                        gr_excerpt_of(word).text, hint);
}

static bool is_cell(const gr_palette *palette, gr_span word) {
    gr_spelling spelling;
    gr_cell cell;
    return gr_spelling_from(word.text, word.length, &spelling) &&
           (gr_palette_code(palette, spelling) != GR_NO_CODE ||
            gr_palette_lookup(palette, spelling, &cell));
}

static bool store_cell(grid_reader *reader, gr_span word, gridray_point at) {
    gr_palette *palette = &reader->board->palette;
    gr_spelling spelling;
    if (!gr_spelling_from(word.text, word.length, &spelling))
        return unknown_cell(reader, word);
    uint8_t code = gr_palette_code(palette, spelling);
    if (code == GR_NO_CODE) {
        gr_cell parsed;
        if (!gr_palette_lookup(palette, spelling, &parsed))
            return unknown_cell(reader, word);
        code = gr_palette_add(reader->context, palette, &parsed, word.place);
        if (code == GR_NO_CODE)
            return false;
    }
    gr_board_row(reader->board, at.y)[at.x] = code;
    gr_cell *cell = &palette->cells[code];
    if (!cell->seen[1].line)
        cell->seen[cell->seen[0].line != 0] = word.place;
    if (cell->piece.portal)
        return gr_board_add_portal(reader->context, reader->board, cell->piece.portal, at,
                                   word.place);
    if (cell->seen[1].line && word.length == 1)
        gr_byteset_add(&reader->routine, code);
    return true;
}

static bool ragged_row(grid_reader *reader, gr_place place, size_t cells, const char *hint) {
    return GR_BAD_INPUT(reader->context, place,
                        "ragged rows: this one has %zu cell%s, but the "
                        "first has %zu%s",
                        cells, cells == 1 ? "" : "s", reader->width, hint);
}

/* ---- Spaced boards ---- */

/* Counts the words of a row, up to the first that is no cell, which goes in `unknown`. */
static size_t count_cells(grid_reader *reader, gr_span row, gr_span *unknown) {
    size_t count = 0;
    for (gr_span word; gr_take_word(&row, &word); count++) {
        if (word.length == 1 && gr_byteset_has(&reader->routine, (uint8_t)word.text[0]))
            continue;
        if (!is_cell(&reader->board->palette, word)) {
            *unknown = word;
            break;
        }
        if (word.length == 1)
            gr_byteset_add(&reader->routine, (uint8_t)word.text[0]);
    }
    return count;
}

/* Sets `unknown` to the first word that is no cell; if there is none, measures the board. */
static bool measure_spaced(grid_reader *reader, gr_span *unknown) {
    gr_lines rows = reader->rows;
    gr_span ragged = {0};
    size_t ragged_cells = 0;
    reader->height = 0;
    for (gr_span row; !unknown->length && gr_next_board_line(&rows, &row); reader->height++) {
        size_t cells = count_cells(reader, row, unknown);
        if (!reader->height)
            reader->width = cells;
        if (cells != reader->width && !ragged.length) {
            ragged = row;
            ragged_cells = cells;
        }
    }
    reader->routine = (gr_byteset){0};
    if (unknown->length || !ragged.length)
        return true;
    gr_span word = {0};
    for (size_t i = 0; i <= reader->width; i++)
        gr_take_word(&ragged, &word);
    return ragged_row(reader, word.place, ragged_cells,
                      "; if the blanks are empty cells, use --format compact");
}

static bool fill_spaced(grid_reader *reader) {
    gr_lines rows = reader->rows;
    gridray_point at = {0, 0};
    for (gr_span row; gr_next_board_line(&rows, &row); at.y++) {
        at.x = 0;
        for (gr_span word; gr_take_word(&row, &word); at.x++)
            if (!store_cell(reader, word, at))
                return false;
    }
    return true;
}

/* ---- Compact boards ---- */

/* The cells of a row; `has_space` is set if one of them is a blank. */
static size_t count_compact_cells(gr_span row, const gr_byteset *plain, bool *has_space) {
    size_t cells = gr_byteset_span(plain, (const uint8_t *)row.text, row.length);
    row.text += cells;
    row.length -= cells;
    for (; row.length; cells++) {
        *has_space = *has_space || gr_blank_size(row);
        gr_take(&row, gr_character_size(row));
    }
    return cells;
}

static void measure_compact(grid_reader *reader) {
    gr_byteset plain = {0};
    for (unsigned c = '!'; c <= '~'; c++)
        gr_byteset_add(&plain, (uint8_t)c);
    gr_lines rows = reader->rows;
    size_t first_width = 0;
    size_t right_edge = 0;
    size_t deepest_indent = 0;
    reader->indent = SIZE_MAX;
    reader->height = 0;
    for (gr_span row; gr_next_board_line(&rows, &row); reader->height++) {
        size_t cells = count_compact_cells(row, &plain, &reader->padded);
        if (!reader->height)
            first_width = cells;
        reader->indent = GR_MIN(reader->indent, rows.indent);
        deepest_indent = GR_MAX(deepest_indent, rows.indent);
        right_edge = GR_MAX(right_edge, rows.indent + cells);
    }
    reader->padded = reader->padded || deepest_indent > reader->indent;
    reader->width = reader->padded ? right_edge - reader->indent : first_width;
}

static bool store_space(grid_reader *reader, gr_place place, gridray_point at) {
    if (!gr_byteset_has(&reader->routine, ' '))
        return store_cell(reader, (gr_span){" ", 1, place}, at);
    gr_board_row(reader->board, at.y)[at.x] = ' ';
    return true;
}

/* Stores the cells of `row` from `at` on, until the row or the board's width runs out. */
static bool store_compact_cells(grid_reader *reader, gr_span *row, gridray_point *at) {
    uint8_t *codes = gr_board_row(reader->board, at->y);
    while (row->length && (size_t)at->x < reader->width) {
        size_t run = gr_byteset_span(&reader->routine, (const uint8_t *)row->text,
                                     GR_MIN(row->length, reader->width - (size_t)at->x));
        if (run) {
            memcpy(codes + at->x, row->text, run);
            row->text += run;
            row->length -= run;
            row->place.column += (uint32_t)run;
            at->x += (int32_t)run;
            continue;
        }
        gr_span character = gr_take(row, gr_character_size(*row));
        bool space = gr_blank_size(character) && character.text[0] != '\t';
        if (!(space ? store_space(reader, character.place, *at)
                    : store_cell(reader, character, *at)))
            return false;
        at->x++;
    }
    return true;
}

static bool fill_compact_row(grid_reader *reader, gr_span row, size_t indent, int32_t y) {
    if (gr_is_header_line(row))
        return GR_BAD_INPUT(reader->context, row.place, "headers must come before the grid");
    gridray_point at = {0, y};
    for (; (size_t)at.x < indent; at.x++)
        if (!store_space(reader, row.place, at))
            return false;
    if (!store_compact_cells(reader, &row, &at))
        return false;
    if (row.length || ((size_t)at.x < reader->width && !reader->padded))
        return ragged_row(reader, row.place, (size_t)at.x + gr_count_characters(row), "");
    for (; (size_t)at.x < reader->width; at.x++)
        if (!store_space(reader, row.place, at))
            return false;
    return true;
}

static bool fill_compact(grid_reader *reader) {
    gr_lines rows = reader->rows;
    int32_t y = 0;
    for (gr_span row; gr_next_board_line(&rows, &row); y++) {
        if (y && reader->padded &&
            gr_count_characters(rows.widest_blank) >= reader->indent + reader->width)
            gr_note(reader->context, rows.widest_blank.place.line,
                    "skipped a line of blanks; a row of empty cells needs a '.'");
        if (!fill_compact_row(reader, row, rows.indent - reader->indent, y))
            return false;
    }
    return true;
}

/* ---- Either ---- */

/* A spaced board with one bad word reads as a compact one, which then fails at some other cell. */
static bool meant_to_be_spaced(const grid_reader *reader) {
    enum { WORDS_TO_LOOK_AT = 4096 };
    gr_lines rows = reader->rows;
    size_t cells = 0;
    size_t others = 0;
    for (gr_span row; cells + others < WORDS_TO_LOOK_AT && gr_next_board_line(&rows, &row);) {
        if (gr_is_header_line(row))
            return false;
        for (gr_span word; gr_take_word(&row, &word);) {
            if (is_cell(&reader->board->palette, word))
                cells++;
            else
                others++;
        }
    }
    return reader->padded && cells > others;
}

static bool allocate_grid(grid_reader *reader) {
    return gr_board_allocate(reader->context, reader->board, reader->board->grid_place,
                             (int64_t)reader->width, (int64_t)reader->height);
}

static bool read_grid(grid_reader *reader, gridray_format format) {
    gr_span unknown = {0};
    if (format != GRIDRAY_FORMAT_COMPACT) {
        if (!measure_spaced(reader, &unknown))
            return false;
        if (!unknown.length) {
            reader->board->spaced = reader->width > 1;
            return allocate_grid(reader) && fill_spaced(reader);
        }
        if (format == GRIDRAY_FORMAT_SPACED)
            return unknown_cell(reader, unknown);
    }
    measure_compact(reader);
    if (!allocate_grid(reader))
        return false;
    return fill_compact(reader) ||
           (unknown.length && meant_to_be_spaced(reader) && unknown_cell(reader, unknown));
}

static bool read_board_text(gridray_context *context, gridray_board *board, const gr_text *text,
                            const gridray_read_options *options) {
    grid_reader reader = {.context = context, .board = board, .rows = gr_lines_of(text)};
    gr_lines ahead = reader.rows;
    gr_span line;
    if (!gr_next_line(&ahead, &line))
        return GR_BAD_INPUT(context, ((gr_place){1, 1}), "the input is empty");
    if (!gr_read_headers(context, board, &reader.rows, options->legend))
        return false;
    ahead = reader.rows;
    if (!gr_next_board_line(&ahead, &line))
        return GR_BAD_INPUT(context, gr_place_below(&reader.rows),
                            "the board has no grid of cells");
    board->grid_place = line.place;
    return read_grid(&reader, options->format) && gr_board_check(context, board);
}

gridray_board *gridray_board_read(gridray_context *context, const void *text, size_t size,
                                  const gridray_read_options *options) {
    options = gr_read_options(options);
    if (options->format != GRIDRAY_FORMAT_AUTO && !gr_is_board_format(options->format)) {
        gr_set_error(context, GRIDRAY_ERROR_ARGUMENT, GR_NOWHERE,
                     "a board is read in the format board, compact or spaced");
        return NULL;
    }
    gr_text source = {0};
    gridray_board *board = gr_board_create(context);
    bool ok = board && gr_text_open(context, &source, text, size) &&
              gr_text_unquote(context, &source, options->legend) &&
              read_board_text(context, board, &source, options);
    gr_text_close(&source);
    if (ok)
        return board;
    gridray_board_free(board);
    return NULL;
}

static bool fill_from_array(grid_reader *reader, const char *cells) {
    gridray_board *board = reader->board;
    if (!cells) {
        uint8_t code = gr_palette_add_piece(reader->context, &board->palette, (gr_piece){0});
        memset(board->codes, code, reader->width * (size_t)board->height);
        return code != GR_NO_CODE;
    }
    for (int32_t y = 0; y < board->height; y++) {
        gridray_point at = {0, y};
        gr_span row = {cells + (size_t)y * reader->width, reader->width, {(uint32_t)y + 1, 1}};
        if (!store_compact_cells(reader, &row, &at))
            return false;
        if (at.x < board->width)
            return GR_BAD_INPUT(reader->context, row.place, "each cell of an array is one byte");
    }
    return gr_board_check(reader->context, board);
}

gridray_board *gridray_board_new(gridray_context *context, int32_t width, int32_t height,
                                 const char *cells, const char *headers) {
    gr_text source = {.data = headers ? headers : "", .size = headers ? strlen(headers) : 0};
    gridray_board *board = gr_board_create(context);
    grid_reader reader = {context, board, gr_lines_of(&source), .width = (size_t)width};
    gr_span line;
    if (board && gr_read_headers(context, board, &reader.rows, NULL) &&
        (!gr_next_board_line(&reader.rows, &line) ||
         GR_BAD_INPUT(context, line.place, "'%s' is no header line", gr_excerpt_of(line).text)) &&
        gr_board_allocate(context, board, GR_NOWHERE, width, height) &&
        fill_from_array(&reader, cells))
        return board;
    gridray_board_free(board);
    return NULL;
}
