#include "generate/grade.h"

/* ---- The scale ---- */

/* What decides which scale suits a level. */
typedef struct level_traits {
    bool has_only_forks; /* nothing is placed, and no emitter or target mirror turns */
    uint64_t beams;
} level_traits;

static level_traits traits_of_level(const gr_level *level) {
    level_traits traits = {!level->rules.stock_kinds, 0};
    for (size_t site = 0; site < level->sites.count; site++) {
        gr_piece piece = level->sites.items[site].piece;
        if (gr_is_vacancy(piece))
            continue;
        const gr_kind *kind = gr_palette_kind(level->palette, piece.kind);
        traits.beams += kind->optics.emits || gr_kind_splits(kind);
        if (piece.turnable && (piece.kind == GR_EMITTER || piece.kind == GR_TARGET_MIRROR))
            traits.has_only_forks = false;
    }
    return traits;
}

static gr_scale stretch_scale(gr_scale scale, uint64_t numerator, uint64_t denominator) {
    for (size_t i = 0; i < GR_COUNT(scale.steps); i++)
        scale.steps[i] = scale.steps[i] * numerator / denominator;
    return scale;
}

gr_scale gr_scale_of(const gr_level *level) {
    enum { SIDES_OF_A_CARD = 10, MOST_BEAMS = 8 };
    /* Set by the printed order of the Laser Maze cards; see docs/generate.md. */
    static const gr_scale of_cards = {{0, 8, 28, 100, 350, 35000}};
    static const gr_scale of_forks = {{0, 3, 10, 30, 100, 1000}};
    static const gr_scale without_decoys = {{0, 3, 8, 16, 32, 128}};
    const gr_rules *rules = &level->rules;
    level_traits traits = traits_of_level(level);
    /* Unless leaks give it away, the model player sees a wrong move on one beam only after it has
     * tried all on the others. A person takes one beam at a time. */
    uint64_t beams = rules->no_leaks ? 1 : GR_MAX(GR_MIN(traits.beams, MOST_BEAMS), 1);
    if (traits.has_only_forks)
        return stretch_scale(rules->all_used ? without_decoys : of_forks, beams * beams, 1);
    /* A longer beam has more cells to try a piece on, which a person takes in at a glance. */
    uint64_t sides = rules->stock_kinds ? (uint64_t)level->width + (uint64_t)level->height : 0;
    return stretch_scale(of_cards, beams * GR_MAX(sides, SIDES_OF_A_CARD), SIDES_OF_A_CARD);
}

static gr_scale scale_of_maze(const gridray_board *board) {
    gr_scale scale;
    for (int32_t i = 0; i < GR_HARDEST; i++)
        scale.steps[i] = gr_least_wrong_cells(i + 1, board->width, board->height);
    scale.steps[GR_HARDEST] = 3 * scale.steps[GR_HARDEST - 1];
    return scale;
}

/* 256 log2(1 + number), straight between the powers of two. Whole numbers give every platform the
 * same score. */
static int64_t fixed_log(uint64_t number) {
    uint64_t x = GR_MIN(number, UINT32_MAX) + 1;
    unsigned power = 0;
    while (x >> (power + 1))
        power++;
    return (int64_t)(256 * power + (x << 8 >> power) - 256);
}

static int32_t score_of_band(const gr_scale *scale, int32_t difficulty, uint64_t wrong_turns,
                             uint64_t moves) {
    enum { FOR_WRONG_TURNS = 84, FOR_MOVES = GR_POINTS_A_GRADE - 1 - FOR_WRONG_TURNS };
    int64_t low = fixed_log(scale->steps[difficulty - 1]);
    int64_t width = GR_MAX(fixed_log(scale->steps[difficulty]) - low, 1);
    int64_t part = FOR_WRONG_TURNS * (fixed_log(wrong_turns) - low) / width;
    return GR_POINTS_A_GRADE * difficulty + (int32_t)GR_MIN(part, FOR_WRONG_TURNS) +
           (int32_t)GR_MIN(moves, FOR_MOVES);
}

int32_t gr_score(const gr_scale *scale, uint64_t wrong_turns, uint64_t moves) {
    int32_t difficulty = GR_HARDEST;
    /* What a few clicks win is not hard, however many other ways there are. */
    while (difficulty > 1 &&
           (wrong_turns < scale->steps[difficulty - 1] || moves < (uint64_t)difficulty))
        difficulty--;
    return score_of_band(scale, difficulty, wrong_turns, moves);
}

