#include "booklet/maze.h"

#include "base/decimal.h"
#include "render/safe_text.h"

static gridray_outcome route_with_moves(gridray_context *context, const gridray_board *maze,
                                        gr_maze_way *way, int32_t moves) {
    gridray_traveller *traveller = gridray_map_traveller(way->map);
    gridray_point start;
    size_t count = 0;
    gridray_point *goals = gridray_board_goals(context, maze, &count);
    bool ready =
        goals && gridray_board_start(context, maze, &start) &&
        gridray_traveller_set_rules(context, traveller, moves, gridray_traveller_corners(traveller),
                                    gridray_traveller_metric(traveller));
    gridray_outcome outcome =
        ready ? gridray_route_to_any(context, way->router, start, goals, count, 0) : GRIDRAY_FAILED;
    gridray_free(goals);
    return outcome;
}

bool gr_find_maze_way(gridray_context *context, const gridray_board *maze, gr_maze_way *way) {
    way->map = gridray_map_from_board(context, maze);
    way->router = way->map ? gridray_router_new(context, way->map) : NULL;
    if (!way->router)
        return false;
    int32_t moves = gridray_traveller_moves(gridray_map_traveller(way->map));
    bool has_costs = gr_has_topic(gr_survey_level(maze).topics, GR_TOPIC_MAZE_TERRAIN);
    gridray_outcome outcome = has_costs ? GRIDRAY_NO : route_with_moves(context, maze, way, 4);
    if (outcome == GRIDRAY_NO)
        outcome = route_with_moves(context, maze, way, moves);
    /* A pack holds no maze without a way. */
    GR_ASSERT(outcome != GRIDRAY_NO);
    return outcome == GRIDRAY_YES;
}

void gr_maze_way_release(gr_maze_way *way) {
    gridray_router_free(way->router);
    gridray_map_free(way->map);
}

static void write_diagonal_rules(gr_buffer *out, const gridray_traveller *traveller,
                                 bool has_costs) {
    static const char *const corners[] = {[GRIDRAY_CORNERS_NONE] = "but not past a wall's corner",
                                          [GRIDRAY_CORNERS_ONE] = "but not between two walls",
                                          [GRIDRAY_CORNERS_ANY] = "even between two walls"};
    if (gridray_traveller_moves(traveller) == 4)
        return;
    gr_append_format(out, " You may step diagonally, %s.",
                     corners[gridray_traveller_corners(traveller)]);
    if (has_costs && gridray_traveller_metric(traveller) == GRIDRAY_METRIC_OCTILE)
        gr_append_text(out, " That costs 1.41 times as much.");
}

static void write_maze_costs(gr_buffer *out, const gridray_board *maze, const gr_byteset *codes) {
    for (size_t code = 0; code < GR_CODES; code++) {
        const gr_cell *cell = &maze->palette.cells[code];
        if (!gr_byteset_has(codes, (uint8_t)code) || cell->piece.kind != GR_TERRAIN)
            continue;
        gr_append_text(out, " A step onto ");
        gr_append_safe_text(out, cell->spelling.text, true);
        gr_append_format(out, " costs %s.", gr_decimal_of(cell->cost, 6).text);
    }
    for (size_t i = 0; i < maze->world.moves.count; i++) {
        const gr_board_move *move = &maze->world.moves.items[i];
        if (move->is_link)
            gr_append_format(out, " The arrow from column %d, row %d costs %s.",
                             (int)move->from.x + 1, (int)move->from.y + 1,
                             gr_decimal_of(move->cost, 6).text);
    }
}

void gr_write_maze_goal(gr_buffer *out, const gridray_board *maze, const gr_level_survey *survey) {
    static const char *const joins[] = {[GRIDRAY_WRAP_NONE] = "",
                                        [GRIDRAY_WRAP_X] = " The left and right edges join.",
                                        [GRIDRAY_WRAP_Y] = " The top and bottom edges join.",
                                        [GRIDRAY_WRAP_XY] = " Opposite edges join."};
    bool has_costs = gr_has_topic(survey->topics, GR_TOPIC_MAZE_TERRAIN);
    gr_append_format(out, "Find %s way from S to G.%s", has_costs ? "the cheapest" : "a",
                     joins[maze->world.wrap]);
    gridray_point footprint = maze->world.travel.footprint;
    if (footprint.x > 1 || footprint.y > 1)
        gr_append_format(out, " You are %d wide and %d high, and S and G mark your top left cell.",
                         (int)footprint.x, (int)footprint.y);
    if (has_costs)
        write_maze_costs(out, maze, &survey->codes);
    gr_maze_way way;
    if (!gr_find_maze_way(out->context, maze, &way))
        out->failed = true;
    else if (!gr_has_topic(survey->topics, GR_TOPIC_HEXES))
        write_diagonal_rules(out, gridray_map_traveller(way.map), has_costs);
    gr_maze_way_release(&way);
}
