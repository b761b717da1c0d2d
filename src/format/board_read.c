/* Reads the grid of the board format. One pass measures it, and a second fills the board. */
#include "format/board_header.h"
#include "format/parsers.h"

#include <string.h>

typedef struct grid_reader {
    gridray_context *context;
    gridray_board *board;
    gr_lines rows;
    gr_byteset routine; /* characters that need no more attention than to be copied */
    size_t width, height;
    /* The rest is for compact boards. */
    size_t indent;            /* what all rows share */
    size_t line_width;        /* of every row with its outer blanks; 0 if they differ */
    const char *first, *last; /* the rows that hold more than spaces lie between these */
    bool has_dots;
    bool padded; /* spaces are cells, so short rows are filled with them */
} grid_reader;

/* ---- Cells ---- */

static bool unknown_cell(grid_reader *reader, gr_span word) {
    const char *hint = "--legend, or a `legend` or `terrain` header, can give it a meaning";
    bool on_top = word.place.line == reader->board->grid_place.line && gr_is_letter(word.text[0]);
    if (word.text[0] == '\t')
        hint = "a tab may only separate the cells of a spaced board";
    return GR_BAD_INPUT(reader->context, word.place, "unknown cell '%s'; %s%s",
                        gr_excerpt_of(word).text, hint,
                        on_top ? ", and a title goes after `name:`" : "");
}

static bool rows_have(gr_lines rows, const char *one, const char *other) {
    for (gr_span row; gr_next_board_line(&rows, &row);)
        if (gr_span_has(row, one) || gr_span_has(row, other))
            return true;
    return false;
}

/* What mazes mean by a character that is no cell: "#", "G" or NULL. Shades, half blocks and
 * diagonals are left out, as they may be floor, two cells or mirrors. */
static const char *meaning_in_mazes(const grid_reader *reader, gr_span word) {
    static const char *const blocks[] = {"█", "▓", "■", "⬛"};
    bool box_line =
        word.length == 3 && memcmp(word.text, "─", 3) >= 0 && memcmp(word.text, "╿", 3) <= 0;
    if (GR_AMONG(word, blocks) >= 0 ||
        (box_line && (memcmp(word.text, "╱", 3) < 0 || memcmp(word.text, "╳", 3) > 0)))
        return "#";
    if (!gr_span_is(word, "e"))
        return NULL;
    const gr_palette *palette = &reader->board->palette;
    for (size_t i = 0; i < palette->aliases.count; i++)
        if (palette->aliases.items[i].piece.kind == GR_GOAL)
            return NULL;
    return rows_have(reader->rows, "S", "s") && !rows_have(reader->rows, "G", "g") ? "G" : NULL;
}

/* As if the board had a `legend` header for it, so that it keeps its meaning when it is written. */
static bool imply_legend(grid_reader *reader, gr_span character, const char *meaning) {
    gridray_board *board = reader->board;
    gr_buffer out = {.context = reader->context};
    gr_append_format(&out, "%slegend: %.*s=%s\n", board->definitions, (int)character.length,
                     character.text, meaning);
    char *text = gr_buffer_finish(&out);
    if (!text)
        return false;
    gridray_free(board->definitions);
    board->definitions = text;
    size_t length = character.length + strlen("=#");
    return gr_read_legend(reader->context, board,
                          (gr_span){text + strlen(text) - 1 - length, length, character.place});
}

/* The top row tells a maze of `+`, `-` and `|`. */
static bool adopt_line_drawing(grid_reader *reader, gr_span top) {
    const gr_palette *palette = &reader->board->palette;
    if (!(gr_span_has(top, "+-") || gr_span_has(top, "-+")) ||
        gr_palette_alias(palette, (gr_spelling){"+"}))
        return true;
    for (const char *line = "+-|"; *line; line++)
        if (!gr_palette_alias(palette, (gr_spelling){{*line}}) &&
            !imply_legend(reader, (gr_span){line, 1, top.place}, "#"))
            return false;
    return true;
}

