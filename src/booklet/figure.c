#include "booklet/figure.h"

#include "booklet/maze.h"
#include "render/svg.h"

/* The sign in a ring is a piece drawn at this size. */
enum { SIGN_PERCENT = 38 };

/* `label` is never a user's text. */
static void open_figure(gr_buffer *out, gridray_point size, gr_length cell, const char *label) {
    gr_append_format(out, "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"%s\"", (int)size.x,
                     (int)size.y, label);
    gr_append_format(out, " width=\"%s\" height=\"%s\">\n",
                     gr_css_length(gr_on_paper(size.x, cell)).text,
                     gr_css_length(gr_on_paper(size.y, cell)).text);
}

static void write_figure(gr_buffer *out, const gr_scene *scene, gr_drawing *drawing, gr_length cell,
                         const char *label) {
    open_figure(out, gr_scene_size(scene), cell, label);
    gr_svg_shapes(out, drawing);
    gr_append_text(out, "</svg>");
}

static gridray_picture picture_of(const gridray_board *board) {
    return (gridray_picture){.board = board, .width = board->width, .height = board->height};
}

/* Close the scene whether or not this succeeds. */
static bool open_scene(gr_buffer *out, gr_scene *scene, const gridray_picture *picture,
                       uint32_t flags) {
    *scene = (gr_scene){0};
    out->failed = out->failed || !gr_scene_open(out->context, scene, picture, flags);
    return !out->failed;
}

bool gr_figure_size(gridray_context *context, const gridray_board *board, gridray_point *size) {
    gridray_picture picture = picture_of(board);
    gr_scene scene;
    bool opened = gr_scene_open(context, &scene, &picture, 0);
    if (opened)
        *size = gr_scene_size(&scene);
    gr_scene_close(&scene);
    return opened;
}

/* A mirror's ring stays bare. */
static void draw_signs(gr_drawing *signs, const gr_scene *scene) {
    enum { OFF_CENTRE = 27 };
    gr_box all = gr_whole_box(&scene->grid);
    GR_EACH_CELL (at, all) {
        gr_piece piece = gr_board_at(scene->board, at)->piece;
        gridray_point centre = gr_centre_of(at);
        if (piece.turnable && piece.kind != GR_MIRROR)
            gr_draw_sign(signs, &scene->board->palette, piece.kind,
                         (gridray_point){(centre.x - OFF_CENTRE) * 100 / SIGN_PERCENT,
                                         (centre.y - OFF_CENTRE) * 100 / SIGN_PERCENT});
    }
}

static void write_signs(gr_buffer *out, const gr_scene *scene) {
    gr_topics topics = gr_survey_level(scene->board).topics;
    if (!gr_has_topic(topics, GR_TOPIC_OTHER_RING))
        return;
    gr_drawing signs = {.context = out->context};
    draw_signs(&signs, scene);
    gr_append_format(out, "<g class=\"signs\" transform=\"scale(.%d)\">\n", SIGN_PERCENT);
    gr_svg_shapes(out, &signs);
    gr_append_text(out, "</g>\n");
}

void gr_figure_of_puzzle(gr_buffer *out, const gridray_board *level, gr_length cell) {
    gridray_picture picture = picture_of(level);
    gr_scene scene;
    if (open_scene(out, &scene, &picture, 0)) {
        gr_drawing drawing = {.context = out->context};
        gr_draw_ground(&drawing, &scene);
        gr_box all = gr_whole_box(&scene.grid);
        GR_EACH_CELL (at, all) {
            gr_piece piece = gr_board_at(level, at)->piece;
            if (piece.turnable)
                gr_draw_blank(&drawing, piece, gr_centre_of(at));
            else
                gr_draw_board_cell(&drawing, &scene, at);
        }
        gr_draw_moves(&drawing, &scene);
        open_figure(out, gr_scene_size(&scene), cell, "puzzle");
        gr_svg_shapes(out, &drawing);
        write_signs(out, &scene);
        gr_append_text(out, "</svg>");
    }
    gr_scene_close(&scene);
}

typedef enum cell_part { PART_GIVEN, PART_ANSWER, PART_DECOY } cell_part;

