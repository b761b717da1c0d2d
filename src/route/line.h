/* Walks every cell that the straight line between two cell centres passes through. */
#ifndef GR_ROUTE_LINE_H
#define GR_ROUTE_LINE_H

#include "route/map.h"

typedef struct gr_line {
    gridray_point at, sign;
    int64_t width, height;
    int64_t lean; /* below 0 if the line leaves this cell sideways, and 0 if by its corner */
} gr_line;

static inline gr_line gr_line_between(gridray_point from, gridray_point to) {
    int64_t width = abs(to.x - from.x);
    int64_t height = abs(to.y - from.y);
    return (gr_line){
        from, {gr_sign(to.x - from.x), gr_sign(to.y - from.y)}, width, height, height - width};
}

static inline void gr_line_step(gr_line *line) {
    int64_t lean = line->lean;
    if (lean <= 0) {
        line->at.x += line->sign.x;
        line->lean += 2 * line->height;
    }
    if (lean >= 0) {
        line->at.y += line->sign.y;
        line->lean -= 2 * line->width;
    }
}

#endif