/* Other mazes are framed by `_`, `*` or `.--.`, which a route would walk through. */
static bool check_frame_of_maze(const grid_reader *reader, gr_span top, gr_lines below) {
    bool stars = gr_span_has(top, "***");
    bool underscores = gr_span_has(top, "__") || gr_span_has(top, "_._");
    if (reader->board->palette.aliases.count || !gr_span_is_made_of(top, "_*-. SGEsge") ||
        !(stars || underscores || gr_span_has(top, "--")) ||
        !(rows_have(below, " ", " ") || (stars && rows_have(reader->rows, "S", "s"))))
        return true;
    size_t rows = 0;
    size_t sides = 0;
    for (gr_span row; gr_next_board_line(&below, &row); rows++) {
        if (!gr_span_is_made_of(row, "_|*-. SGEsge"))
            return true;
        sides += gr_span_starts_with_any(row, "|*") && row.text[row.length - 1] == row.text[0];
    }
    return sides * 2 < rows || !sides ||
           GR_BAD_INPUT(
               reader->context, top.place, "this maze has %s",
               underscores
                   ? "underscores as walls along the edges of its cells; draw each wall in a cell "
                     "of its own, with # or with + - |"
                   : "walls of characters that are floor; say which with --legend, as in '*=#'");
}

static bool is_cell(const grid_reader *reader, gr_span word) {
    const gr_palette *palette = &reader->board->palette;
    gr_spelling spelling;
    gr_cell cell;
    return gr_spelling_from(word.text, word.length, &spelling) &&
           (gr_palette_code(palette, spelling) != GR_NO_CODE ||
            gr_palette_lookup(palette, spelling, &cell) || meaning_in_mazes(reader, word));
}

