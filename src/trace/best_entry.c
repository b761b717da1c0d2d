/* The search for the beam from outside that enters the most cells.
 *
 * Most beams either die out soon or run into light that many others reach too. So each is followed
 * for a short while only. If it is still going, a beam that it has come to is taken as a hub, whose
 * light is traced once for all. The choice of hubs changes the time taken, and never the answer. */
#include "trace/tracer.h"

typedef struct entry_search {
    gr_budget *budget;
    gridray_tracer *tracer;
    gr_light *light;
    size_t cells;   /* of the light that the entries at hand share */
    int64_t credit; /* steps that may go on looking for hubs; ordinary work earns more */
    gr_beam best;
    size_t best_cells;
} entry_search;

/* Steps for which a beam is followed before it is worth looking for a hub. */
static uint64_t entry_patience(const gr_light *light) {
    return 64 + light->lanes.count / 64;
}

/* Lights what `beam` reaches in about `steps` steps. Beams are left waiting if that is not all. */
static bool shine_from(gr_budget *budget, gr_light *light, gr_beam beam, gr_record record,
                       uint64_t steps) {
    light->waiting.count = 0;
    return GR_PUSH(budget->context, light->waiting, beam) &&
           gr_light_follow(budget, light, record, steps);
}

/* Reading order, and then the order of the directions. */
static uint64_t rank_of(gr_beam entry) {
    return entry << 2 | gr_beam_direction(entry);
}

static bool beats_best(const entry_search *search, gr_beam entry, size_t cells) {
    return cells > search->best_cells ||
           (cells == search->best_cells && rank_of(entry) < rank_of(search->best));
}

static void offer_entry(entry_search *search, gr_beam entry, size_t cells) {
    if (beats_best(search, entry, cells)) {
        search->best = entry;
        search->best_cells = cells;
    }
}

/* Scores an entry whose light is the marks after `kept`, and takes that light back. */
static void score_entry(entry_search *search, gr_beam entry, size_t kept) {
    gr_light *light = search->light;
    /* Counting crossed cells twice is much cheaper, and enough to rule out most entries. */
    GR_ASSERT(kept <= light->marks.count && !light->waiting.count);
    size_t at_most = search->cells;
    for (size_t i = kept; i < light->marks.count; i++)
        at_most += gr_count_bits(light->marks.items[i].bits);
    if (at_most < search->best_cells) {
        gr_light_undo(light, kept);
        return;
    }
    offer_entry(search, entry, search->cells + gr_light_undo_counting(light, kept));
}

/* Takes back a trace that was cut short, and looks among its waiting beams for one that would go
 * on as long again. `hub` stays 0 if there is none. */
static bool choose_hub(entry_search *search, size_t kept, uint64_t patience, gr_beam *hub) {
    gr_light *light = search->light;
    enum { HUB_CANDIDATES = 8 };
    gr_beam candidates[HUB_CANDIDATES];
    size_t count = GR_MIN(light->waiting.count, HUB_CANDIDATES);
    for (size_t i = 0; i < count; i++)
        candidates[i] = light->waiting.items[i * light->waiting.count / count];
    gr_light_undo(light, kept);
    for (size_t i = 0; i < count && !*hub; i++) {
        if (!shine_from(search->budget, light, candidates[i], GR_RECORD_MARKS, patience))
            return false;
        gr_light_undo(light, kept);
        if (light->waiting.count)
            *hub = candidates[i];
    }
    return true;
}

/* ---- Branch and bound with one hub ----
 *
 * Write L(b) for the cells that a beam b lights. An entry e lights no more than L(hub) and L(e)
 * together, and that sum is cheap to find: with the hub's light laid down, e is followed only until
 * it runs into it. If e comes to the hub, then L(e) holds all of L(hub), and the bound is e's
 * score. So entries are tried from the highest bound down. The first that comes to the hub has a
 * score that no lower bound can beat, which on most boards rules out all the others. */

/* The bound of an entry that adds too much to be followed to its end. */
#define UNBOUNDED UINT32_MAX

typedef struct bounding {
    entry_search *search;
    gr_light *lit; /* the search's own stays without the hub's light */
    gr_beam hub;
    size_t hub_cells;
    uint64_t spare_until; /* the work at which trying entries one by one stops paying */
} bounding;

/* Scores entries from the end of the list, until one leads to a hub or too few are left. */
static bool find_hub(bounding *b) {
    enum { MOST_MISSES = 4 };
    entry_search *search = b->search;
    gr_beams *entries = &search->tracer->entries;
    uint64_t patience = entry_patience(search->light);
    for (size_t misses = 0; !b->hub && misses < GR_MIN(entries->count, MOST_MISSES);) {
        gr_beam *entry = &entries->items[entries->count - 1 - misses];
        if (!shine_from(search->budget, search->light, *entry, GR_RECORD_MARKS, patience))
            return false;
        if (search->light->waiting.count) {
            if (!choose_hub(search, 0, patience, &b->hub))
                return false;
            misses++;
        } else {
            score_entry(search, *entry, 0);
            *entry = entries->items[--entries->count];
        }
    }
    return true;
}

