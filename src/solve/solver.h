#ifndef GR_SOLVE_SOLVER_H
#define GR_SOLVE_SOLVER_H

#include "solve/refute.h"
#include "solve/solution.h"

struct gridray_solver {
    /* For tests: NULL or an engine that is to work alone, and whether small boards get a mesh. */
    const gr_engine *only;
    bool always_mesh;
    gr_level level;
    gr_walk walk;
    gr_setting settings[GR_KEPT_SOLUTIONS];
    gridray_solution solutions[GR_KEPT_SOLUTIONS];
    size_t kept;
    uint64_t count;
    bool exact;
    gr_reason reason;
};

/* Forgets the last result. */
void gr_solver_reset(gridray_solver *solver);

/* gridray_solve, within a budget that is already running. */
gridray_outcome gr_solve_board(gr_budget *budget, gridray_solver *solver,
                               const gridray_board *board, uint32_t flags);

/* Looks for one solution of the solver's level as it stands, and leaves it in the first setting. */
gridray_outcome gr_find_setting(gr_budget *budget, gridray_solver *solver);

/* For a level with no solution: gives the solver a reason, if one is soon found. It spoils the
 * level. False if memory ran out. */
bool gr_find_conflict(gr_budget *budget, gridray_solver *solver);

#endif
