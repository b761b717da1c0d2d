/* Between cells, which count down from the top, and the world, where y goes up. */
#include <gridray/frame.h>

#include "base/decimal.h"
#include "grid/map.h"

#include <float.h>
#include <math.h>

typedef struct world_point {
    double x, y;
} world_point;

/* `right` and `up` are in cells, from the bottom left corner. */
static world_point in_world(const gr_frame *frame, double right, double up) {
    return (world_point){
        frame->x + (right * frame->cos_yaw - up * frame->sin_yaw) * frame->resolution,
        frame->y + (right * frame->sin_yaw + up * frame->cos_yaw) * frame->resolution};
}

static bool check_frame(gridray_context *context, const gridray_map *map) {
    return GR_GIVEN(context, map) &&
           (map->frame.resolution > 0 || GR_BAD_ARGUMENT(context, "the map has no world frame"));
}

static bool refuse_position(gridray_context *context, const gridray_map *map, double x, double y) {
    world_point low = {INFINITY, INFINITY};
    world_point high = {-INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        world_point corner =
            in_world(&map->frame, i & 1 ? map->grid.width : 0, i & 2 ? map->grid.height : 0);
        low = (world_point){fmin(low.x, corner.x), fmin(low.y, corner.y)};
        high = (world_point){fmax(high.x, corner.x), fmax(high.y, corner.y)};
    }
    return GR_BAD_ARGUMENT(context,
                           "%s,%s is off the map, which is %dx%d (width x height) cells of side "
                           "%s, %s x %s to %s and y %s to %s",
                           gr_decimal_of(x, 10).text, gr_decimal_of(y, 10).text, map->grid.width,
                           map->grid.height, gr_decimal_of(map->frame.resolution, 6).text,
                           map->frame.sin_yaw == 0 ? "and covers" : "turned within",
                           gr_decimal_of(low.x, 10).text, gr_decimal_of(high.x, 10).text,
                           gr_decimal_of(low.y, 10).text, gr_decimal_of(high.y, 10).text);
}

double gridray_map_resolution(const gridray_map *map) {
    return map ? map->frame.resolution : 0;
}

bool gridray_map_world_to_cell(gridray_context *context, const gridray_map *map, double x, double y,
                               gridray_point *cell) {
    if (!check_frame(context, map) || !GR_GIVEN(context, cell))
        return false;
    const gr_frame *frame = &map->frame;
    /* 0.15 / 0.05 falls just short of 3, yet 0.15 is where the fourth cell begins. Far from 0, the
     * coordinates themselves were rounded by more. */
    double farthest = fmax(fmax(fabs(x), fabs(y)), fmax(fabs(frame->x), fabs(frame->y)));
    double slack = fmin(1e-9 + 2 * DBL_EPSILON * farthest / frame->resolution, 0.25);
    double dx = x - frame->x;
    double dy = y - frame->y;
    double right = (dx * frame->cos_yaw + dy * frame->sin_yaw) / frame->resolution + slack;
    double up = (dy * frame->cos_yaw - dx * frame->sin_yaw) / frame->resolution + slack;
    if (!(right >= 0 && right < map->grid.width && up >= 0 && up < map->grid.height))
        return refuse_position(context, map, x, y);
    *cell = (gridray_point){(int32_t)right, map->grid.height - 1 - (int32_t)up};
    return true;
}

bool gridray_map_cell_to_world(gridray_context *context, const gridray_map *map, gridray_point cell,
                               double *x, double *y) {
    if (!check_frame(context, map) || !GR_GIVEN(context, x) || !GR_GIVEN(context, y) ||
        !gr_check_point(context, "the cell", cell, map->grid.width, map->grid.height))
        return false;
    world_point centre = in_world(&map->frame, cell.x + 0.5, map->grid.height - cell.y - 0.5);
    *x = centre.x;
    *y = centre.y;
    return true;
}
