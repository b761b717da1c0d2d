/* Finds the beam from outside that enters the most cells.
 *
 * Most beams either die out soon or run into light that many others reach too. So each is followed
 * for a short while only. If it is still going, a beam that it has come to is taken as a hub, and
 * one trace back in time tells which entries come to that hub as well. For that group the hub's
 * light is traced once, and each member traces only what it adds. A group may split again, so
 * boards with many regions, or with long chains of them, need no case of their own. The choice of
 * hubs changes the time taken, and never the answer. */
#include "trace/tracer.h"

enum { LEAST_PATIENCE = 96, HUB_CANDIDATES = 8 };

typedef struct entry_search {
    gr_budget *budget;
    gridray_tracer *tracer;
    gr_field *field;
    size_t cells;   /* of the light that all entries of the current group share */
    int64_t credit; /* steps that may go on looking for hubs; ordinary work earns more */
    gr_beam best;
    size_t best_cells;
} entry_search;

/* Lights what `beam` reaches in about `steps` steps. Beams are left waiting if that is not all. */
static bool shine(gr_budget *budget, gr_field *field, gr_beam beam, gr_record record,
                  uint64_t steps) {
    field->waiting.count = 0;
    return GR_PUSH(budget->context, field->waiting, beam) &&
           gr_field_follow(budget, field, record, steps);
}

/* Reading order, and then the order of the directions. */
static uint64_t rank_of(gr_beam entry) {
    return entry << 2 | gr_beam_direction(entry);
}

/* Scores an entry whose light is the marks after `kept`, and takes that light back. */
static void score(entry_search *search, gr_beam entry, size_t kept) {
    gr_field *field = search->field;
    /* Counting crossed cells twice is much cheaper, and enough to rule out most entries. */
    size_t at_most = search->cells;
    for (size_t i = kept; i < field->marks.count; i++)
        at_most += gr_count_bits(field->marks.items[i].bits);
    if (at_most < search->best_cells) {
        gr_field_undo(field, kept);
        return;
    }
    size_t cells = search->cells + gr_field_undo_counting(field, kept);
    if (cells > search->best_cells ||
        (cells == search->best_cells && rank_of(entry) < rank_of(search->best))) {
        search->best = entry;
        search->best_cells = cells;
    }
}

/* Takes back a trace that was cut short, and looks among its waiting beams for one that would go
 * on as long again. `hub` stays 0 if there is none. */
static bool choose_hub(entry_search *search, size_t kept, uint64_t patience, gr_beam *hub) {
    gr_field *field = search->field;
    gr_beam candidates[HUB_CANDIDATES];
    size_t count = GR_MIN(field->waiting.count, HUB_CANDIDATES);
    for (size_t i = 0; i < count; i++)
        candidates[i] = field->waiting.items[i * field->waiting.count / count];
    gr_field_undo(field, kept);
    for (size_t i = 0; i < count && !*hub; i++) {
        if (!shine(search->budget, field, candidates[i], GR_RECORD_MARKS, patience))
            return false;
        gr_field_undo(field, kept);
        if (field->waiting.count)
            *hub = candidates[i];
    }
    return true;
}

/* Moves the entries from `first` to `*end` that come to `hub` into a group, to be scored later. It
 * leaves them if there is only one. */
static bool form_group(entry_search *search, gr_beam hub, size_t first, size_t *end) {
    gridray_tracer *tracer = search->tracer;
    gr_field *reversed = &tracer->reversed;
    gr_beam back = gr_beam_into(gr_beam_origin(hub), gr_opposite(gr_beam_direction(hub)));
    if (!gr_field_lay_reversed(search->budget->context, reversed, search->field) ||
        !gr_spend(search->budget, reversed->lanes.count / 4) ||
        !shine(search->budget, reversed, back, GR_RECORD_NOTHING, UINT64_MAX))
        return false;
    gr_beam *entries = tracer->entries.items;
    gr_beam leader = entries[first];
    size_t split = *end;
    for (size_t i = *end; --i > first;) {
        gr_beam entry = entries[i];
        if (gr_bit(gr_plane_line(&reversed->exits, gr_opposite(gr_beam_direction(entry))),
                   gr_beam_line(entry))) {
            entries[i] = entries[--split];
            entries[split] = entry;
        }
    }
    if (split == *end)
        return true;
    entries[first] = entries[--split];
    entries[split] = leader;
    gr_entry_group group = {hub, split, *end, search->field->marks.count, search->cells};
    *end = split;
    return GR_PUSH(search->budget->context, tracer->groups, group);
}

