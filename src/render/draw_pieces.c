/* What each piece looks like. Shape alone tells pieces and their states apart; colour only helps.
 */
#include "render/drawing.h"

/* Part of a piece in its first facing, measured from the centre of the cell. */
typedef struct piece_part {
    uint8_t figure; /* a gr_kind_id, or one of those below */
    uint8_t ink, form, size;
    uint32_t colour;
    uint8_t count;
    int8_t points[2 * GR_MOST_SHAPE_POINTS];
} piece_part;

enum {
    FIGURE_TURNTABLE = GR_BUILTIN_KINDS,
    FIGURE_BLANK,
    FIGURE_SIGN,
    FIGURE_ANSWER,
    FIGURE_DARK_TARGET,
    FIGURE_LIT_TARGET,
    FIGURE_BLAST,
    FIGURE_BADGE,
    FIGURE_OWN_BOX,
    FIGURE_OWN_EXIT,
    FIGURE_OWN_STOP,
    FIGURE_OWN_MUZZLE
};

enum { STEEL = 0x8793a5, HOLE_BLUE = 0x1f6fd0, PLATE_BLUE = 0xe9f2fc, OWN_VIOLET = 0x5b3f9e };

#define POINTS(...)                                                                                \
    sizeof((int8_t[]){__VA_ARGS__}) / 2, {                                                         \
        __VA_ARGS__                                                                                \
    }
#define LINE(ink, colour, ...) GR_INK_##ink, GR_FORM_LINE, 0, colour, POINTS(__VA_ARGS__)
#define POLYGON(ink, colour, ...) GR_INK_##ink, GR_FORM_POLYGON, 0, colour, POINTS(__VA_ARGS__)
#define BOX(ink, colour, left, top, right, bottom)                                                 \
    POLYGON(ink, colour, left, top, right, top, right, bottom, left, bottom)
#define DISC(ink, colour, radius, x, y) GR_INK_##ink, GR_FORM_CIRCLE, radius, colour, POINTS(x, y)
#define ARC(ink, colour, radius, ...)                                                              \
    GR_INK_##ink, GR_FORM_ARC, radius, colour, POINTS(0, 0, __VA_ARGS__)

