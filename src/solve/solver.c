#include "solve/ball.h"
#include "solve/pairing.h"
#include "solve/solution.h"

struct gridray_solver {
    gr_level level;
    gr_walk walk;
    gr_setting settings[GR_KEPT_SOLUTIONS];
    gridray_solution solutions[GR_KEPT_SOLUTIONS];
    size_t kept;
};

gridray_solver *gridray_solver_new(gridray_context *context) {
    return gr_zalloc(context, 1, sizeof(gridray_solver));
}

void gridray_solver_free(gridray_solver *solver) {
    if (!solver)
        return;
    gr_level_release(&solver->level);
    gridray_free(solver->walk.arrivals.items);
    gridray_free(solver->walk.waiting.items);
    for (size_t i = 0; i < GR_KEPT_SOLUTIONS; i++) {
        gridray_free(solver->settings[i].items);
        gridray_free(solver->solutions[i].moves.items);
    }
    gridray_free(solver);
}

static gridray_outcome solve_level(gridray_context *context, gridray_solver *solver) {
    if (!gr_pairing_applies(&solver->level)) {
        gr_set_error(
            context, GRIDRAY_ERROR_UNSUPPORTED, GR_NOWHERE,
            "only the ball game can be solved: one R, one H, turnable triangles, all-used");
        return GRIDRAY_FAILED;
    }
    gr_budget budget = gr_budget_start(context);
    uint64_t count = 0;
    if (!gr_solve_by_pairing(&budget, &solver->level, solver->settings, &count))
        return gr_interrupted(&budget);
    if (!count)
        return GRIDRAY_NO;
    if (!gr_solution_from_setting(context, &solver->level, solver->settings[0].items, &solver->walk,
                                  &solver->solutions[0]))
        return GRIDRAY_FAILED;
    solver->kept = 1;
    return GRIDRAY_YES;
}

static bool begin_solving(gridray_context *context, gridray_solver *solver, uint32_t flags) {
    if (!GR_GIVEN(context, solver))
        return false;
    solver->kept = 0;
    return !flags || GR_BAD_ARGUMENT(context, "unknown flags 0x%x", flags);
}

gridray_outcome gridray_solve(gridray_context *context, gridray_solver *solver,
                              const gridray_board *board, uint32_t flags) {
    if (!begin_solving(context, solver, flags) || !GR_GIVEN(context, board) ||
        !gr_board_check(context, board) || !gr_level_from_board(context, &solver->level, board))
        return GRIDRAY_FAILED;
    return solve_level(context, solver);
}

gridray_outcome gridray_solve_ball(gridray_context *context, gridray_solver *solver,
                                   const gridray_ball *ball, size_t index, uint32_t flags) {
    if (!begin_solving(context, solver, flags) ||
        !gr_level_from_ball(context, &solver->level, ball, index))
        return GRIDRAY_FAILED;
    return solve_level(context, solver);
}

const gridray_solution *gridray_solver_solution(const gridray_solver *solver, size_t index) {
    return solver && index < solver->kept ? &solver->solutions[index] : NULL;
}
