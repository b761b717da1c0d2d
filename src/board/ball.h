/* The cases of the ball format. */
#ifndef GR_BOARD_BALL_H
#define GR_BOARD_BALL_H

#include <gridray/solve.h>

#include "board/board.h"

typedef struct gr_ball_piece {
    gridray_point at;
    uint32_t rank; /* its place in the case's text */
    uint8_t kind, facing;
} gr_ball_piece;

/* Its pieces are in reading order, so that neighbours on the board are close in memory. */
typedef struct gr_ball_case {
    int32_t width, height;
    size_t first, count;
} gr_ball_case;

struct gridray_ball {
    GR_LIST(gr_ball_case) cases;
    GR_LIST(gr_ball_piece) pieces;
};

/* The judge counts sides anticlockwise from the right, and shapes clockwise from bottom right. */
static inline uint8_t gr_facing_of_side(int side) {
    return (uint8_t)((5 - side) % GR_DIRECTIONS);
}

static inline uint8_t gr_facing_of_shape(int shape) {
    return (uint8_t)((shape + 1) % GR_DIRECTIONS);
}

static inline int gr_shape_of_facing(unsigned facing) {
    return (int)((facing + 2) % GR_DIRECTIONS) + 1;
}

#endif
