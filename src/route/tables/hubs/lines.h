/* Which steps the walls allow, as bits that lie side by side along each of the four axes. So a line
 * of any heading is checked 64 steps at a time. */
#ifndef GR_ROUTE_TABLES_HUBS_LINES_H
#define GR_ROUTE_TABLES_HUBS_LINES_H

#include "route/legs.h"

typedef struct gr_step_bits {
    uint64_t *words;
    size_t width, height;
    size_t lanes; /* a power of two, round which the diagonals wrap */
} gr_step_bits;

bool gr_find_lines(gridray_context *context, gr_step_bits *lines,
                   const gridray_traveller *traveller);

/* The bit for the step east from a cell. */
static inline size_t gr_eastward_bit(const gr_step_bits *lines, gridray_point at) {
    return (3 * lines->lanes * lines->height) + (size_t)at.y * lines->width + (size_t)at.x;
}

/* The bit for the step that goes one cell down, and `slope` cells to the right. */
static inline size_t gr_downward_bit(const gr_step_bits *lines, gridray_point at, int32_t slope) {
    size_t lane = (size_t)(at.x - slope * at.y) & (lines->lanes - 1);
    return ((size_t)(slope + 1) * lines->lanes + lane) * lines->height + (size_t)at.y;
}

/* The cells are on the map, and lie in a row, a column or a diagonal. */
static inline bool gr_line_is_free(const gr_step_bits *lines, gridray_point a, gridray_point b) {
    gridray_point top = a.y < b.y ? a : b;
    size_t first = a.y == b.y
                       ? gr_eastward_bit(lines, (gridray_point){GR_MIN(a.x, b.x), a.y})
                       : gr_downward_bit(lines, top, gr_sign(b.x - a.x) * gr_sign(b.y - a.y));
    size_t end = first + (size_t)gr_king_distance(a, b);
    uint64_t mask = UINT64_MAX << (first % 64);
    for (size_t word = first / 64; word < end / 64; word++, mask = UINT64_MAX)
        if (~lines->words[word] & mask)
            return false;
    return !(~lines->words[end / 64] & mask & ~(UINT64_MAX << (end % 64)));
}

/* Is the leg between two cells free, from either end? If so, this gives where it bends. */
static inline bool gr_find_free_bend(const gridray_traveller *traveller, const gr_step_bits *lines,
                                     gridray_point from, gridray_point to, gridray_point *bend) {
    *bend = gr_leg_bend(traveller, from, to);
    if (gr_line_is_free(lines, *bend, to) && gr_line_is_free(lines, from, *bend))
        return true;
    *bend = (gridray_point){from.x + to.x - bend->x, from.y + to.y - bend->y};
    return gr_line_is_free(lines, from, *bend) && gr_line_is_free(lines, *bend, to);
}

#endif
