/* Reads the `version 2` scenarios of the Grid-based Path Planning Competition, and their patch
 * files. A command is `Q bucket x y x y length`, or `P bucket patch x y`. */
#include "format/scenario.h"

#include <math.h>
#include <string.h>

/* Takes the next line, which must begin with `key`, and leaves the rest of it. */
static bool take_keyed(gridray_context *context, gr_lines *lines, const char *key, gr_span *rest) {
    gr_span word = {"", 0, gr_place_below(lines)};
    if (gr_next_line(lines, rest))
        gr_take_word(rest, &word);
    return gr_span_is(word, key) || GR_BAD_INPUT(context, word.place, "expected '%s'", key);
}

static bool take_below(gridray_context *context, gr_span *line, const char *what, int64_t limit,
                       int64_t *number) {
    gr_span word = {"", 0, gr_span_end(*line)};
    return (gr_take_word(line, &word) && gr_parse_integer(word, number) && *number >= 0 &&
            *number < limit) ||
           GR_BAD_INPUT(context, word.place, "expected %s from 0 to %lld, not '%s'", what,
                        (long long)limit - 1, gr_excerpt_of(word).text);
}

static bool take_cell(gridray_context *context, gr_span *line, gridray_point end,
                      gridray_point *at) {
    int64_t x = 0;
    int64_t y = 0;
    bool ok =
        take_below(context, line, "an x", end.x, &x) && take_below(context, line, "a y", end.y, &y);
    *at = (gridray_point){(int32_t)x, (int32_t)y};
    return ok;
}

static bool read_size(gridray_context *context, gr_lines *lines, gridray_point *size) {
    int64_t height = 0;
    int64_t width = 0;
    gr_span rest;
    bool ok = take_keyed(context, lines, "height", &rest) &&
              take_below(context, &rest, "a height", GRIDRAY_MAX_SIDE + 1, &height) &&
              take_keyed(context, lines, "width", &rest) &&
              take_below(context, &rest, "a width", GRIDRAY_MAX_SIDE + 1, &width) &&
              gr_check_size(context, rest.place, width, height);
    *size = (gridray_point){(int32_t)width, (int32_t)height};
    return ok;
}

static bool read_patch_row(gridray_context *context, gridray_scenario *scenario, gr_lines *lines,
                           int32_t width) {
    gr_span row = {"", 0, gr_place_below(lines)};
    if (!gr_next_line(lines, &row) || row.length != (size_t)width ||
        !gr_span_is_made_of(row, ".GS@OTW"))
        return GR_BAD_INPUT(context, row.place, "expected a row of %d cells, each of . G S @ O T W",
                            width);
    if (!GR_RESERVE(context, scenario->costs, scenario->costs.count + row.length))
        return false;
    for (size_t x = 0; x < row.length; x++)
        scenario->costs.items[scenario->costs.count++] = strchr(".GS", row.text[x]) ? 1 : INFINITY;
    return true;
}

static bool read_patches(gridray_context *context, gridray_scenario *scenario, gr_lines lines) {
    gr_span rest;
    int64_t count = 0;
    bool ok = take_keyed(context, &lines, "type", &rest) &&
              take_keyed(context, &lines, "patches", &rest) &&
              take_below(context, &rest, "a count", GRIDRAY_MAX_CELLS, &count);
    for (int64_t i = 0; ok && i < count; i++) {
        gr_map_patch patch = {.first = scenario->costs.count};
        int64_t number = 0;
        ok = take_keyed(context, &lines, "patch", &rest) &&
             take_below(context, &rest, "a number", count, &number) &&
             (number == i ||
              GR_BAD_INPUT(context, rest.place, "expected patch %lld", (long long)i)) &&
             read_size(context, &lines, &patch.size) && take_keyed(context, &lines, "map", &rest) &&
             GR_PUSH(context, scenario->patches, patch);
        for (int32_t y = 0; ok && y < patch.size.y; y++)
            ok = read_patch_row(context, scenario, &lines, patch.size.x);
    }
    return ok && (!gr_next_line(&lines, &rest) ||
                  GR_BAD_INPUT(context, rest.place, "there is more here than %lld patches",
                               (long long)count));
}

/* An error in the patch file is put at the line that names it. */
static bool read_patch_file(gridray_context *context, gridray_scenario *scenario, gr_span name,
                            gr_patch_opener *open_patches, void *user) {
    gr_lines lines;
    if (open_patches(context, user, name, &lines) && read_patches(context, scenario, lines))
        return true;
    if (context && context->error != GRIDRAY_ERROR_MEMORY) {
        gridray_context cause = *context;
        if (cause.error_place.line)
            gr_set_error(context, cause.error, name.place, "in '%s', line %u: %s",
                         gr_excerpt_of(name).text, (unsigned)cause.error_place.line, cause.message);
        else
            gr_set_error(context, cause.error, name.place, "cannot read '%s': %s",
                         gr_excerpt_of(name).text, cause.message);
    }
    return false;
}

