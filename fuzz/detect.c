/* Telling the format from the content, and so every reader, JSON and PNG among them. */
#include "checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_map_text(data, size, GRIDRAY_FORMAT_AUTO, GRIDRAY_CELLS_UNSET);
    check_map_text(data, size, GRIDRAY_FORMAT_AUTO, GRIDRAY_CELLS_COSTS);
    return 0;
}
