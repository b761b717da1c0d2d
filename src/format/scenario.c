/* Reads Moving AI scenarios. A row is: bucket, map, width, height, start, goal and length. */
#include <gridray/route.h>

#include "format/text.h"
#include "grid/load.h"

#include <math.h>

struct gridray_scenario {
    gr_points starts, goals;
    GR_LIST(double) lengths;
};

enum { WIDTH, HEIGHT, START_X, START_Y, GOAL_X, GOAL_Y, LENGTH, NUMBER_FIELDS };

/* The numbers are the last fields, since a map's name may hold blanks. */
static bool split_query(gridray_context *context, gr_span line, gr_span fields[NUMBER_FIELDS]) {
    gr_span rest = line;
    gr_span word;
    size_t words = 0;
    while (gr_take_word(&rest, &word))
        words++;
    if (words < NUMBER_FIELDS + 2)
        return GR_BAD_INPUT(context, rest.place,
                            "a scenario row has 9 fields (bucket, map, width, height, start x and "
                            "y, goal x and y, length), but this one has %zu",
                            words);
    for (; words > NUMBER_FIELDS; words--)
        gr_take_word(&line, &word);
    for (size_t i = 0; i < NUMBER_FIELDS; i++)
        gr_take_word(&line, &fields[i]);
    return true;
}

static bool read_query(gridray_context *context, gridray_scenario *scenario, const gridray_map *map,
                       gr_span line) {
    gr_span fields[NUMBER_FIELDS];
    int64_t numbers[LENGTH];
    double length = 0;
    if (!split_query(context, line, fields))
        return false;
    for (size_t i = 0; i < LENGTH; i++) {
        if (!gr_parse_integer(fields[i], &numbers[i]))
            return GR_BAD_INPUT(context, fields[i].place, "expected a whole number, not '%s'",
                                gr_excerpt_of(fields[i]).text);
        bool is_x = i == START_X || i == GOAL_X;
        if (i >= START_X && (numbers[i] < 0 || numbers[i] >= (is_x ? gridray_map_width(map)
                                                                   : gridray_map_height(map))))
            return GR_BAD_INPUT(context, fields[i].place,
                                "%s = %lld is off the map, which is %dx%d (width x height)",
                                is_x ? "x" : "y", (long long)numbers[i], gridray_map_width(map),
                                gridray_map_height(map));
    }
    if (!gr_parse_decimal(fields[LENGTH], '.', &length) || length < 0 || isinf(length))
        return GR_BAD_INPUT(context, fields[LENGTH].place, "expected a length, not '%s'",
                            gr_excerpt_of(fields[LENGTH]).text);
    if (!scenario->lengths.count &&
        (numbers[WIDTH] != gridray_map_width(map) || numbers[HEIGHT] != gridray_map_height(map)))
        gr_note(context, line.place.line, "the scenario is for a map of %lldx%lld, not %dx%d",
                (long long)numbers[WIDTH], (long long)numbers[HEIGHT], gridray_map_width(map),
                gridray_map_height(map));
    gridray_point start = {(int32_t)numbers[START_X], (int32_t)numbers[START_Y]};
    gridray_point goal = {(int32_t)numbers[GOAL_X], (int32_t)numbers[GOAL_Y]};
    if (length == 0 && !gr_same_point(start, goal))
        length = INFINITY;
    return GR_PUSH(context, scenario->starts, start) && GR_PUSH(context, scenario->goals, goal) &&
           GR_PUSH(context, scenario->lengths, length);
}

static bool is_version_line(gr_span line) {
    gr_span word;
    return gr_take_word(&line, &word) && gr_span_is(word, "version");
}

/* Rows hold words too, so a title is above the version, or has far fewer numbers than a row. */
static bool may_be_title(gr_span line, gr_lines below) {
    gr_span next;
    if (gr_next_line(&below, &next) && is_version_line(next))
        return true;
    size_t digits = 0;
    for (size_t i = 0; i < line.length; i++)
        digits += gr_is_digit(line.text[i]);
    return !is_version_line(line) && !gr_is_digit(line.text[0]) && digits < NUMBER_FIELDS - 2;
}

static bool read_queries(gridray_context *context, gridray_scenario *scenario,
                         const gridray_map *map, const gr_text *text) {
    gr_lines lines = gr_lines_of(text);
    gr_lines ahead = lines;
    gr_span line;
    if (!gr_next_line(&ahead, &line))
        return GR_BAD_INPUT(context, ((gr_place){1, 1}), "the scenario is empty");
    if (may_be_title(line, ahead))
        gr_skip_title(context, &lines, &(gr_byteset){0});
    for (bool first = true; gr_next_line(&lines, &line); first = false)
        if (!(first && is_version_line(line)) && !read_query(context, scenario, map, line))
            return false;
    return true;
}

gridray_scenario *gridray_scenario_read(gridray_context *context, const void *text, size_t size,
                                        const gridray_map *map) {
    if (!GR_GIVEN(context, map))
        return NULL;
    gr_text source = {0};
    gridray_scenario *scenario = gr_zalloc(context, 1, sizeof *scenario);
    bool ok = scenario && gr_text_open_map(context, &source, text, size) &&
              read_queries(context, scenario, map, &source);
    gr_text_close(&source);
    if (ok)
        return scenario;
    gridray_scenario_free(scenario);
    return NULL;
}

void gridray_scenario_free(gridray_scenario *scenario) {
    if (!scenario)
        return;
    gridray_free(scenario->starts.items);
    gridray_free(scenario->goals.items);
    gridray_free(scenario->lengths.items);
    gridray_free(scenario);
}

size_t gridray_scenario_queries(const gridray_scenario *scenario) {
    return scenario ? scenario->lengths.count : 0;
}

const gridray_point *gridray_scenario_starts(const gridray_scenario *scenario) {
    return scenario ? scenario->starts.items : NULL;
}

const gridray_point *gridray_scenario_goals(const gridray_scenario *scenario) {
    return scenario ? scenario->goals.items : NULL;
}

const double *gridray_scenario_lengths(const gridray_scenario *scenario) {
    return scenario ? scenario->lengths.items : NULL;
}
