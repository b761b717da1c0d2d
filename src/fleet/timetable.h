/* Who is on each vertex when, and drafts in which some paths are changed. */
#ifndef GR_FLEET_TIMETABLE_H
#define GR_FLEET_TIMETABLE_H

#include "fleet/plan.h"

enum { GR_FOREVER = INT32_MAX };

/* From the time `begin` up to, but not including, `end`. */
typedef struct gr_stay {
    uint32_t begin, end, agent;
} gr_stay;

/* The stays on one vertex, in order of time. The safe intervals lie between them. */
typedef struct gr_stays {
    gr_stay *items;
    uint32_t count;
    uint32_t capacity : 31, pooled : 1;
} gr_stays;

/* A draft reads through to its base, and copies a vertex's stays when it first changes them. So
 * threads can share one base, and a draft is thrown away at no cost. */
typedef struct gr_timetable {
    const struct gr_timetable *base; /* NULL unless this is a draft */
    uint32_t vertices;
    gr_stays *stays;  /* by vertex; in a draft, by the number of a copy */
    uint32_t *copies; /* by vertex, from 1 */
    gr_indices copied;
    gr_stay *pool; /* holds the stays in order of vertex, but for those that outgrew it */
} gr_timetable;

/* Release the table whether or not these succeed. */
bool gr_timetable_of_plan(gridray_context *context, gr_timetable *table, const gr_fleet_plan *plan);
bool gr_draft_init(gridray_context *context, gr_timetable *draft, const gr_timetable *base);
void gr_timetable_release(gr_timetable *table);
void gr_draft_discard(gr_timetable *draft);

/* After a failure, which is for want of memory, only part of the path is in or out. */
bool gr_timetable_enter(gridray_context *context, gr_timetable *table, uint32_t agent,
                        const gr_indices *path);
bool gr_timetable_withdraw(gridray_context *context, gr_timetable *table, const gr_indices *path);

/* Could the path be entered without a collision, once those of `count` agents were withdrawn? */
bool gr_timetable_admits(const gr_timetable *table, const gr_indices *path, const uint32_t *agents,
                         uint32_t count);

static inline const gr_stays *gr_stays_at(const gr_timetable *table, uint32_t vertex) {
    if (!table->base)
        return &table->stays[vertex];
    uint32_t copy = table->copies[vertex];
    return copy ? &table->stays[copy - 1] : &table->base->stays[vertex];
}

/* How many stays begin at `time` or before. */
static inline uint32_t gr_stays_begun(const gr_stays *stays, uint32_t time) {
    if (!stays->count)
        return 0;
    const gr_stay *low = stays->items;
    for (uint32_t span = stays->count; span > 1; span -= span / 2)
        low += low[span / 2].begin <= time ? span / 2 : 0;
    return (uint32_t)(low - stays->items) + (low->begin <= time);
}

/* Who is on the vertex then, or GR_NO_INDEX. */
static inline uint32_t gr_tenant_at(const gr_timetable *table, uint32_t vertex, uint32_t time) {
    const gr_stays *stays = gr_stays_at(table, vertex);
    uint32_t begun = gr_stays_begun(stays, time);
    return begun && stays->items[begun - 1].end > time ? stays->items[begun - 1].agent
                                                       : GR_NO_INDEX;
}

#endif
