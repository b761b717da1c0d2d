#include "host.h"
#include "imports.h"

#include "base/memory.h"
#include "grid/map.h"

gridray_context *web_context_new(void) {
    gridray_context *context = gridray_context_new();
    gridray_context_on_progress(context, host_may_go_on, NULL);
    gridray_context_on_note(context, host_note, NULL);
    return context;
}

void *web_alloc(gridray_context *context, size_t count, size_t size) {
    return gr_alloc(context, count, size);
}

void web_field_copy_next(const gridray_field *field, int32_t width, int32_t height, int32_t *next) {
    for (gridray_point at = {0, 0}; at.y < height; at.y++) {
        for (at.x = 0; at.x < width; at.x++) {
            gridray_point step = gridray_field_next(field, at);
            *next++ = step.y * width + step.x;
        }
    }
}

double web_map_link(const gridray_map *map, size_t index, gridray_point ends[2]) {
    if (index >= map->links.list.count)
        return -1;
    const gr_link *link = &map->links.list.items[index];
    ends[0] = link->ends[GR_FROM];
    ends[1] = link->ends[GR_TO];
    return link->cost;
}

size_t web_map_forbidden(const gridray_map *map, gridray_point *ends, size_t capacity) {
    size_t count = 0;
    for (uint32_t cell = 0; map->forbidding_cells && cell < gr_area(&map->grid); cell++) {
        for (unsigned heading = 0; map->forbidden[cell] >> heading; heading++) {
            if (!gr_has_heading(map->forbidden[cell], heading) || count++ >= capacity)
                continue;
            gridray_point from = gr_cell_point(&map->grid, cell);
            *ends++ = from;
            *ends++ = gr_adjacent(&map->grid, from, heading);
        }
    }
    return count;
}

void web_map_copy_grounds(const gridray_map *map, uint8_t *grounds) {
    if (map->grounds)
        memcpy(grounds, map->grounds, gr_area(&map->grid));
    else
        memset(grounds, 0, gr_area(&map->grid));
}

void web_map_frame(const gridray_map *map, double numbers[4]) {
    numbers[0] = map->frame.x;
    numbers[1] = map->frame.y;
    numbers[2] = map->frame.cos_yaw;
    numbers[3] = map->frame.sin_yaw;
}

void web_map_set_frame(gridray_map *map, double resolution, double x, double y, double yaw) {
    map->frame = (gr_frame){resolution, x, y, host_cos(yaw), host_sin(yaw)};
}
