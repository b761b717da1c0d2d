/* gridray_grade: tells a maze from a beam level, and turns wrong turns into a difficulty. */
#include "generate/g1/player.h"
#include "solve/solver.h"

static bool has_kind(const gridray_board *board, gr_kind_id kind) {
    gr_byteset set = gr_palette_select_kind(&board->palette, kind);
    gridray_point at = {0, 0};
    return gr_board_find(board, &set, &at);
}

static bool takes_part_in_beams(const gr_cell *cell, const gr_kind *kind) {
    (void)kind;
    return cell->optics.emits || cell->piece.turnable;
}

static bool is_maze(const gridray_board *board) {
    gr_byteset beams = gr_palette_select(&board->palette, takes_part_in_beams);
    gridray_point at = {0, 0};
    return has_kind(board, GR_START) && has_kind(board, GR_GOAL) && !board->rules.stock_kinds &&
           !gr_board_find(board, &beams, &at);
}

static gridray_outcome grade_as_maze(gr_budget *budget, const gridray_board *board,
                                     gr_grade *grade) {
    gridray_context *context = budget->context;
    gridray_point start;
    size_t count = 0;
    if (!gr_board_check(context, board) ||
        !gr_spend(budget, (uint64_t)board->width * (uint64_t)board->height) ||
        !gridray_board_start(context, board, &start))
        return gr_interrupted(budget);
    gridray_point *goals = gridray_board_goals(context, board, &count);
    gridray_map *map = goals ? gridray_map_from_board(context, board) : NULL;
    bool ok = map && gr_grade_maze(context, board, map, start, goals, count, grade);
    gridray_map_free(map);
    gridray_free(goals);
    return !ok ? GRIDRAY_FAILED : grade->solutions ? GRIDRAY_YES : GRIDRAY_NO;
}

static gridray_outcome grade_as_level(gr_budget *budget, const gridray_board *board,
                                      gr_grade *grade) {
    static const gr_patience patience = {UINT64_MAX, UINT64_MAX, 2000000};
    gridray_solver *solver = gridray_solver_new(budget->context);
    gridray_outcome outcome = solver ? gr_solve_board(budget, solver, board, 0) : GRIDRAY_FAILED;
    /* The solver may have left out empty cells that a player would try. */
    if (outcome == GRIDRAY_YES && !(gr_level_from_board(budget, &solver->level, board, NULL) &&
                                    gr_grade_level(budget, &solver->level, patience, grade)))
        outcome = gr_interrupted(budget);
    gridray_solver_free(solver);
    return outcome;
}

gridray_outcome gridray_grade(gridray_context *context, const gridray_board *board,
                              uint64_t *measures, size_t count) {
    if (!GR_GIVEN(context, board) || (count && !GR_GIVEN(context, measures)))
        return GRIDRAY_FAILED;
    gr_budget budget = gr_budget_start(context);
    gr_grade grade = {0};
    bool maze = is_maze(board);
    gridray_outcome outcome =
        maze ? grade_as_maze(&budget, board, &grade) : grade_as_level(&budget, board, &grade);
    int32_t difficulty = GR_HARDEST;
    while (grade.wrong_turns < (maze ? gr_least_wrong_cells(difficulty, board->width, board->height)
                                     : gr_least_wrong_turns(&board->rules, difficulty)))
        difficulty--;
    const uint64_t known[] = {[GRIDRAY_MEASURE_DIFFICULTY] = (uint64_t)difficulty,
                              [GRIDRAY_MEASURE_WRONG_TURNS] = grade.wrong_turns,
                              [GRIDRAY_MEASURE_LOOK_AHEAD] = grade.look_ahead,
                              [GRIDRAY_MEASURE_FORCED_MOVES] = grade.forced_moves,
                              [GRIDRAY_MEASURE_CUT_SHORT] = grade.cut_short};
    for (size_t i = 0; i < count; i++)
        measures[i] = outcome == GRIDRAY_YES && i < GR_COUNT(known) ? known[i] : 0;
    return outcome;
}
