/* Reads tables of numbers: once for their size, and once more for their cells. */
#include "format/csv_rows.h"
#include "format/table.h"

typedef struct table {
    gridray_context *context;
    gridray_cells cells;
    gr_csv_rows rows;
    /* Where floor is written as 0, an empty row or outer column is only a writer's padding. Were
     * it read as floor, paths would go round the walls. */
    bool drops_padding;
    size_t margin; /* the empty columns on the left that are padding */
    size_t width, height;
} table;

typedef struct row_shape {
    gr_place place;
    size_t fields;
    size_t leading; /* empty ones before the first that is not */
    size_t used;    /* up to the last that is not empty */
} row_shape;

static row_shape shape_of(gr_csv_rows rows) {
    row_shape shape = {.place = rows.rest.place};
    for (gr_span field; gr_csv_next_field(&rows, &field);) {
        shape.fields++;
        shape.used = field.length ? shape.fields : shape.used;
        shape.leading += !shape.used;
    }
    return shape;
}

static bool has_zero(gr_csv_rows rows) {
    double value = 0;
    while (gr_csv_next_row(&rows))
        for (gr_span field; gr_csv_next_field(&rows, &field);)
            if ((gr_table_parse(field, '.', &value) || gr_table_parse(field, ',', &value)) &&
                value == 0)
                return true;
    return false;
}

/* pandas writes `,0,1,2` above a table, and a number before each row. */
static bool is_index_row(gr_csv_rows rows) {
    enum { FEWEST_LABELS = 3 };
    gr_span field;
    if (!gr_csv_next_field(&rows, &field) || field.length)
        return false;
    int64_t count = 0;
    for (int64_t label = 0; gr_csv_next_field(&rows, &field); count++)
        if (!gr_parse_integer(field, &label) || label != count)
            return false;
    return count >= FEWEST_LABELS;
}

static void note_empty_column(const table *t, gr_place place, const char *where) {
    if (t->drops_padding || t->cells == GRIDRAY_CELLS_COSTS)
        gr_note(t->context, place.line, "every row %s an empty field, which %s", where,
                t->drops_padding ? "was skipped" : "blocks");
}

static bool check_row(const table *t, gr_csv_rows row, row_shape shape, row_shape first) {
    if (t->height == 1 && is_index_row(row))
        return GR_BAD_INPUT(t->context, shape.place,
                            "this row numbers the columns; save the table without its header and "
                            "index");
    if (shape.fields == 2 && row.separator == ',' && row.lines.text->quoted_rows)
        return GR_BAD_INPUT(t->context, shape.place,
                            "this is ambiguous: in quotes, two cells look like one with a decimal "
                            "comma; drop the quotes, or write a decimal point");
    return shape.fields == first.fields ||
           GR_BAD_INPUT(t->context, shape.place,
                        "ragged rows: this one has %zu fields, but line %u has %zu", shape.fields,
                        first.place.line, first.fields);
}

static bool measure(table *t) {
    row_shape first = {.place = {1, 1}};
    size_t used = 0;
    size_t leading = SIZE_MAX;
    for (gr_csv_rows rows = t->rows; gr_csv_next_row(&rows);) {
        row_shape shape = shape_of(rows);
        if (!shape.used && t->drops_padding) {
            gr_note(t->context, shape.place.line, "skipped a row of empty fields");
            continue;
        }
        if (!shape.used && t->cells == GRIDRAY_CELLS_COSTS)
            gr_note(t->context, shape.place.line, "every field of this row is empty, and blocks");
        if (!t->height++)
            first = shape;
        if (!check_row(t, rows, shape, first))
            return false;
        used = GR_MAX(used, shape.used);
        leading = GR_MIN(leading, shape.leading);
        t->margin = t->drops_padding ? leading : 0;
        t->width = t->drops_padding ? used - leading : shape.fields;
        if (!gr_check_size(t->context, shape.place, (int64_t)t->width, (int64_t)t->height))
            return false;
    }
    if (t->height && leading)
        note_empty_column(t, first.place, "starts with");
    if (used < first.fields)
        note_empty_column(t, first.place, "ends in");
    return t->height || GR_BAD_INPUT(t->context, first.place, "the table has no rows");
}

/* As 1.234, whose mark may also set off thousands. */
static bool may_be_thousands(gr_span field, char mark) {
    return field.length >= 5 && field.length <= 7 && field.text[field.length - 4] == mark &&
           field.text[0] != '0' && !gr_span_has(field, "e") && !gr_span_has(field, "E");
}

/* As 0110, which is a row with nothing between its cells. */
static bool is_run_of_cells(const table *t, gr_span field) {
    bool padded = field.length > 1 && field.text[0] == '0';
    gr_byteset digits = gr_byteset_of(padded ? "0123456789" : "01");
    return field.length > 1 && (padded || t->cells == GRIDRAY_CELLS_WALLS) &&
           gr_byteset_span(&digits, (const uint8_t *)field.text, field.length) == field.length;
}

static bool parse_field(const table *t, gr_span field, double *value) {
    char mark = t->rows.separator == ';' ? ',' : '.';
    char other_mark = mark == ',' ? '.' : ',';
    if (t->width == 1 && is_run_of_cells(t, field))
        return GR_BAD_INPUT(t->context, field.place,
                            "'%s' has nothing between its cells; to read it as a board, use "
                            "--legend '0=., 1=#' in place of --cells",
                            gr_excerpt_of(field).text);
    *value = 0;
    if (!field.length || gr_table_parse(field, mark, value))
        return true;
    if (!gr_table_parse(field, other_mark, value))
        return GR_BAD_INPUT(t->context, field.place, "expected a number, not '%s'",
                            gr_excerpt_of(field).text);
    return t->cells == GRIDRAY_CELLS_WALLS || !may_be_thousands(field, other_mark) ||
           GR_BAD_INPUT(t->context, field.place,
                        "'%s' is ambiguous: this table's decimal mark is '%c', and thousands "
                        "take no mark",
                        gr_excerpt_of(field).text, mark);
}

static bool load(const table *t, gridray_map *map) {
    gridray_point at = {0, 0};
    for (gr_csv_rows rows = t->rows; gr_csv_next_row(&rows);) {
        if (t->drops_padding && !shape_of(rows).used)
            continue;
        gr_span field;
        for (size_t i = 0; i < t->margin; i++)
            gr_csv_next_field(&rows, &field);
        for (at.x = 0; at.x < gridray_map_width(map) && gr_csv_next_field(&rows, &field); at.x++) {
            double value = 0;
            if (!parse_field(t, field, &value) ||
                !gr_table_load(t->context, map, t->cells, at, value, field.place))
                return false;
        }
        at.y++;
    }
    return true;
}

gridray_map *gr_read_csv(gridray_context *context, const gr_text *text, gridray_cells cells) {
    if (!gr_check_cells(context, cells))
        return NULL;
    table t = {.context = context, .cells = cells, .rows = gr_csv_open(context, text)};
    t.drops_padding = cells == GRIDRAY_CELLS_WALLS && has_zero(t.rows);
    gridray_map *map =
        measure(&t) ? gr_map_create(context, (int32_t)t.width, (int32_t)t.height) : NULL;
    return gr_map_finish(map, map && load(&t, map));
}
