#include "format/trips.h"

#include <gridray/frame.h>

#include "format/title.h"

#include <math.h>

/* A row's numbers are start x, start y, goal x and goal y. */
enum { TRIP_NUMBERS = 4, MOST_TRIP_FIELDS = 64 };

typedef struct trip_fields {
    gr_span items[MOST_TRIP_FIELDS];
    size_t count;
    char decimal_mark;
} trip_fields;

typedef struct trip_columns {
    size_t of[TRIP_NUMBERS];
    size_t count;
} trip_columns;

/* Spreadsheets quote fields, and programs print points in brackets. */
static gr_span bare_field(gr_span field) {
    while (gr_span_starts_with_any(field = gr_trim(field), "\"'(["))
        gr_take(&field, 1);
    while (field.length &&
           gr_span_starts_with_any((gr_span){field.text + field.length - 1, 1, {0}}, "\"')] "))
        field.length--;
    return field;
}

static void split_at_any(gr_span line, const char *separators, trip_fields *fields) {
    bool in_quotes = false;
    bool in_name = false;
    fields->count = 0;
    for (gr_span field = line, rest = line; fields->count < MOST_TRIP_FIELDS; gr_take(&rest, 1)) {
        in_quotes ^= gr_span_starts(rest, "\"");
        in_name |= rest.length && gr_is_letter(rest.text[0]);
        /* A comma in quotes belongs to a name, but parts the numbers of a point. */
        if (rest.length && (!gr_span_starts_with_any(rest, separators) || (in_quotes && in_name)))
            continue;
        in_name = false;
        fields->items[fields->count++] =
            bare_field(gr_take(&field, (size_t)(rest.text - field.text)));
        if (!rest.length)
            break;
        gr_take(&field, 1);
    }
}

/* The first way of splitting that gives enough fields is the one. */
static void split_trip(gr_span line, trip_fields *fields) {
    static const char *const separators[] = {";", "\t", ",;\t"};
    for (size_t i = 0; i < GR_COUNT(separators); i++) {
        split_at_any(line, separators[i], fields);
        fields->decimal_mark =
            i < 2 && gr_span_has(line, ",") && !gr_span_has(line, ".") ? ',' : '.';
        if (fields->count >= TRIP_NUMBERS)
            return;
    }
    trip_fields parts = *fields;
    fields->count = 0;
    for (size_t i = 0; i < parts.count; i++)
        for (gr_span word;
             fields->count < MOST_TRIP_FIELDS && gr_take_word(&parts.items[i], &word);)
            fields->items[fields->count++] = bare_field(word);
}

static bool has_numbers(const trip_fields *fields) {
    double number;
    for (size_t i = 0; i < fields->count; i++)
        if (gr_parse_decimal(fields->items[i], fields->decimal_mark, &number))
            return true;
    return false;
}

/* Which end the letters name; 2 if there are none, as in `x1`, and -1 for any other word. */
static int end_named(gr_span letters) {
    static const char *const starts[] = {"s", "start", "from", "source", "src", "origin"};
    static const char *const goals[] = {"g", "goal", "t",    "to",  "target",
                                        "e", "end",  "dest", "dst", "destination"};
    if (GR_AMONG(letters, starts) >= 0)
        return GR_TRIP_START;
    if (GR_AMONG(letters, goals) >= 0)
        return GR_TRIP_GOAL;
    return letters.length ? -1 : 2;
}

/* Notes the column if its name is such as `start_x`, `GoalRow` or `y2`. False if that is taken. */
static bool name_column(gr_span name, size_t column, trip_columns *columns) {
    static const char *const axes[] = {"x", "y", "col", "row", "column"};
    char text[24];
    size_t length = 0;
    for (size_t i = 0; i < name.length && length < sizeof text; i++)
        if (gr_is_letter(name.text[i]))
            text[length++] = name.text[i];
    for (size_t cut = 0; cut <= length; cut++) {
        gr_span halves[2] = {{text, cut, {0}}, {text + cut, length - cut, {0}}};
        for (size_t half = 0; half < 2; half++) {
            int axis = GR_AMONG(halves[half], axes);
            int end = end_named(halves[!half]);
            if (axis < 0 || end < 0)
                continue;
            size_t *slots = &columns->of[axis % 2];
            size_t *slot =
                end == GR_TRIP_GOAL || (end == 2 && *slots != SIZE_MAX) ? slots + 2 : slots;
            bool vacant = *slot == SIZE_MAX;
            *slot = column;
            return vacant;
        }
    }
    return true;
}

