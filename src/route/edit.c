/* Changing maps. An edit of one cell touches only the words round it. */
#include "board/palette.h"
#include "route/margin.h"
#include "route/prepared.h"

#include <math.h>

/* Makes every router start afresh, as if it had missed more than the journal holds. */
static void outdate_everything(gridray_map *map) {
    map->shape_changes++;
    map->openings += GR_JOURNAL_SIZE + 1;
    gr_drop_prepared(map);
}

void gr_map_rebuild(gridray_map *map) {
    gr_plane *columns = &map->open_columns;
    memset(columns->words, 0, columns->stride * columns->lines * sizeof *columns->words);
    gr_plane_or_transposed(columns, &map->open);
    gr_build_stops(map);
    outdate_everything(map);
}

void gr_map_set_open(gridray_map *map, gridray_point at, bool open) {
    if (gr_is_open(map, at) == open)
        return;
    gr_put_bit(map->open.words, gr_row_bit(map, at), open);
    gr_put_bit(map->open_columns.words, gr_column_bit(map, at), open);
    gr_mend_stops(map, at);
    map->shape_changes++;
    if (open)
        map->opened[map->openings++ % GR_JOURNAL_SIZE] = at;
    gr_prepared_see_flip(map, at);
}

bool gr_map_store_cost(gridray_context *context, gridray_map *map, gridray_point at, double cost) {
    uint32_t cell = gr_cell_index(map, at);
    double old = gr_cell_cost(map, cell);
    if (cost == old)
        return true;
    if (!map->costs) {
        map->costs = gr_zalloc(context, gr_map_area(map), sizeof *map->costs);
        if (!map->costs)
            return false;
    }
    map->costs[cell] = cost;
    map->cost_changes++;
    map->uneven_cells += (size_t)(cost != map->base_cost) - (size_t)(old != map->base_cost);
    map->least_cost = GR_MIN(map->least_cost, cost);
    return true;
}

bool gridray_map_set_cost(gridray_context *context, gridray_map *map, gridray_point at,
                          double cost) {
    if (!GR_GIVEN(context, map) ||
        !gr_check_point(context, "the cell", at, map->width, map->height))
        return false;
    bool open = cost != 0 && cost != INFINITY;
    if (open && !gr_is_step_cost(cost))
        return GR_BAD_ARGUMENT(context, "a cost is " GR_STEP_COSTS ", or 0 or INFINITY, not %g",
                               cost);
    bool cheaper = open && cost < gr_cell_cost(map, gr_cell_index(map, at));
    if (!gr_map_store_cost(context, map, at, open ? cost : map->base_cost))
        return false;
    if (cheaper)
        map->prepared.has_shortcut = true;
    if (map->margin)
        gr_margin_set_floor(map, at, open);
    else
        gr_map_set_open(map, at, open);
    return true;
}

bool gridray_map_set_rules(gridray_context *context, gridray_map *map, int32_t moves,
                           gridray_corners corners, gridray_metric metric) {
    if (!GR_GIVEN(context, map))
        return false;
    if (moves != 4 && moves != 8)
        return GR_BAD_ARGUMENT(context, "moves must be 4 or 8, not %d", moves);
    if ((unsigned)corners > GRIDRAY_CORNERS_ANY || (unsigned)metric > GRIDRAY_METRIC_STEPS)
        return GR_BAD_ARGUMENT(context, "unknown corner rule or metric");
    gr_movement_init(&map->movement, moves == 8, corners, metric);
    gr_map_rebuild(map);
    return true;
}

bool gridray_map_add_portal(gridray_context *context, gridray_map *map, gridray_point a,
                            gridray_point b) {
    if (!GR_GIVEN(context, map) ||
        !gr_check_point(context, "the portal", a, map->width, map->height) ||
        !gr_check_point(context, "the portal", b, map->width, map->height))
        return false;
    if (gr_same_point(a, b) || gr_is_portal(map, a) || gr_is_portal(map, b))
        return GR_BAD_ARGUMENT(context, "a portal joins two different cells that have none yet");
    if (map->portal_ends == GR_MAX_PORTAL_ENDS)
        return GR_FAIL(context, GRIDRAY_ERROR_TOO_LARGE, GR_NOWHERE,
                       "a map has at most %d pairs of portals", GR_MAX_PORTAL_ENDS / 2);
    if (!map->portal_ends &&
        !gr_plane_reset(context, &map->portal_cells, map->open.length, map->open.lines))
        return false;
    map->portals[map->portal_ends++] = a;
    map->portals[map->portal_ends++] = b;
    gr_set_bit(map->portal_cells.words, gr_row_bit(map, a));
    gr_set_bit(map->portal_cells.words, gr_row_bit(map, b));
    outdate_everything(map);
    return true;
}
