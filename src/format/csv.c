/* Reads tables whose rows are lines. A first pass finds which fields are the map's cells, and which
 * are labels or padding; a second loads the cells. Where that is in doubt the table is refused,
 * since to guess would shift the user's coordinates. */
#include "format/csv_rows.h"
#include "format/parsers.h"

#include <math.h>
#include <string.h>

/* ---- The first pass ---- */

/* A row or a column that may be labels. */
typedef struct label_run {
    size_t count, empty, names, quoted, integers;
    size_t rises, falls, steps; /* from one number to the next; a step is a rise by 1 */
    size_t repeats;             /* of the first name or the one before */
    double first, last;
    gr_span first_name, last_name;
} label_run;

static bool is_same_text(gr_span a, gr_span b) {
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

static bool parse_either_mark(gr_span field, double *value) {
    return gr_parse_value(field, '.', value) || gr_parse_value(field, ',', value);
}

static void extend_run(label_run *run, gr_span field, bool quoted) {
    double value = 0;
    int64_t integer = 0;
    bool has_number = run->count++ > run->empty + run->names;
    run->quoted += quoted;
    if (!field.length) {
        run->empty++;
    } else if (!parse_either_mark(field, &value)) {
        run->repeats += is_same_text(field, run->first_name) || is_same_text(field, run->last_name);
        run->first_name = run->names++ ? run->first_name : field;
        run->last_name = field;
    } else {
        run->integers += gr_parse_integer(field, &integer);
        run->rises += has_number && value > run->last;
        run->falls += has_number && value < run->last;
        run->steps += has_number && value == run->last + 1;
        run->first = has_number ? run->first : value;
        run->last = value;
    }
}

static bool is_names(const label_run *run) {
    return run->count && run->names == run->count && !run->repeats;
}

/* As 0, 1, 2 or 1, 2, 3, whatever is empty before them. */
static bool counts_off(const label_run *run) {
    return !run->names && run->steps + 1 + run->empty == run->count &&
           (run->first == 0 || run->first == 1);
}

static bool is_sorted(const label_run *run) {
    return !run->empty && !run->names && GR_MAX(run->rises, run->falls) + 1 == run->count;
}

/* The fields of one row, or the box round those of several that are not empty. */
typedef struct extent {
    gr_place place;
    size_t fields, left, right, top, bottom, rows, filled;
} extent;

static void add_extent(extent *box, extent row, size_t y) {
    if (!row.filled)
        return;
    box->left = box->rows ? GR_MIN(box->left, row.left) : row.left;
    box->top = box->rows++ ? GR_MIN(box->top, y) : y;
    box->right = GR_MAX(box->right, row.right);
    box->bottom = GR_MAX(box->bottom, y + 1);
    box->filled += row.filled;
}

typedef struct csv_table {
    gridray_context *context;
    gridray_read_options options;
    gr_csv_rows rows;
    extent first, second, body;
    label_run top,
        top_rest; /* the first row from its first field that is not empty; and after it */
    label_run side, side_rest; /* the first column; and below the first row */
    /* Of the other fields. */
    bool only_bits, has_integer, has_whole_float, has_quotes;
    bool has_zero, has_minus_one;
    bool skips_blank_rows;
    size_t left, above, width, height; /* where the cells are */
} csv_table;

static void survey_field(csv_table *t, gr_span field, bool quoted, bool inner) {
    bool walls = t->options.cells == GRIDRAY_CELLS_WALLS;
    double value = 0;
    int64_t integer = 0;
    t->has_quotes |= inner && quoted;
    /* Of costs, only how they are written matters, and a few rows show that. */
    if (!field.length || (!walls && t->height > GR_ROWS_TO_LOOK_AT) ||
        !parse_either_mark(field, &value))
        return;
    t->has_zero |= value == 0;
    t->has_minus_one |= value == -1;
    if (!inner)
        return;
    t->only_bits &= value == 0 || value == 1 || isnan(value);
    t->has_integer = t->has_integer || gr_parse_integer(field, &integer);
    t->has_whole_float |= !t->has_integer && isfinite(value) && value == floor(value);
}

static extent survey_row(csv_table *t, gr_csv_rows *rows, size_t y) {
    extent row = {.place = rows->rest.place};
    bool blank = gr_is_blank_csv_row(rows);
    for (gr_span field; gr_next_csv_field(rows, &field); row.fields++) {
        if (!row.fields && !blank)
            extend_run(&t->side, field, rows->quoted);
        if (!row.fields && !blank && y)
            extend_run(&t->side_rest, field, rows->quoted);
        /* Empty fields after the last label are padding; those between labels count. */
        for (size_t gap = row.right; !y && field.length && row.filled && gap <= row.fields; gap++)
            extend_run(&t->top_rest, gap < row.fields ? gr_span_of("") : field, rows->quoted);
        if (!y && field.length)
            extend_run(&t->top, field, rows->quoted);
        survey_field(t, field, rows->quoted, y && row.fields);
        row.filled += field.length > 0;
        row.left += !row.filled;
        row.right = field.length ? row.fields + 1 : row.right;
    }
    return row;
}

static bool refuse_ragged(const csv_table *t, extent row, extent model) {
    return GR_BAD_INPUT(t->context, row.place,
                        "ragged rows: this one has %zu fields, but line %u has %zu", row.fields,
                        model.place.line, model.fields);
}

static bool survey_table(csv_table *t) {
    bool commas_end_rows = true;
    for (gr_csv_rows rows = t->rows; gr_next_csv_row(&rows); t->height++) {
        if (t->height < GR_ROWS_TO_LOOK_AT && gr_span_has(rows.rest, " ... "))
            return gr_refuse_value(t->context, (gr_span){"...", 3, rows.rest.place});
        extent row = survey_row(t, &rows, t->height);
        gr_csv_rows below = rows;
        t->first = t->height ? t->first : row;
        t->second = t->height > 1 ? t->second : row;
        if (t->height)
            add_extent(&t->body, row, t->height);
        /* Map editors write a comma after every row but the last. */
        if (t->height && commas_end_rows && row.fields + 1 == t->first.fields &&
            !gr_next_csv_row(&below))
            t->first.fields = t->second.fields = row.fields;
        if (t->first.fields != t->second.fields &&
            (t->first.fields + 1 != t->second.fields || row.fields == t->first.fields))
            return refuse_ragged(t, t->second, t->first);
        if (row.fields != t->second.fields)
            return refuse_ragged(t, row, t->second);
        commas_end_rows &= row.right < row.fields;
        t->width = row.fields;
        /* Labels and padding may add a row or a column. */
        if (!gr_check_size(t->context, row.place, (int64_t)GR_MAX(t->width, 2) - 1,
                           (int64_t)GR_MAX(t->height, 1)))
            return false;
    }
    const gr_text *text = t->rows.lines.text;
    if (t->width == 2 && t->rows.separator == ',' && text->quoted_rows && !text->listed_rows)
        return GR_BAD_INPUT(t->context, t->first.place,
                            "this is ambiguous: in quotes, two cells look like one with a decimal "
                            "comma; drop the quotes, or write a decimal point");
    return t->height || GR_BAD_INPUT(t->context, GR_START_OF_TEXT, "the table has no rows");
}

/* ---- Which fields are cells ---- */

static bool refuse_doubt(const csv_table *t, const char *what, const char *labels) {
    return GR_BAD_INPUT(t->context, t->first.place,
                        "the table is ambiguous: %s; give --labels %s to skip that, or --labels "
                        "none to read it as cells",
                        what, labels);
}

/* Numbers that count off are labels for certain if they are not written as the cells are. */
static bool is_unlike_cells(const csv_table *t, const label_run *run) {
    bool walls = t->options.cells == GRIDRAY_CELLS_WALLS;
    return counts_off(run) && run->integers == run->count && run->count > 1 &&
           ((walls && t->only_bits && run->last > 1 && run->count > 2) ||
            (t->has_whole_float && !t->has_integer));
}

/* Labels on both sides leave a corner, which is empty, missing or a name. */
static bool find_corner_labels(csv_table *t) {
    /* A short row of numbers is ragged, unless it is lined up over the columns. */
    bool missing =
        t->first.fields < t->width && t->body.right == t->width &&
        (t->top.names || t->top.quoted || t->first.place.column > t->second.place.column);
    bool named = t->top.names == 1 && !t->first.left && t->top_rest.count && !t->top_rest.names &&
                 t->side.names > t->side_rest.names;
    const label_run *top = named ? &t->top_rest : &t->top;
    const label_run *side = &t->side_rest;
    if (!(missing || named || t->first.left) || !top->count || t->top_rest.empty || side->empty)
        return true;
    bool side_is_labels = is_names(side) || is_sorted(side);
    /* The fewer the labels, the more it takes to tell them from cells. */
    bool both_count =
        counts_off(side) && (side->count > 1 || (!named && side->first == top->first));
    bool numbered = counts_off(top) && t->first.left < 2 && top->count + side->count > 2 &&
                    (both_count || (top->count > 2 && side->count > 1 && side_is_labels));
    if (is_names(top) || numbered || (is_names(side) && side->count > 1 && is_sorted(top))) {
        t->above = 1;
        t->left = GR_MAX(t->first.left, 1);
    } else if (!missing && top->count > 1 && side->count > 1 && is_sorted(top) &&
               (side_is_labels || (counts_off(top) && top->count > 2))) {
        return refuse_doubt(t, "its first row and column may be labels", "both");
    }
    return true;
}

static bool find_labels(csv_table *t) {
    if (t->height < 2 || t->rows.separator == GR_EACH_DIGIT)
        return true;
    if (!find_corner_labels(t) || t->above)
        return t->above;
    const label_run *top = &t->top;
    bool full = !t->top_rest.empty && (!t->first.left || t->first.left == t->body.left);
    bool named = full && is_names(top) && (top->count > 1 || top->quoted);
    t->above = named || (full && is_unlike_cells(t, top));
    if (!t->above && full && counts_off(top) && top->first == 0 && top->count > 2)
        return refuse_doubt(t, "its first row may number the columns", "columns");
    const label_run *side = t->above ? &t->side_rest : &t->side;
    bool quoted = side->quoted == side->count && !t->has_quotes && !side->empty;
    t->left = t->width > 1 && (is_unlike_cells(t, side) || (is_names(side) && t->above) ||
                               (quoted && (is_names(side) || is_sorted(side))));
    /* Under A,B,C or V1,V2 the first column is one like the others. */
    gr_span name = top->first_name;
    gr_span next = t->top_rest.first_name;
    bool like_others = named && name.length == next.length &&
                       memcmp(name.text, next.text, name.length - 1) == 0 &&
                       name.text[name.length - 1] + 1 == next.text[name.length - 1];
    if (!t->left && t->width > 1 && !like_others && counts_off(side) && side->steps > 1 &&
        (side->first == 0 || named))
        return refuse_doubt(t, "its first column may number the rows", t->above ? "both" : "rows");
    return true;
}

/* Where every cell is written out, empty fields round them are a spreadsheet's padding. Read as
 * floor, they would let paths go round the walls. */
static bool drop_padding(csv_table *t) {
    bool walls = t->options.cells == GRIDRAY_CELLS_WALLS;
    extent box = t->body;
    if (!t->above)
        add_extent(&box, t->first, 0);
    if (!box.rows || box.filled < box.rows * (box.right - box.left) || (walls && !t->has_zero))
        return true;
    t->width = GR_MAX(box.right, t->above ? t->first.right : 0);
    t->height = box.bottom;
    if (t->options.labels)
        return true;
    if (box.left > t->left && (walls || t->rows.separator == '\t'))
        return refuse_doubt(t, "every row starts with an empty field",
                            t->above || box.top ? "both" : "rows");
    if (!walls || t->skips_blank_rows || box.rows == box.bottom - t->above)
        return true;
    if (box.top > t->above)
        return refuse_doubt(t, "it starts with a row of empty fields", "columns");
    return GR_BAD_INPUT(t->context, t->first.place,
                        "the table is ambiguous: it has a row of empty fields; delete that, or "
                        "give --labels none to read it as floor");
}

/* Its sums would be a row or a column of cells that the map does not have. */
static bool check_for_totals(const csv_table *t, gr_span last_label) {
    return !(gr_span_is(last_label, "total") || gr_span_is(last_label, "grand total") ||
             gr_span_is(last_label, "sum")) ||
           GR_BAD_INPUT(t->context, last_label.place,
                        "the table is ambiguous: '%s' may hold sums; delete it, or give --labels "
                        "to read it as cells",
                        gr_excerpt_of(last_label).text);
}

static bool find_cells(csv_table *t) {
    gridray_labels labels = t->options.labels;
    if (!labels && !(find_labels(t) && (!t->left || check_for_totals(t, t->side.last_name)) &&
                     (!t->above || check_for_totals(t, t->top.last_name))))
        return false;
    if (labels == GRIDRAY_LABELS_COLUMNS || labels == GRIDRAY_LABELS_BOTH)
        t->above = t->first.filled ? 1 : t->body.top;
    if (labels == GRIDRAY_LABELS_ROWS || labels == GRIDRAY_LABELS_BOTH)
        t->left = GR_MAX(t->above && t->first.filled ? t->first.left : t->body.left, 1);
    if (t->first.fields < t->width && !t->above)
        return refuse_ragged(t, t->second, t->first);
    if (!labels && t->above && t->first.fields == t->width && t->first.right < t->body.right)
        return refuse_doubt(t, "its first row may be labels, but for the last column", "columns");
    /* Where the rows have labels, one without is no row. */
    t->skips_blank_rows = t->left && t->first.filled && !t->side_rest.empty;
    if (!drop_padding(t))
        return false;
    t->height = t->skips_blank_rows ? 1 + t->body.rows : t->height;
    t->width -= GR_MIN(t->left, t->width);
    t->height -= GR_MIN(t->above, t->height);
    static const char *const labelled[] = {"", "columns", "rows", "rows and columns"};
    if (!labels && (t->above || t->left))
        gr_note(t->context, t->first.place.line, "skipped the labels of the %s",
                labelled[t->above + (t->left ? 2 : 0)]);
    return gr_check_size(t->context, t->first.place, (int64_t)t->width, (int64_t)t->height);
}

/* Tiled writes -1 for no tile, and counts tiles from 0. */
static bool find_floor(csv_table *t) {
    if (t->options.cells != GRIDRAY_CELLS_WALLS || t->options.has_floor || !t->has_minus_one)
        return true;
    t->options.floor = -1;
    return !t->has_zero ||
           GR_BAD_INPUT(t->context, t->first.place,
                        "the table is ambiguous: -1 may be an empty tile, as Tiled writes it, or a "
                        "wall; give --floor -1 or --floor 0");
}

/* ---- The second pass ---- */

/* As 1.234, whose mark may also set off thousands. */
static bool may_be_thousands(gr_span field, char mark) {
    return field.length >= 5 && field.length <= 7 && field.text[field.length - 4] == mark &&
           field.text[0] != '0' && !gr_span_has(field, "e") && !gr_span_has(field, "E");
}

static bool parse_field(const csv_table *t, gr_span field, double *value) {
    char mark = t->rows.separator == ';' ? ',' : '.';
    char other_mark = mark == ',' ? '.' : ',';
    if (gr_parse_value(field, mark, value))
        return true;
    if (!gr_parse_value(field, other_mark, value))
        return gr_refuse_value(t->context, field);
    return t->options.cells == GRIDRAY_CELLS_WALLS || !may_be_thousands(field, other_mark) ||
           GR_BAD_INPUT(t->context, field.place,
                        "'%s' is ambiguous: this table's decimal mark is '%c', and thousands "
                        "take no mark",
                        gr_excerpt_of(field).text, mark);
}

static bool load_table(const csv_table *t, gridray_map *map) {
    gr_csv_rows rows = t->rows;
    for (size_t y = 0; y < t->above + t->height && gr_next_csv_row(&rows);) {
        if (t->skips_blank_rows && gr_is_blank_csv_row(&rows))
            continue;
        gr_span field;
        for (size_t x = 0;
             y >= t->above && x < t->left + t->width && gr_next_csv_field(&rows, &field); x++) {
            gridray_point at = {(int32_t)(x - t->left), (int32_t)(y - t->above)};
            double value = 0;
            if (x >= t->left &&
                !(parse_field(t, field, &value) &&
                  gr_load_value(t->context, map, &t->options, at, value, field.place)))
                return false;
        }
        y++;
    }
    return true;
}

gridray_map *gr_parse_csv(gridray_context *context, gr_lines lines,
                          const gridray_read_options *options) {
    csv_table t = {context,
                   *options,
                   {.lines = lines, .separator = gr_find_separator(lines)},
                   .only_bits = true};
    if (!gr_check_cells(context, options) || !survey_table(&t) || !find_cells(&t) ||
        !find_floor(&t))
        return NULL;
    gridray_map *map = gr_map_create(context, (int32_t)t.width, (int32_t)t.height);
    return gr_map_finish(map, map && load_table(&t, map));
}