static bool read_trip_header(gridray_context *context, gr_span line, const trip_fields *names,
                             trip_columns *columns) {
    int first = names->count == 2 ? end_named(names->items[0]) : -1;
    if ((first == GR_TRIP_START || first == GR_TRIP_GOAL) && end_named(names->items[1]) == !first) {
        if (first == GR_TRIP_GOAL)
            *columns = (trip_columns){{2, 3, 0, 1}, TRIP_NUMBERS};
        return true;
    }
    trip_columns named = {{SIZE_MAX, SIZE_MAX, SIZE_MAX, SIZE_MAX}, names->count};
    bool clear = true;
    for (size_t i = 0; i < names->count; i++)
        clear &= name_column(names->items[i], i, &named);
    bool names_no_start = named.of[0] == SIZE_MAX && named.of[1] == SIZE_MAX;
    if (names_no_start &&
        (gr_span_ends(line, ",,") || gr_span_ends(line, ";;") || !gr_census_of(line).separators)) {
        gr_note(context, line.place.line, "skipped the title '%s'", gr_excerpt_of(line).text);
        return true;
    }
    *columns = named;
    for (size_t i = 0; i < TRIP_NUMBERS; i++)
        clear &= columns->of[i] != SIZE_MAX;
    return clear || GR_BAD_INPUT(context, line.place,
                                 "cannot tell which column is which; name one each start_x, "
                                 "start_y, goal_x and goal_y");
}

static bool read_trip_end(gridray_context *context, const gridray_map *map, const gr_span texts[2],
                          char decimal_mark, gridray_point *at) {
    double numbers[2];
    bool in_cells = gridray_map_resolution(map) == 0;
    for (size_t i = 0; i < 2; i++)
        if (!gr_parse_decimal(texts[i], decimal_mark, &numbers[i]) ||
            (in_cells && numbers[i] != floor(numbers[i])))
            return GR_BAD_INPUT(context, texts[i].place, "expected a %snumber, not '%s'",
                                in_cells ? "whole " : "", gr_excerpt_of(texts[i]).text);
    int32_t width = gridray_map_width(map);
    int32_t height = gridray_map_height(map);
    if (!in_cells)
        return gridray_map_world_to_cell(NULL, map, numbers[0], numbers[1], at) ||
               GR_BAD_INPUT(context, texts[0].place,
                            "%s,%s is off the map, whose points are in its own unit, not in cells",
                            gr_excerpt_of(texts[0]).text, gr_excerpt_of(texts[1]).text);
    if (numbers[0] < 0 || numbers[0] >= width || numbers[1] < 0 || numbers[1] >= height)
        return GR_BAD_INPUT(
            context, texts[0].place, "%s,%s is off the map, which is %dx%d (width x height)",
            gr_excerpt_of(texts[0]).text, gr_excerpt_of(texts[1]).text, (int)width, (int)height);
    *at = (gridray_point){(int32_t)numbers[0], (int32_t)numbers[1]};
    return true;
}

