/* Starts and goals of a fleet. Whatever is read is planned, and the library checks its own plans.
 */
#include "checks.h"

enum { SIDE = 6 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const uint8_t walls[SIDE * SIDE] = {
        [7] = 1, [8] = 1, [9] = 1, [19] = 1, [24] = 1, [25] = 1};
    gridray_context *context = fuzz_context();
    gridray_map *map = gridray_map_new(context, SIDE, SIDE, walls);
    gridray_fleet *fleet = gridray_fleet_read(context, data, size, gridray_map_traveller(map), 0);
    if (fleet) {
        gridray_context_set_max_work(context, 5000);
        gridray_outcome outcome = gridray_fleet_plan(context, fleet);
        REQUIRE(outcome != GRIDRAY_FAILED);
        REQUIRE(outcome != GRIDRAY_YES ||
                gridray_fleet_improve(context, fleet, 1) != GRIDRAY_FAILED);
        REQUIRE(gridray_fleet_step(context, fleet) == GRIDRAY_YES);
    } else {
        check_refusal(context);
    }
    gridray_fleet_free(fleet);
    gridray_map_free(map);
    gridray_context_free(context);
    return 0;
}
