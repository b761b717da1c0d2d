#include "render/drawing.h"

enum { TURN_COLOUR = 0x4a86c5 };

const gr_ink gr_inks[GR_INKS] = {
    [GR_INK_GROUND] = {"ground", GR_OWN_COLOUR, GR_NO_COLOUR, 0},
    [GR_INK_GRID] = {"grid", GR_NO_COLOUR, 0xd3d8df, 2},
    [GR_INK_PLATE] = {"plate", GR_OWN_COLOUR, GR_NO_COLOUR, 0},
    [GR_INK_GHOST] = {"ghost", GR_NO_COLOUR, 0xaab8c9, 4},
    [GR_INK_TURN] = {"turn", GR_NO_COLOUR, TURN_COLOUR, 3},
    [GR_INK_TURN_HEAD] = {"turn-head", TURN_COLOUR, GR_NO_COLOUR, 0},
    [GR_INK_HOP] = {"hop", GR_NO_COLOUR, GR_OWN_COLOUR, 3},
    [GR_INK_GLOW] = {"glow", GR_NO_COLOUR, 0xffddd3, 18},
    [GR_INK_BEAM] = {"beam", GR_NO_COLOUR, GR_BEAM_COLOUR, 6},
    [GR_INK_WALL] = {"wall", GR_OWN_COLOUR, GR_NO_COLOUR, 0},
    [GR_INK_FRAME] = {"frame", GR_NO_COLOUR, GR_WALL_COLOUR, 4},
    [GR_INK_CASING] = {"casing", GR_NO_COLOUR, GR_PAPER, 22},
    [GR_INK_PATH] = {"path", GR_NO_COLOUR, GR_PATH_COLOUR, 14},
    [GR_INK_ARROW] = {"arrow", GR_BEAM_COLOUR, GR_NO_COLOUR, 0},
    [GR_INK_BODY] = {"body", GR_OWN_COLOUR, GR_DARK, 4},
    [GR_INK_BAR] = {"bar", GR_NO_COLOUR, GR_OWN_COLOUR, 13},
    [GR_INK_SHINE] = {"shine", GR_NO_COLOUR, 0xcdeeff, 5},
    [GR_INK_LINE] = {"line", GR_NO_COLOUR, GR_OWN_COLOUR, 5},
    [GR_INK_RAYS] = {"rays", GR_LIT_COLOUR, 0xb86e00, 2},
    [GR_INK_FACE] = {"face", GR_OWN_COLOUR, GR_DARK, 4},
    [GR_INK_SPOT] = {"spot", GR_OWN_COLOUR, GR_NO_COLOUR, 0},
    [GR_INK_RING] = {"ring", GR_NO_COLOUR, GR_OWN_COLOUR, 3},
    [GR_INK_BADGE] = {"badge", GR_OWN_COLOUR, GR_PAPER, 2},
    [GR_INK_LETTER] = {"letter", GR_OWN_COLOUR, GR_NO_COLOUR, 0},
};

void gr_draw(gr_drawing *drawing, gr_shape shape, const gridray_point *points, size_t count) {
    shape.first = (uint32_t)drawing->points.count;
    shape.count = (uint32_t)count;
    for (size_t i = 0; i < count; i++)
        drawing->failed = drawing->failed || !GR_PUSH(drawing->context, drawing->points, points[i]);
    drawing->failed = drawing->failed || !GR_PUSH(drawing->context, drawing->shapes, shape);
}

void gr_drawing_release(gr_drawing *drawing) {
    gridray_free(drawing->shapes.items);
    gridray_free(drawing->points.items);
}

gridray_point gr_rotated(gridray_point origin, gridray_point offset, unsigned quarters) {
    for (; quarters; quarters--)
        offset = (gridray_point){-offset.y, offset.x};
    return (gridray_point){origin.x + offset.x, origin.y + offset.y};
}

static void draw_box(gr_drawing *drawing, gr_ink_id ink, uint32_t colour, gridray_point from,
                     gridray_point to) {
    gr_draw(drawing, (gr_shape){.ink = (uint8_t)ink, .form = GR_FORM_BOX, .colour = colour},
            (gridray_point[]){from, to}, 2);
}

/* One box for each stretch of a colour. */
static void draw_floor_row(gr_drawing *drawing, const gr_scene *scene, int32_t y) {
    for (int32_t x = 0, end = 1; x < scene->picture->width; x = end++) {
        uint32_t colour = gr_scene_floor(scene, (gridray_point){x, y});
        while (end < scene->picture->width &&
               gr_scene_floor(scene, (gridray_point){end, y}) == colour)
            end++;
        if (colour != GR_PAPER)
            draw_box(drawing, colour == gr_scene_wall_colour(scene) ? GR_INK_WALL : GR_INK_GROUND,
                     colour, (gridray_point){x * GR_UNIT, y * GR_UNIT},
                     (gridray_point){end * GR_UNIT, (y + 1) * GR_UNIT});
    }
}

static void draw_grid(gr_drawing *drawing, gridray_point size) {
    gr_shape line = {.ink = GR_INK_GRID, .form = GR_FORM_LINE};
    for (int32_t x = GR_UNIT; x < size.x; x += GR_UNIT)
        gr_draw(drawing, line, (gridray_point[]){{x, 0}, {x, size.y}}, 2);
    for (int32_t y = GR_UNIT; y < size.y; y += GR_UNIT)
        gr_draw(drawing, line, (gridray_point[]){{0, y}, {size.x, y}}, 2);
    int32_t inset = gr_inks[GR_INK_FRAME].width / 2;
    draw_box(drawing, GR_INK_FRAME, GR_NO_COLOUR, (gridray_point){inset, inset},
             (gridray_point){size.x - inset, size.y - inset});
}

static void draw_board_cell(gr_drawing *drawing, const gr_scene *scene, gridray_point at) {
    const gr_cell *cell = gr_board_at(scene->board, at);
    gridray_point centre = gr_centre_of(at);
    if (cell->piece.kind == GR_TERRAIN)
        gr_draw(
            drawing,
            (gr_shape){GR_INK_LETTER, GR_FORM_LETTER, 34, GR_DARK, .letter = cell->spelling.text},
            &(gridray_point){centre.x - 30, centre.y - 28}, 1);
    else if (cell->piece.kind != GR_WALL)
        gr_draw_piece(drawing, &scene->board->palette, cell->piece, gr_scene_is_lit(scene, at),
                      centre);
}

void gr_draw_scene(gr_drawing *drawing, const gr_scene *scene) {
    const gridray_picture *picture = scene->picture;
    draw_grid(drawing, (gridray_point){picture->width * GR_UNIT, picture->height * GR_UNIT});
    for (gridray_point at = {0, 0}; at.y < picture->height; at.y++) {
        draw_floor_row(drawing, scene, at.y);
        for (at.x = 0; scene->board && at.x < picture->width; at.x++)
            draw_board_cell(drawing, scene, at);
    }
    gr_draw_beams(drawing, scene);
    gr_draw_path(drawing, scene);
    for (gr_kind_id sign = GR_START; sign <= GR_GOAL; sign++) {
        gridray_point at;
        if (gr_scene_sign(scene, sign, &at))
            gr_draw_piece(drawing, NULL, (gr_piece){.kind = (uint8_t)sign}, false,
                          gr_centre_of(at));
    }
}
