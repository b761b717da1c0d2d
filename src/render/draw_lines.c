/* Beams and paths. */
#include "render/drawing.h"

static void draw_segment(gr_drawing *drawing, gr_ink_id ink, gridray_point from, gridray_point to) {
    gr_draw(drawing, (gr_shape){.ink = (uint8_t)ink}, (gridray_point[]){from, to}, 2);
}

static void draw_hop(gr_drawing *drawing, uint32_t colour, gridray_point from, gridray_point to) {
    gr_draw(drawing, (gr_shape){.ink = GR_INK_HOP, .colour = colour},
            (gridray_point[]){gr_centre_of(from), gr_centre_of(to)}, 2);
}

static gridray_point ahead_of(gridray_point point, unsigned direction, int32_t distance) {
    return gr_rotated(point, (gridray_point){0, -distance}, direction);
}

static void draw_arrow(gr_drawing *drawing, gridray_point at, unsigned direction) {
    gridray_point points[] = {{0, -12}, {12, 11}, {0, 6}, {-12, 11}};
    for (size_t i = 0; i < GR_COUNT(points); i++)
        points[i] = gr_rotated(at, points[i], direction);
    gr_draw(drawing, (gr_shape){.ink = GR_INK_ARROW, .form = GR_FORM_POLYGON}, points,
            GR_COUNT(points));
}

static bool lets_beams_by(const gr_cell *cell) {
    return !cell->piece.portal && gr_optics_are_clear(&cell->optics);
}

/* How far short of the centre of its last cell a beam ends. */
static int32_t beam_shortfall(const gr_cell *cell, unsigned direction) {
    if (cell->piece.unset)
        return 42;
    return cell->optics.leaks >> direction & 1 ? 22 : 0;
}

/* A straight beam from the cell `from` to the next piece. It starts `late`, past the centre. */
static void draw_stretch(gr_drawing *drawing, const gr_scene *scene, gridray_point from,
                         unsigned direction, int32_t late) {
    enum { ARROW_SPACING = 4, ARROW_LENGTH = 13 };
    const gridray_board *board = scene->traced;
    gridray_point to = gr_neighbour(from, direction);
    int32_t steps = 1;
    for (; gr_inside(to, board->width, board->height) && lets_beams_by(gr_board_at(board, to));
         steps++)
        to = gr_neighbour(to, direction);
    bool leaves = !gr_inside(to, board->width, board->height);
    int32_t shortfall = leaves ? GR_HALF_UNIT : beam_shortfall(gr_board_at(board, to), direction);
    gridray_point origin = gr_centre_of(from);
    gridray_point start = ahead_of(origin, direction, late);
    gridray_point end = ahead_of(origin, direction, steps * GR_UNIT - shortfall);
    draw_segment(drawing, GR_INK_GLOW, start, end);
    draw_segment(drawing, GR_INK_BEAM, start, end);

    /* Arrows go on the lines between cells, where no piece hides them. */
    for (int32_t step = (steps - 1) / 2 % ARROW_SPACING; step < steps; step += ARROW_SPACING) {
        gridray_point before = ahead_of(from, direction, step);
        int32_t distance = step * GR_UNIT + GR_HALF_UNIT;
        bool enters = late && !step;
        if (!enters && step == steps - 1 && (leaves || gr_scene_is_wall(scene, to)))
            distance -= ARROW_LENGTH;
        else if (enters || gr_scene_arrivals(scene, before) >> gr_opposite(direction) & 1)
            distance += ARROW_LENGTH;
        draw_arrow(drawing, ahead_of(origin, direction, distance), direction);
    }
}

static void draw_beams_from(gr_drawing *drawing, const gr_scene *scene, gridray_point at) {
    const gr_cell *cell = gr_board_at(scene->traced, at);
    if (lets_beams_by(cell))
        return;
    unsigned ways = gr_scene_departures(scene, at);
    if (ways && cell->piece.portal)
        draw_hop(drawing, GR_BEAM_COLOUR, at,
                 gr_portal_twin(&scene->board->portals[cell->piece.portal], at));
    for (; ways; ways &= ways - 1)
        draw_stretch(drawing, scene, at, gr_lowest_bit(ways), 0);
}

