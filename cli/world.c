#include "world.h"
#include "reading.h"

#include <math.h>

bool find_cell(const session *s, const gridray_map *map, option_id id, double x, double y,
               gridray_point *at) {
    const char *name = option_name(&s->arguments, id);
    int32_t width = gridray_map_width(map);
    int32_t height = gridray_map_height(map);
    if (in_metres(map)) {
        if (gridray_map_world_to_cell(s->context, map, x, y, at))
            return true;
        complain("--%s %s", name, gridray_error_message(s->context));
    } else if (x != floor(x) || y != floor(y)) {
        complain("--%s takes a column and a row as whole numbers, not '%.15g,%.15g'", name, x, y);
    } else if (x < 0 || x >= width || y < 0 || y >= height) {
        complain("--%s %.15g,%.15g is off the map, which is %dx%d (width x height)", name, x, y,
                 width, height);
    } else {
        *at = (gridray_point){(int32_t)x, (int32_t)y};
        return true;
    }
    return false;
}

/* Hides the rounding of the frame's arithmetic. Adding 0 turns -0 into 0. */
static double to_nanometre(double metres) {
    return round(metres * 1e9) / 1e9 + 0.0;
}

void print_point(const gridray_map *map, FILE *out, gridray_point at) {
    double x = 0;
    double y = 0;
    if (in_metres(map) && gridray_map_cell_to_world(NULL, map, at, &x, &y))
        fprintf(out, "%.15g,%.15g", to_nanometre(x), to_nanometre(y));
    else
        fprintf(out, "%d,%d", at.x, at.y);
}

/* `row` has the two ends, and for a link its cost. */
static bool add_move(const session *s, gridray_map *map, option_id id, const double *row) {
    gridray_point from;
    gridray_point to;
    if (!find_cell(s, map, id, row[0], row[1], &from) ||
        !find_cell(s, map, id, row[2], row[3], &to))
        return false;
    bool in_wall = id == OPTION_LINK &&
                   (isinf(gridray_map_own_cost(map, from)) || isinf(gridray_map_own_cost(map, to)));
    if (!in_wall && (id == OPTION_LINK
                         ? gridray_map_add_link(s->context, map, from, to, row[4] / cell_side(map))
                         : gridray_map_forbid_step(s->context, map, from, to)))
        return true;
    complain("--%s %.15g,%.15g,%.15g,%.15g: %s", option_name(&s->arguments, id), row[0], row[1],
             row[2], row[3],
             in_wall ? "a link joins open cells, and one of these is blocked"
                     : gridray_error_message(s->context));
    return false;
}

static bool add_moves(const session *s, gridray_map *map, option_id id, size_t numbers) {
    for (size_t i = 0; i < option(s, id)->count; i++)
        if (!add_move(s, map, id, option(s, id)->rows + i * numbers))
            return false;
    return true;
}

static bool set_layout(const session *s, gridray_map *map) {
    if (!given(s, OPTION_LAYOUT) && !given(s, OPTION_WRAP))
        return true;
    gridray_layout layout = given(s, OPTION_LAYOUT)
                                ? (gridray_layout)option(s, OPTION_LAYOUT)->choice
                                : gridray_map_layout(map);
    gridray_wrap wrap = given(s, OPTION_WRAP)
                            ? (gridray_wrap)(GRIDRAY_WRAP_X + option(s, OPTION_WRAP)->choice)
                            : gridray_map_wrap(map);
    if (layout != GRIDRAY_LAYOUT_SQUARE && in_metres(map))
        complain(
            "--layout cannot make hexes of a map whose square cells have a place in the world");
    else if (!gridray_map_set_layout(s->context, map, layout, wrap))
        report_error(s);
    else
        return true;
    return false;
}

bool make_world(session *s, const gridray_board *board, gridray_map **map) {
    if (board)
        *map = gridray_map_from_board(s->context, board);
    if (!*map)
        report_error(s);
    return *map && set_layout(s, *map) && add_moves(s, *map, OPTION_LINK, 5) &&
           add_moves(s, *map, OPTION_FORBID, 4);
}

bool read_world(session *s, const input *file, gridray_board **board, gridray_map **map) {
    return read_input(s, file, board, map, NULL) && make_world(s, *board, map);
}
