/* Reads the judge format of the ball game. */
#include "board/ball.h"
#include "base/sort.h"
#include "format/parsers.h"

typedef struct ball_reader {
    gridray_context *context;
    gridray_ball *ball;
    gr_lines lines;
    gr_span rest;             /* of the current line */
    gr_place last;            /* where the last number starts */
    GR_LIST(gr_place) places; /* of the current case's pieces */
    gr_bytes pieces;          /* each as its kind times four, plus its facing */
    gr_keyed_list cells;
} ball_reader;

static bool next_word(ball_reader *reader, gr_span *word) {
    while (!gr_take_word(&reader->rest, word))
        if (!gr_next_line(&reader->lines, &reader->rest))
            return false;
    return true;
}

static bool read_number(ball_reader *reader, const char *what, int64_t *value) {
    gr_span word;
    if (!next_word(reader, &word))
        return GR_BAD_INPUT(reader->context, reader->rest.place,
                            "case %zu is cut short: %s is missing", reader->ball->cases.count + 1,
                            what);
    reader->last = word.place;
    return gr_parse_integer(word, value) ||
           GR_BAD_INPUT(reader->context, word.place, "expected %s, a whole number, but found '%s'",
                        what, gr_excerpt_of(word).text);
}

static bool read_between(ball_reader *reader, const char *what, int64_t least, int64_t most,
                         int64_t *value) {
    return read_number(reader, what, value) &&
           ((*value >= least && *value <= most) ||
            GR_BAD_INPUT(reader->context, reader->last, "%s must be from %lld to %lld, not %lld",
                         what, (long long)least, (long long)most, (long long)*value));
}

static bool read_coordinate(ball_reader *reader, const char *what, int32_t size, int32_t *value) {
    int64_t number = 0;
    if (!read_number(reader, what, &number))
        return false;
    *value = (int32_t)number;
    return (number >= 0 && number < size) ||
           GR_BAD_INPUT(reader->context, reader->last,
                        "%s, %lld, is off the board: it must be from 0 to %d", what,
                        (long long)number, size - 1);
}

static bool read_piece(ball_reader *reader, gr_ball_case *current, gr_kind_id kind) {
    bool triangle = kind == GR_TRIANGLE;
    gridray_point at = {0, 0};
    int64_t number = 0;
    if (!read_coordinate(reader, triangle ? "a triangle's row" : "a hole's row", current->height,
                         &at.y) ||
        !GR_PUSH(reader->context, reader->places, reader->last) ||
        !read_coordinate(reader, triangle ? "a triangle's column" : "a hole's column",
                         current->width, &at.x) ||
        !(triangle ? read_between(reader, "a triangle's shape", 1, 4, &number)
                   : read_between(reader, "a hole's side", 0, 3, &number)))
        return false;
    unsigned facing = triangle ? gr_facing_of_shape((int)number) : gr_facing_of_side((int)number);
    uint32_t cell = (uint32_t)(at.y * current->width + at.x);
    return GR_PUSH(reader->context, reader->cells, gr_keyed(cell, current->count++)) &&
           GR_PUSH(reader->context, reader->pieces, (uint8_t)(kind * GR_DIRECTIONS + facing));
}

static gridray_point point_of_cell(const gr_ball_case *current, uint32_t cell) {
    return (gridray_point){(int32_t)cell % current->width, (int32_t)cell / current->width};
}

static bool check_one_piece_a_cell(ball_reader *reader, const gr_ball_case *current) {
    const uint64_t *cells = reader->cells.items;
    uint64_t second = GR_NO_INDEX;
    for (size_t i = 1; i < reader->cells.count; i++)
        if (gr_key_of(cells[i]) == gr_key_of(cells[i - 1]) &&
            gr_index_of(cells[i]) < gr_index_of(second))
            second = cells[i];
    if (second == GR_NO_INDEX)
        return true;
    gridray_point at = point_of_cell(current, gr_key_of(second));
    return GR_BAD_INPUT(reader->context, reader->places.items[gr_index_of(second)],
                        "two things in one cell: row %d, column %d is already taken", at.y, at.x);
}

static bool store_case(ball_reader *reader, const gr_ball_case *current) {
    gridray_ball *ball = reader->ball;
    if (!gr_sort_keyed(reader->context, &reader->cells) ||
        !check_one_piece_a_cell(reader, current) ||
        !GR_RESIZE(reader->context, ball->pieces, current->first + current->count))
        return false;
    for (size_t i = 0; i < current->count; i++) {
        uint64_t cell = reader->cells.items[i];
        uint8_t piece = reader->pieces.items[gr_index_of(cell)];
        ball->pieces.items[current->first + i] =
            (gr_ball_piece){point_of_cell(current, gr_key_of(cell)), gr_index_of(cell),
                            piece / GR_DIRECTIONS, piece % GR_DIRECTIONS};
    }
    return GR_PUSH(reader->context, ball->cases, *current);
}

/* Room at once for what the text can hold, as growing would fault in every page twice. */
static bool reserve_pieces(ball_reader *reader, size_t count) {
    count = GR_MIN(count, reader->lines.text->size / (sizeof "0 0 1" - 1));
    return GR_RESERVE(reader->context, reader->places, count) &&
           GR_RESERVE(reader->context, reader->pieces, count) &&
           GR_RESERVE(reader->context, reader->cells, 2 * count);
}

static bool read_case(ball_reader *reader) {
    int64_t rows = 0;
    int64_t columns = 0;
    int64_t triangles = 0;
    if (!read_number(reader, "the number of rows", &rows))
        return false;
    gr_place size_place = reader->last;
    if (!read_number(reader, "the number of columns", &columns) ||
        !gr_check_size(reader->context, size_place, columns, rows))
        return false;
    gr_ball_case current = {(int32_t)columns, (int32_t)rows, reader->ball->pieces.count, 0};
    reader->places.count = reader->pieces.count = reader->cells.count = 0;
    if (!read_piece(reader, &current, GR_RED_HOLE) || !read_piece(reader, &current, GR_BLUE_HOLE) ||
        !read_between(reader, "the number of triangles", 0, rows * columns, &triangles) ||
        !reserve_pieces(reader, current.count + (size_t)triangles))
        return false;
    for (int64_t i = 0; i < triangles; i++)
        if (!read_piece(reader, &current, GR_TRIANGLE))
            return false;
    return store_case(reader, &current);
}

static bool read_cases(ball_reader *reader) {
    int64_t cases = 0;
    if (!read_between(reader, "the number of cases", 0, GRIDRAY_MAX_CELLS, &cases))
        return false;
    for (int64_t i = 0; i < cases; i++)
        if (!read_case(reader))
            return false;
    gr_span word;
    return !next_word(reader, &word) ||
           GR_BAD_INPUT(reader->context, word.place,
                        "'%s' follows the last case; the first number gives %lld as their count",
                        gr_excerpt_of(word).text, (long long)cases);
}

gridray_ball *gr_parse_ball(gridray_context *context, gr_lines lines) {
    ball_reader reader = {context, gr_zalloc(context, 1, sizeof(gridray_ball)), lines,
                          .rest = gr_span_of("")};
    bool ok = reader.ball && read_cases(&reader);
    gridray_free(reader.places.items);
    gridray_free(reader.pieces.items);
    gridray_free(reader.cells.items);
    if (ok)
        return reader.ball;
    gridray_ball_free(reader.ball);
    return NULL;
}