static const piece_part piece_parts[] = {
    {GR_RESERVED, BOX(GROUND, 0xeceef2, -50, -50, 50, 50)},
    {GR_RESERVED, LINE(GHOST, 0, -18, -18, 18, 18)},
    {GR_RESERVED, LINE(GHOST, 0, -18, 18, 18, -18)},
    {GR_WALL, BOX(WALL, GR_WALL_COLOUR, -40, -40, 40, 40)},
    {GR_START, DISC(FACE, GR_START_COLOUR, 30, 0, 0)},
    {GR_GOAL, BOX(FACE, GR_LIT_COLOUR, -28, -28, 28, 28)},
    {GR_MINE, LINE(LINE, GR_DARK, -22, -22, 22, 22)},
    {GR_MINE, LINE(LINE, GR_DARK, -22, 22, 22, -22)},
    {GR_MINE, LINE(LINE, GR_DARK, -31, 0, 31, 0)},
    {GR_MINE, LINE(LINE, GR_DARK, 0, -31, 0, 31)},
    {GR_MINE, DISC(FACE, GR_DARK, 19, 0, 0)},
    {GR_MINE, DISC(SPOT, GR_PAPER, 5, -7, -7)},
    {GR_PORTAL, DISC(SPOT, GR_OWN_COLOUR, 33, 0, 0)},
    {GR_PORTAL, DISC(RING, GR_PAPER, 26, 0, 0)},
    {GR_EMITTER, BOX(BODY, GR_BEAM_COLOUR, -9, -32, 9, -16)},
    {GR_EMITTER, POLYGON(FACE, GR_DARK, -12, -20, 12, -20, 22, -6, 22, 32, -22, 32, -22, -6)},
    {GR_EMITTER, POLYGON(SPOT, GR_PAPER, 0, -6, 12, 18, 0, 12, -12, 18)},
    {GR_MIRROR, LINE(BAR, GR_DARK, -31, 31, 31, -31)},
    {GR_MIRROR, LINE(SHINE, 0, -31, 31, 31, -31)},
    {GR_SPLITTER, LINE(BAR, GR_DARK, 0, -22, 0, 22)},
    {GR_SPLITTER, LINE(SHINE, 0, 0, -14, 0, 14)},
    {GR_SPLITTER, POLYGON(SPOT, GR_DARK, 0, -42, 17, -19, -17, -19)},
    {GR_SPLITTER, POLYGON(SPOT, GR_DARK, 0, 42, 17, 19, -17, 19)},
    {GR_HALF_MIRROR, LINE(LINE, GR_DARK, -31, 31, 31, -31)},
    {GR_HALF_MIRROR, POLYGON(FACE, 0xcdeeff, 0, -11, 11, 0, 0, 11, -11, 0)},
    {GR_HALF_MIRROR, DISC(SPOT, GR_DARK, 6, -31, 31)},
    {GR_HALF_MIRROR, DISC(SPOT, GR_DARK, 6, 31, -31)},
    {GR_GATE, BOX(BODY, STEEL, -30, -32, -16, 32)},
    {GR_GATE, BOX(BODY, STEEL, 16, -32, 30, 32)},
    {GR_TRIANGLE, POLYGON(BODY, 0xa9d4f2, -34, -34, 34, -34, -34, 34)},
    {GR_RED_HOLE, ARC(BAR, GR_BEAM_COLOUR, 30, 19, -23, -19, -23)},
    {GR_RED_HOLE, POLYGON(SPOT, GR_DARK, 0, -17, 13, 12, 0, 6, -13, 12)},
    {GR_BLUE_HOLE, ARC(BAR, HOLE_BLUE, 33, 22, -25, -22, -25)},
    {GR_TARGET_MIRROR, POLYGON(BODY, 0xd5dbe4, -31, -31, 31, -31, 31, 31)},
    {GR_TARGET_MIRROR, BOX(SPOT, GR_DARK, 26, -33, 37, 26)},
    {GR_TARGET_MIRROR, LINE(BAR, GR_DARK, -31, -31, 31, 31)},
    {GR_TARGET_MIRROR, LINE(SHINE, 0, -31, -31, 31, 31)},

    {FIGURE_TURNTABLE, DISC(PLATE, PLATE_BLUE, 42, 0, 0)},
    {FIGURE_TURNTABLE, ARC(TURN, 0, 42, -41, -9, 36, -22)},
    {FIGURE_TURNTABLE, ARC(TURN, 0, 42, 41, 9, -36, 22)},
    {FIGURE_TURNTABLE, POLYGON(TURN_HEAD, 0, 42, -8, 29, -20, 44, -26)},
    {FIGURE_TURNTABLE, POLYGON(TURN_HEAD, 0, -42, 8, -29, 20, -44, 26)},
    {FIGURE_BLANK, DISC(BLANK, 0, 43, 0, 0)},
    {FIGURE_SIGN, DISC(PLATE, GR_PAPER, 54, 0, 0)},
    {FIGURE_SIGN, DISC(GHOST, 0, 54, 0, 0)},
    {FIGURE_ANSWER, BOX(PLATE, 0xfff6d6, -47, -47, 47, 47)},
    {FIGURE_ANSWER, BOX(ANSWER, 0, -47, -47, 47, 47)},
    {FIGURE_DARK_TARGET, DISC(FACE, GR_PAPER, 25, 0, 0)},
    {FIGURE_DARK_TARGET, DISC(RING, GR_DARK, 12, 0, 0)},
    {FIGURE_LIT_TARGET,
     POLYGON(RAYS, 0, 0, -37, 15, -15, 37, 0, 15, 15, 0, 37, -15, 15, -37, 0, -15, -15)},
    {FIGURE_LIT_TARGET,
     POLYGON(RAYS, 0, 26, -26, 21, 0, 26, 26, 0, 21, -26, 26, -21, 0, -26, -26, 0, -21)},
    {FIGURE_LIT_TARGET, DISC(FACE, 0xffe58a, 21, 0, 0)},
    {FIGURE_LIT_TARGET, DISC(SPOT, GR_DARK, 10, 0, 0)},
    {FIGURE_BLAST, DISC(PLATE, 0xffb3a1, 42, 0, 0)},
    {FIGURE_BLAST, DISC(RING, GR_BEAM_COLOUR, 42, 0, 0)},
    {FIGURE_BADGE, DISC(BADGE, GR_DARK, 14, 0, 0)},
    {FIGURE_OWN_BOX, BOX(BODY, 0xf1ecfb, -34, -34, 34, 34)},
    {FIGURE_OWN_EXIT, POLYGON(SPOT, OWN_VIOLET, 9, -33, 17, -20, 1, -20)},
    {FIGURE_OWN_STOP, BOX(SPOT, GR_DARK, -20, 26, 20, 36)},
    {FIGURE_OWN_MUZZLE, BOX(FACE, GR_BEAM_COLOUR, -8, -43, 8, -31)},
};

