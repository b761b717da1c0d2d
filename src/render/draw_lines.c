/* Beams and paths. */
#include "render/drawing.h"
#include "trace/beams.h"

#include <stdlib.h>

static void draw_segment(gr_drawing *drawing, gr_ink_id ink, gridray_point from, gridray_point to) {
    gr_draw(drawing, (gr_shape){.ink = (uint8_t)ink}, (gridray_point[]){from, to}, 2);
}

static void draw_hop(gr_drawing *drawing, uint32_t colour, gridray_point from, gridray_point to) {
    gr_draw(drawing, (gr_shape){.ink = GR_INK_HOP, .colour = colour}, (gridray_point[]){from, to},
            2);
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

/* How far short of the centre of its last cell a beam ends. */
static int32_t beam_shortfall(const gr_cell *cell, unsigned direction) {
    if (cell->piece.unset)
        return 42;
    return cell->optics.leaks >> direction & 1 ? 22 : 0;
}

static void draw_stretch(gr_drawing *drawing, const gr_scene *scene, const gr_stretch *stretch) {
    enum { ARROW_SPACING = 4, ARROW_LENGTH = 13 };
    gridray_point from = stretch->from;
    gridray_point to = stretch->to;
    unsigned direction = stretch->direction;
    /* A beam that is added starts at the side of the cell that it enters. */
    int32_t late = stretch->previous == GR_NO_INDEX && !gr_same_point(from, stretch->emitter)
                       ? GR_HALF_UNIT
                       : 0;
    bool leaves = stretch->end == GRIDRAY_BEAM_EDGE;
    int32_t steps = abs(to.x - from.x) + abs(to.y - from.y) + leaves;
    int32_t shortfall =
        leaves ? GR_HALF_UNIT : beam_shortfall(gr_board_at(scene->board, to), direction);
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

void gr_draw_beams(gr_drawing *drawing, const gr_scene *scene) {
    const gridray_picture *picture = scene->picture;
    if (!scene->traced)
        return;
    gr_budget unlimited = {drawing->context, .limit = UINT64_MAX, .checkpoint = UINT64_MAX};
    gr_stretch_list beams = {0};
    drawing->failed =
        drawing->failed || !gr_list_beams(&unlimited, &beams, scene->traced,
                                          picture->has_entry ? &picture->entry : NULL);
    for (size_t i = 0; !drawing->failed && i < beams.count; i++) {
        const gr_stretch *stretch = &beams.items[i];
        if (stretch->previous != GR_NO_INDEX &&
            beams.items[stretch->previous].end == GRIDRAY_BEAM_PORTAL)
            draw_hop(drawing, GR_BEAM_COLOUR, gr_centre_of(stretch->from),
                     gr_centre_of(beams.items[stretch->previous].to));
        draw_stretch(drawing, scene, stretch);
    }
    gridray_free(beams.items);
}

static void draw_leg(gr_drawing *drawing, gridray_point from, gridray_point to) {
    draw_segment(drawing, GR_INK_CASING, from, to);
    draw_segment(drawing, GR_INK_PATH, from, to);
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
static void join_path_cell(gr_drawing *drawing, const gr_scene *scene, gridray_point at) {
    const gridray_board *board = scene->board;
    gridray_point centre = gr_scene_centre(scene, at);
    draw_leg(drawing, centre, centre);
    for (int32_t y = at.y - 1; y <= at.y + 1; y++) {
        for (int32_t x = at.x - 1; x <= at.x + 1; x++) {
            bool earlier = y < at.y || (y == at.y && x <= at.x);
            bool cuts_corner =
                gr_is_hex(&scene->grid)
                    ? !gr_headings_between(&scene->grid, at, (gridray_point){x, y})
                    : x != at.x && y != at.y &&
                          (may_be_on_path(board, x, at.y) || may_be_on_path(board, at.x, y));
            if (may_be_on_path(board, x, y) && !cuts_corner &&
                !(earlier && kind_or_wall(board, x, y) == GR_PATH))
                draw_leg(drawing, centre, gr_scene_centre(scene, (gridray_point){x, y}));
        }
    }
}

static bool goes_straight_on(gridray_point a, gridray_point b, gridray_point c) {
    gridray_point first = {b.x - a.x, b.y - a.y};
    gridray_point second = {c.x - b.x, c.y - b.y};
    return (int64_t)first.x * second.y == (int64_t)first.y * second.x &&
           (int64_t)first.x * second.x + (int64_t)first.y * second.y > 0;
}

/* The part of a step across a wrapping edge that lies on this side of it. */
static void draw_to_edge(gr_drawing *drawing, const gr_scene *scene, gridray_point at,
                         unsigned heading) {
    gridray_point centre = gr_scene_centre(scene, at);
    gridray_point beyond = gr_scene_centre(scene, gr_moved(at, heading, 1));
    draw_leg(drawing, centre,
             (gridray_point){(centre.x + beyond.x) / 2, (centre.y + beyond.y) / 2});
}

static void draw_path_hop(gr_drawing *drawing, const gr_scene *scene, gridray_point from,
                          gridray_point to) {
    for (unsigned left = gr_headings_between(&scene->grid, from, to); left; left &= left - 1) {
        unsigned heading = gr_lowest_bit(left);
        if (!gr_on_grid(&scene->grid, gr_moved(from, heading, 1))) {
            draw_to_edge(drawing, scene, from, heading);
            draw_to_edge(drawing, scene, to, gr_reversed(heading));
            return;
        }
    }
    draw_hop(drawing, GR_PATH_COLOUR, gr_scene_centre(scene, from), gr_scene_centre(scene, to));
}

static void draw_given_path(gr_drawing *drawing, const gr_scene *scene) {
    const gridray_point *path = scene->picture->path.items;
    size_t count = scene->picture->path.count;
    for (size_t from = 0, to = 1; to < count; from = to++) {
        if (gr_scene_hops_to(scene, to)) {
            draw_path_hop(drawing, scene, path[from], path[to]);
            continue;
        }
        gridray_point start = gr_scene_centre(scene, path[from]);
        while (to + 1 < count && !gr_scene_hops_to(scene, to + 1) &&
               goes_straight_on(start, gr_scene_centre(scene, path[to]),
                                gr_scene_centre(scene, path[to + 1])))
            to++;
        draw_leg(drawing, start, gr_scene_centre(scene, path[to]));
    }
}

void gr_draw_path(gr_drawing *drawing, const gr_scene *scene) {
    const gridray_board *board = scene->board;
    const gr_points *line = &scene->picture->line;
    for (size_t i = 1; i < line->count; i++)
        draw_leg(drawing, line->items[i - 1], line->items[i]);
    if (line->count)
        return;
    if (scene->picture->path.count) {
        draw_given_path(drawing, scene);
        return;
    }
    for (gridray_point at = {0, 0}; board && at.y < board->height; at.y++)
        for (at.x = 0; at.x < board->width; at.x++)
            if (gr_board_at(board, at)->piece.kind == GR_PATH)
                join_path_cell(drawing, scene, at);
}
