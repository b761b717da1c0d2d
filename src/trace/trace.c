/* The tracer, and the rules by which a traced level is won. */
#include "trace/tracer.h"

gridray_tracer *gridray_tracer_new(gridray_context *context) {
    return gr_zalloc(context, 1, sizeof(gridray_tracer));
}

void gridray_tracer_free(gridray_tracer *tracer) {
    if (!tracer)
        return;
    for (size_t axis = 0; axis < 2; axis++) {
        gr_plane_release(&tracer->pieces[axis]);
        gr_plane_release(&tracer->entered[axis]);
    }
    gr_plane_release(&tracer->left);
    gr_plane_release(&tracer->dark);
    gr_plane_release(&tracer->scratch);
    gridray_free(tracer->waiting.items);
    gridray_free(tracer);
}

static bool is_unset(const gr_cell *cell, const gr_kind *kind) {
    (void)kind;
    return cell->piece.unset;
}

static bool is_marked(const gr_cell *cell, const gr_kind *kind) {
    (void)kind;
    return cell->piece.marked;
}

static bool must_be_touched(const gr_cell *cell, const gr_kind *kind) {
    (void)cell;
    return kind->must_touch;
}

static bool check_traceable(gridray_context *context, const gridray_board *board) {
    gr_byteset unset = gr_palette_select(&board->palette, is_unset);
    gridray_point at = {0, 0};
    if (!gr_board_find(board, &unset, &at))
        return gr_board_check(context, board);
    const gr_cell *cell = gr_board_at(board, at);
    return GR_BAD_INPUT(context, cell->seen[0],
                        "'%s' has no facing yet, so it cannot be traced; `gridray solve` finds one",
                        cell->spelling.text);
}

/* Is a cell of `set` in `plane`, or with `flip` all ones, outside it? */
static bool any_cell_in(gridray_tracer *tracer, const gridray_board *board, gr_byteset set,
                        const gr_plane *plane, uint64_t flip) {
    if (gr_byteset_is_empty(&set))
        return false;
    uint64_t *row = tracer->scratch.words;
    for (int32_t y = 0; y < board->height; y++) {
        gr_byteset_match(&set, gr_board_row(board, y), plane->length, row);
        for (size_t i = 0; i < plane->stride; i++)
            if (row[i] & (gr_plane_line(plane, (size_t)y)[i] ^ flip))
                return true;
    }
    return false;
}

static bool level_is_won(gridray_tracer *tracer, const gridray_board *board) {
    const gr_rules *rules = &board->rules;
    const gr_palette *palette = &board->palette;
    const gr_plane *entered = gr_entered_cells(tracer);
    uint64_t wanted =
        rules->targets == GR_EVERY_TARGET ? tracer->targets : (uint64_t)rules->targets;
    if (tracer->lit != wanted || (rules->no_leaks && tracer->leaked))
        return false;
    if (any_cell_in(tracer, board, gr_palette_select(palette, is_marked), &tracer->dark, 0) ||
        any_cell_in(tracer, board, gr_palette_select_kind(palette, GR_MINE), entered, 0))
        return false;
    return !rules->all_used ||
           (gr_stock_total(rules) == 0 &&
            !any_cell_in(tracer, board, gr_palette_select(palette, must_be_touched), entered,
                         UINT64_MAX));
}

gridray_outcome gridray_trace(gridray_context *context, gridray_tracer *tracer,
                              const gridray_board *board) {
    if (!GR_GIVEN(context, tracer) || !GR_GIVEN(context, board))
        return GRIDRAY_FAILED;
    gr_budget budget = gr_budget_start(context);
    if (!check_traceable(context, board) || !gr_follow_beams(&budget, tracer, board)) {
        tracer->targets = tracer->lit = tracer->cells = 0;
        return gr_interrupted(&budget);
    }
    tracer->lit = tracer->targets - gr_plane_count(&tracer->dark);
    tracer->cells = gr_plane_count(gr_entered_cells(tracer));
    return level_is_won(tracer, board) ? GRIDRAY_YES : GRIDRAY_NO;
}

size_t gridray_tracer_targets(const gridray_tracer *tracer) {
    return tracer ? tracer->targets : 0;
}

size_t gridray_tracer_lit(const gridray_tracer *tracer) {
    return tracer ? tracer->lit : 0;
}

size_t gridray_tracer_cells(const gridray_tracer *tracer) {
    return tracer ? tracer->cells : 0;
}

size_t gridray_tracer_dark(const gridray_tracer *tracer, gridray_point *points, size_t capacity) {
    size_t count = gridray_tracer_targets(tracer) - gridray_tracer_lit(tracer);
    if (count && points)
        gr_plane_points(&tracer->dark, points, capacity);
    return count;
}
