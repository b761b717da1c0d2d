/* The best entry: the list of entries, and what both ways to settle them share. */
#include "trace/entry_search.h"

/* Reading order, and then the order of the directions. */
static uint64_t rank_of(gr_beam entry) {
    return entry << 2 | gr_beam_direction(entry);
}

bool gr_beats_best(const gr_entry_search *search, gr_beam entry, size_t cells) {
    return cells > search->best_cells ||
           (cells == search->best_cells && rank_of(entry) < rank_of(search->best));
}

void gr_offer_entry(gr_entry_search *search, gr_beam entry, size_t cells) {
    if (gr_beats_best(search, entry, cells)) {
        search->best = entry;
        search->best_cells = cells;
    }
}

void gr_score_entry(gr_entry_search *search, gr_beam entry, size_t kept) {
    gr_light *light = search->light;
    /* Counting crossed cells twice is much cheaper, and enough to rule out most entries. */
    size_t at_most = search->cells;
    for (size_t i = kept; i < light->marks.count; i++)
        at_most += gr_count_bits(light->marks.items[i].bits);
    if (at_most < search->best_cells) {
        gr_light_undo(light, kept);
        return;
    }
    gr_offer_entry(search, entry, search->cells + gr_light_undo_counting(light, kept));
}

bool gr_choose_hub(gr_entry_search *search, size_t kept, uint64_t patience, gr_beam *hub) {
    gr_light *light = search->light;
    enum { HUB_CANDIDATES = 8 };
    gr_beam candidates[HUB_CANDIDATES];
    size_t count = GR_MIN(light->waiting.count, HUB_CANDIDATES);
    for (size_t i = 0; i < count; i++)
        candidates[i] = light->waiting.items[i * light->waiting.count / count];
    gr_light_undo(light, kept);
    for (size_t i = 0; i < count && !*hub; i++) {
        if (!gr_shine(search->budget, light, candidates[i], GR_RECORD_MARKS, patience))
            return false;
        gr_light_undo(light, kept);
        if (light->waiting.count)
            *hub = candidates[i];
    }
    return true;
}

/* In a shuffled order, hubs along a chain halve it as quicksort's pivots do. */
static bool list_edge_entries(gridray_context *context, gr_beams *entries,
                              const gridray_board *board) {
    if (!GR_RESIZE(context, *entries, 2 * (size_t)(board->width + board->height)))
        return false;
    gr_beam *next = entries->items;
    for (int32_t x = 0; x < board->width; x++) {
        *next++ = gr_beam_into((gridray_point){x, 0}, GR_DOWN);
        *next++ = gr_beam_into((gridray_point){x, board->height - 1}, GR_UP);
    }
    for (int32_t y = 0; y < board->height; y++) {
        *next++ = gr_beam_into((gridray_point){0, y}, GR_RIGHT);
        *next++ = gr_beam_into((gridray_point){board->width - 1, y}, GR_LEFT);
    }
    uint64_t random = 0;
    for (size_t i = entries->count; i > 1; i--) {
        random = random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
        size_t other = (size_t)((random >> 32) * i >> 32);
        gr_beam entry = entries->items[other];
        entries->items[other] = entries->items[i - 1];
        entries->items[i - 1] = entry;
    }
    return true;
}

gridray_outcome gridray_best_entry(gridray_context *context, gridray_tracer *tracer,
                                   const gridray_board *board, gridray_point *at,
                                   gridray_direction *direction) {
    if (!gr_trace_begin(context, tracer, board))
        return GRIDRAY_FAILED;
    gr_budget budget = gr_budget_start(context);
    gr_entry_search search = {.budget = &budget, .tracer = tracer, .light = &tracer->light};
    gr_survey emitters = {gr_palette_select(&board->palette, gr_is_emitter), &tracer->entered};
    bool has_emitters = !gr_byteset_is_empty(&emitters.codes);
    if (!gr_light_lay(&budget, search.light, board, &emitters, has_emitters) ||
        (has_emitters && !gr_light_fire_all(&budget, search.light, emitters.plane)) ||
        !list_edge_entries(context, &tracer->entries, board))
        return gr_interrupted(&budget);
    search.cells = has_emitters ? gr_light_cells(search.light, NULL) : 0;
    if (!gr_settle_by_bounds(&search) || !gr_settle_by_groups(&search))
        return gr_interrupted(&budget);
    tracer->cells = search.best_cells;
    if (at)
        *at = gr_beam_cell(search.best);
    if (direction)
        *direction = (gridray_direction)gr_beam_direction(search.best);
    return GRIDRAY_YES;
}
