/* Moving AI maps. */
#include "checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_map_text(data, size, GRIDRAY_FORMAT_MOVINGAI, GRIDRAY_CELLS_UNSET);
    return 0;
}
