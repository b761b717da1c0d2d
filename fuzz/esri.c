/* ESRI ASCII rasters. */
#include "checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_map_text(data, size, GRIDRAY_FORMAT_ESRI, GRIDRAY_CELLS_WALLS);
    check_map_text(data, size, GRIDRAY_FORMAT_ESRI, GRIDRAY_CELLS_COSTS);
    return 0;
}
