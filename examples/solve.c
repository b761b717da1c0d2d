/* Turns the triangles so that the ball rolls from the red hole into the blue one. */
#include <gridray/gridray.h>

#include <stdio.h>
#include <string.h>

static const char level[] = "rules: all-used\n"
                            "R>  .  A^?\n"
                            ".   .  .\n"
                            "H>  .  A<?\n";

int main(void) {
    gridray_board *board = gridray_board_read(NULL, level, strlen(level), NULL);
    gridray_solver *solver = gridray_solver_new(NULL);
    gridray_outcome outcome = gridray_solve(NULL, solver, board, 0);

    if (outcome == GRIDRAY_YES) {
        const gridray_solution *solution = gridray_solver_solution(solver, 0);
        for (size_t move = 0; move < gridray_solution_moves(solution); move++) {
            gridray_point at = gridray_move_at(solution, move);
            printf("%d,%d becomes %s, clicks: %d\n", at.x, at.y, gridray_move_cell(solution, move),
                   gridray_move_clicks(solution, move));
        }
    }

    gridray_solver_free(solver);
    gridray_board_free(board);
    return outcome != GRIDRAY_YES;
}
