/* Making maps, each with the traveller that it comes with. */
#include "board/board.h"
#include "route/traveller.h"

gridray_map *gr_map_finish(gridray_map *map, bool loaded) {
    if (loaded && map->base_cost == 0)
        map->base_cost = 1;
    if (loaded && gridray_traveller_new(map->loading, map))
        return map;
    gridray_map_free(map);
    return NULL;
}

void gridray_map_free(gridray_map *map) {
    if (!map)
        return;
    /* A garbage collector may free the others later. */
    for (gridray_traveller *t = map->travellers; t; t = t->next)
        t->map = NULL;
    gr_traveller_destroy(map->travellers);
    gr_map_release(map);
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
            gr_set_bits(gr_plane_line(&map->floor, (size_t)y + 1), 1, (size_t)width);
    }
    return gr_map_finish(map, map != NULL);
}

gridray_map *gridray_map_from_costs(gridray_context *context, int32_t width, int32_t height,
                                    const double *costs) {
    gridray_map *map = GR_GIVEN(context, costs) ? gr_map_create(context, width, height) : NULL;
    bool ok = map != NULL;
    for (int32_t y = 0; ok && y < height; y++)
        ok = gr_map_load_costs(context, map, y, costs + (size_t)y * (size_t)width);
    return gr_map_finish(map, ok);
}

static bool is_floor(const gr_cell *cell, const gr_kind *kind) {
    (void)cell;
    return kind->floor;
}

static bool is_uneven_floor(const gr_cell *cell, const gr_kind *kind) {
    return kind->floor && cell->cost != 1;
}

static bool load_board_cells(gridray_context *context, gridray_map *map,
                             const gridray_board *board) {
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
    return true;
}

/* What the map refuses is then an error in the board's text. */
static bool blame_header(gridray_context *context, gr_place place) {
    if (context && context->error == GRIDRAY_ERROR_ARGUMENT) {
        context->error = GRIDRAY_ERROR_INPUT;
        context->error_place = place;
    }
    return false;
}

static bool add_board_world(gridray_context *context, gridray_map *map,
                            const gr_board_world *world) {
    if ((world->layout || world->wrap) &&
        !gridray_map_set_layout(context, map, world->layout, world->wrap))
        return blame_header(context, world->place);
    for (size_t i = 0; i < world->moves.count; i++) {
        const gr_board_move *move = &world->moves.items[i];
        if (move->is_link ? !gridray_map_add_link(context, map, move->from, move->to, move->cost)
                          : !gridray_map_forbid_step(context, map, move->from, move->to))
            return blame_header(context, move->place);
    }
    return true;
}

static bool set_board_travel(gridray_context *context, gridray_map *map,
                             const gr_board_travel *travel) {
    return gridray_map_set_rules(context, map, travel->four_moves ? 4 : 8,
                                 (gridray_corners)(GRIDRAY_CORNERS_ANY - travel->stricter_corners),
                                 travel->octile ? GRIDRAY_METRIC_OCTILE : GRIDRAY_METRIC_STEPS) &&
           (!travel->footprint.x ||
            gridray_traveller_set_footprint(context, map->travellers, travel->footprint.x,
                                            travel->footprint.y) ||
            blame_header(context, travel->footprint_place));
}

static bool add_board_moves(gridray_context *context, gridray_map *map,
                            const gridray_board *board) {
    for (unsigned digit = 1; digit < GR_PORTAL_DIGITS; digit++) {
        const gr_portal *portal = &board->portals[digit];
        if (portal->count &&
            !gridray_map_add_portal(context, map, portal->ends[0], portal->ends[1]))
            return false;
    }
    return set_board_travel(context, map, &board->world.travel);
}

gridray_map *gridray_map_from_board(gridray_context *context, const gridray_board *board) {
    if (!GR_GIVEN(context, board) || !gr_board_check_portals(context, board))
        return NULL;
    gridray_map *map = gr_map_create(context, board->width, board->height);
    map = gr_map_finish(map, map && load_board_cells(context, map, board));
    if (map && add_board_world(context, map, &board->world) && add_board_moves(context, map, board))
        return map;
    gridray_map_free(map);
    return NULL;
}

bool gridray_map_set_rules(gridray_context *context, gridray_map *map, int32_t moves,
                           gridray_corners corners, gridray_metric metric) {
    return GR_GIVEN(context, map) &&
           gridray_traveller_set_rules(context, map->travellers, moves, corners, metric);
}

bool gridray_map_set_radius(gridray_context *context, gridray_map *map, double radius) {
    return GR_GIVEN(context, map) && gridray_traveller_set_radius(context, map->travellers, radius);
}

double gridray_map_cost(const gridray_map *map, gridray_point at) {
    return gridray_traveller_cost(map ? map->travellers : NULL, at);
}

gridray_outcome gridray_map_prepare(gridray_context *context, gridray_map *map) {
    return GR_GIVEN(context, map) ? gridray_traveller_prepare(context, map->travellers)
                                  : GRIDRAY_FAILED;
}