/* ---- Boards ---- */

static bool has_kind(const gridray_board *board, gr_kind_id kind) {
    gr_byteset set = gr_palette_select_kind(&board->palette, kind);
    gridray_point at = {0, 0};
    return gr_board_find(board, &set, &at);
}

static bool takes_part_in_beams(const gr_cell *cell, const gr_kind *kind) {
    (void)kind;
    return cell->optics.emits || cell->piece.turnable;
}

bool gr_is_maze(const gridray_board *board) {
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
    if (!gr_board_check_portals(context, board) ||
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

static uint64_t moves_of_solution(const gridray_solution *solution, const gridray_board *board) {
    uint64_t moves = 0;
    for (size_t i = 0; i < solution->moves.count; i++) {
        const gr_move *move = &solution->moves.items[i];
        moves += move->placed || gr_board_at(board, move->at)->piece.unset ? 1 : move->clicks;
    }
    return moves;
}

static gridray_outcome grade_as_level(gr_budget *budget, gridray_solver *solver,
                                      const gridray_board *board, uint32_t flags, gr_grade *grade) {
    static const gr_patience patience = {UINT64_MAX, UINT64_MAX, 2000000};
    gridray_outcome outcome = gr_solve_board(budget, solver, board, flags);
    /* The solver may have left out empty cells that a player would try. */
    if (outcome == GRIDRAY_YES && !(gr_level_from_board(budget, &solver->level, board, NULL) &&
                                    gr_grade_level(budget, &solver->level, patience, grade)))
        return gr_interrupted(budget);
    if (outcome == GRIDRAY_YES && !grade->solutions)
        grade->moves = moves_of_solution(solver->solutions, board);
    return outcome;
}

gridray_outcome gr_measure_board(gr_budget *budget, gridray_solver *solver,
                                 const gridray_board *board, uint32_t flags,
                                 uint64_t measures[GR_MEASURES]) {
    gr_grade grade = {0};
    bool maze = gr_is_maze(board);
    gridray_outcome outcome = maze ? grade_as_maze(budget, board, &grade)
                                   : grade_as_level(budget, solver, board, flags, &grade);
    if (outcome != GRIDRAY_YES)
        return outcome;
    gr_scale scale = maze ? scale_of_maze(board) : gr_scale_of(&solver->level);
    /* A maze is not won by clicks, so a short way does not make it easy. */
    uint64_t score = (uint64_t)gr_score(&scale, grade.wrong_turns,
                                        maze ? GR_MAX(grade.moves, GR_HARDEST) : grade.moves);
    measures[GRIDRAY_MEASURE_DIFFICULTY] = score / GR_POINTS_A_GRADE;
    measures[GRIDRAY_MEASURE_WRONG_TURNS] = grade.wrong_turns;
    measures[GRIDRAY_MEASURE_LOOK_AHEAD] = grade.look_ahead;
    measures[GRIDRAY_MEASURE_FORCED_MOVES] = grade.forced_moves;
    measures[GRIDRAY_MEASURE_CUT_SHORT] = grade.cut_short;
    measures[GRIDRAY_MEASURE_SCORE] = score;
    measures[GRIDRAY_MEASURE_MOVES] = grade.moves;
    measures[GRIDRAY_MEASURE_UNIQUE] = maze || (solver->exact && solver->count == 1);
    return GRIDRAY_YES;
}

gridray_outcome gridray_grade(gridray_context *context, const gridray_board *board,
                              uint64_t *measures, size_t count) {
    if (!GR_GIVEN(context, board) || (count && !GR_GIVEN(context, measures)) ||
        !gr_board_check(context, board))
        return GRIDRAY_FAILED;
    gr_budget budget = gr_budget_start(context);
    uint64_t known[GR_MEASURES] = {0};
    uint32_t flags = count > GRIDRAY_MEASURE_UNIQUE ? GRIDRAY_SOLVE_UNIQUE : 0;
    gridray_solver *solver = gridray_solver_new(context);
    gridray_outcome outcome =
        solver ? gr_measure_board(&budget, solver, board, flags, known) : GRIDRAY_FAILED;
    gridray_solver_free(solver);
    for (size_t i = 0; i < count; i++)
        measures[i] = i < GR_MEASURES ? known[i] : 0;
    return outcome;
}
