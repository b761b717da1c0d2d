/* Reads Moving AI scenarios. A row is: bucket, map, width, height, start, goal and length. */
#include "format/scenario.h"

#include <math.h>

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

bool gr_opens_scenario(gr_span line) {
    return gr_span_is(gr_take_letters(&line), "version");
}

gridray_scenario *gr_parse_scenario(gridray_context *context, gr_lines lines,
                                    const gridray_map *map) {
    gridray_scenario *scenario = gr_zalloc(context, 1, sizeof *scenario);
    if (scenario)
        scenario->size = (gridray_point){gridray_map_width(map), gridray_map_height(map)};
    gr_span line;
    for (bool first = true; scenario && gr_next_line(&lines, &line); first = false) {
        bool ok =
            first && gr_opens_scenario(line)
                ? !gr_opens_changing_scenario(line) ||
                      GR_BAD_INPUT(context, line.place,
                                   "a scenario of 'version 2' brings its own map, so give none")
                : read_query(context, scenario, map, line);
        if (!ok) {
            gridray_scenario_free(scenario);
            return NULL;
        }
    }
    return scenario;
}

void gridray_scenario_free(gridray_scenario *scenario) {
    if (!scenario)
        return;
    gridray_free(scenario->starts.items);
    gridray_free(scenario->goals.items);
    gridray_free(scenario->lengths.items);
    gridray_free(scenario->patches.items);
    gridray_free(scenario->costs.items);
    gridray_free(scenario->changes.items);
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
