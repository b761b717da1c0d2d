/* Moving AI scenarios. Whatever is read must fit the map. */
#include "checks.h"

enum { SIDE = 12 };

static bool is_on_map(gridray_point at) {
    return at.x >= 0 && at.x < SIDE && at.y >= 0 && at.y < SIDE;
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
    gridray_context_free(context);
    return 0;
}
