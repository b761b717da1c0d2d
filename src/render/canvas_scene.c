/* A small grid is painted as in SVG. A large one has a colour for each cell, under a path whose
 * width does not shrink. */
#include "render/canvas.h"

#include <string.h>

enum {
    USUAL_CANVAS_SIDE = 1600,
    MOST_CELL_PIXELS = 64,
    FEWEST_PIXELS_FOR_PIECES = 12,
    CANVAS_PER_SIGN = 32
};

static bool paint_in_detail(gridray_context *context, gr_canvas *canvas, const gr_scene *scene,
                            double scale) {
    memset(canvas->pixels, 0xff, (size_t)canvas->width * (size_t)canvas->height * GR_CHANNELS);
    gr_drawing drawing = {.context = context};
    gr_draw_scene(&drawing, scene);
    return gr_paint_drawing(canvas, &drawing, (gr_lens){.scale = scale, .line_scale = scale});
}

/* Each square of `cells` a side becomes one of `pixels` a side. */
static void paint_patches(gr_canvas *canvas, const gr_scene *scene, int32_t cells, int32_t pixels) {
    for (int32_t y = 0; y < canvas->height; y += pixels) {
        for (int32_t x = 0; x < canvas->width; x += pixels) {
            gridray_point first = {x / pixels * cells, y / pixels * cells};
            gr_patch patch = gr_scene_patch(scene, first, (gridray_point){cells, cells});
            for (int32_t i = 0; i < pixels; i++)
                gr_set_pixel(gr_pixel_at(canvas, x + i, y), patch.mark ? patch.mark : patch.colour);
        }
        for (int32_t i = 1; i < pixels; i++)
            memcpy(gr_pixel_at(canvas, 0, y + i), gr_pixel_at(canvas, 0, y),
                   (size_t)canvas->width * GR_CHANNELS);
    }
}

/* Each pixel gets the colour of the cells from the one at its centre on. */
static void paint_hex_patches(gr_canvas *canvas, const gr_scene *scene, int32_t cells,
                              double scale) {
    for (int32_t y = 0; y < canvas->height; y++) {
        for (int32_t x = 0; x < canvas->width; x++) {
            gridray_point first = gr_scene_cell_at(scene, (x + 0.5) / scale, (y + 0.5) / scale);
            gr_patch patch = gr_scene_patch(scene, first, (gridray_point){cells, cells});
            gr_set_pixel(gr_pixel_at(canvas, x, y), patch.mark ? patch.mark : patch.colour);
        }
    }
}

static bool paint_route(gridray_context *context, gr_canvas *canvas, const gr_scene *scene,
                        double scale) {
    double side = GR_MAX(GR_MAX(canvas->width, canvas->height), USUAL_CANVAS_SIDE);
    double sign_scale = side / CANVAS_PER_SIGN / GR_UNIT;
    gr_drawing path = {.context = context};
    gr_draw_path(&path, scene);
    bool painted =
        gr_paint_drawing(canvas, &path, (gr_lens){.scale = scale, .line_scale = sign_scale * 0.6});
    for (gr_kind_id sign = GR_START; painted && sign <= GR_GOAL; sign++) {
        gridray_point at;
        if (!gr_scene_end(scene, sign, &at))
            continue;
        gr_drawing drawing = {.context = context};
        gr_draw_piece(&drawing, NULL, (gr_piece){.kind = (uint8_t)sign}, false,
                      (gridray_point){0, 0});
        gr_spot centre = {gr_scene_centre(scene, at).x * scale,
                          gr_scene_centre(scene, at).y * scale};
        painted = gr_paint_drawing(canvas, &drawing, (gr_lens){centre, sign_scale, sign_scale});
    }
    return painted;
}

bool gr_paint_scene(gridray_context *context, gr_canvas *canvas, const gr_scene *scene) {
    const gridray_picture *picture = scene->picture;
    int32_t side = GR_MAX(picture->width, picture->height);
    int32_t pixels = GR_MAX(1, GR_MIN(USUAL_CANVAS_SIDE / side, MOST_CELL_PIXELS));
    int32_t cells = gr_parts_of(side, GRIDRAY_PNG_MAX_SIDE);
    gridray_point size = gr_scene_size(scene);
    canvas->width = GR_MIN(gr_parts_of(size.x * pixels, cells * GR_UNIT), GRIDRAY_PNG_MAX_SIDE);
    canvas->height = GR_MIN(gr_parts_of(size.y * pixels, cells * GR_UNIT), GRIDRAY_PNG_MAX_SIDE);
    canvas->pixels = gr_alloc(context, (size_t)canvas->width * (size_t)canvas->height, GR_CHANNELS);
    if (!canvas->pixels)
        return false;
    double scale = (double)pixels / cells / GR_UNIT;
    if (pixels >= FEWEST_PIXELS_FOR_PIECES)
        return paint_in_detail(context, canvas, scene, scale);
    if (gr_is_hex(&scene->grid))
        paint_hex_patches(canvas, scene, cells, scale);
    else
        paint_patches(canvas, scene, cells, pixels);
    return paint_route(context, canvas, scene, scale);
}
