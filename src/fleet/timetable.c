#include "fleet/timetable.h"

bool gr_timetable_of_plan(gridray_context *context, gr_timetable *table,
                          const gr_fleet_plan *plan) {
    *table = (gr_timetable){.vertices = plan->roadmap->count};
    gr_stays *stays = table->stays = gr_zalloc(context, table->vertices, sizeof *stays);
    if (!stays)
        return false;
    for (const gr_indices *path = plan->paths; path < plan->paths + plan->count; path++)
        for (size_t time = 0; time < path->count; time++)
            stays[path->items[time]].count += !time || path->items[time] != path->items[time - 1];
    size_t total = 0;
    for (gr_stays *own = stays; own < stays + table->vertices; own++) {
        *own = (gr_stays){.capacity = (own->count + own->count / 4 + 2) & INT32_MAX, .pooled = 1};
        total += own->capacity;
    }
    gr_stay *room = table->pool = gr_alloc(context, total, sizeof *room);
    for (gr_stays *own = stays; room && own < stays + table->vertices; room += own++->capacity)
        own->items = room;
    bool ok = room != NULL;
    for (uint32_t i = 0; ok && i < plan->count; i++)
        ok = gr_timetable_enter(context, table, i, &plan->paths[i]);
    return ok;
}

bool gr_draft_init(gridray_context *context, gr_timetable *draft, const gr_timetable *base) {
    *draft = (gr_timetable){.base = base, .vertices = base->vertices};
    return (draft->stays = gr_zalloc(context, base->vertices, sizeof *draft->stays)) &&
           (draft->copies = gr_zalloc(context, base->vertices, sizeof *draft->copies));
}

void gr_timetable_release(gr_timetable *table) {
    for (uint32_t i = 0; table->stays && i < table->vertices; i++)
        if (!table->stays[i].pooled)
            gridray_free(table->stays[i].items);
    gridray_free(table->pool);
    gridray_free(table->stays);
    gridray_free(table->copies);
    gridray_free(table->copied.items);
    *table = (gr_timetable){0};
}

void gr_draft_discard(gr_timetable *draft) {
    for (size_t i = 0; i < draft->copied.count; i++)
        draft->copies[draft->copied.items[i]] = 0;
    draft->copied.count = 0;
}

static bool reserve_stays(gridray_context *context, gr_stays *stays, uint32_t needed) {
    if (needed <= stays->capacity)
        return true;
    gr_stay *items = gr_alloc(context, needed, 2 * sizeof *items);
    if (!items)
        return false;
    if (stays->count)
        memcpy(items, stays->items, stays->count * sizeof *items);
    if (!stays->pooled)
        gridray_free(stays->items);
    *stays = (gr_stays){items, stays->count, needed * 2 & INT32_MAX, 0};
    return true;
}

static gr_stays *stays_to_change(gridray_context *context, gr_timetable *table, uint32_t vertex) {
    if (!table->base)
        return &table->stays[vertex];
    if (!table->copies[vertex]) {
        const gr_stays *original = &table->base->stays[vertex];
        gr_stays *copy = &table->stays[table->copied.count];
        if (!reserve_stays(context, copy, original->count + 1) ||
            !GR_PUSH(context, table->copied, vertex))
            return NULL;
        copy->count = original->count;
        if (copy->count)
            memcpy(copy->items, original->items, copy->count * sizeof *copy->items);
        table->copies[vertex] = (uint32_t)table->copied.count;
    }
    return &table->stays[table->copies[vertex] - 1];
}

/* When the path leaves the vertex that it is on at `time`. */
static uint32_t end_of_stay(const gr_indices *path, uint32_t time) {
    uint32_t end = time + 1;
    while (end < path->count && path->items[end] == path->items[time])
        end++;
    return end < path->count ? end : GR_FOREVER;
}

bool gr_timetable_enter(gridray_context *context, gr_timetable *table, uint32_t agent,
                        const gr_indices *path) {
    for (uint32_t time = 0, end = 0; time < path->count; time = end) {
        end = end_of_stay(path, time);
        gr_stays *stays = stays_to_change(context, table, path->items[time]);
        if (!stays || !reserve_stays(context, stays, stays->count + 1))
            return false;
        uint32_t place = gr_stays_begun(stays, time);
        gr_stay *stay = &stays->items[place];
        memmove(stay + 1, stay, (stays->count++ - place) * sizeof *stay);
        *stay = (gr_stay){time, end, agent};
    }
    return true;
}

bool gr_timetable_withdraw(gridray_context *context, gr_timetable *table, const gr_indices *path) {
    for (uint32_t time = 0; time < path->count; time = end_of_stay(path, time)) {
        gr_stays *stays = stays_to_change(context, table, path->items[time]);
        if (!stays)
            return false;
        uint32_t after = gr_stays_begun(stays, time);
        GR_ASSERT(after && stays->items[after - 1].begin == time);
        gr_stay *stay = &stays->items[after - 1];
        memmove(stay, stay + 1, (stays->count-- - after) * sizeof *stay);
    }
    return true;
}

bool gr_timetable_admits(const gr_timetable *table, const gr_indices *path, const uint32_t *agents,
                         uint32_t count) {
    for (uint32_t time = 0, end = 0; time < path->count; time = end) {
        end = end_of_stay(path, time);
        const gr_stays *stays = gr_stays_at(table, path->items[time]);
        for (uint32_t i = gr_stays_begun(stays, end - 1); i-- && stays->items[i].end >= time;) {
            const gr_stay *stay = &stays->items[i];
            bool collides =
                stay->end > time || gr_tenant_at(table, path->items[time - 1], time) == stay->agent;
            for (uint32_t k = 0; collides && k < count; k++)
                collides = agents[k] != stay->agent;
            if (collides)
                return false;
        }
    }
    return true;
}