#undef POINTS
#undef LINE
#undef POLYGON
#undef BOX
#undef DISC
#undef ARC

/* Where and how a figure is drawn. */
typedef struct piece_pen {
    gr_drawing *drawing;
    gridray_point centre;
    unsigned facing;
    int32_t percent;
    uint32_t colour; /* for the parts that have none of their own */
    bool askew;      /* halfway to the next facing */
} piece_pen;

static piece_pen upright_pen(gr_drawing *drawing, gridray_point centre) {
    return (piece_pen){.drawing = drawing, .centre = centre, .percent = 100};
}

static gridray_point pen_point(const piece_pen *pen, int32_t x, int32_t y) {
    gridray_point offset = {x * 100, y * 100};
    if (pen->askew)
        offset = (gridray_point){(x - y) * 71, (x + y) * 71};
    offset = (gridray_point){offset.x * pen->percent / 10000, offset.y * pen->percent / 10000};
    return gr_rotated(pen->centre, offset, pen->facing);
}

static void draw_figure(piece_pen pen, unsigned figure) {
    for (const piece_part *part = piece_parts; part < piece_parts + GR_COUNT(piece_parts); part++) {
        if (part->figure != figure)
            continue;
        gridray_point points[sizeof part->points / 2];
        for (size_t i = 0; i < part->count; i++)
            points[i] = pen_point(&pen, part->points[2 * i], part->points[2 * i + 1]);
        gr_shape shape = {.ink = part->ink,
                          .form = part->form,
                          .size = (int16_t)(part->size * pen.percent / 100),
                          .colour = part->colour == GR_OWN_COLOUR ? pen.colour : part->colour};
        gr_draw(pen.drawing, shape, points, part->count);
    }
}

static void draw_letter(piece_pen pen, const char *letter, int16_t size, uint32_t colour) {
    gr_draw(pen.drawing, (gr_shape){GR_INK_LETTER, GR_FORM_LETTER, size, colour, .letter = letter},
            &pen.centre, 1);
}

enum { TOP_RIGHT, BOTTOM_RIGHT, BOTTOM_LEFT, TOP_LEFT };

static void draw_badge(piece_pen pen, unsigned corner, const char *letter) {
    pen = upright_pen(pen.drawing, gr_rotated(pen.centre, (gridray_point){33, -33}, corner));
    draw_figure(pen, FIGURE_BADGE);
    draw_letter(pen, letter, 23, GR_PAPER);
}

/* The same sign on every piece that can be lit. */
static void draw_target(piece_pen pen, bool lit, gridray_point at, int32_t percent) {
    pen.centre = pen_point(&pen, at.x, at.y);
    pen.percent = pen.percent * percent / 100;
    draw_figure(pen, lit ? FIGURE_LIT_TARGET : FIGURE_DARK_TARGET);
}

/* A wiring diagram of the piece's row in the table. Beams keep to the right in it. */
static void draw_own_piece(piece_pen pen, const gr_kind *kind, unsigned facing, bool lit) {
    gr_optics optics = gr_kind_optics(kind, facing);
    pen.facing = 0;
    draw_figure(pen, FIGURE_OWN_BOX);
    for (; pen.facing < GR_DIRECTIONS; pen.facing++) {
        for (unsigned ways = optics.out[pen.facing]; ways; ways &= ways - 1) {
            piece_pen leaving = pen;
            leaving.facing = gr_lowest_bit(ways);
            gr_draw(pen.drawing, (gr_shape){.ink = GR_INK_RING, .colour = OWN_VIOLET},
                    (gridray_point[]){pen_point(&pen, 9, 32), pen_point(&pen, 9, 14),
                                      pen_point(&leaving, 9, -14), pen_point(&leaving, 9, -22)},
                    4);
            draw_figure(leaving, FIGURE_OWN_EXIT);
        }
        if (optics.lights >> pen.facing & 1)
            draw_target(pen, lit, (gridray_point){0, 34}, 46);
        else if (!optics.out[pen.facing])
            draw_figure(pen, FIGURE_OWN_STOP);
        if (optics.emits >> pen.facing & 1)
            draw_figure(pen, FIGURE_OWN_MUZZLE);
    }
}