static bool store_cell(grid_reader *reader, gr_span word, gridray_point at) {
    gr_palette *palette = &reader->board->palette;
    gr_spelling spelling;
    if (!gr_spelling_from(word.text, word.length, &spelling))
        return unknown_cell(reader, word);
    uint8_t code = gr_palette_code(palette, spelling);
    if (code == GR_NO_CODE) {
        gr_cell parsed;
        if (!gr_palette_lookup(palette, spelling, &parsed)) {
            const char *meaning = meaning_in_mazes(reader, word);
            if (!meaning)
                return unknown_cell(reader, word);
            if (!imply_legend(reader, word, meaning))
                return false;
            parsed = *gr_palette_alias(palette, spelling);
        }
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

static bool allocate_grid(grid_reader *reader) {
    return gr_board_allocate(reader->context, reader->board, reader->board->grid_place,
                             (int64_t)reader->width, (int64_t)reader->height);
}

/* ---- Compact boards ---- */

/* `plain` has the printable ASCII characters, which are the whole of most rows. */
static size_t count_columns(grid_reader *reader, gr_span row, const gr_byteset *plain) {
    size_t run = gr_byteset_span(plain, (const uint8_t *)row.text, row.length);
    gr_span rest = {row.text + run, row.length - run, {0}};
    reader->has_dots = reader->has_dots || gr_span_has(row, ".");
    reader->padded = reader->padded || gr_span_has(rest, " ") || gr_span_has(rest, "\xc2\xa0");
    return run + gr_count_characters(rest);
}

/* A line of spaces is a row if it is as wide as one. Round a board of dots it is only a margin. */
static bool is_row_of_spaces(const grid_reader *reader, gr_span line) {
    size_t width = gr_count_characters(line);
    bool inside = line.text > reader->first && line.text < reader->last;
    return width && !gr_span_has(line, "\t") &&
           (width == reader->indent + reader->width ? inside || !reader->has_dots || reader->padded
                                                    : inside && width == reader->line_width);
}

static bool next_compact_row(const grid_reader *reader, gr_lines *rows, gr_span *row) {
    while (gr_next_any_line(rows, row))
        if (row->length ? row->text[0] != ';' : is_row_of_spaces(reader, rows->untrimmed))
            return true;
    return false;
}

/* Outer blanks are margins, unless the rows need them to make a rectangle. Returns whether they do.
 */
static bool measure_compact(grid_reader *reader) {
    gr_byteset plain = {0};
    for (unsigned c = '!'; c <= '~'; c++)
        gr_byteset_add(&plain, (uint8_t)c);
    gr_lines rows = reader->rows;
    size_t first_end = 0;
    size_t ends[2] = {SIZE_MAX, 0}; /* the least and the most */
    size_t indents[2] = {SIZE_MAX, 0};
    for (gr_span row; gr_next_board_line(&rows, &row); reader->last = row.text) {
        size_t end = rows.indent + count_columns(reader, row, &plain);
        const char *stop = row.text + row.length;
        size_t blanks = (size_t)(rows.untrimmed.text + rows.untrimmed.length - stop);
        size_t width = end + gr_count_characters((gr_span){stop, blanks, {0}});
        reader->height++;
        if (!first_end) {
            first_end = end;
            reader->first = row.text;
            reader->line_width = width;
        }
        reader->line_width = width == reader->line_width ? width : 0;
        ends[0] = GR_MIN(ends[0], end), ends[1] = GR_MAX(ends[1], end);
        indents[0] = GR_MIN(indents[0], rows.indent), indents[1] = GR_MAX(indents[1], rows.indent);
    }
    bool drawn = reader->line_width && !reader->has_dots;
    bool quoted = drawn && reader->rows.text->quoted_rows;
    bool uneven_start = indents[0] < indents[1];
    bool uneven_end = ends[0] < ends[1];
    reader->padded |=
        quoted || uneven_start || (uneven_end && (drawn || reader->line_width == ends[1]));
    /* Nobody indents by one space. */
    reader->indent = quoted || (drawn && uneven_start && indents[0] == 1) ? 0 : indents[0];
    size_t end = reader->padded ? ends[1] : first_end;
    reader->width = (quoted || (drawn && uneven_end) ? reader->line_width : end) - reader->indent;
    bool has_row_of_spaces = false;
    bool has_other_lines = rows.index - reader->rows.index > reader->height;
    rows = reader->rows;
    for (gr_span row; has_other_lines && next_compact_row(reader, &rows, &row);
         reader->height += !row.length)
        has_row_of_spaces |= !row.length;
    return drawn && (uneven_start || uneven_end || has_row_of_spaces ||
                     (quoted && ends[1] < reader->line_width));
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
    for (; (size_t)at.x < (row.length ? indent : reader->width); at.x++)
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

static bool is_wall(const grid_reader *reader, size_t x, int32_t y) {
    const gridray_board *board = reader->board;
    return !gr_palette_kind(&board->palette,
                            gr_board_at(board, (gridray_point){(int32_t)x, y})->piece.kind)
                ->floor;
}

/* Three quarters will do, since a maze has ways in and out. */
static bool is_walled(const grid_reader *reader) {
    int32_t bottom = reader->board->height - 1;
    size_t walls = 0;
    for (size_t x = 0; x < reader->width; x++)
        walls += (size_t)is_wall(reader, x, 0) + is_wall(reader, x, bottom);
    for (int32_t y = 1; y < bottom; y++)
        walls += is_wall(reader, 0, y);
    return bottom > 1 && walls * 4 >= (2 * reader->width + (size_t)bottom - 1) * 3;
}

/* Editors strip the spaces that end a line, so what a row lacks is floor. But in a walled maze that
 * floor must not meet any that was drawn, and an empty line must not be a row that was stripped. */
static bool check_short_rows(const grid_reader *reader) {
    bool walled = is_walled(reader);
    gr_lines rows = reader->rows;
    gr_span above = {0};
    gr_place gap = GR_NOWHERE;
    size_t gaps = 0;
    bool stripped = false;
    gr_span row;
    for (int32_t y = 0; next_compact_row(reader, &rows, &row); y++, above = rows.untrimmed) {
        size_t ends[2] = {gr_count_characters(above) - reader->indent,
                          gr_count_characters(rows.untrimmed) - reader->indent};
        bool is_short = ends[1] < ends[0];
        size_t x = GR_MIN(ends[0], ends[1]);
        for (; walled && y && x < GR_MIN(ends[!is_short], reader->width); x++)
            if (!is_wall(reader, x, y - is_short))
                return GR_BAD_INPUT(reader->context, gr_span_end(is_short ? rows.untrimmed : above),
                                    "ragged rows: this one is cut short, and the maze's wall is "
                                    "missing; if that is floor, fill the row with spaces or dots");
        stripped |= ends[1] < reader->width;
        if (y && rows.empty_line.line) {
            gap = rows.empty_line;
            gaps++;
        }
        rows.empty_line = GR_NOWHERE;
    }
    return !gaps || gaps + 1 == reader->height || walled || !stripped || reader->has_dots ||
           GR_BAD_INPUT(reader->context, gap,
                        "this empty line is ambiguous: if it is a row of floor, write a '.' in "
                        "it, and if not, delete it");
}

static bool read_compact(grid_reader *reader) {
    if (!allocate_grid(reader))
        return false;
    gr_lines rows = reader->rows;
    int32_t y = 0;
    for (gr_span row; next_compact_row(reader, &rows, &row); y++)
        if (!fill_compact_row(reader, row, rows.indent - reader->indent, y))
            return false;
    return !reader->padded || reader->line_width || check_short_rows(reader);
}

/* ---- Spaced boards ---- */

typedef struct word_survey {
    size_t width, height;
    gr_span unknown; /* the first word that is no cell */
    size_t unknown_words;
    gr_span ragged; /* the first row with another number of words than the first */
    size_t ragged_words;
    gr_byteset known; /* the cells of one byte */
    bool has_long_cell;
} word_survey;

enum { MOST_SLIPS = 64 };

static size_t survey_row_of_words(const grid_reader *reader, word_survey *survey, gr_span row) {
    size_t count = 0;
    for (gr_span word; survey->unknown_words <= MOST_SLIPS && gr_take_word(&row, &word); count++) {
        if (word.length == 1 && gr_byteset_has(&survey->known, (uint8_t)word.text[0]))
            continue;
        if (!is_cell(reader, word))
            survey->unknown = survey->unknown_words++ ? survey->unknown : word;
        else if (word.length == 1)
            gr_byteset_add(&survey->known, (uint8_t)word.text[0]);
        else
            survey->has_long_cell |= gr_character_size(word) < word.length;
    }
    return count;
}

/* Gives up as soon as the words that are no cells cannot be slips in a spaced board. */
static word_survey survey_words(const grid_reader *reader) {
    word_survey survey = {0};
    gr_lines rows = reader->rows;
    for (gr_span row; survey.unknown_words <= MOST_SLIPS && gr_next_board_line(&rows, &row);
         survey.height++) {
        size_t count = survey_row_of_words(reader, &survey, row);
        survey.width = survey.height ? survey.width : count;
        if (count != survey.width && !survey.ragged.length) {
            survey.ragged = row;
            survey.ragged_words = count;
        }
        if (survey.unknown_words && (survey.width == 1 || survey.ragged.length))
            break;
    }
    return survey;
}

static bool read_spaced(grid_reader *reader, word_survey survey) {
    reader->width = survey.width;
    reader->height = survey.height;
    gr_span word = {0};
    if (survey.unknown_words)
        return unknown_cell(reader, survey.unknown);
    if (survey.ragged.length) {
        for (size_t i = 0; i <= survey.width; i++)
            gr_take_word(&survey.ragged, &word);
        return ragged_row(reader, word.place, survey.ragged_words,
                          "; if the blanks are empty cells, use --format compact");
    }
    reader->board->spaced = survey.width > 1;
    if (!allocate_grid(reader))
        return false;
    gr_lines rows = reader->rows;
    gridray_point at = {0, 0};
    for (gr_span row; gr_next_board_line(&rows, &row); at.y++)
        for (at.x = 0; gr_take_word(&row, &word); at.x++)
            if (!store_cell(reader, word, at))
                return false;
    return true;
}

/* ---- Either ---- */

static bool read_grid(grid_reader *reader, gridray_format format) {
    word_survey survey =
        format == GRIDRAY_FORMAT_COMPACT ? (word_survey){.unknown_words = 1} : survey_words(reader);
    bool all_cells = !survey.unknown_words;
    if (format == GRIDRAY_FORMAT_SPACED ||
        (all_cells && (gr_byteset_has(&survey.known, '.') || survey.has_long_cell)))
        return read_spaced(reader, survey);
    bool needs_outer_blanks = measure_compact(reader);
    if (all_cells && !needs_outer_blanks && !(survey.ragged.length && reader->line_width))
        return read_spaced(reader, survey);
    if (read_compact(reader))
        return true;
    /* A spaced board with one bad word fails as a compact one at some other cell. */
    bool slip = !survey.ragged.length && survey.unknown_words * 2 < survey.width * survey.height;
    return slip && !all_cells && survey.has_long_cell && unknown_cell(reader, survey.unknown);
}

gridray_board *gr_parse_board(gridray_context *context, gr_lines lines,
                              const gridray_read_options *options) {
    grid_reader reader = {.context = context, .board = gr_board_create(context), .rows = lines};
    gr_span top;
    bool ok = reader.board && gr_read_headers(context, reader.board, &reader.rows, options->legend);
    lines = reader.rows;
    ok = ok &&
         (gr_next_board_line(&lines, &top) ||
          GR_BAD_INPUT(context, gr_place_below(&reader.rows), "the board has no grid of cells"));
    if (ok)
        reader.board->grid_place = top.place;
    if (ok && check_frame_of_maze(&reader, top, lines) && adopt_line_drawing(&reader, top) &&
        read_grid(&reader, options->format) && gr_board_check_portals(context, reader.board))
        return reader.board;
    gridray_board_free(reader.board);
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
    return gr_board_check_portals(reader->context, board);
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
