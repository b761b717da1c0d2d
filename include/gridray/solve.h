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

/* Flags, in any combination. */
#define GRIDRAY_SOLVE_COUNT 1U    /* count all solutions */
#define GRIDRAY_SOLVE_UNIQUE 2U   /* look for a second solution, and keep both */
#define GRIDRAY_SOLVE_FEWEST 4U   /* the fewest pieces placed, then the fewest clicks */
#define GRIDRAY_SOLVE_SPARE 8U    /* drop the rule all-used */
#define GRIDRAY_SOLVE_EXPLAIN 16U /* if there is no solution, search a little for a reason */

/* GRIDRAY_YES if the level can be won. After GRIDRAY_LIMIT the solver keeps what it had found. */
GRIDRAY_API gridray_outcome gridray_solve(gridray_context *context, gridray_solver *solver,
                                          const gridray_board *board, uint32_t flags);

/* How many solutions the last call found. `exact`, which may be NULL, tells whether that is all of
 * them; so a level has one solution if GRIDRAY_SOLVE_UNIQUE gives exactly 1. A count that would
 * pass INT64_MAX stays there, and is not exact. */
GRIDRAY_API uint64_t gridray_solver_count(const gridray_solver *solver, bool *exact);

/* Why there is no solution. Later versions may add kinds. */
typedef enum gridray_reason {
    GRIDRAY_REASON_NONE = 0,  /* there is a solution, or no short reason is known */
    GRIDRAY_REASON_REACH = 1, /* no beam can get to a piece, or to enough targets */
    GRIDRAY_REASON_ENDS =
        2, /* there are too few beams for the targets that end one, or the reverse */
    GRIDRAY_REASON_STOCK = 3,   /* the targets lie on more lines than there are pieces */
    GRIDRAY_REASON_TARGETS = 4, /* a few targets cannot all be lit */
    GRIDRAY_REASON_RULES = 5    /* the mines or the rules alone make it impossible */
} gridray_reason;

/* Of the last gridray_solve. Reasons that take no search are given without GRIDRAY_SOLVE_EXPLAIN
 * too. The text is an English clause for people, or "", and lasts until the solver next solves. */
GRIDRAY_API gridray_reason gridray_solver_reason(const gridray_solver *solver);
GRIDRAY_API const char *gridray_solver_reason_text(const gridray_solver *solver);

/* Copies up to `capacity` of the cells that the reason is about, and returns how many there are. */
GRIDRAY_API size_t gridray_solver_reason_cells(const gridray_solver *solver, gridray_point *cells,
                                               size_t capacity);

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

/* True if the piece comes from the stock. */
GRIDRAY_API bool gridray_move_is_placement(const gridray_solution *solution, size_t move);

/* A new board: `board`, which `solution` solves, with the moves made. NULL on failure. */
GRIDRAY_API gridray_board *gridray_solution_board(gridray_context *context,
                                                  const gridray_solution *solution,
                                                  const gridray_board *board);

/* A hint for a part-played `board`, left as solution 0:
 *  - GRIDRAY_YES: one move toward a solution, or none if the board is won already.
 *  - GRIDRAY_NO: one move to undo, whose cell is what goes back there. If no undoing helps, there
 *    is no solution 0.
 * `level` is the board before play, whose rules and stock then hold. If it is NULL, any fixed piece
 * that could have been turned or placed is taken for a move. */
GRIDRAY_API gridray_outcome gridray_hint(gridray_context *context, gridray_solver *solver,
                                         const gridray_board *board, const gridray_board *level);

/* The cases of a file in the ball format. They take memory by triangles, not by board size. */
typedef struct gridray_ball gridray_ball;

GRIDRAY_API gridray_ball *gridray_ball_read(gridray_context *context, const void *text,
                                            size_t size);
GRIDRAY_API void gridray_ball_free(gridray_ball *ball);
GRIDRAY_API size_t gridray_ball_cases(const gridray_ball *ball);

/* The size of a case's board; 0 by 0 if there is no such case. */
GRIDRAY_API void gridray_ball_size(const gridray_ball *ball, size_t index, int32_t *width,
                                   int32_t *height);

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