/* Either scores the entry at `*first` and moves past it, or puts it in a group. */
static bool settle_entry(entry_search *search, size_t *first, size_t *end) {
    gr_field *field = search->field;
    gr_beam entry = search->tracer->entries.items[*first];
    size_t kept = field->marks.count;
    size_t old_end = *end;
    for (uint64_t patience = LEAST_PATIENCE + field->lanes.count / 64;; patience *= 4) {
        uint64_t start = search->budget->work;
        bool may_share = search->credit > 0 && *end - *first > 1;
        if (!shine(search->budget, field, entry, GR_RECORD_MARKS,
                   may_share ? patience : UINT64_MAX))
            return false;
        if (!field->waiting.count) {
            search->credit += (int64_t)(search->budget->work - start) / 2;
            score(search, entry, kept);
            ++*first;
            return true;
        }
        gr_beam hub = 0;
        if (!choose_hub(search, kept, patience, &hub) ||
            (hub && !form_group(search, hub, *first, end)))
            return false;
        search->credit -= (int64_t)(search->budget->work - start);
        if (*end < old_end) {
            search->credit += (int64_t)((old_end - *end) * patience);
            return true;
        }
    }
}

/* Makes the field's light that which the group's entries share. */
static bool light_hub(entry_search *search, const gr_entry_group *group) {
    gr_field *field = search->field;
    gr_field_undo(field, group->marks);
    /* The last group's light is never taken back. */
    gr_record record = search->tracer->groups.count ? GR_RECORD_MARKS : GR_RECORD_NOTHING;
    /* A little light is counted by taking it back, and much of it by a pass over the field. */
    uint64_t start = search->budget->work;
    if (!shine(search->budget, field, group->hub, GR_RECORD_MARKS, field->lanes.count / 16))
        return false;
    bool is_little = !field->waiting.count;
    if (is_little) {
        search->cells = group->cells + gr_field_undo_counting(field, group->marks);
        if (!shine(search->budget, field, group->hub, record, UINT64_MAX))
            return false;
    } else {
        if (!gr_field_follow(search->budget, field, record, UINT64_MAX))
            return false;
        search->cells = gr_field_cells(field, NULL);
    }
    search->credit += (int64_t)((search->budget->work - start) * (group->end - group->first - 1));
    return true;
}

/* In a shuffled order, hubs along a chain halve it as quicksort's pivots do. */
static bool list_entries(gridray_context *context, gr_beams *entries, const gridray_board *board) {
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

static bool search_entries(entry_search *search) {
    gridray_tracer *tracer = search->tracer;
    search->cells = gr_field_cells(search->field, NULL);
    search->credit = 4 * (int64_t)search->field->lanes.count;
    tracer->groups.count = 0;
    for (gr_entry_group group = {.end = tracer->entries.count};;) {
        while (group.first < group.end)
            if (!settle_entry(search, &group.first, &group.end))
                return false;
        if (!tracer->groups.count)
            return true;
        group = tracer->groups.items[--tracer->groups.count];
        if (!light_hub(search, &group))
            return false;
    }
}

gridray_outcome gridray_best_entry(gridray_context *context, gridray_tracer *tracer,
                                   const gridray_board *board, gridray_point *at,
                                   gridray_direction *direction) {
    if (!gr_trace_begin(context, tracer, board))
        return GRIDRAY_FAILED;
    gr_budget budget = gr_budget_start(context);
    entry_search search = {.budget = &budget, .tracer = tracer, .field = &tracer->field};
    gr_survey emitters = {gr_palette_select(&board->palette, gr_is_emitter), &tracer->entered};
    bool has_emitters = !gr_byteset_is_empty(&emitters.codes);
    if (!gr_field_lay(context, search.field, board, &emitters, has_emitters) ||
        (has_emitters && !gr_field_fire_all(&budget, search.field, emitters.plane)) ||
        !list_entries(context, &tracer->entries, board) || !search_entries(&search))
        return gr_interrupted(&budget);
    tracer->cells = search.best_cells;
    if (at)
        *at = gr_beam_cell(search.best);
    if (direction)
        *direction = (gridray_direction)gr_beam_direction(search.best);
    return GRIDRAY_YES;
}
