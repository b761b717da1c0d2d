/* What the forms of `solve` share. */
#ifndef CLI_SOLVE_H
#define CLI_SOLVE_H

#include "json_out.h"
#include "options.h"
#include "picture.h"
#include "reading.h"

uint32_t solve_flags(const session *s);

/* `status` and `moves`, and whatever --count and --unique add. */
json_t *answer_json(const session *s, const gridray_solver *solver, gridray_outcome outcome);
json_t *move_json(const gridray_solution *solution, size_t move);
json_t *moves_json(const gridray_solution *solution);
const char *solve_status(gridray_outcome outcome);

void print_count(const gridray_solver *solver);

/* True if --unique was given, and a second solution was found. */
bool is_ambiguous(const session *s, const gridray_solver *solver);

/* The text of a board with a solution's moves made; NULL after reporting an error. */
char *solved_text(session *s, const gridray_solution *solution, const gridray_board *board);

/* Draws the solution, or the board as it stands if there is none. --show adds a second solution. */
bool draw_solutions(session *s, const gridray_solver *solver, const gridray_board *board);

gridray_outcome solve_ball(session *s, gridray_solver *solver, const gridray_ball *ball);
/* Takes a board or the ball format, and NULL for the other. */
gridray_outcome grade_file(session *s, const gridray_board *board, const gridray_ball *ball);
gridray_outcome give_hint(session *s, gridray_solver *solver, const gridray_board *board);

#endif