static bool read_change(gridray_context *context, gridray_scenario *scenario, gr_span line) {
    int64_t patch = 0;
    if (!take_below(context, &line, "a patch", (int64_t)scenario->patches.count, &patch))
        return false;
    gridray_point size = scenario->patches.items[patch].size;
    gr_map_change change = {scenario->lengths.count, (size_t)patch, {0, 0}};
    gr_place place = line.place;
    if (!take_cell(context, &line, scenario->size, &change.at))
        return false;
    if (change.at.x + size.x > scenario->size.x || change.at.y + size.y > scenario->size.y)
        return GR_BAD_INPUT(context, place, "this patch of %dx%d reaches past the map's edge",
                            size.x, size.y);
    return GR_PUSH(context, scenario->changes, change);
}

/* `octile` is which of the lengths that follow the ends is the one to keep. */
static bool read_changing_query(gridray_context *context, gridray_scenario *scenario, gr_span line,
                                int64_t octile) {
    gridray_point start;
    gridray_point goal;
    if (!take_cell(context, &line, scenario->size, &start) ||
        !take_cell(context, &line, scenario->size, &goal))
        return false;
    gr_span word = {"", 0, line.place};
    bool present = true;
    for (int64_t i = 0; present && i <= octile; i++)
        present = gr_take_word(&line, &word);
    double length = 0;
    if (!present || !gr_parse_decimal(word, '.', &length) || !isfinite(length) ||
        (length < 0 && length != -1))
        return GR_BAD_INPUT(context, word.place, "expected a length, or -1 for no path");
    return GR_PUSH(context, scenario->starts, start) && GR_PUSH(context, scenario->goals, goal) &&
           GR_PUSH(context, scenario->lengths, length < 0 ? INFINITY : length);
}

static bool read_cost_names(gridray_context *context, gr_lines *lines, int64_t *octile) {
    gr_span rest;
    int64_t count = 0;
    if (!take_keyed(context, lines, "cost", &rest) ||
        !take_below(context, &rest, "a count", GRIDRAY_MAX_SIDE, &count))
        return false;
    gr_place place = rest.place;
    gr_span word;
    for (*octile = 0; *octile < count && gr_take_word(&rest, &word); ++*octile)
        if (gr_span_is(word, "octile"))
            return true;
    return GR_BAD_INPUT(context, place, "the scenario gives no 'octile' cost");
}

static bool read_changing(gridray_context *context, gridray_scenario *scenario, gr_lines lines,
                          gr_patch_opener *open_patches, void *user) {
    gr_span line = {"", 0, GR_START_OF_TEXT};
    int64_t octile = 0;
    if (!gr_next_line(&lines, &line) || !gr_opens_changing_scenario(line))
        return GR_BAD_INPUT(
            context, line.place,
            "only a scenario of 'version 2' brings its own map; give the map that this one is for");
    bool ok = read_size(context, &lines, &scenario->size) &&
              read_cost_names(context, &lines, &octile) &&
              take_keyed(context, &lines, "patch", &line) &&
              read_patch_file(context, scenario, gr_trim(line), open_patches, user) &&
              take_keyed(context, &lines, "commands", &line);
    for (gr_span command, bucket; ok && gr_next_line(&lines, &line);) {
        gr_take_word(&line, &command);
        gr_take_word(&line, &bucket);
        ok = gr_span_is(command, "p") ? read_change(context, scenario, line)
             : gr_span_is(command, "q")
                 ? read_changing_query(context, scenario, line, octile)
                 : GR_BAD_INPUT(context, command.place, "a command begins with P or Q");
    }
    return ok;
}

bool gr_opens_changing_scenario(gr_span line) {
    return gr_span_is(gr_take_letters(&line), "version") && gr_span_is(gr_trim(line), "2");
}

gridray_scenario *gr_parse_changing_scenario(gridray_context *context, gr_lines lines,
                                             gr_patch_opener *open_patches, void *user) {
    gridray_scenario *scenario = gr_zalloc(context, 1, sizeof *scenario);
    if (scenario && read_changing(context, scenario, lines, open_patches, user))
        return scenario;
    gridray_scenario_free(scenario);
    return NULL;
}

gridray_map *gridray_scenario_map(gridray_context *context, const gridray_scenario *scenario) {
    return GR_GIVEN(context, scenario)
               ? gridray_map_new(context, scenario->size.x, scenario->size.y, NULL)
               : NULL;
}

bool gridray_scenario_change(gridray_context *context, const gridray_scenario *scenario,
                             size_t query, gridray_map *map) {
    if (!GR_GIVEN(context, scenario) || !GR_GIVEN(context, map))
        return false;
    const gr_map_change *changes = scenario->changes.items;
    size_t next = 0;
    for (size_t end = scenario->changes.count; next < end;) {
        size_t middle = next + (end - next) / 2;
        if (changes[middle].query < query)
            next = middle + 1;
        else
            end = middle;
    }
    for (; next < scenario->changes.count && changes[next].query == query; next++) {
        gr_map_patch patch = scenario->patches.items[changes[next].patch];
        gridray_rectangle cells = {changes[next].at.x, changes[next].at.y, patch.size.x,
                                   patch.size.y};
        if (!gridray_map_set_costs(context, map, cells, scenario->costs.items + patch.first))
            return false;
    }
    return true;
}
