/* How hard a level is: what the model player meets, put on a scale. */
#ifndef GR_GENERATE_GRADE_H
#define GR_GENERATE_GRADE_H

#include "generate/g1/player.h"
#include "solve/solver.h"

enum { GR_MEASURES = GRIDRAY_MEASURE_UNIQUE + 1, GR_POINTS_A_GRADE = 100 };

/* The fewest wrong turns at each difficulty, and last those at which the score stops rising. */
typedef struct gr_scale {
    uint64_t steps[GR_HARDEST + 1];
} gr_scale;

gr_scale gr_scale_of(const gr_level *level);

/* From 100 to 599. Its hundreds are the difficulty. */
int32_t gr_score(const gr_scale *scale, uint64_t wrong_turns, uint64_t moves);

/* True for a board that is for routes, and not for beams. */
bool gr_is_maze(const gridray_board *board);

/* Fills all measures. Unless it is a maze, `solver` is left with a solution; without
 * GRIDRAY_SOLVE_UNIQUE among the `flags`, the measure of that name means nothing. */
gridray_outcome gr_measure_board(gr_budget *budget, gridray_solver *solver,
                                 const gridray_board *board, uint32_t flags,
                                 uint64_t measures[GR_MEASURES]);

#endif
