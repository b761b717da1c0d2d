/* The geometry of a map: where its cells lie, and which are neighbours.
 *
 * Hexes are stored as squares are, so six of the eight headings lead to a hex's neighbours. Which
 * six depends on whether its row or column is shifted. In axial coordinates they are always the
 * same six, and straight lines are straight. */
#ifndef GR_GRID_GRID_H
#define GR_GRID_GRID_H

#include <gridray/map.h>

#include "base/plane.h"
#include "grid/heading.h"

#include <string.h>

/* Planes have a clear border, so a scan always ends. Arrays of one item a cell have none. */
typedef struct gr_grid {
    int32_t width, height;
    gridray_layout layout;
    gridray_wrap wrap;
    size_t row_bits, column_bits; /* from one line of a plane to the next */
} gr_grid;

gr_grid gr_grid_of(int32_t width, int32_t height);

/* Refuses a layout that is unknown, or cannot wrap that way. */
bool gr_check_layout(gridray_context *context, const gr_grid *grid);

/* These give `plane` its memory, cleared, unless it has it already. */
bool gr_need_rows(gridray_context *context, const gr_grid *grid, gr_plane *plane);
bool gr_need_columns(gridray_context *context, const gr_grid *grid, gr_plane *plane);

static inline size_t gr_area(const gr_grid *grid) {
    return (size_t)grid->width * (size_t)grid->height;
}

static inline bool gr_on_grid(const gr_grid *grid, gridray_point at) {
    return gr_inside(at, grid->width, grid->height);
}

static inline bool gr_check_cell(gridray_context *context, const char *what, const gr_grid *grid,
                                 gridray_point at) {
    return gr_on_grid(grid, at) || gr_check_point(context, what, at, grid->width, grid->height);
}

static inline uint32_t gr_cell_index(const gr_grid *grid, gridray_point at) {
    return (uint32_t)(at.y * grid->width + at.x);
}

static inline gridray_point gr_cell_point(const gr_grid *grid, uint32_t cell) {
    return (gridray_point){(int32_t)(cell % (uint32_t)grid->width),
                           (int32_t)(cell / (uint32_t)grid->width)};
}

/* A cell's bit in the planes by rows, and in those by columns. The border is in range. */
static inline size_t gr_row_bit(const gr_grid *grid, gridray_point at) {
    return (size_t)(at.y + 1) * grid->row_bits + (size_t)(at.x + 1);
}

static inline size_t gr_column_bit(const gr_grid *grid, gridray_point at) {
    return (size_t)(at.x + 1) * grid->column_bits + (size_t)(at.y + 1);
}

/* A plane by rows that has no memory yet is all clear. */
static inline bool gr_has_cell(const gr_grid *grid, const gr_plane *plane, gridray_point at) {
    return plane->words && gr_bit(plane->words, gr_row_bit(grid, at));
}

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "planes are read as bytes too");

/* The 3x3 cells round a cell, as nine bits in reading order. */
enum { GR_NEIGHBOURHOODS = 512 };

GR_INLINE unsigned gr_bits_around_bit(const uint8_t *plane, size_t row_bytes, size_t bit) {
    const uint8_t *bytes = plane + (bit - 1) / 8 - row_bytes;
    uint16_t rows[3];
    for (size_t i = 0; i < 3; i++)
        memcpy(&rows[i], bytes + i * row_bytes, sizeof rows[i]);
    unsigned shift = (bit - 1) % 8;
    return ((unsigned)rows[0] >> shift & 7) | ((unsigned)rows[1] >> shift & 7) << 3 |
           ((unsigned)rows[2] >> shift & 7) << 6;
}

static inline unsigned gr_bits_around(const gr_grid *grid, const gr_plane *plane,
                                      gridray_point at) {
    return gr_bits_around_bit((const uint8_t *)plane->words, grid->row_bits / 8,
                              gr_row_bit(grid, at));
}

static inline bool gr_is_hex(const gr_grid *grid) {
    return grid->layout != GRIDRAY_LAYOUT_SQUARE;
}

/* True for hexes in rows, which stand on a point. Those in columns lie flat. */
static inline bool gr_shifts_rows(const gr_grid *grid) {
    return grid->layout == GRIDRAY_LAYOUT_HEX_ODD_R || grid->layout == GRIDRAY_LAYOUT_HEX_EVEN_R;
}

/* 1 for a hex that sits half a cell to the right, or down. */
static inline int32_t gr_shift_of(const gr_grid *grid, gridray_point at) {
    bool even =
        grid->layout == GRIDRAY_LAYOUT_HEX_EVEN_R || grid->layout == GRIDRAY_LAYOUT_HEX_EVEN_Q;
    return gr_is_hex(grid) ? ((gr_shifts_rows(grid) ? at.y : at.x) + even) & 1 : 0;
}

/* The headings that lead to the cell's neighbours, were there no edge. */
static inline unsigned gr_sides(const gr_grid *grid, gridray_point at) {
    enum { NE = 1 << GR_NORTH_EAST, SE = 1 << GR_SOUTH_EAST };
    enum { SW = 1 << GR_SOUTH_WEST, NW = 1 << GR_NORTH_WEST };
    static const uint8_t diagonals[2][2] = {{NW | NE, SW | SE}, {NW | SW, NE | SE}};
    if (!gr_is_hex(grid))
        return GR_EVERY_HEADING;
    return GR_STRAIGHT_HEADINGS | diagonals[gr_shifts_rows(grid)][gr_shift_of(grid, at)];
}

