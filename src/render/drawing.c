#include "render/drawing.h"

enum { TURN_COLOUR = 0x4a86c5 };

const gr_ink gr_inks[GR_INKS] = {
    [GR_INK_GROUND] = {"ground", GR_OWN_COLOUR, GR_NO_COLOUR, 0},
    [GR_INK_GRID] = {"grid", GR_NO_COLOUR, 0xd3d8df, 2},
    [GR_INK_PLATE] = {"plate", GR_OWN_COLOUR, GR_NO_COLOUR, 0},
    [GR_INK_COMB] = {"comb", GR_NO_COLOUR, 0xb4bbc6, 2},
    [GR_INK_GHOST] = {"ghost", GR_NO_COLOUR, 0xaab8c9, 4},
    [GR_INK_TURN] = {"turn", GR_NO_COLOUR, TURN_COLOUR, 3},
    [GR_INK_TURN_HEAD] = {"turn-head", TURN_COLOUR, GR_NO_COLOUR, 0},
    [GR_INK_BLANK] = {"blank", GR_NO_COLOUR, TURN_COLOUR, 4},
    [GR_INK_HOP] = {"hop", GR_NO_COLOUR, GR_OWN_COLOUR, 3},
    [GR_INK_GLOW] = {"glow", GR_NO_COLOUR, 0xffddd3, 18},
    [GR_INK_BEAM] = {"beam", GR_NO_COLOUR, GR_BEAM_COLOUR, 6},
    [GR_INK_WALL] = {"wall", GR_OWN_COLOUR, GR_NO_COLOUR, 0},
    [GR_INK_FRAME] = {"frame", GR_NO_COLOUR, GR_WALL_COLOUR, 4},
    [GR_INK_FENCE] = {"fence", GR_NO_COLOUR, GR_WALL_COLOUR, 10},
    [GR_INK_ANSWER] = {"answer", GR_NO_COLOUR, GR_DARK, 8},
    [GR_INK_LINK] = {"link", GR_NO_COLOUR, GR_OWN_COLOUR, 3},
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

void gr_draw_board_cell(gr_drawing *drawing, const gr_scene *scene, gridray_point at) {
    const gr_cell *cell = gr_board_at(scene->board, at);
    gridray_point centre = gr_scene_centre(scene, at);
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
    gr_draw_ground(drawing, scene);
    for (gridray_point at = {0, 0}; scene->board && at.y < picture->height; at.y++)
        for (at.x = 0; at.x < picture->width; at.x++)
            gr_draw_board_cell(drawing, scene, at);
    gr_draw_moves(drawing, scene);
    gr_draw_beams(drawing, scene);
    gr_draw_path(drawing, scene);
    for (gr_kind_id sign = GR_START; sign <= GR_GOAL; sign++) {
        gridray_point at;
        if (gr_scene_sign(scene, sign, &at))
            gr_draw_piece(drawing, NULL, (gr_piece){.kind = (uint8_t)sign}, false,
                          gr_scene_centre(scene, at));
    }
}
