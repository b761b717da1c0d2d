/* What a table's numbers mean, and the two tables that need no guessing at labels: nested lists, as
 * JSON and programs print them, and ESRI's ASCII rasters. */
#include "format/parsers.h"

#include <math.h>

bool gr_check_cells(gridray_context *context, const gridray_read_options *options) {
    return options->cells == GRIDRAY_CELLS_WALLS || options->cells == GRIDRAY_CELLS_COSTS ||
           GR_BAD_INPUT(context, GR_START_OF_TEXT,
                        "a table of numbers needs --cells walls (non-zero blocks) or --cells costs "
                        "(0, empty and inf block)");
}

bool gr_parse_value(gr_span field, char decimal_mark, double *value) {
    static const char *const zeros[] = {"", "false", "null", "none"};
    static const char *const infinities[] = {"inf", "+inf", "infinity", "∞"};
    static const char *const no_data[] = {"nan", "-nan", "na", "n/a", "#n/a", "<na>"};
    if (field.length == 1 && gr_is_digit(field.text[0]))
        *value = field.text[0] - '0';
    else if (gr_parse_decimal(field, decimal_mark, value))
        return true;
    else if (GR_AMONG(field, zeros) >= 0 || gr_span_is(field, "true"))
        *value = gr_span_is(field, "true");
    else if (GR_AMONG(field, infinities) >= 0)
        *value = INFINITY;
    else if (GR_AMONG(field, no_data) >= 0)
        *value = NAN;
    else
        return false;
    return true;
}

bool gr_refuse_value(gridray_context *context, gr_span field) {
    if (gr_span_is(field, "...") || gr_span_is(field, ".."))
        return GR_BAD_INPUT(context, field.place,
                            "the table was printed with cells left out; save all of it, as "
                            "numpy.savetxt and to_csv do");
    return GR_BAD_INPUT(context, field.place, "expected a number, not '%s'",
                        gr_excerpt_of(field).text);
}

bool gr_load_value(gridray_context *context, gridray_map *map, const gridray_read_options *options,
                   gridray_point at, double value, gr_place place) {
    if (options->cells == GRIDRAY_CELLS_COSTS)
        return isnan(value) || gr_map_load_cost(context, map, at, value, place);
    if (value == options->floor)
        gr_map_load_floor(map, at);
    return true;
}

gr_row_census gr_census_of(gr_span line) {
    const gr_byteset inside = gr_byteset_complement(gr_byteset_of(",;\t\""));
    gr_row_census census = {0};
    size_t start = 0;
    for (size_t i = 0; i <= line.length; i++) {
        i += gr_byteset_span(&inside, (const uint8_t *)line.text + i, line.length - i);
        census.separators += i < line.length && line.text[i] != '"';
        gr_span part = {line.text + start, i - start, line.place};
        for (gr_span word; gr_take_word(&part, &word); census.words++) {
            double value = 0;
            int64_t integer = 0;
            bool is_number = gr_parse_value(word, '.', &value);
            census.starts_with_number |= is_number && !census.words;
            census.numbers += is_number;
            census.integers += gr_parse_integer(word, &integer);
        }
        start = i + 1;
    }
    return census;
}

/* NumPy writes its header so. A spreadsheet's #N/A, or a wall drawn as #, is no comment. */
bool gr_is_table_comment(gr_span line) {
    if (line.length < 3 || line.text[0] != '#')
        return false;
    gr_take(&line, 1);
    return line.text[0] == ' ' ? line.text[1] != '#' : line.text[0] >= 'a' && line.text[0] <= 'z';
}

char gr_declared_separator(gr_span untrimmed) {
    gr_span line = gr_trim_start(untrimmed);
    gr_take(&line, gr_span_starts(line, "\""));
    return (char)(line.length > 4 && gr_span_is(gr_take(&line, 4), "sep=") ? line.text[0] : 0);
}

/* Tokens across lines. */
typedef struct table_scan {
    gridray_context *context;
    gr_lines lines;
    gr_span rest; /* of the current line */
} table_scan;

static bool find_token(table_scan *scan) {
    scan->rest = gr_trim_start(scan->rest);
    return scan->rest.length || gr_next_line(&scan->lines, &scan->rest);
}

/* ---- Nested lists ---- */

/* Takes the code before the list: `grid =`, and a call such as `np.array(`. True for a call. */
static bool take_list_prefix(gr_span *line) {
    gr_take_assignment(line);
    gr_span rest = *line;
    while (gr_take_letters(&rest).length && gr_span_starts(rest, "."))
        gr_take(&rest, 1);
    if (rest.text == line->text || !gr_span_starts(rest, "(["))
        return false;
    gr_take(&rest, 1);
    *line = rest;
    return true;
}

