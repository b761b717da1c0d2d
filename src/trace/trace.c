/* The tracer, and the rules by which a traced level is won. */
#include "trace/tracer.h"

gridray_tracer *gridray_tracer_new(gridray_context *context) {
    return gr_zalloc(context, 1, sizeof(gridray_tracer));
}

void gridray_tracer_free(gridray_tracer *tracer) {
    if (!tracer)
        return;
    gr_light_release(&tracer->light);
    gr_light_release(&tracer->spare);
    gr_plane_release(&tracer->entered);
    gr_plane_release(&tracer->dark);
    gr_plane_release(&tracer->row);
    gridray_free(tracer->beams.items);
    gridray_free(tracer->findings.items);
    gridray_free(tracer->entries.items);
    gridray_free(tracer->bounds.items);
    gridray_free(tracer->covered.items);
    gridray_free(tracer->groups.items);
    gridray_free(tracer);
}

gridray_board *gr_traceable_view(gridray_context *context, const gridray_board *board) {
    gridray_board *view = gr_alloc(context, 1, sizeof *view);
    if (!view)
        return NULL;
    *view = *board;
    for (gr_cell *cell = view->palette.cells; cell < view->palette.cells + GR_CODES; cell++) {
        if (cell->piece.unset)
            cell->optics = (gr_optics){0};
        cell->piece.unset = false;
    }
    return view;
}

static bool is_one_sided_target(const gr_cell *cell, const gr_kind *kind) {
    return gr_is_target(cell, kind) && cell->optics.lights != (1 << GR_DIRECTIONS) - 1;
}

static bool is_marked(const gr_cell *cell, const gr_kind *kind) {
    (void)kind;
    return cell->piece.marked;
}

static bool must_be_touched(const gr_cell *cell, const gr_kind *kind) {
    (void)cell;
    return kind->must_touch;
}

static void forget_result(gridray_tracer *tracer) {
    tracer->targets = tracer->lit = tracer->cells = tracer->findings.count = tracer->beams.count =
        0;
}

bool gr_trace_begin(gridray_context *context, gridray_tracer *tracer, const gridray_board *board) {
    if (!GR_GIVEN(context, tracer))
        return false;
    forget_result(tracer);
    if (!GR_GIVEN(context, board))
        return false;
    gr_byteset unset = gr_palette_select(&board->palette, gr_is_unset);
    gridray_point at = {0, 0};
    if (!gr_board_find(board, &unset, &at))
        return gr_board_check(context, board);
    const gr_cell *cell = gr_board_at(board, at);
    return GR_BAD_INPUT(context, cell->seen[0],
                        "'%s' has no facing yet, so it cannot be traced; `gridray solve` finds one",
                        cell->spelling.text);
}

/* Finds a cell of `set` in `plane`, or with `flip` all ones, outside it. */
static bool find_cell_in(gridray_tracer *tracer, gr_byteset set, const gr_plane *plane,
                         uint64_t flip, gridray_point *at) {
    if (gr_byteset_is_empty(&set))
        return false;
    const gridray_board *board = tracer->light.board;
    uint64_t *row = tracer->row.words;
    for (; at->y < board->height; at->y++, at->x = 0) {
        gr_byteset_match(&set, gr_board_row(board, at->y), plane->length, row);
        for (size_t i = 0; i < plane->stride; i++)
            row[i] &= gr_plane_line(plane, (size_t)at->y)[i] ^ flip;
        at->x = (int32_t)gr_find_up(row, (size_t)at->x, plane->length);
        if (at->x < board->width)
            return true;
    }
    return false;
}

bool gr_find_dark_marked(gridray_tracer *tracer, gridray_point *at) {
    gr_byteset marked = gr_palette_select(&tracer->light.board->palette, is_marked);
    return find_cell_in(tracer, marked, &tracer->dark, 0, at);
}

bool gr_find_entered_mine(gridray_tracer *tracer, gridray_point *at) {
    gr_byteset mines = gr_palette_select_kind(&tracer->light.board->palette, GR_MINE);
    return find_cell_in(tracer, mines, &tracer->entered, 0, at);
}

bool gr_find_untouched(gridray_tracer *tracer, gridray_point *at) {
    const gridray_board *board = tracer->light.board;
    return board->rules.all_used &&
           find_cell_in(tracer, gr_palette_select(&board->palette, must_be_touched),
                        &tracer->entered, UINT64_MAX, at);
}

