/* Whether a level is won, with no counts. One target that no beam can reach settles that, and on a
 * large board it is found by walking back from a few targets, long before all light is traced. */
#include "trace/tracer.h"

typedef enum lighting { LIT, DARK, UNSURE } lighting;

/* A walk keeps no record of where it has been. A loop uses up its steps, and leaves it unsure. */
typedef struct back_walk {
    const gridray_board *board;
    uint64_t steps;
    size_t count;
    gr_beam waiting[256];
} back_walk;

/* Adds the beams that would enter `at` in the directions of `ways`. */
static bool suspect(back_walk *walk, gridray_point at, unsigned ways) {
    if (walk->count + GR_DIRECTIONS > GR_COUNT(walk->waiting))
        return false;
    for (; ways; ways &= ways - 1)
        walk->waiting[walk->count++] = gr_beam_into(at, gr_lowest_bit(ways));
    return true;
}

static unsigned arrivals_that_leave(const gr_optics *optics, unsigned direction) {
    unsigned ways = 0;
    for (unsigned in = 0; in < GR_DIRECTIONS; in++)
        ways |= (optics->out[in] >> direction & 1U) << in;
    return ways;
}

static lighting walk_back(back_walk *walk, gridray_point target, uint64_t most_steps) {
    const gridray_board *board = walk->board;
    walk->count = 0;
    suspect(walk, target, gr_board_at(board, target)->optics.lights);
    for (walk->steps = 0; walk->count && walk->steps < most_steps; walk->steps++) {
        gr_beam beam = walk->waiting[--walk->count];
        gridray_point at = gr_beam_origin(beam);
        if (!gr_inside(at, board->width, board->height))
            continue;
        const gr_cell *cell = gr_board_at(board, at);
        if (cell->optics.emits >> gr_beam_direction(beam) & 1)
            return LIT;
        if (cell->piece.portal)
            at = gr_portal_twin(&board->portals[cell->piece.portal], at);
        if (!suspect(walk, at, arrivals_that_leave(&cell->optics, gr_beam_direction(beam))))
            return UNSURE;
    }
    return walk->count ? UNSURE : DARK;
}

/* DARK if some target is, and LIT if all are. The steps are a small share of a whole trace. */
static lighting probe_targets(gr_budget *budget, const gridray_board *board) {
    enum { CELLS_A_STEP = 256, LEAST_STEPS = 2048, LEAST_WALKS = 64 };
    uint64_t area = (uint64_t)board->width * (uint64_t)board->height;
    uint64_t allowance = LEAST_STEPS + area / CELLS_A_STEP;
    gr_byteset targets = gr_palette_select(&board->palette, gr_is_target);
    back_walk walk = {.board = board};
    lighting all = LIT;
    for (gridray_point at = {0, 0}; gr_board_find(board, &targets, &at); at.x++) {
        lighting one = walk_back(&walk, at, allowance / LEAST_WALKS);
        if (one == DARK)
            return DARK;
        if (!gr_spend(budget, walk.steps + 1) || budget->work > allowance)
            return UNSURE;
        all = one == LIT ? all : UNSURE;
    }
    return all;
}

static bool only_targets_matter(const gridray_board *board) {
    gr_byteset mines = gr_palette_select_kind(&board->palette, GR_MINE);
    return !board->rules.all_used && !board->rules.no_leaks && gr_byteset_is_empty(&mines);
}

static gridray_outcome judge(gr_budget *budget, gridray_tracer *tracer,
                             const gridray_board *board) {
    lighting targets =
        board->rules.targets == GR_EVERY_TARGET ? probe_targets(budget, board) : UNSURE;
    if (budget->spent)
        return GRIDRAY_LIMIT;
    if (targets == DARK)
        return GRIDRAY_NO;
    if (targets == LIT && only_targets_matter(board))
        return GRIDRAY_YES;
    return gr_trace_all(budget, tracer, board, NULL);
}

gridray_outcome gridray_trace_verdict(gridray_context *context, const gridray_board *board) {
    gr_budget budget = gr_budget_start(context);
    gridray_tracer *tracer = gridray_tracer_new(context);
    gridray_outcome outcome = tracer && gr_trace_begin(context, tracer, board)
                                  ? judge(&budget, tracer, board)
                                  : GRIDRAY_FAILED;
    gridray_tracer_free(tracer);
    return outcome;
}