static bool light_hub(bounding *b) {
    gr_budget *budget = b->search->budget;
    gridray_tracer *tracer = b->search->tracer;
    uint64_t start = budget->work;
    if (!gr_light_copy(budget->context, b->lit, b->search->light) ||
        !GR_RESIZE(budget->context, tracer->covered, b->lit->lanes.count) ||
        !shine_from(budget, b->lit, b->hub, GR_RECORD_NOTHING, UINT64_MAX))
        return false;
    GR_ASSERT(!b->lit->waiting.count);
    b->hub_cells = gr_light_cover(b->lit, tracer->covered.items);
    b->spare_until = 2 * (budget->work - start);
    return true;
}

/* Takes back every mark, and counts their cells that are not covered; a crossing counts twice. */
static uint32_t undo_uncovered(gr_light *light, const uint64_t *covered) {
    uint32_t cells = 0;
    for (size_t i = 0; i < light->marks.count; i++) {
        gr_mark mark = light->marks.items[i];
        light->lanes.items[mark.lane].entered[mark.backward] ^= mark.bits;
        cells += gr_count_bits(mark.bits & ~covered[mark.lane]);
    }
    light->marks.count = 0;
    return cells;
}

/* Lists what each entry adds at most. */
static bool bound_entries(bounding *b) {
    gr_budget *budget = b->search->budget;
    gridray_tracer *tracer = b->search->tracer;
    gr_light *lit = b->lit;
    if (!GR_RESIZE(budget->context, tracer->bounds, tracer->entries.count))
        return false;
    /* On a board that has no one large region, most bounds fail, and then none is worth having. */
    size_t failures_left = 8 + tracer->entries.count / 32;
    for (size_t i = 0; i < tracer->entries.count; i++) {
        tracer->bounds.items[i] = gr_keyed(UNBOUNDED, i);
        if (!failures_left)
            continue;
        if (!shine_from(budget, lit, tracer->entries.items[i], GR_RECORD_MARKS,
                        4 * entry_patience(lit)))
            return false;
        uint32_t added = undo_uncovered(lit, tracer->covered.items);
        if (lit->waiting.count)
            failures_left--;
        else
            tracer->bounds.items[i] = gr_keyed(added, i);
    }
    b->spare_until += budget->work;
    return gr_sort_keyed(budget->context, &tracer->bounds);
}

static bool has_come_to(const gr_light *light, gr_beam hub) {
    return gr_light_arrivals(light, gr_beam_cell(hub)) >> gr_beam_direction(hub) & 1;
}

static bool try_entry(bounding *b, gr_beam entry) {
    entry_search *search = b->search;
    gr_light *light = search->light;
    if (!shine_from(search->budget, b->lit, entry, GR_RECORD_MARKS, UINT64_MAX))
        return false;
    size_t bound = b->hub_cells + gr_light_undo_counting(b->lit, 0);
    if (!beats_best(search, entry, bound))
        return true;
    if (!shine_from(search->budget, light, entry, GR_RECORD_MARKS, 1))
        return false;
    while (light->waiting.count && !has_come_to(light, b->hub))
        if (!gr_light_follow(search->budget, light, GR_RECORD_MARKS, 32))
            return false;
    if (has_come_to(light, b->hub)) {
        gr_light_undo(light, 0);
        offer_entry(search, entry, bound);
    } else {
        score_entry(search, entry, 0);
    }
    return true;
}

/* Leaves in the list, in their order, the entries that are neither scored nor ruled out. */
static bool try_entries(bounding *b) {
    entry_search *search = b->search;
    gr_beams *entries = &search->tracer->entries;
    const gr_keyed_list *bounds = &search->tracer->bounds;
    for (size_t i = bounds->count; i-- > 0;) {
        uint32_t added = gr_key_of(bounds->items[i]);
        gr_beam *entry = &entries->items[gr_index_of(bounds->items[i])];
        if (added == UNBOUNDED)
            continue;
        if (beats_best(search, *entry, b->hub_cells + added)) {
            if (search->budget->work > b->spare_until)
                continue;
            if (!try_entry(b, *entry))
                return false;
        }
        *entry = 0;
    }
    size_t left = 0;
    for (size_t i = 0; i < entries->count; i++)
        if (entries->items[i])
            entries->items[left++] = entries->items[i];
    entries->count = left;
    return true;
}

