/* A drawing is a list of plain shapes, which the SVG writer and the PNG painter both take. */
#ifndef GR_RENDER_DRAWING_H
#define GR_RENDER_DRAWING_H

#include "render/picture.h"

enum { GR_UNIT = GRIDRAY_SVG_CELL, GR_HALF_UNIT = GR_UNIT / 2, GR_MOST_SHAPE_POINTS = 8 };

/* Inks are painted in this order, whatever the order of the shapes. */
typedef enum gr_ink_id {
    GR_INK_GROUND,
    GR_INK_GRID,
    GR_INK_PLATE,
    GR_INK_COMB,
    GR_INK_GHOST,
    GR_INK_TURN,
    GR_INK_TURN_HEAD,
    GR_INK_BLANK,
    GR_INK_HOP,
    GR_INK_GLOW,
    GR_INK_BEAM,
    GR_INK_WALL,
    GR_INK_FRAME,
    GR_INK_FENCE,
    GR_INK_ANSWER,
    GR_INK_LINK,
    GR_INK_CASING,
    GR_INK_PATH,
    GR_INK_ARROW,
    GR_INK_BODY,
    GR_INK_BAR,
    GR_INK_SHINE,
    GR_INK_LINE,
    GR_INK_RAYS,
    GR_INK_FACE,
    GR_INK_SPOT,
    GR_INK_RING,
    GR_INK_BADGE,
    GR_INK_LETTER,
    GR_INKS
} gr_ink_id;

/* Stands for the colour that each shape brings. */
enum { GR_OWN_COLOUR = 1 };

typedef struct gr_ink {
    const char *name;
    uint32_t fill, stroke; /* or GR_NO_COLOUR */
    int32_t width;
} gr_ink;

extern const gr_ink gr_inks[GR_INKS];

typedef enum gr_form {
    GR_FORM_LINE,    /* through its points */
    GR_FORM_POLYGON, /* the same, closed */
    GR_FORM_BOX,     /* two opposite corners */
    GR_FORM_CIRCLE,  /* the centre */
    GR_FORM_ARC,     /* the centre, and then clockwise from one point to another */
    GR_FORM_LETTER   /* the centre */
} gr_form;

typedef struct gr_shape {
    uint8_t ink, form;
    int16_t size; /* a radius, or the size of a letter */
    uint32_t colour;
    uint32_t first, count; /* its points */
    const char *letter;
} gr_shape;

/* A failure sticks, as in a buffer. */
typedef struct gr_drawing {
    gridray_context *context;
    GR_LIST(gr_shape) shapes;
    gr_points points;
    size_t pale_shapes; /* in an SVG, this many of the first shapes fade toward the paper */
    bool failed;
} gr_drawing;

void gr_draw(gr_drawing *drawing, gr_shape shape, const gridray_point *points, size_t count);
void gr_drawing_release(gr_drawing *drawing);

static inline uint32_t gr_shape_colour(const gr_shape *shape, uint32_t of_ink) {
    return of_ink == GR_OWN_COLOUR ? shape->colour : of_ink;
}

static inline gridray_point gr_centre_of(gridray_point cell) {
    return (gridray_point){cell.x * GR_UNIT + GR_HALF_UNIT, cell.y * GR_UNIT + GR_HALF_UNIT};
}

/* draw_world.c: where a cell's centre is in a drawing, and the drawing's size, in any layout. */
gridray_point gr_scene_centre(const gr_scene *scene, gridray_point cell);
gridray_point gr_scene_size(const gr_scene *scene);
/* Nearly the cell at a place in the drawing: it takes hexes for bricks. */
gridray_point gr_scene_cell_at(const gr_scene *scene, double x, double y);

/* The floor, the walls and the lines between cells. */
void gr_draw_ground(gr_drawing *drawing, const gr_scene *scene);
/* Links and forbidden steps. */
void gr_draw_moves(gr_drawing *drawing, const gr_scene *scene);

/* `offset` turned clockwise by quarters, from `origin`. */
gridray_point gr_rotated(gridray_point origin, gridray_point offset, unsigned quarters);

void gr_draw_piece(gr_drawing *drawing, const gr_palette *palette, gr_piece piece, bool lit,
                   gridray_point centre);
/* For print: the ring that stands for a turnable piece, the sign that tells its kind, and the frame
 * round a piece that the player has drawn in. */
void gr_draw_blank(gr_drawing *drawing, gr_piece piece, gridray_point centre);
void gr_draw_sign(gr_drawing *drawing, const gr_palette *palette, uint8_t kind,
                  gridray_point centre);
void gr_draw_answer_frame(gr_drawing *drawing, gridray_point centre);

void gr_draw_board_cell(gr_drawing *drawing, const gr_scene *scene, gridray_point at);
void gr_draw_beams(gr_drawing *drawing, const gr_scene *scene);
void gr_draw_path(gr_drawing *drawing, const gr_scene *scene);

/* Everything on the grid. */
void gr_draw_scene(gr_drawing *drawing, const gr_scene *scene);

#endif
