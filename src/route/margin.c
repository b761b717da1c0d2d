/* In each column only the wall nearest to a row matters to that row, and it covers an interval of
 * it. Two sweeps unite the intervals, so the time does not grow with the radius. */
#include "route/margin.h"

#include <math.h>

/* The nearest walls of one column, above and below the current row. */
typedef struct column_walls {
    int32_t above, below;
    int32_t cover; /* how far along the row the nearer one reaches; negative if it does not */
} column_walls;

struct gr_margin {
    gr_plane floor;       /* the open cells, were there no margin */
    int32_t reach;        /* the radius in whole cells */
    int32_t *half_widths; /* of the disc, by the distance from its middle row */
    column_walls *columns;
};

typedef struct window {
    int32_t left, top, right, bottom; /* all included */
} window;

void gr_margin_free(gr_margin *margin) {
    if (!margin)
        return;
    gr_plane_release(&margin->floor);
    gridray_free(margin->half_widths);
    gridray_free(margin->columns);
    gridray_free(margin);
}

static window widened(const gridray_map *map, window area, int32_t by) {
    return (window){GR_MAX(area.left - by, 0), GR_MAX(area.top - by, 0),
                    GR_MIN(area.right + by, map->width - 1),
                    GR_MIN(area.bottom + by, map->height - 1)};
}

static void find_covers(const gridray_map *map, window walls, int32_t y) {
    const gr_margin *margin = map->margin;
    for (int32_t x = walls.left; x <= walls.right; x++) {
        column_walls *column = &margin->columns[x];
        while (column->below < y) {
            column->above = column->below;
            do
                column->below++;
            while (column->below <= walls.bottom &&
                   gr_bit(margin->floor.words, gr_row_bit(map, (gridray_point){x, column->below})));
        }
        int32_t distance = column->below <= walls.bottom ? column->below - y : INT32_MAX;
        if (column->above >= walls.top)
            distance = GR_MIN(distance, y - column->above);
        column->cover = distance <= margin->reach ? margin->half_widths[distance] : -1;
    }
}

/* Recomputes `area`. For the whole map, only `open` is written and the caller rebuilds the rest. */
static void apply_margin(gridray_map *map, window area, bool whole_map) {
    column_walls *columns = map->margin->columns;
    window walls = widened(map, area, map->margin->reach);
    for (int32_t x = walls.left; x <= walls.right; x++)
        columns[x].below = walls.top - 1;
    for (int32_t y = area.top; y <= area.bottom; y++) {
        find_covers(map, walls, y);
        for (int32_t x = walls.left + 1; x <= walls.right; x++)
            columns[x].cover = GR_MAX(columns[x].cover, columns[x - 1].cover - 1);
        for (int32_t x = walls.right - 1; x >= area.left; x--)
            columns[x].cover = GR_MAX(columns[x].cover, columns[x + 1].cover - 1);
        for (gridray_point at = {area.left, y}; at.x <= area.right; at.x++) {
            if (whole_map)
                gr_put_bit(map->open.words, gr_row_bit(map, at), columns[at.x].cover < 0);
            else
                gr_map_set_open(map, at, columns[at.x].cover < 0);
        }
    }
}

bool gr_margin_is_floor(const gridray_map *map, gridray_point at) {
    return map->margin && gr_bit(map->margin->floor.words, gr_row_bit(map, at));
}

void gr_margin_set_floor(gridray_map *map, gridray_point at, bool floor) {
    uint64_t *words = map->margin->floor.words;
    if (gr_bit(words, gr_row_bit(map, at)) == floor)
        return;
    gr_put_bit(words, gr_row_bit(map, at), floor);
    apply_margin(map, widened(map, (window){at.x, at.y, at.x, at.y}, map->margin->reach), false);
}

static gr_margin *new_margin(gridray_context *context, const gridray_map *map, double radius) {
    gr_margin *margin = gr_zalloc(context, 1, sizeof *margin);
    if (!margin)
        return NULL;
    margin->reach = (int32_t)radius;
    margin->half_widths = gr_alloc(context, (size_t)margin->reach + 1, sizeof *margin->half_widths);
    margin->columns = gr_zalloc(context, (size_t)map->width, sizeof *margin->columns);
    if (!margin->half_widths || !margin->columns ||
        !gr_plane_reset(context, &margin->floor, map->open.length, map->open.lines)) {
        gr_margin_free(margin);
        return NULL;
    }
    for (int32_t dy = 0; dy <= margin->reach; dy++)
        margin->half_widths[dy] = (int32_t)sqrt(radius * radius - (double)dy * dy);
    return margin;
}

bool gridray_map_set_radius(gridray_context *context, gridray_map *map, double radius) {
    if (!GR_GIVEN(context, map))
        return false;
    if (!(radius >= 0))
        return GR_BAD_ARGUMENT(context, "a radius must be 0 or more, not %g", radius);
    /* 0.15 m at 0.05 m a cell must be 3 cells, although the division falls just short. */
    radius = GR_MIN(radius * (1 + 1e-13), (double)map->width + map->height);
    gr_margin *margin = radius >= 1 ? new_margin(context, map, radius) : NULL;
    if (radius >= 1 && !margin)
        return false;
    if (map->margin)
        gr_plane_copy(&map->open, &map->margin->floor);
    gr_margin_free(map->margin);
    map->margin = margin;
    if (margin) {
        gr_plane_copy(&margin->floor, &map->open);
        apply_margin(map, (window){0, 0, map->width - 1, map->height - 1}, true);
    }
    gr_map_rebuild(map);
    return true;
}
