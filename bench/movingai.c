#include "movingai.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool find_shared(const struct settings *settings, const char *files, glob_t *found) {
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/%s", settings->shared, files);
    if (glob(pattern, 0, NULL, found) == 0)
        return true;
    printf("Skipped: nothing matches `%s`; see `--shared`.\n", pattern);
    return false;
}

bool find_maps(const struct settings *settings, glob_t *maps) {
    return find_shared(settings, "maps/movingai/*.map", maps);
}

static struct label map_name(const char *path) {
    const char *file = strrchr(path, '/') + 1;
    struct label name;
    snprintf(name.text, sizeof name.text, "%.*s", (int)(strlen(file) - strlen(".map")), file);
    return name;
}

struct workload load_scenario(const char *map_path, size_t every, size_t sample) {
    gridray_context *context = new_context();
    size_t size;
    char *text = read_file(map_path, &size);
    gridray_map *map = gridray_map_read(context, text, size, NULL);
    if (!map)
        die("%s: %s", map_path, gridray_error_message(context));
    free(text);

    char scenario_path[PATH_MAX];
    snprintf(scenario_path, sizeof scenario_path, "%s.scen", map_path);
    text = read_file(scenario_path, &size);
    gridray_scenario *scenario = gridray_scenario_read(context, text, size, map);
    if (!scenario)
        die("%s: %s", scenario_path, gridray_error_message(context));
    free(text);
    size_t rows = gridray_scenario_queries(scenario);
    if (rows == 0)
        die("%s has no queries", scenario_path);

    if (every == 0)
        every = rows > sample ? (rows + sample / 2) / sample : 1;
    /* Rows are sorted by length, so the first of each stride would favour short paths. */
    size_t first = (every < rows ? every : rows) / 2;
    struct workload workload =
        new_workload(map_name(map_path).text, gridray_map_width(map), gridray_map_height(map),
                     1 + (rows - first - 1) / every);
    for (size_t query = 0; query < workload.queries; query++) {
        size_t row = first + query * every;
        workload.from[query] = gridray_scenario_starts(scenario)[row];
        workload.to[query] = gridray_scenario_goals(scenario)[row];
        workload.lengths[query] = gridray_scenario_lengths(scenario)[row];
    }
    for (int32_t y = 0; y < workload.height; y++)
        for (int32_t x = 0; x < workload.width; x++)
            workload.costs[y * workload.width + x] = gridray_map_cost(map, (gridray_point){x, y});

    gridray_scenario_free(scenario);
    gridray_map_free(map);
    gridray_context_free(context);
    return workload;
}

bool check_published(const struct workload *workload, const double *costs) {
    size_t mismatches = 0;
    for (size_t query = 0; query < workload->queries; query++)
        mismatches += !matches_published(costs[query], workload->lengths[query]);
    if (mismatches > 0)
        report_wrong_answer("%s: %zu costs are not as published", workload->name.text, mismatches);
    return mismatches == 0;
}
