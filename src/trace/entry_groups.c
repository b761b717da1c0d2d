/* One trace back in time from a hub tells which entries come to it. For that group the hub's light
 * is traced once, and each member traces only what it adds. A group may split again, so boards with
 * many regions, or with long chains of them, need no case of their own. */
#include "trace/entry_search.h"

/* Moves the entries from `first` to `*end` that come to `hub` into a group, to be scored later. It
 * leaves them if there is only one. */
static bool form_group(gr_entry_search *search, gr_beam hub, size_t first, size_t *end) {
    gridray_tracer *tracer = search->tracer;
    gr_light *reversed = &tracer->spare;
    gr_beam back = gr_beam_into(gr_beam_origin(hub), gr_opposite(gr_beam_direction(hub)));
    if (!gr_light_lay_reversed(search->budget, reversed, search->light->board) ||
        !gr_spend(search->budget, reversed->lanes.count / 2) ||
        !gr_shine(search->budget, reversed, back, GR_RECORD_NOTHING, UINT64_MAX))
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
static bool settle_entry(gr_entry_search *search, size_t *first, size_t *end) {
    gr_light *light = search->light;
    gr_beam entry = search->tracer->entries.items[*first];
    size_t kept = light->marks.count;
    size_t old_end = *end;
    for (uint64_t patience = gr_entry_patience(light);; patience *= 4) {
        uint64_t start = search->budget->work;
        bool may_share = search->credit > 0 && *end - *first > 1;
        if (!gr_shine(search->budget, light, entry, GR_RECORD_MARKS,
                      may_share ? patience : UINT64_MAX))
            return false;
        if (!light->waiting.count) {
            search->credit += (int64_t)(search->budget->work - start) / 2;
            gr_score_entry(search, entry, kept);
            ++*first;
            return true;
        }
        gr_beam hub = 0;
        if (!gr_choose_hub(search, kept, patience, &hub) ||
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
static bool light_hub_group(gr_entry_search *search, const gr_entry_group *group) {
    gr_light *light = search->light;
    gr_light_undo(light, group->marks);
    /* The last group's light is never taken back. */
    gr_record record = search->tracer->groups.count ? GR_RECORD_MARKS : GR_RECORD_NOTHING;
    /* A little light is counted by taking it back, and much of it by a pass over the lanes. */
    uint64_t start = search->budget->work;
    if (!gr_shine(search->budget, light, group->hub, GR_RECORD_MARKS, light->lanes.count / 16))
        return false;
    bool is_little = !light->waiting.count;
    if (is_little) {
        search->cells = group->cells + gr_light_undo_counting(light, group->marks);
        if (!gr_shine(search->budget, light, group->hub, record, UINT64_MAX))
            return false;
    } else {
        if (!gr_light_follow(search->budget, light, record, UINT64_MAX))
            return false;
        search->cells = gr_light_cells(light, NULL);
    }
    search->credit += (int64_t)((search->budget->work - start) * (group->end - group->first - 1));
    return true;
}

bool gr_settle_by_groups(gr_entry_search *search) {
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