bool gr_opens_list(gr_span line) {
    take_list_prefix(&line);
    return gr_span_starts_with_any(line, "[{") || gr_span_starts(line, "((");
}

static bool take_mark(table_scan *scan, const char *marks) {
    bool found = find_token(scan) && gr_span_starts_with_any(scan->rest, marks);
    gr_take(&scan->rest, found);
    return found;
}

static bool expected(table_scan *scan, const char *what) {
    if (!find_token(scan))
        return GR_BAD_INPUT(scan->context, scan->rest.place, "the table is cut short: expected %s",
                            what);
    gr_span found = gr_take_until(&scan->rest, ',');
    if (gr_span_starts(found, "..."))
        return gr_refuse_value(scan->context, gr_take(&found, 3));
    return GR_BAD_INPUT(scan->context, found.place, "expected %s, not '%s'", what,
                        gr_excerpt_of(found).text);
}

/* Commas part the cells, or else blanks alone, as NumPy prints them. With no `map` it only counts.
 */
static bool read_list_row(table_scan *scan, const gridray_read_options *options, gridray_map *map,
                          gridray_point *at) {
    const gr_byteset ends = gr_byteset_of(" \t,[](){}\xc2");
    size_t commas = 0;
    for (at->x = 0; at->x <= GRIDRAY_MAX_SIDE && !take_mark(scan, "])}"); at->x++) {
        size_t length = 0;
        while (length < scan->rest.length &&
               !gr_byteset_has(&ends, (uint8_t)scan->rest.text[length]))
            length++;
        if (!length || (commas && commas != (size_t)at->x))
            return expected(scan, length ? "',' or ']'" : "a number or ']'");
        gr_span field = gr_take(&scan->rest, length);
        double value = 0;
        if ((map || field.text[0] == '.') && !gr_parse_value(field, '.', &value))
            return gr_refuse_value(scan->context, field);
        if (map && !gr_load_value(scan->context, map, options, *at, value, field.place))
            return false;
        commas += take_mark(scan, ",");
    }
    return true;
}

static bool read_list(table_scan scan, const gridray_read_options *options, gridray_map *map,
                      gridray_point *size) {
    find_token(&scan);
    bool in_call = take_list_prefix(&scan.rest);
    gr_place start = scan.rest.place;
    table_scan inside = scan;
    const char *wanted = "an array of rows such as [[0, 1], [0, 0]]";
    if (gr_span_starts(scan.rest, "{\"") || !take_mark(&inside, "[({"))
        return expected(&scan, wanted);
    /* Rows that were printed one by one have no brackets round them all. */
    bool enclosed = !find_token(&inside) || gr_span_starts_with_any(inside.rest, "[({");
    table_scan first = scan;
    scan = enclosed ? inside : scan;
    gridray_point at = {0, 0};
    for (; enclosed ? !take_mark(&scan, "])}") : find_token(&scan); at.y++) {
        gr_place place = scan.rest.place;
        if (!take_mark(&scan, "[({"))
            return expected(&scan, "a row such as [0, 1]");
        if (!read_list_row(&scan, options, map, &at) ||
            !gr_check_size(scan.context, start, at.x ? at.x : size->x, at.y + 1))
            return false;
        if (at.y && at.x != size->x)
            return GR_BAD_INPUT(scan.context, place,
                                "ragged rows: this one has %d cells, but the first has %d", at.x,
                                size->x);
        size->x = at.x;
        take_mark(&scan, ",");
    }
    size->y = at.y;
    if (!enclosed && at.y < 2)
        return expected(&first, wanted);
    /* A call may go on with `dtype=` and the like. */
    while (in_call && find_token(&scan) && !gr_span_has(scan.rest, "["))
        scan.rest.length = 0;
    take_mark(&scan, ";");
    return (!find_token(&scan) || expected(&scan, "nothing after the table")) &&
           gr_check_size(scan.context, start, size->x, size->y);
}

gridray_map *gr_parse_list(gridray_context *context, gr_lines lines,
                           const gridray_read_options *options) {
    table_scan scan = {context, lines, {"", 0, {1, 1}}};
    gridray_point size = {0, 0};
    if (!gr_check_cells(context, options) || !read_list(scan, options, NULL, &size))
        return NULL;
    gridray_map *map = gr_map_create(context, size.x, size.y);
    return gr_map_finish(map, map && read_list(scan, options, map, &size));
}

/* ---- ESRI ASCII rasters ---- */

