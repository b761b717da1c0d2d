/* The page: the grid at 0,0, with the title above it and the caption below. */
#include "render/svg.h"

typedef struct svg_view {
    int32_t left, top, width, height;
} svg_view;

/* Moves what `part` holds into `out`, enlarged and with its top left corner at `at`. */
static void place_part(gr_buffer *out, gr_buffer *part, gridray_point at, int32_t scale) {
    if (part->text.count) {
        gr_append_format(out, "<g transform=\"translate(%d %d) scale(%d)\">\n", (int)at.x,
                         (int)at.y, (int)scale);
        gr_append(out, part->text.items, part->text.count);
        gr_append_text(out, "</g>\n");
    }
    out->failed = out->failed || part->failed;
    gridray_free(part->text.items);
}

/* Words grow with the grid, since a large one is shown smaller. */
static svg_view write_surroundings(gr_buffer *out, const gr_scene *scene, svg_view grid) {
    enum { MARGIN = 20, NARROWEST = 420, GRID_PER_SCALE = 1600 };
    int32_t scale = 1 + GR_MIN(grid.width, 4 * grid.height) / GRID_PER_SCALE;
    int32_t width = GR_MAX(grid.width / scale, NARROWEST);
    gr_buffer title = {.context = out->context};
    gr_buffer caption = {.context = out->context};
    const char *name = scene->board ? gr_title_of(scene->board) : NULL;
    int32_t above = name ? gr_svg_title(&title, name, width) * scale : 0;
    int32_t below = gr_svg_caption(&caption, scene, width) * scale;
    width = above || below ? GR_MAX(width * scale, grid.width) : grid.width;
    place_part(out, &title, (gridray_point){0, -above}, scale);
    place_part(out, &caption, (gridray_point){0, grid.height}, scale);
    int32_t margin = MARGIN * scale;
    return (svg_view){-margin, -above - margin, width + 2 * margin,
                      above + grid.height + below + 2 * margin};
}

static void open_svg(gr_buffer *out, const gridray_picture *picture, svg_view view) {
    enum { LARGEST_CELL = 56, SMALLEST_CELL = 4, SCREEN = 1000 };
    int32_t pixels = SCREEN / GR_MAX(picture->width, picture->height);
    pixels = GR_MAX(SMALLEST_CELL, GR_MIN(pixels, LARGEST_CELL));
    gr_append_format(out,
                     "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"%d %d %d %d\" "
                     "width=\"%d\" height=\"%d\" role=\"img\" fill=\"none\" "
                     "stroke-linecap=\"round\" stroke-linejoin=\"round\" "
                     "font-family=\"Helvetica,Arial,sans-serif\">\n",
                     (int)view.left, (int)view.top, (int)view.width, (int)view.height,
                     (int)(view.width * pixels / GR_UNIT), (int)(view.height * pixels / GR_UNIT));
    gr_append_format(out, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n",
                     (int)view.left, (int)view.top, (int)view.width, (int)view.height);
}

void gr_svg_begin(gr_buffer *out, const gr_scene *scene, uint32_t flags) {
    gridray_context *context = out->context;
    const gridray_picture *picture = scene->picture;
    gr_buffer words = {.context = context};
    gridray_point size = gr_scene_size(scene);
    svg_view view = {0, 0, size.x, size.y};
    if (!(flags & GRIDRAY_RENDER_UNTITLED))
        view = write_surroundings(&words, scene, view);
    out->failed = out->failed || words.failed;
    open_svg(out, picture, view);
    gr_drawing drawing = {.context = context};
    gr_draw_scene(&drawing, scene);
    gr_svg_shapes(out, &drawing);
    gr_append(out, words.text.items, words.text.count);
    gridray_free(words.text.items);
}

static char *write_svg(gridray_context *context, const gr_scene *scene, uint32_t flags) {
    gr_buffer out = {.context = context};
    gr_svg_begin(&out, scene, flags);
    gr_append_text(&out, "</svg>\n");
    return gr_buffer_finish(&out);
}

char *gridray_picture_svg(gridray_context *context, const gridray_picture *picture,
                          uint32_t flags) {
    if (!GR_GIVEN(context, picture))
        return NULL;
    if ((int64_t)picture->width * picture->height > GRIDRAY_SVG_MAX_CELLS) {
        gr_set_error(context, GRIDRAY_ERROR_TOO_LARGE, GR_NOWHERE,
                     "%dx%d is too large for SVG, which takes up to %d cells; draw it as PNG",
                     (int)picture->width, (int)picture->height, GRIDRAY_SVG_MAX_CELLS);
        return NULL;
    }
    gr_scene scene;
    char *svg =
        gr_scene_open(context, &scene, picture, flags) ? write_svg(context, &scene, flags) : NULL;
    gr_scene_close(&scene);
    return svg;
}

char *gridray_render_svg(gridray_context *context, const gridray_board *board,
                         const gridray_point *path, size_t count, uint32_t flags) {
    gridray_picture *picture = gridray_picture_of_board(context, board);
    char *svg = picture && gridray_picture_set_path(context, picture, path, path ? count : 0)
                    ? gridray_picture_svg(context, picture, flags)
                    : NULL;
    gridray_picture_free(picture);
    return svg;
}