/* How far a hex's axial coordinates are sheared from its column and row; nothing for a square. */
static inline gridray_point gr_shear(const gr_grid *grid, gridray_point at) {
    int32_t origin = gr_shift_of(grid, (gridray_point){0, 0});
    if (!gr_is_hex(grid))
        return (gridray_point){0, 0};
    return gr_shifts_rows(grid) ? (gridray_point){(at.y + origin) >> 1, 0}
                                : (gridray_point){0, (at.x + origin) >> 1};
}

static inline gridray_point gr_to_axial(const gr_grid *grid, gridray_point at) {
    gridray_point shear = gr_shear(grid, at);
    return (gridray_point){at.x - shear.x, at.y - shear.y};
}

static inline gridray_point gr_from_axial(const gr_grid *grid, gridray_point axial) {
    gridray_point shear = gr_shear(grid, axial);
    return (gridray_point){axial.x + shear.x, axial.y + shear.y};
}

/* The heading from `at` that goes the way of a heading in axial coordinates. */
static inline unsigned gr_heading_from_axial(const gr_grid *grid, gridray_point at,
                                             unsigned axial) {
    if (!gr_is_hex(grid))
        return axial;
    return gr_heading_toward(at, gr_from_axial(grid, gr_moved(gr_to_axial(grid, at), axial, 1)));
}

/* The steps between two hexes, given in axial coordinates. */
static inline int32_t gr_hex_distance(gridray_point a, gridray_point b) {
    return (abs(a.x - b.x) + abs(a.y - b.y) + abs(a.x - b.x + a.y - b.y)) / 2;
}

/* The square of the straight distance between two centres. Neighbouring hexes are 1 apart. */
double gr_squared_distance(const gr_grid *grid, gridray_point a, gridray_point b);

/* Brings a point back across the edges that wrap. It may still be off the grid. */
static inline gridray_point gr_wrapped(const gr_grid *grid, gridray_point at) {
    if ((grid->wrap & GRIDRAY_WRAP_X) && (at.x < 0 || at.x >= grid->width))
        at.x = (at.x % grid->width + grid->width) % grid->width;
    if ((grid->wrap & GRIDRAY_WRAP_Y) && (at.y < 0 || at.y >= grid->height))
        at.y = (at.y % grid->height + grid->height) % grid->height;
    return at;
}

/* It is off the grid beyond an edge that does not wrap. */
static inline gridray_point gr_adjacent(const gr_grid *grid, gridray_point at, unsigned heading) {
    return gr_wrapped(grid, gr_moved(at, heading, 1));
}

/* None unless the cells are neighbours; several only on a narrow map that wraps. */
unsigned gr_headings_between(const gr_grid *grid, gridray_point from, gridray_point to);

/* True for a cell at an edge that wraps. */
static inline bool gr_on_seam(const gr_grid *grid, gridray_point at) {
    return ((grid->wrap & GRIDRAY_WRAP_X) && (at.x == 0 || at.x == grid->width - 1)) ||
           ((grid->wrap & GRIDRAY_WRAP_Y) && (at.y == 0 || at.y == grid->height - 1));
}

/* Gives the cell, and its copies beyond the nearer wrapping edges. The distance from it to any cell
 * is that from one of these, with no edge between. */
enum { GR_MOST_IMAGES = 4 };
size_t gr_images(const gr_grid *grid, gridray_point at, gridray_point images[GR_MOST_IMAGES]);
gridray_point gr_nearest_image(const gr_grid *grid, gridray_point at, gridray_point to);

/* A rectangle of cells, with all four bounds included. */
typedef struct gr_box {
    int32_t left, top, right, bottom;
} gr_box;

static inline gr_box gr_box_of(gridray_point at) {
    return (gr_box){at.x, at.y, at.x, at.y};
}

static inline gr_box gr_whole_box(const gr_grid *grid) {
    return (gr_box){0, 0, grid->width - 1, grid->height - 1};
}

static inline gr_box gr_widened(gr_box box, int32_t by) {
    return (gr_box){box.left - by, box.top - by, box.right + by, box.bottom + by};
}

static inline gr_box gr_box_round(gr_box a, gr_box b) {
    return (gr_box){GR_MIN(a.left, b.left), GR_MIN(a.top, b.top), GR_MAX(a.right, b.right),
                    GR_MAX(a.bottom, b.bottom)};
}

static inline gr_box gr_clipped(const gr_grid *grid, gr_box box) {
    return (gr_box){GR_MAX(box.left, 0), GR_MAX(box.top, 0), GR_MIN(box.right, grid->width - 1),
                    GR_MIN(box.bottom, grid->height - 1)};
}

static inline bool gr_in_box(gr_box box, gridray_point at) {
    return at.x >= box.left && at.x <= box.right && at.y >= box.top && at.y <= box.bottom;
}

/* Visits the cells of a box, which is not empty, in reading order. `at` names the variable. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define GR_EACH_CELL(at, box)                                                                      \
    for (gridray_point at = {(box).left, (box).top}; at.y <= (box).bottom;                         \
         at = at.x < (box).right ? (gridray_point){at.x + 1, at.y}                                 \
                                 : (gridray_point){(box).left, at.y + 1})
// NOLINTEND(bugprone-macro-parentheses)

/* The cells of a box that may reach past the edges, as boxes on the grid that do not overlap. */
typedef struct gr_parts {
    gr_box boxes[4];
    size_t count;
} gr_parts;

gr_parts gr_parts_of_box(const gr_grid *grid, gr_box box);

/* The cells up to `reach` from a box on the grid. It goes past an edge that wraps, though only far
 * enough to hold the nearest copy of every cell. */
gr_box gr_surroundings(const gr_grid *grid, gr_box box, int32_t reach);

#endif
