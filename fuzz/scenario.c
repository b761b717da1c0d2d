/* Moving AI scenarios. Whatever is read must fit the map. */
#include "checks.h"

#include <string.h>

enum { SIDE = 12 };

static bool is_on_map(gridray_point at) {
    return at.x >= 0 && at.x < SIDE && at.y >= 0 && at.y < SIDE;
}

/* What follows the first NUL is the patch file. */
typedef struct rest_of_input {
    const uint8_t *data;
    size_t size;
} rest_of_input;

static const char *load_rest(void *user, const char *name, const void **data, size_t *size) {
    const rest_of_input *rest = user;
    (void)name;
    *data = rest->data;
    *size = rest->size;
    return NULL;
}

static void check_changing(gridray_context *context, const uint8_t *data, size_t size) {
    const uint8_t *end = size ? memchr(data, 0, size) : NULL;
    if (!end)
        return;
    rest_of_input rest = {end + 1, size - (size_t)(end + 1 - data)};
    gridray_read_options *options = gridray_read_options_new(context);
    gridray_read_options_set_loader(options, load_rest, &rest);
    gridray_scenario *scenario =
        gridray_scenario_read_changing(context, data, (size_t)(end - data), options);
    if (!scenario)
        check_refusal(context);
    gridray_map *map = scenario ? gridray_scenario_map(context, scenario) : NULL;
    for (size_t i = 0; map && i < gridray_scenario_queries(scenario); i++) {
        gridray_point goal = gridray_scenario_goals(scenario)[i];
        REQUIRE(gridray_scenario_change(context, scenario, i, map));
        REQUIRE(goal.x < gridray_map_width(map) && goal.y < gridray_map_height(map));
    }
    gridray_map_free(map);
    gridray_scenario_free(scenario);
    gridray_read_options_free(options);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    gridray_context *context = fuzz_context();
    gridray_map *map = gridray_map_new(context, SIDE, SIDE, NULL);
    gridray_scenario *scenario = gridray_scenario_read(context, data, size, map);
    if (!scenario)
        check_refusal(context);
    for (size_t i = 0; i < gridray_scenario_queries(scenario); i++) {
        REQUIRE(is_on_map(gridray_scenario_starts(scenario)[i]));
        REQUIRE(is_on_map(gridray_scenario_goals(scenario)[i]));
        REQUIRE(gridray_scenario_lengths(scenario)[i] >= 0);
    }
    gridray_scenario_free(scenario);
    gridray_map_free(map);
    check_changing(context, data, size);
    gridray_context_free(context);
    return 0;
}
