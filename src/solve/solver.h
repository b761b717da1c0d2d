#ifndef GR_SOLVE_SOLVER_H
#define GR_SOLVE_SOLVER_H

#include "solve/engines.h"
#include "solve/solution.h"

struct gridray_solver {
    gr_engine engine;
    bool always_mesh; /* for tests, whose boards are small */
    gr_level level;
    gr_walk walk;
    gr_setting settings[GR_KEPT_SOLUTIONS];
    gridray_solution solutions[GR_KEPT_SOLUTIONS];
    size_t kept;
    uint64_t count;
    bool exact;
};

/* Forgets the last result. */
void gr_solver_reset(gridray_solver *solver);

/* gridray_solve, within a budget that is already running. */
gridray_outcome gr_solve_board(gr_budget *budget, gridray_solver *solver,
                               const gridray_board *board, uint32_t flags);

#endif
