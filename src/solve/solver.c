/* Answers the caller's question in steps: is there a solution, how many, and which is cheapest. */
#include "solve/solver.h"
#include "board/ball.h"
#include "solve/ball/pairing.h"
#include "solve/parts.h"
#include "solve/portfolio.h"

gridray_solver *gridray_solver_new(gridray_context *context) {
    return gr_zalloc(context, 1, sizeof(gridray_solver));
}

void gridray_solver_free(gridray_solver *solver) {
    if (!solver)
        return;
    gr_level_release(&solver->level);
    gr_walk_release(&solver->walk);
    gridray_free(solver->reason.cells.items);
    for (size_t i = 0; i < GR_KEPT_SOLUTIONS; i++) {
        gridray_free(solver->settings[i].items);
        gridray_free(solver->solutions[i].moves.items);
    }
    gridray_free(solver);
}

void gr_solver_reset(gridray_solver *solver) {
    solver->kept = 0;
    solver->count = 0;
    solver->exact = false;
    solver->reason.kind = GRIDRAY_REASON_NONE;
    solver->reason.cells.count = 0;
}

static bool answer_by_pairing(gr_budget *budget, gridray_solver *solver, size_t *kept) {
    solver->exact = gr_level_sort(budget, &solver->level) &&
                    gr_solve_by_pairing(budget, &solver->level, solver->settings, &solver->count);
    *kept = solver->exact ? (size_t)GR_MIN(solver->count, GR_KEPT_SOLUTIONS) : 0;
    return solver->exact;
}

static bool pursue_goal(gr_job *job, const gr_level_parts *parts, gridray_solver *solver,
                        gr_goal goal) {
    job->goal = goal;
    gr_progress progress = gr_solve_by_parts(job, parts, &solver->reason);
    return progress == GR_GAVE_UP ? gr_run_engines(job, solver->only) : progress == GR_FINISHED;
}

static bool pursue_goals(gr_job *job, const gr_level_parts *parts, gridray_solver *solver,
                         uint32_t flags) {
    bool several = flags & (GRIDRAY_SOLVE_COUNT | GRIDRAY_SOLVE_UNIQUE);
    bool ok = pursue_goal(job, parts, solver, several ? GR_FIND_TWO : GR_FIND_ONE);
    solver->exact = ok && !gr_job_is_satisfied(job);
    if (ok && !solver->exact && (flags & GRIDRAY_SOLVE_COUNT)) {
        ok = pursue_goal(job, parts, solver, GR_COUNT_ALL);
        solver->exact = ok && job->count < GR_LARGEST_COUNT;
    }
    solver->count = job->count;
    if (ok && (flags & GRIDRAY_SOLVE_FEWEST) && !(solver->exact && solver->count <= 1))
        ok = pursue_goal(job, parts, solver, GR_FIND_CHEAPEST);
    return ok;
}

static bool answer_by_engines(gr_budget *budget, gridray_solver *solver, uint32_t flags,
                              size_t *kept) {
    gr_job job = {
        .budget = budget, .level = &solver->level, .walk = &solver->walk, .kept = solver->settings};
    gr_take_inventory(job.level, &job.inventory);
    gr_level_parts parts = {0};
    gr_prospect *reach = NULL;
    gridray_outcome outlook = GRIDRAY_YES;
    if (!solver->only) {
        reach = gr_find_reach(&job);
        outlook = reach ? gr_refute(&job, reach, &solver->reason) : GRIDRAY_FAILED;
        if (outlook == GRIDRAY_YES && !gr_find_parts(&job, reach, &parts))
            outlook = GRIDRAY_FAILED;
    }
    solver->exact = outlook == GRIDRAY_NO;
    bool ok =
        solver->exact || (outlook == GRIDRAY_YES && pursue_goals(&job, &parts, solver, flags));
    gr_parts_release(&parts);
    gridray_free(reach);
    *kept = job.kept_count;
    return ok;
}

gridray_outcome gr_find_setting(gr_budget *budget, gridray_solver *solver) {
    size_t kept = 0;
    bool ok = answer_by_engines(budget, solver, 0, &kept);
    gr_solver_reset(solver);
    return !ok ? gr_interrupted(budget) : kept ? GRIDRAY_YES : GRIDRAY_NO;
}

static gridray_outcome solve_level(gr_budget *budget, gridray_solver *solver, uint32_t flags) {
    gr_level *level = &solver->level;
    bool spare = flags & GRIDRAY_SOLVE_SPARE;
    level->rules.all_used = level->rules.all_used && !spare;
    size_t kept = 0;
    bool ok = !solver->only && gr_pairing_applies(level)
                  ? answer_by_pairing(budget, solver, &kept)
                  : answer_by_engines(budget, solver, flags, &kept);
    if (!ok && !budget->spent)
        return GRIDRAY_FAILED;
    kept = GR_MIN(kept, flags & GRIDRAY_SOLVE_UNIQUE ? GR_KEPT_SOLUTIONS : 1U);
    for (size_t i = 0; i < kept; i++) {
        solver->solutions[i].spare = spare;
        if (!gr_solution_from_setting(budget->context, level, solver->settings[i].items,
                                      &solver->walk, &solver->solutions[i]))
            return GRIDRAY_FAILED;
    }
    solver->kept = kept;
    return !ok ? GRIDRAY_LIMIT : kept ? GRIDRAY_YES : GRIDRAY_NO;
}