static const char *one_letter(char letter) {
    static const char letters[][2] = {"1", "2", "3", "4", "5", "6", "7", "8", "9", "D", "F", "I",
                                      "J", "K", "L", "M", "N", "O", "Q", "U", "V", "W", "Y", "Z"};
    size_t i = 0;
    while (i + 1 < GR_COUNT(letters) && letters[i][0] != letter)
        i++;
    return letters[i];
}

static void draw_builtin_piece(piece_pen pen, gr_piece piece, bool lit) {
    static const uint32_t portal_colours[] = {0x7b3fb5, 0x00796b, 0xb4460f, 0x1c5fb8, 0xb0246e,
                                              0x55701a, 0x5d4a3a, 0x0b7f9e, 0x414b5c};
    pen.colour = piece.portal ? portal_colours[piece.portal - 1] : GR_NO_COLOUR;
    draw_figure(pen, piece.kind);
    if (piece.kind == GR_TARGET)
        draw_target(pen, lit, (gridray_point){0, 0}, 100);
    else if (piece.kind == GR_BLUE_HOLE)
        draw_target(pen, lit, (gridray_point){0, 0}, 66);
    else if (piece.kind == GR_TARGET_MIRROR)
        draw_target(pen, lit, (gridray_point){4, -28}, 62);
    else if (piece.kind == GR_MINE && lit)
        draw_figure(pen, FIGURE_BLAST);
    else if (piece.kind == GR_START)
        draw_letter(pen, "S", 40, GR_PAPER);
    else if (piece.kind == GR_GOAL)
        draw_letter(pen, "G", 40, GR_DARK);
    else if (piece.portal)
        draw_letter(pen, one_letter((char)('0' + piece.portal)), 36, GR_PAPER);
}

void gr_draw_piece(gr_drawing *drawing, const gr_palette *palette, gr_piece piece, bool lit,
                   gridray_point centre) {
    if (piece.kind == GR_EMPTY)
        return;
    piece_pen pen = upright_pen(drawing, centre);
    if (piece.turnable) {
        draw_figure(pen, FIGURE_TURNTABLE);
        pen.percent = 74;
    }
    pen.facing = piece.facing;
    pen.askew = piece.unset;
    if (piece.kind < GR_BUILTIN_KINDS) {
        draw_builtin_piece(pen, piece, lit);
    } else {
        const gr_kind *kind = gr_palette_kind(palette, piece.kind);
        draw_own_piece(pen, kind, piece.facing, lit);
        draw_badge(pen, BOTTOM_RIGHT, one_letter(kind->letter));
    }
    if (piece.unset)
        draw_badge(pen, TOP_LEFT, "?");
    /* A target mirror leaves one corner empty, where the mark would seem to belong to nothing. */
    if (piece.marked)
        draw_badge(pen, piece.kind == GR_TARGET_MIRROR ? piece.facing : TOP_RIGHT, "!");
}

void gr_draw_blank(gr_drawing *drawing, gr_piece piece, gridray_point centre) {
    piece_pen pen = upright_pen(drawing, centre);
    draw_figure(pen, FIGURE_BLANK);
    if (piece.marked)
        draw_badge(pen, TOP_RIGHT, "!");
}

void gr_draw_sign(gr_drawing *drawing, const gr_palette *palette, uint8_t kind,
                  gridray_point centre) {
    piece_pen pen = upright_pen(drawing, centre);
    draw_figure(pen, FIGURE_SIGN);
    if (kind < GR_BUILTIN_KINDS)
        draw_builtin_piece(pen, (gr_piece){.kind = kind}, false);
    else
        draw_letter(pen, one_letter(gr_palette_kind(palette, kind)->letter), 76, OWN_VIOLET);
}

void gr_draw_answer_frame(gr_drawing *drawing, gridray_point centre) {
    draw_figure(upright_pen(drawing, centre), FIGURE_ANSWER);
}
