/* Walks the cells that the straight line between two centres passes through. Each is a neighbour of
 * the one before: a diagonal one, where the line goes exactly through the corner of a square. */
#ifndef GR_GRID_LINE_H
#define GR_GRID_LINE_H

#include "grid/grid.h"

/* It mixes two kinds of step, and takes whichever keeps it nearer to the true line. */
typedef struct gr_line {
    const gr_grid *grid;
    gridray_point at;
    gridray_point axial, steps[2];
    int64_t counts[2];
    int64_t lean;        /* below 0 if the first kind comes next, and 0 if they are equally good */
    bool favours_second; /* where it runs exactly between two hexes */
} gr_line;

static inline gr_line gr_line_between(const gr_grid *grid, gridray_point from, gridray_point to) {
    gridray_point axial = gr_to_axial(grid, from);
    gridray_point end = gr_to_axial(grid, to);
    int32_t dx = end.x - axial.x;
    int32_t dy = end.y - axial.y;
    gr_line line = {
        grid, from, axial, {{gr_sign(dx), 0}, {0, gr_sign(dy)}}, .counts = {abs(dx), abs(dy)}};
    /* Among hexes, one step goes right and up at once, or left and down. */
    if (gr_is_hex(grid) && gr_sign(dx) * gr_sign(dy) < 0) {
        size_t fewer = line.counts[1] < line.counts[0];
        line.steps[fewer] = (gridray_point){gr_sign(dx), gr_sign(dy)};
        line.counts[!fewer] -= line.counts[fewer];
    }
    line.lean = line.counts[1] - line.counts[0];
    return line;
}

static inline void gr_line_step(gr_line *line) {
    bool kinds[] = {line->lean <= 0, line->lean >= 0};
    if (!line->lean && gr_is_hex(line->grid))
        kinds[!line->favours_second] = false;
    for (size_t i = 0; i < 2; i++) {
        if (!kinds[i])
            continue;
        line->axial.x += line->steps[i].x;
        line->axial.y += line->steps[i].y;
        line->lean += i ? -2 * line->counts[0] : 2 * line->counts[1];
    }
    line->at = gr_from_axial(line->grid, line->axial);
}

#endif