static gridray_outcome solve_on_mesh(gr_budget *budget, gridray_solver *solver,
                                     const gridray_board *board, const gr_mesh *mesh,
                                     uint32_t flags) {
    gr_solver_reset(solver);
    return gr_level_from_board(budget, &solver->level, board, mesh)
               ? solve_level(budget, solver, flags)
               : gr_interrupted(budget);
}

/* Coarse meshes go first where any solution will do, so that memory grows only with the work. */
static gridray_outcome solve_on_meshes(gr_budget *budget, gridray_solver *solver,
                                       const gridray_board *board, gr_mesh *mesh, uint32_t flags) {
    enum { GROWTH = 4, WORK_A_CROSSING = 16 };
    uint64_t pieces = gr_stock_total(&board->rules);
    uint64_t enough = gr_mesh_pick_enough(mesh, pieces);
    for (uint64_t spare = 2;
         !(flags & GRIDRAY_SOLVE_FEWEST) && gr_mesh_pick_some(mesh, spare) < enough / GROWTH;
         spare *= GROWTH) {
        gr_budget attempt = gr_begin_attempt(budget, WORK_A_CROSSING * enough);
        gridray_outcome outcome = solve_on_mesh(&attempt, solver, board, mesh, flags);
        /* That there are no more solutions on this mesh says nothing of the others. */
        bool found_all = solver->exact;
        solver->exact = false;
        solver->reason.kind = GRIDRAY_REASON_NONE;
        if (!gr_end_attempt(budget, &attempt))
            return GRIDRAY_LIMIT;
        if (outcome == GRIDRAY_FAILED || (outcome == GRIDRAY_YES && !found_all))
            return outcome;
    }
    gr_mesh_pick_enough(mesh, pieces);
    return solve_on_mesh(budget, solver, board, mesh, flags);
}

gridray_outcome gr_solve_board(gr_budget *budget, gridray_solver *solver,
                               const gridray_board *board, uint32_t flags) {
    enum { LARGE_BOARD = 1 << 14 };
    gr_solver_reset(solver);
    if (!gr_board_check(budget->context, board))
        return GRIDRAY_FAILED;
    bool is_large = (int64_t)board->width * board->height > LARGE_BOARD || solver->always_mesh;
    if (!is_large || !gr_stock_total(&board->rules) || (flags & GRIDRAY_SOLVE_COUNT))
        return solve_on_mesh(budget, solver, board, NULL, flags);
    gr_mesh mesh;
    gridray_outcome outcome = gr_mesh_init(budget, &mesh, board)
                                  ? solve_on_meshes(budget, solver, board, &mesh, flags)
                                  : gr_interrupted(budget);
    gr_mesh_release(&mesh);
    return outcome;
}

static bool begin_solving(gridray_context *context, gridray_solver *solver, uint32_t flags) {
    const uint32_t known = GRIDRAY_SOLVE_COUNT | GRIDRAY_SOLVE_UNIQUE | GRIDRAY_SOLVE_FEWEST |
                           GRIDRAY_SOLVE_SPARE | GRIDRAY_SOLVE_EXPLAIN;
    if (!GR_GIVEN(context, solver))
        return false;
    gr_solver_reset(solver);
    return !(flags & ~known) || GR_BAD_ARGUMENT(context, "unknown flags 0x%x", flags);
}

gridray_outcome gridray_solve(gridray_context *context, gridray_solver *solver,
                              const gridray_board *board, uint32_t flags) {
    if (!begin_solving(context, solver, flags) || !GR_GIVEN(context, board))
        return GRIDRAY_FAILED;
    gr_budget budget = gr_budget_start(context);
    gridray_outcome outcome = gr_solve_board(&budget, solver, board, flags);
    if (outcome != GRIDRAY_NO || !(flags & GRIDRAY_SOLVE_EXPLAIN) || solver->reason.kind)
        return outcome;
    bool ok = gr_find_conflict(&budget, solver);
    solver->exact = ok;
    return ok ? GRIDRAY_NO : GRIDRAY_FAILED;
}

gridray_outcome gridray_solve_ball(gridray_context *context, gridray_solver *solver,
                                   const gridray_ball *ball, size_t index, uint32_t flags) {
    gr_budget budget = gr_budget_start(context);
    if (!begin_solving(context, solver, flags) ||
        !gr_level_from_ball(&budget, &solver->level, ball, index))
        return gr_interrupted(&budget);
    return solve_level(&budget, solver, flags | GRIDRAY_SOLVE_FEWEST);
}

uint64_t gridray_solver_count(const gridray_solver *solver, bool *exact) {
    if (exact)
        *exact = solver && solver->exact;
    return solver ? solver->count : 0;
}

gridray_reason gridray_solver_reason(const gridray_solver *solver) {
    return solver ? solver->reason.kind : GRIDRAY_REASON_NONE;
}

const char *gridray_solver_reason_text(const gridray_solver *solver) {
    return gridray_solver_reason(solver) ? solver->reason.text : "";
}

size_t gridray_solver_reason_cells(const gridray_solver *solver, gridray_point *cells,
                                   size_t capacity) {
    size_t count = gridray_solver_reason(solver) ? solver->reason.cells.count : 0;
    for (size_t i = 0; cells && i < GR_MIN(count, capacity); i++)
        cells[i] = solver->reason.cells.items[i];
    return count;
}

const gridray_solution *gridray_solver_solution(const gridray_solver *solver, size_t index) {
    return solver && index < solver->kept ? &solver->solutions[index] : NULL;
}