enum {
    NCOLS,
    NROWS,
    XLLCORNER,
    YLLCORNER,
    CELLSIZE,
    XLLCENTER,
    YLLCENTER,
    DX,
    DY,
    NODATA,
    ESRI_KEYS
};

static const char *const esri_keys[ESRI_KEYS] = {
    "ncols",     "nrows",     "xllcorner", "yllcorner", "cellsize",
    "xllcenter", "yllcenter", "dx",        "dy",        "nodata_value"};

bool gr_opens_esri(gr_span line) {
    gr_span key;
    return gr_take_word(&line, &key) && GR_AMONG(key, esri_keys) >= 0 &&
           gr_census_of(line).starts_with_number;
}

/* ArcGIS writes the decimal mark of its user's language. */
static bool parse_esri_value(gridray_context *context, gr_span word, double *value) {
    return (word.length &&
            (gr_parse_value(word, '.', value) || gr_parse_value(word, ',', value))) ||
           gr_refuse_value(context, word);
}

/* A key that is not given stays NAN. */
static bool read_esri_header(table_scan *scan, double header[ESRI_KEYS]) {
    for (size_t key = 0; key < ESRI_KEYS; key++)
        header[key] = key == NODATA ? -9999 : NAN;
    gr_span word;
    for (gr_span line; find_token(scan); scan->rest.length = 0) {
        line = scan->rest;
        gr_take_word(&line, &word);
        int key = GR_AMONG(word, esri_keys);
        if (key < 0)
            break;
        if (!parse_esri_value(scan->context, gr_trim(line), &header[key]))
            return false;
    }
    if (fabs(header[DX] - header[DY]) > header[DX] * 1e-9)
        return GR_BAD_INPUT(scan->context, GR_START_OF_TEXT,
                            "dx and dy differ, but cells must be square; resample the raster");
    if (isnan(header[CELLSIZE]) && !isnan(header[DY]))
        header[CELLSIZE] = header[DX];
    for (size_t axis = 0; axis < 2; axis++)
        if (isnan(header[XLLCORNER + axis]))
            header[XLLCORNER + axis] = header[XLLCENTER + axis] - header[CELLSIZE] / 2;
    for (size_t key = 0; key <= CELLSIZE; key++) {
        bool is_count = key <= NROWS;
        if (!(fabs(header[key]) <= 1e12) || (is_count && header[key] != floor(header[key])) ||
            ((is_count || key == CELLSIZE) && header[key] < 1e-12))
            return GR_BAD_INPUT(scan->context, scan->rest.place, "the raster's %s is %s",
                                esri_keys[key], isnan(header[key]) ? "missing" : "out of range");
    }
    if (!gr_check_size(scan->context, GR_START_OF_TEXT, (int64_t)header[NCOLS],
                       (int64_t)header[NROWS]))
        return false;
    return header[NCOLS] * header[NROWS] <= (double)scan->lines.text->size ||
           GR_BAD_INPUT(scan->context, scan->rest.place,
                        "the raster is cut short: it has fewer than ncols x nrows values");
}

/* Line ends mean nothing among the values. */
static bool read_esri_cells(table_scan *scan, const gridray_read_options *options, gridray_map *map,
                            double no_data) {
    int32_t width = gridray_map_width(map);
    int32_t height = gridray_map_height(map);
    gr_span word;
    double value = 0;
    for (gridray_point at = {0, 0}; at.y < height; at.y++) {
        for (at.x = 0; at.x < width; at.x++) {
            if (!find_token(scan) || !gr_take_word(&scan->rest, &word))
                return expected(scan, "ncols x nrows values");
            /* A raster of floats may have its header's value with other digits. */
            if (!parse_esri_value(scan->context, word, &value) ||
                (!(value == no_data ||
                   (fabs(no_data) > 1e30 && fabs(value / no_data - 1) < 1e-5)) &&
                 !gr_load_value(scan->context, map, options, at, value, word.place)))
                return false;
        }
    }
    return !find_token(scan) || expected(scan, "nothing after ncols x nrows values");
}

gridray_map *gr_parse_esri(gridray_context *context, gr_lines lines,
                           const gridray_read_options *options) {
    table_scan scan = {context, lines, {"", 0, {1, 1}}};
    double header[ESRI_KEYS];
    if (!gr_check_cells(context, options) || !read_esri_header(&scan, header))
        return NULL;
    gridray_map *map = gr_map_create(context, (int32_t)header[NCOLS], (int32_t)header[NROWS]);
    map = gr_map_finish(map, map && read_esri_cells(&scan, options, map, header[NODATA]));
    if (map)
        gr_map_load_frame(map,
                          (gr_frame){header[CELLSIZE], header[XLLCORNER], header[YLLCORNER], 1, 0});
    return map;
}