/* Takes out of the tracer's entries those that one hub can settle. */
static bool settle_by_bounds(entry_search *search) {
    bounding b = {.search = search, .lit = &search->tracer->spare};
    return find_hub(&b) && (!b.hub || (light_hub(&b) && bound_entries(&b) && try_entries(&b)));
}

/* ---- Groups, for the entries that one hub does not settle ----
 *
 * One trace back in time from a hub tells which entries come to it. For that group the hub's light
 * is traced once, and each member traces only what it adds. A group may split again, so boards with
 * many regions, or with long chains of them, need no case of their own. */

/* Moves the entries from `first` to `*end` that come to `hub` into a group, to be scored later. It
 * leaves them if there is only one. */
static bool form_group(entry_search *search, gr_beam hub, size_t first, size_t *end) {
    gridray_tracer *tracer = search->tracer;
    gr_light *reversed = &tracer->spare;
    gr_beam back = gr_beam_into(gr_beam_origin(hub), gr_opposite(gr_beam_direction(hub)));
    if (!gr_light_lay_reversed(search->budget, reversed, search->light->board) ||
        !gr_spend(search->budget, reversed->lanes.count / 2) ||
        !shine_from(search->budget, reversed, back, GR_RECORD_NOTHING, UINT64_MAX))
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
    gr_entry_group group = {hub, split, *end, search->light->marks.count, search->cells};
    *end = split;
    return GR_PUSH(search->budget->context, tracer->groups, group);
}

/* Either scores the entry at `*first` and moves past it, or puts it in a group. */
static bool settle_entry(entry_search *search, size_t *first, size_t *end) {
    gr_light *light = search->light;
    gr_beam entry = search->tracer->entries.items[*first];
    size_t kept = light->marks.count;
    size_t old_end = *end;
    for (uint64_t patience = entry_patience(light);; patience *= 4) {
        uint64_t start = search->budget->work;
        bool may_share = search->credit > 0 && *end - *first > 1;
        if (!shine_from(search->budget, light, entry, GR_RECORD_MARKS,
                        may_share ? patience : UINT64_MAX))
            return false;
        if (!light->waiting.count) {
            search->credit += (int64_t)(search->budget->work - start) / 2;
            score_entry(search, entry, kept);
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

/* Makes the light that which the group's entries share. */
static bool light_hub_group(entry_search *search, const gr_entry_group *group) {
    gr_light *light = search->light;
    gr_light_undo(light, group->marks);
    /* The last group's light is never taken back. */
    gr_record record = search->tracer->groups.count ? GR_RECORD_MARKS : GR_RECORD_NOTHING;
    /* A little light is counted by taking it back, and much of it by a pass over the lanes. */
    uint64_t start = search->budget->work;
    if (!shine_from(search->budget, light, group->hub, GR_RECORD_MARKS, light->lanes.count / 16))
        return false;
    bool is_little = !light->waiting.count;
    if (is_little) {
        search->cells = group->cells + gr_light_undo_counting(light, group->marks);
        if (!shine_from(search->budget, light, group->hub, record, UINT64_MAX))
            return false;
    } else {
        if (!gr_light_follow(search->budget, light, record, UINT64_MAX))
            return false;
        search->cells = gr_light_cells(light, NULL);
    }
    search->credit += (int64_t)((search->budget->work - start) * (group->end - group->first - 1));
    return true;
}

static bool settle_by_groups(entry_search *search) {
    gridray_tracer *tracer = search->tracer;
    search->credit = 4 * (int64_t)search->light->lanes.count;
    tracer->groups.count = 0;
    for (gr_entry_group group = {.end = tracer->entries.count};;) {
        while (group.first < group.end)
            if (!settle_entry(search, &group.first, &group.end))
                return false;
        if (!tracer->groups.count)
            return true;
        group = tracer->groups.items[--tracer->groups.count];
        if (!light_hub_group(search, &group))
            return false;
    }
}

/* ---- The call ---- */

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
    entry_search search = {.budget = &budget, .tracer = tracer, .light = &tracer->light};
    gr_survey emitters = {gr_palette_select(&board->palette, gr_is_emitter), &tracer->entered};
    bool has_emitters = !gr_byteset_is_empty(&emitters.codes);
    if (!gr_light_lay(&budget, search.light, board, &emitters, has_emitters) ||
        (has_emitters && !gr_light_fire_all(&budget, search.light, emitters.plane)) ||
        !list_edge_entries(context, &tracer->entries, board))
        return gr_interrupted(&budget);
    search.cells = has_emitters ? gr_light_cells(search.light, NULL) : 0;
    if (!settle_by_bounds(&search) || !settle_by_groups(&search))
        return gr_interrupted(&budget);
    tracer->cells = search.best_cells;
    if (at)
        *at = gr_beam_cell(search.best);
    if (direction)
        *direction = (gridray_direction)gr_beam_direction(search.best);
    return GRIDRAY_YES;
}
