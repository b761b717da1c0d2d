#include "host.h"

#include "base/memory.h"
#include "route/traveller.h"

#define FROM_HOST(name) __attribute__((import_module("host"), import_name(name)))

FROM_HOST("mayGoOn") bool host_may_go_on(void *user, uint64_t work);
FROM_HOST("note") void host_note(void *user, uint32_t line, const char *message);

gridray_context *web_context_new(void) {
    gridray_context *context = gridray_context_new();
    gridray_context_on_progress(context, host_may_go_on, NULL);
    gridray_context_on_note(context, host_note, NULL);
    return context;
}

void *web_alloc(gridray_context *context, size_t count, size_t size) {
    return gr_alloc(context, count, size);
}

gridray_corners web_map_corners(const gridray_map *map) {
    return map->travellers->rules.corners;
}

gridray_metric web_map_metric(const gridray_map *map) {
    return map->travellers->rules.metric;
}

void web_field_copy(const gridray_field *field, const gridray_map *map, double *costs,
                    int32_t *next) {
    for (gridray_point at = {0, 0}; at.y < map->grid.height; at.y++) {
        for (at.x = 0; at.x < map->grid.width; at.x++) {
            gridray_point step = gridray_field_next(field, at);
            *costs++ = gridray_field_cost(field, at);
            *next++ = step.y * map->grid.width + step.x;
        }
    }
}
