/* solve: how must the pieces be turned or placed? */
#ifndef GRIDRAY_SOLVE_H
#define GRIDRAY_SOLVE_H

#include "board.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Working memory and the last result. Reuse it, one for each thread. */
typedef struct gridray_solver gridray_solver;

GRIDRAY_API gridray_solver *gridray_solver_new(gridray_context *context);
GRIDRAY_API void gridray_solver_free(gridray_solver *solver);

/* GRIDRAY_YES if the level can be won. `flags` is 0. */
GRIDRAY_API gridray_outcome gridray_solve(gridray_context *context, gridray_solver *solver,
                                          const gridray_board *board, uint32_t flags);

/* What a solution does with each turnable or placed piece. The solver owns it, until it next
 * solves. */
typedef struct gridray_solution gridray_solution;

/* Solution `index` of the last call, or NULL if it kept no such solution. */
GRIDRAY_API const gridray_solution *gridray_solver_solution(const gridray_solver *solver,
                                                            size_t index);

/* Moves come in reading order; for a ball case, in the order of its triangles. */
GRIDRAY_API size_t gridray_solution_moves(const gridray_solution *solution);
GRIDRAY_API gridray_point gridray_move_at(const gridray_solution *solution, size_t move);
/* The cell after the move, such as "/" or "A>". */
GRIDRAY_API const char *gridray_move_cell(const gridray_solution *solution, size_t move);
/* Clockwise quarter turns from the piece's starting facing. */
GRIDRAY_API int32_t gridray_move_clicks(const gridray_solution *solution, size_t move);

/* A new board: `board`, which `solution` solves, with the moves made. NULL on failure. */
GRIDRAY_API gridray_board *gridray_solution_board(gridray_context *context,
                                                  const gridray_solution *solution,
                                                  const gridray_board *board);

/* The cases of a file in the ball format. They take memory by triangles, not by board size. */
typedef struct gridray_ball gridray_ball;

GRIDRAY_API gridray_ball *gridray_ball_read(gridray_context *context, const void *text,
                                            size_t size);
GRIDRAY_API void gridray_ball_free(gridray_ball *ball);
GRIDRAY_API size_t gridray_ball_cases(const gridray_ball *ball);

/* Case `index` as a new board. NULL on failure. */
GRIDRAY_API gridray_board *gridray_ball_board(gridray_context *context, const gridray_ball *ball,
                                              size_t index);

/* As gridray_solve. The solution is one with the fewest clicks. */
GRIDRAY_API gridray_outcome gridray_solve_ball(gridray_context *context, gridray_solver *solver,
                                               const gridray_ball *ball, size_t index,
                                               uint32_t flags);

/* The judge's number for the triangle of a move, 1 to 4; 0 for any other piece. */
GRIDRAY_API int32_t gridray_move_shape(const gridray_solution *solution, size_t move);

#ifdef __cplusplus
}
#endif
#endif
