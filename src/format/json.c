/* Reads a JSON array of rows. Jansson gets one row at a time, since its tree of a whole table
 * would take forty bytes a cell, and would not tell where a cell was. */
#include "format/plain.h"
#include "format/table.h"

#include <string.h>

#ifdef GRIDRAY_WITH_FORMATS

#include <jansson.h>

typedef struct json_table {
    gridray_context *context;
    gridray_cells cells;
    gr_plain plain;
    size_t at;
    int64_t width, height;
} json_table;

static gr_place here(const json_table *t) {
    return gr_plain_place(&t->plain, t->at);
}

static void skip_blanks(json_table *t) {
    t->at += strspn(t->plain.text + t->at, " \t\n");
}

static bool take(json_table *t, char mark) {
    skip_blanks(t);
    bool found = t->plain.text[t->at] == mark;
    t->at += found;
    return found;
}

static bool expected(const json_table *t, const char *what) {
    if (t->at == t->plain.size)
        return GR_BAD_INPUT(t->context, here(t), "the table is cut short: expected %s", what);
    gr_span found = {t->plain.text + t->at, GR_MAX(strcspn(t->plain.text + t->at, ",\n"), 1), {0}};
    return GR_BAD_INPUT(t->context, here(t), "expected %s, not '%s'", what,
                        gr_excerpt_of(found).text);
}

/* Blanks out the comma that programs' lists may have before a `]`, if there is one here. */
static bool drop_last_comma(json_table *t) {
    char *at = t->plain.text + t->at;
    bool found = *at == ',' && at[1 + strspn(at + 1, " \t\n")] == ']';
    if (found)
        *at = ' ';
    return found;
}

/* Finds the row's end and counts its cells, so Jansson meets no nesting and no endless row. */
static bool measure_row(json_table *t) {
    if (!take(t, '['))
        return expected(t, "a row such as [0, 1]");
    size_t start = t->at - 1;
    skip_blanks(t);
    int64_t cells = t->plain.text[t->at] != ']';
    if (t->plain.text[t->at] == ',')
        return expected(t, "a number, true, false, null or ']'");
    for (; !strchr("[]{\"", t->plain.text[t->at]); t->at++)
        cells += t->plain.text[t->at] == ',' && !drop_last_comma(t);
    if (!take(t, ']'))
        return expected(t, "a number, true, false, null or ']'");
    if (!t->height++)
        t->width = cells;
    if (cells == t->width)
        return true;
    return GR_BAD_INPUT(t->context, gr_plain_place(&t->plain, start),
                        "ragged rows: this one has %lld cells, but the first has %lld",
                        (long long)cells, (long long)t->width);
}

static bool measure(json_table *t) {
    if (!take(t, '['))
        return expected(t, "an array of rows such as [[0, 1], [0, 0]]");
    gr_place start = gr_plain_place(&t->plain, t->at - 1);
    do {
        if (!measure_row(t))
            return false;
        skip_blanks(t);
    } while (!drop_last_comma(t) && take(t, ','));
    if (!take(t, ']'))
        return expected(t, "',' or ']'");
    skip_blanks(t);
    return (t->at == t->plain.size || expected(t, "nothing after the table")) &&
           gr_check_size(t->context, start, t->width, t->height);
}

static bool refuse_row(const json_table *t, const json_error_t *error) {
    if (!error->text[0] || json_error_code(error) == json_error_out_of_memory)
        return GR_FAIL(t->context, GRIDRAY_ERROR_MEMORY, GR_NOWHERE, "out of memory");
    size_t offset = t->at + (size_t)GR_MAX(error->position - 1, 0);
    return GR_BAD_INPUT(t->context, gr_plain_place(&t->plain, offset), "bad JSON: %s%s",
                        gr_excerpt_of(gr_span_of(error->text)).text,
                        strstr(error->text, "Inf") ? "; write null for infinity" : "");
}

/* Gives the error of a cell its place, which is too slow to work out for every cell. */
static void place_error(json_table *t, int32_t x) {
    take(t, '[');
    for (; x > 0; x--)
        t->at += strcspn(t->plain.text + t->at, ",") + 1;
    skip_blanks(t);
    if (t->context && t->context->error == GRIDRAY_ERROR_INPUT)
        t->context->error_place = here(t);
}

static bool load_row(json_table *t, gridray_map *map, int32_t y) {
    t->at += strcspn(t->plain.text + t->at, "[");
    size_t length = strcspn(t->plain.text + t->at, "]") + 1;
    json_error_t error;
    json_t *row = json_loadb(t->plain.text + t->at, length, JSON_DECODE_INT_AS_REAL, &error);
    bool ok = row || refuse_row(t, &error);
    for (int32_t x = 0; ok && x < gridray_map_width(map); x++) {
        const json_t *cell = json_array_get(row, (size_t)x);
        double value = json_is_true(cell) ? 1 : json_number_value(cell);
        ok = gr_table_load(t->context, map, t->cells, (gridray_point){x, y}, value, GR_NOWHERE);
        if (!ok)
            place_error(t, x);
    }
    json_decref(row);
    t->at += length;
    return ok;
}

gridray_map *gr_read_json(gridray_context *context, const gr_text *text, gridray_cells cells) {
    if (!gr_check_cells(context, cells))
        return NULL;
    gr_lines lines = gr_lines_of(text);
    gr_lines ahead = lines;
    gr_span line;
    if (gr_next_line(&ahead, &line) && line.text[0] != '[' && line.text[0] != '{')
        gr_skip_title(context, &lines, &(gr_byteset){0});
    json_table t = {.context = context, .cells = cells};
    gridray_map *map = gr_plain_copy(context, lines, &t.plain) && measure(&t)
                           ? gr_map_create(context, (int32_t)t.width, (int32_t)t.height)
                           : NULL;
    t.at = 0;
    bool ok = map && take(&t, '[');
    for (int32_t y = 0; ok && y < gridray_map_height(map); y++)
        ok = load_row(&t, map, y);
    gridray_free(t.plain.text);
    return gr_map_finish(map, ok);
}

#else

gridray_map *gr_read_json(gridray_context *context, const gr_text *text, gridray_cells cells) {
    (void)text;
    (void)cells;
    gr_refuse_format(context, "JSON tables");
    return NULL;
}

#endif