void gr_draw_beams(gr_drawing *drawing, const gr_scene *scene) {
    const gridray_picture *picture = scene->picture;
    if (!scene->traced)
        return;
    for (gridray_point at = {0, 0}; at.y < picture->height; at.y++)
        for (at.x = 0; at.x < picture->width; at.x++)
            draw_beams_from(drawing, scene, at);
    if (picture->has_entry)
        draw_stretch(drawing, scene, gr_beam_origin(picture->entry),
                     gr_beam_direction(picture->entry), GR_HALF_UNIT);
}

static void draw_leg(gr_drawing *drawing, gridray_point from, gridray_point to) {
    draw_segment(drawing, GR_INK_CASING, gr_centre_of(from), gr_centre_of(to));
    draw_segment(drawing, GR_INK_PATH, gr_centre_of(from), gr_centre_of(to));
}

static unsigned kind_or_wall(const gridray_board *board, int32_t x, int32_t y) {
    gridray_point at = {x, y};
    return gr_inside(at, board->width, board->height) ? gr_board_at(board, at)->piece.kind
                                                      : GR_WALL;
}

static bool may_be_on_path(const gridray_board *board, int32_t x, int32_t y) {
    unsigned kind = kind_or_wall(board, x, y);
    return kind == GR_PATH || kind == GR_START || kind == GR_GOAL || kind == GR_PORTAL;
}

/* `P` cells have no order, so each is joined to its neighbours, but not across a corner. */
static void join_path_cell(gr_drawing *drawing, const gridray_board *board, gridray_point at) {
    draw_leg(drawing, at, at);
    for (int32_t y = at.y - 1; y <= at.y + 1; y++) {
        for (int32_t x = at.x - 1; x <= at.x + 1; x++) {
            bool earlier = y < at.y || (y == at.y && x <= at.x);
            bool cuts_corner = x != at.x && y != at.y &&
                               (may_be_on_path(board, x, at.y) || may_be_on_path(board, at.x, y));
            if (may_be_on_path(board, x, y) && !cuts_corner &&
                !(earlier && kind_or_wall(board, x, y) == GR_PATH))
                draw_leg(drawing, at, (gridray_point){x, y});
        }
    }
}

static bool goes_straight_on(gridray_point a, gridray_point b, gridray_point c) {
    gridray_point first = {b.x - a.x, b.y - a.y};
    gridray_point second = {c.x - b.x, c.y - b.y};
    return (int64_t)first.x * second.y == (int64_t)first.y * second.x &&
           (int64_t)first.x * second.x + (int64_t)first.y * second.y > 0;
}

static void draw_given_path(gr_drawing *drawing, const gr_scene *scene) {
    const gridray_point *path = scene->picture->path.items;
    size_t count = scene->picture->path.count;
    for (size_t from = 0, to = 1; to < count; from = to++) {
        if (gr_scene_is_hop(scene, path[from], path[to])) {
            draw_hop(drawing, GR_PATH_COLOUR, path[from], path[to]);
            continue;
        }
        while (to + 1 < count && goes_straight_on(path[from], path[to], path[to + 1]) &&
               !gr_scene_is_hop(scene, path[to], path[to + 1]))
            to++;
        draw_leg(drawing, path[from], path[to]);
    }
}

void gr_draw_path(gr_drawing *drawing, const gr_scene *scene) {
    const gridray_board *board = scene->board;
    if (scene->picture->path.count) {
        draw_given_path(drawing, scene);
        return;
    }
    for (gridray_point at = {0, 0}; board && at.y < board->height; at.y++)
        for (at.x = 0; at.x < board->width; at.x++)
            if (gr_board_at(board, at)->piece.kind == GR_PATH)
                join_path_cell(drawing, board, at);
}
