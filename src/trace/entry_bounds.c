/* A hub's light, with what an entry adds to it, is at least what that entry lights alone, and is
 * exactly that if the entry comes to the hub. So entries are tried from the highest bound down, and
 * the first that comes to the hub rules out nearly all the others. */
#include "trace/entry_search.h"

/* The bound of an entry that adds too much to be followed to its end. */
#define UNBOUNDED UINT32_MAX

typedef struct bounding {
    gr_entry_search *search;
    gr_light *lit; /* the search's own stays without the hub's light */
    gr_beam hub;
    size_t hub_cells;
    uint64_t spare_until; /* the work at which trying entries one by one stops paying */
} bounding;

/* Scores entries from the end of the list, until one leads to a hub or too few are left. */
static bool find_hub(bounding *b) {
    enum { MOST_MISSES = 4 };
    gr_entry_search *search = b->search;
    gr_beams *entries = &search->tracer->entries;
    uint64_t patience = gr_entry_patience(search->light);
    for (size_t misses = 0; !b->hub && misses < GR_MIN(entries->count, MOST_MISSES);) {
        gr_beam *entry = &entries->items[entries->count - 1 - misses];
        if (!gr_shine(search->budget, search->light, *entry, GR_RECORD_MARKS, patience))
            return false;
        if (search->light->waiting.count) {
            if (!gr_choose_hub(search, 0, patience, &b->hub))
                return false;
            misses++;
        } else {
            gr_score_entry(search, *entry, 0);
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
        !gr_shine(budget, b->lit, b->hub, GR_RECORD_NOTHING, UINT64_MAX))
        return false;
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
        if (!gr_shine(budget, lit, tracer->entries.items[i], GR_RECORD_MARKS,
                      4 * gr_entry_patience(lit)))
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
    gr_entry_search *search = b->search;
    gr_light *light = search->light;
    if (!gr_shine(search->budget, b->lit, entry, GR_RECORD_MARKS, UINT64_MAX))
        return false;
    size_t bound = b->hub_cells + gr_light_undo_counting(b->lit, 0);
    if (!gr_beats_best(search, entry, bound))
        return true;
    if (!gr_shine(search->budget, light, entry, GR_RECORD_MARKS, 1))
        return false;
    while (light->waiting.count && !has_come_to(light, b->hub))
        if (!gr_light_follow(search->budget, light, GR_RECORD_MARKS, 32))
            return false;
    if (has_come_to(light, b->hub)) {
        gr_light_undo(light, 0);
        gr_offer_entry(search, entry, bound);
    } else {
        gr_score_entry(search, entry, 0);
    }
    return true;
}

/* Leaves in the list, in their order, the entries that are neither scored nor ruled out. */
static bool try_entries(bounding *b) {
    gr_entry_search *search = b->search;
    gr_beams *entries = &search->tracer->entries;
    const gr_keyed_list *bounds = &search->tracer->bounds;
    for (size_t i = bounds->count; i-- > 0;) {
        uint32_t added = gr_key_of(bounds->items[i]);
        gr_beam *entry = &entries->items[gr_index_of(bounds->items[i])];
        if (added == UNBOUNDED)
            continue;
        if (gr_beats_best(search, *entry, b->hub_cells + added)) {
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

bool gr_settle_by_bounds(gr_entry_search *search) {
    bounding b = {.search = search, .lit = &search->tracer->spare};
    return find_hub(&b) && (!b.hub || (light_hub(&b) && bound_entries(&b) && try_entries(&b)));
}