static bool level_is_won(gridray_tracer *tracer) {
    const gr_rules *rules = &tracer->light.board->rules;
    return tracer->lit == gr_targets_wanted(tracer) && !(rules->no_leaks && tracer->light.leaked) &&
           !gr_stock_owed(rules) && !gr_find_dark_marked(tracer, &(gridray_point){0, 0}) &&
           !gr_find_entered_mine(tracer, &(gridray_point){0, 0}) &&
           !gr_find_untouched(tracer, &(gridray_point){0, 0});
}

/* Of the entered cells in `suspects`, the targets that no beam has met on a side that counts. */
static uint64_t met_in_vain(const gr_light *light, gridray_point first, uint64_t suspects) {
    uint64_t dark = 0;
    for (; suspects; suspects &= suspects - 1) {
        gridray_point at = {first.x + (int32_t)gr_lowest_bit(suspects), first.y};
        if (!(gr_light_arrivals(light, at) & gr_board_at(light->board, at)->optics.lights))
            dark |= suspects & -suspects;
    }
    return dark;
}

/* Beams do not stop for targets that they pass through, so all are lit here, a word at a time. */
static void light_targets(gridray_tracer *tracer) {
    const gridray_board *board = tracer->light.board;
    gr_byteset one_sided = gr_palette_select(&board->palette, is_one_sided_target);
    bool sides_matter = !gr_byteset_is_empty(&one_sided);
    size_t stride = tracer->dark.stride;
    size_t dark_count = 0;
    for (int32_t y = 0; y < board->height; y++) {
        uint64_t *dark = gr_plane_line(&tracer->dark, (size_t)y);
        const uint64_t *entered = gr_plane_line(&tracer->entered, (size_t)y);
        tracer->targets += gr_count_words(dark, stride);
        for (size_t i = 0; i < stride; i++)
            dark[i] &= ~entered[i];
        if (sides_matter) {
            gr_byteset_match(&one_sided, gr_board_row(board, y), tracer->dark.length,
                             tracer->row.words);
            for (size_t i = 0; i < stride; i++)
                dark[i] |= met_in_vain(&tracer->light, (gridray_point){(int32_t)i * 64, y},
                                       tracer->row.words[i] & entered[i]);
        }
        dark_count += gr_count_words(dark, stride);
    }
    tracer->lit = tracer->targets - dark_count;
}

gridray_outcome gr_trace_all(gr_budget *budget, gridray_tracer *tracer, const gridray_board *board,
                             const gr_beam *extra) {
    gridray_context *context = budget->context;
    gr_light *light = &tracer->light;
    const gr_survey surveys[] = {
        {gr_palette_select(&board->palette, gr_is_target), &tracer->dark},
        {gr_palette_select(&board->palette, gr_is_emitter), &tracer->entered}};
    if (!gr_plane_reserve(context, &tracer->row, (size_t)board->width, 1) ||
        !gr_light_lay(budget, light, board, surveys, GR_COUNT(surveys)) ||
        (extra && !GR_PUSH(context, light->waiting, *extra)) ||
        !gr_light_fire_all(budget, light, &tracer->entered))
        return gr_interrupted(budget);
    tracer->cells = gr_light_cells(light, &tracer->entered);
    light_targets(tracer);
    bool won = level_is_won(tracer);
    if ((!tracer->keeps_beams || gr_list_beams(budget, &tracer->beams, board, extra)) &&
        (won || !tracer->most_findings || gr_explain(budget, tracer, extra)))
        return won ? GRIDRAY_YES : GRIDRAY_NO;
    forget_result(tracer);
    return gr_interrupted(budget);
}

gridray_outcome gridray_trace(gridray_context *context, gridray_tracer *tracer,
                              const gridray_board *board) {
    gr_budget budget = gr_budget_start(context);
    return gr_trace_begin(context, tracer, board) ? gr_trace_all(&budget, tracer, board, NULL)
                                                  : GRIDRAY_FAILED;
}

gridray_outcome gridray_trace_entering(gridray_context *context, gridray_tracer *tracer,
                                       const gridray_board *board, gridray_point at,
                                       gridray_direction direction) {
    if (!gr_trace_begin(context, tracer, board) ||
        !gr_check_point(context, "the entry", at, board->width, board->height) ||
        !((unsigned)direction < GR_DIRECTIONS ||
          GR_BAD_ARGUMENT(context, "%d is no direction", (int)direction)))
        return GRIDRAY_FAILED;
    gr_beam extra = gr_beam_into(at, (unsigned)direction);
    gr_budget budget = gr_budget_start(context);
    return gr_trace_all(&budget, tracer, board, &extra);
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