/* No beam meets a decoy, so any facing would do, and to show one would mislead. */
static cell_part part_of_cell(const gridray_board *level, const gr_scene *solved,
                              gridray_point at) {
    gr_piece given = gr_board_at(level, at)->piece;
    if (given.turnable)
        return gr_scene_arrivals(solved, at) || gr_scene_departures(solved, at) ? PART_ANSWER
                                                                                : PART_DECOY;
    return given.kind == gr_board_at(solved->board, at)->piece.kind ? PART_GIVEN : PART_ANSWER;
}

static void draw_solution(gr_drawing *drawing, const gridray_board *level, const gr_scene *solved) {
    gr_box all = gr_whole_box(&solved->grid);
    gr_draw_ground(drawing, solved);
    GR_EACH_CELL (at, all) {
        cell_part part = part_of_cell(level, solved, at);
        if (part == PART_GIVEN)
            gr_draw_board_cell(drawing, solved, at);
        else if (part == PART_DECOY)
            gr_draw_blank(drawing, gr_board_at(level, at)->piece, gr_centre_of(at));
    }
    drawing->pale_shapes = drawing->shapes.count;
    gr_draw_beams(drawing, solved);
    GR_EACH_CELL (at, all) {
        if (part_of_cell(level, solved, at) != PART_ANSWER)
            continue;
        gr_piece piece = gr_board_at(solved->board, at)->piece;
        piece.turnable = false;
        gr_draw_answer_frame(drawing, gr_centre_of(at));
        gr_draw_piece(drawing, &solved->board->palette, piece, gr_scene_is_lit(solved, at),
                      gr_centre_of(at));
    }
}

void gr_figure_of_solution(gr_buffer *out, const gridray_board *level, const gridray_board *solved,
                           gr_length cell) {
    gridray_picture picture = picture_of(solved);
    gr_scene scene;
    if (open_scene(out, &scene, &picture, GRIDRAY_RENDER_BEAMS)) {
        gr_drawing drawing = {.context = out->context};
        draw_solution(&drawing, level, &scene);
        write_figure(out, &scene, &drawing, cell, "solution");
    }
    gr_scene_close(&scene);
}

void gr_figure_of_way(gr_buffer *out, const gridray_board *maze, gr_length cell) {
    gridray_picture *picture = out->failed ? NULL : gridray_picture_of_board(out->context, maze);
    gr_maze_way way = {0};
    out->failed = !picture || !gr_find_maze_way(out->context, maze, &way) ||
                  !gridray_picture_set_route(out->context, picture, way.router);
    gr_maze_way_release(&way);
    gr_scene scene;
    if (open_scene(out, &scene, picture, 0)) {
        gr_drawing drawing = {.context = out->context};
        gr_draw_ground(&drawing, &scene);
        drawing.pale_shapes = drawing.shapes.count;
        gr_box all = gr_whole_box(&scene.grid);
        GR_EACH_CELL (at, all)
            gr_draw_board_cell(&drawing, &scene, at);
        gr_draw_moves(&drawing, &scene);
        gr_draw_path(&drawing, &scene);
        write_figure(out, &scene, &drawing, cell, "solution");
    }
    gr_scene_close(&scene);
    gridray_picture_free(picture);
}

void gr_figure_of_beams(gr_buffer *out, const gridray_board *board, const gr_beam *entry,
                        gr_length cell) {
    gridray_picture picture = picture_of(board);
    picture.has_entry = entry != NULL;
    picture.entry = entry ? *entry : picture.entry;
    gr_scene scene;
    if (open_scene(out, &scene, &picture, GRIDRAY_RENDER_BEAMS)) {
        gr_drawing drawing = {.context = out->context};
        gr_draw_scene(&drawing, &scene);
        write_figure(out, &scene, &drawing, cell, "example");
    }
    gr_scene_close(&scene);
}

void gr_figure_of_piece(gr_buffer *out, const gr_palette *palette, gr_piece piece, gr_length cell) {
    gr_drawing drawing = {.context = out->context};
    piece.unset = false;
    gr_draw_piece(&drawing, palette, piece, false, gr_centre_of((gridray_point){0, 0}));
    open_figure(out, (gridray_point){GR_UNIT, GR_UNIT}, cell,
                gr_palette_kind(palette, piece.kind)->name);
    gr_svg_shapes(out, &drawing);
    gr_append_text(out, "</svg>");
}
