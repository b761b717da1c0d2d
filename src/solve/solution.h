#ifndef GR_SOLVE_SOLUTION_H
#define GR_SOLVE_SOLUTION_H

#include <gridray/solve.h>

#include "solve/level.h"

typedef struct gr_move {
    gridray_point at;
    gr_spelling spelling;
    gr_piece piece; /* after the move, and no longer turnable */
    uint8_t clicks;
    bool placed;
} gr_move;

struct gridray_solution {
    GR_LIST(gr_move) moves;
    bool spare; /* it need not keep the rule all-used */
};

/* The move that leaves `piece` on a site. */
gr_move gr_move_of(const gr_level *level, size_t index, gr_piece piece);

/* Traces `setting`, and turns it into moves. A setting that does not win is an internal error. */
bool gr_solution_from_setting(gridray_context *context, const gr_level *level,
                              const gr_piece *setting, gr_walk *walk, gridray_solution *solution);

#endif
