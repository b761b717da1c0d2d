/* Making maps. */
#include "route/map.h"
#include "board/board.h"
#include "route/margin.h"
#include "route/prepared.h"

#include <math.h>

gridray_map *gr_map_create(gridray_context *context, int32_t width, int32_t height) {
    if (!gr_check_size(context, GR_NOWHERE, width, height))
        return NULL;
    gridray_map *map = gr_zalloc(context, 1, sizeof *map);
    if (!map)
        return NULL;
    map->width = width;
    map->height = height;
    gr_movement_init(&map->movement, true, GRIDRAY_CORNERS_NONE, GRIDRAY_METRIC_OCTILE);
    size_t columns = (size_t)width + 2;
    size_t rows = (size_t)height + 2;
    bool ok = gr_plane_reset(context, &map->open, columns, rows) &&
              gr_plane_reset(context, &map->open_columns, rows, columns);
    for (size_t i = 0; ok && i < GR_COUNT(map->stops); i++)
        ok =
            gr_plane_reset(context, &map->stops[i], i % 2 ? columns : rows, i % 2 ? rows : columns);
    return ok ? map : gr_map_finish(map, false);
}

void gridray_map_free(gridray_map *map) {
    if (!map)
        return;
    gr_plane_release(&map->open);
    gr_plane_release(&map->open_columns);
    for (size_t i = 0; i < GR_COUNT(map->stops); i++)
        gr_plane_release(&map->stops[i]);
    gr_plane_release(&map->portal_cells);
    gr_drop_prepared(map);
    gr_margin_free(map->margin);
    gridray_free(map->costs);
    gridray_free(map);
}

void gr_map_load_row(gridray_map *map, int32_t y, const gr_byteset *floor, const uint8_t *bytes) {
    uint64_t *line = gr_plane_line(&map->open, (size_t)y + 1);
    gr_byteset_match(floor, bytes, (size_t)map->width, line);
    for (size_t i = map->open.stride; i-- > 0;)
        line[i] = line[i] << 1 | (i ? line[i - 1] >> 63 : 0);
}

bool gr_map_load_cost(gridray_context *context, gridray_map *map, gridray_point at, double cost,
                      gr_place place) {
    if (cost == 0 || cost == INFINITY)
        return true;
    if (!gr_is_step_cost(cost))
        return GR_BAD_INPUT(context, place,
                            "the cost of cell %d,%d is %g: it must be " GR_STEP_COSTS
                            ", or 0 or inf to block",
                            at.x, at.y, cost);
    if (map->base_cost == 0)
        map->base_cost = map->least_cost = cost;
    gr_set_bit(map->open.words, gr_row_bit(map, at));
    return gr_map_store_cost(context, map, at, cost);
}

gridray_map *gr_map_finish(gridray_map *map, bool loaded) {
    if (!loaded) {
        gridray_map_free(map);
        return NULL;
    }
    if (map->base_cost == 0)
        map->base_cost = map->least_cost = 1;
    gr_map_rebuild(map);
    return map;
}

gridray_map *gridray_map_new(gridray_context *context, int32_t width, int32_t height,
                             const uint8_t *walls) {
    gridray_map *map = gr_map_create(context, width, height);
    gr_byteset floor = {0};
    gr_byteset_add(&floor, 0);
    for (int32_t y = 0; map && y < height; y++) {
        if (walls)
            gr_map_load_row(map, y, &floor, walls + (size_t)y * (size_t)width);
        else
            gr_set_bits(gr_plane_line(&map->open, (size_t)y + 1), 1, (size_t)width);
    }
    return gr_map_finish(map, map != NULL);
}

gridray_map *gridray_map_from_costs(gridray_context *context, int32_t width, int32_t height,
                                    const double *costs) {
    gridray_map *map = GR_GIVEN(context, costs) ? gr_map_create(context, width, height) : NULL;
    bool ok = map != NULL;
    for (gridray_point at = {0, 0}; ok && at.y < height; at.y++)
        for (at.x = 0; ok && at.x < width; at.x++)
            ok = gr_map_load_cost(context, map, at, *costs++, GR_NOWHERE);
    return gr_map_finish(map, ok);
}

static bool is_floor(const gr_cell *cell, const gr_kind *kind) {
    (void)cell;
    return kind->floor;
}

static bool is_uneven_floor(const gr_cell *cell, const gr_kind *kind) {
    return kind->floor && cell->cost != 1;
}

static bool load_board(gridray_context *context, gridray_map *map, const gridray_board *board) {
    gr_byteset floor = gr_palette_select(&board->palette, is_floor);
    gr_byteset uneven = gr_palette_select(&board->palette, is_uneven_floor);
    bool has_costs = !gr_byteset_is_empty(&uneven);
    for (gridray_point at = {0, 0}; at.y < board->height; at.y++) {
        const uint8_t *row = gr_board_row(board, at.y);
        gr_map_load_row(map, at.y, &floor, row);
        for (at.x = 0; has_costs && at.x < board->width; at.x++)
            if (gr_byteset_has(&floor, row[at.x]) &&
                !gr_map_load_cost(context, map, at, gr_board_at(board, at)->cost, GR_NOWHERE))
                return false;
    }
    for (unsigned digit = 1; digit < GR_PORTAL_DIGITS; digit++) {
        const gr_portal *portal = &board->portals[digit];
        if (portal->count &&
            !gridray_map_add_portal(context, map, portal->ends[0], portal->ends[1]))
            return false;
    }
    gr_movement_init(&map->movement, true, GRIDRAY_CORNERS_ANY, GRIDRAY_METRIC_STEPS);
    return true;
}

gridray_map *gridray_map_from_board(gridray_context *context, const gridray_board *board) {
    if (!GR_GIVEN(context, board) || !gr_board_check(context, board))
        return NULL;
    gridray_map *map = gr_map_create(context, board->width, board->height);
    return gr_map_finish(map, map && load_board(context, map, board));
}

int32_t gridray_map_width(const gridray_map *map) {
    return map ? map->width : 0;
}

int32_t gridray_map_height(const gridray_map *map) {
    return map ? map->height : 0;
}

double gridray_map_cost(const gridray_map *map, gridray_point at) {
    if (!map || !gr_inside(at, map->width, map->height) || !gr_is_open(map, at))
        return INFINITY;
    return gr_cell_cost(map, gr_cell_index(map, at));
}

gridray_point gr_map_twin(const gridray_map *map, gridray_point at) {
    if (gr_is_portal(map, at))
        for (size_t end = 0; end < map->portal_ends; end++)
            if (gr_same_point(map->portals[end], at))
                return map->portals[end ^ 1];
    return at;
}

void gr_map_load_floor(gridray_map *map, gridray_point at) {
    gr_set_bit(map->open.words, gr_row_bit(map, at));
}

void gr_map_load_frame(gridray_map *map, gr_frame frame) {
    map->frame = frame;
}