static bool read_trip_row(gridray_context *context, const gridray_map *map, gr_span line,
                          trip_fields *fields, const trip_columns *columns, gr_trips *trips) {
    /* Empty fields at the end are a spreadsheet's padding. */
    size_t last =
        GR_MAX(GR_MAX(columns->of[0], columns->of[1]), GR_MAX(columns->of[2], columns->of[3]));
    while (fields->count > columns->count && !fields->items[fields->count - 1].length)
        fields->count--;
    if (fields->count <= last || fields->count > columns->count)
        return GR_BAD_INPUT(context, line.place,
                            "expected %zu fields, but this row has %zu; a row is start_x, start_y, "
                            "goal_x and goal_y, unless a first row names the columns",
                            columns->count, fields->count);
    gr_trip trip = {.place = line.place};
    for (size_t end = 0; end < 2; end++) {
        gr_span texts[2] = {fields->items[columns->of[2 * end]],
                            fields->items[columns->of[2 * end + 1]]};
        if (!read_trip_end(context, map, texts, fields->decimal_mark, &trip.ends[end]))
            return false;
    }
    return GR_PUSH(context, *trips, trip);
}

static bool parse_trip_table(gridray_context *context, gr_lines lines, const gridray_map *map,
                             gr_trips *trips) {
    trip_columns columns = {{0, 1, 2, 3}, TRIP_NUMBERS};
    trip_fields fields;
    bool ok = true;
    for (gr_span line; ok && gr_next_line(&lines, &line);) {
        if (gr_declared_separator(lines.untrimmed) || gr_span_is_made_of(line, ",;\t \""))
            continue;
        bool comment = gr_span_starts(line, "#");
        gr_take(&line, comment);
        /* The column of a table's index may have no name. */
        bool unnamed = !comment && !trips->count && gr_span_starts(lines.untrimmed, "\t") &&
                       gr_is_letter(line.text[0]);
        split_trip(unnamed ? lines.untrimmed : line, &fields);
        trip_columns named = columns;
        if (comment) {
            /* NumPy writes the names of the columns as a comment. */
            if (!trips->count && read_trip_header(NULL, line, &fields, &named))
                columns = named;
        } else if (!trips->count &&
                   (!has_numbers(&fields) || (fields.count < TRIP_NUMBERS && gr_is_words(line)))) {
            ok = read_trip_header(context, line, &fields, &columns);
        } else {
            ok = read_trip_row(context, map, line, &fields, &columns, trips);
        }
    }
    return ok;
}

/* It has a version, perhaps under a title, or else rows of nine words that end in numbers. */
static bool is_scenario_text(gr_lines lines) {
    gr_span line;
    for (size_t i = 0; i < 2 && gr_next_line(&lines, &line); i++) {
        gr_row_census census = gr_census_of(line);
        if (gr_opens_scenario(line) ||
            (!i && census.words >= 9 && census.numbers >= 8 && !gr_span_has(line, ",")))
            return true;
    }
    return false;
}

static bool parse_scenario_trips(gridray_context *context, gr_lines lines, const gridray_map *map,
                                 gr_trips *trips) {
    gridray_scenario *scenario = gr_parse_scenario(context, lines, map);
    bool ok = scenario != NULL;
    for (gr_span line; ok && gr_next_line(&lines, &line);)
        if (trips->count < gridray_scenario_queries(scenario) &&
            (trips->count || !gr_opens_scenario(line)))
            ok = GR_PUSH(context, *trips,
                         (gr_trip){{gridray_scenario_starts(scenario)[trips->count],
                                    gridray_scenario_goals(scenario)[trips->count]},
                                   line.place});
    gridray_scenario_free(scenario);
    return ok;
}

bool gr_read_trips(gridray_context *context, gr_span bytes, const gridray_map *map,
                   gr_trips *trips) {
    gr_text text = {.data = bytes.text, .size = bytes.length};
    bool ok = gr_check_not_foreign(context, bytes) && gr_text_decode(context, &text, bytes) &&
              gr_text_tidy(context, &text, NULL);
    if (ok && is_scenario_text(gr_lines_of(&text)))
        ok = parse_scenario_trips(
            context, gr_lines_below_title(context, &text, GR_FORMAT_SCENARIO, NULL), map, trips);
    else if (ok)
        ok = parse_trip_table(context, gr_lines_of(&text), map, trips);
    gr_text_close(&text);
    return ok && (trips->count ||
                  GR_BAD_INPUT(context, GR_START_OF_TEXT, "there are no starts and goals in it"));
}
