/* Runs the stages of building, and tidies the forest that they leave. */
#include "route/tables/hubs/builder.h"

gr_hubs *gr_hubs_new(gridray_context *context, const gridray_traveller *t) {
    gr_hubs *hubs = gr_zalloc(context, 1, sizeof *hubs);
    if (!hubs)
        return NULL;
    hubs->steps = gr_hub_steps(&t->movement);
    hubs->tiles_across = ((size_t)t->grid.width + GR_TILE_SIDE - 1) / GR_TILE_SIDE;
    hubs->tile_count = gr_tile_at(hubs, (gridray_point){t->grid.width - 1, t->grid.height - 1}) + 1;
    hubs->tiles = gr_zalloc(context, hubs->tile_count + 1, sizeof *hubs->tiles);
    if (hubs->tiles && gr_find_lines(context, &hubs->lines, t))
        return hubs;
    gr_hubs_free(hubs);
    return NULL;
}

void gr_hubs_free(gr_hubs *hubs) {
    if (!hubs)
        return;
    void *blocks[] = {
        hubs->lines.words, hubs->tiles, hubs->vias.items, hubs->entries.items, hubs->ways.items,
        hubs->turns.items, hubs};
    for (size_t i = 0; i < GR_COUNT(blocks); i++)
        gridray_free(blocks[i]);
}

typedef struct task_bill {
    gr_budget *budget;
    uint64_t units, tasks_paid;
} task_bill;

static bool pay_for_tasks(void *user, uint64_t done) {
    task_bill *bill = user;
    uint64_t due = (done - bill->tasks_paid) * bill->units;
    bill->tasks_paid = done;
    return gr_spend(bill->budget, due);
}

bool gr_share_out(gr_hub_builder *b, const gr_tasks *tasks, uint64_t units) {
    task_bill bill = {b->budget, units, 0};
    gridray_context *caller = b->budget->context;
    gridray_context context = caller ? *caller : (gridray_context){0};
    gridray_context_on_progress(&context, pay_for_tasks, &bill);
    gridray_outcome outcome = gr_run_tasks(&context, tasks, b->threads);
    if (outcome == GRIDRAY_FAILED)
        gr_copy_error(caller, &context);
    return outcome == GRIDRAY_YES && pay_for_tasks(&bill, tasks->count);
}

typedef struct branch {
    uint32_t size;     /* the turns that are in use, from this one outward */
    uint32_t heaviest; /* the largest of the branches that lead to it */
    uint32_t place, next_place;
} branch;

static void weigh_branches(const gr_hubs *hubs, branch *branches) {
    for (size_t i = 0; i < hubs->ways.count; i++)
        branches[hubs->ways.items[i]].size = 1;
    for (size_t i = hubs->turns.count; i-- > 0;) {
        uint32_t next = hubs->turns.items[i].next;
        if (!branches[i].size || next == GR_NO_INDEX)
            continue;
        branch *stem = &branches[next];
        stem->size = GR_MAX(stem->size, 1) + branches[i].size;
        if (!stem->heaviest || branches[i].size > branches[stem->heaviest].size)
            stem->heaviest = (uint32_t)i;
    }
}

/* Drops the turns that no tile uses. Each turn is followed by its heaviest branch, so a way lies in
 * few stretches of memory. */
static bool pack_forest(gridray_context *context, gr_hubs *hubs) {
    branch *branches = gr_zalloc_dense(context, hubs->turns.count, sizeof *branches);
    gr_turn *packed = branches ? gr_alloc(context, hubs->turns.count, sizeof *packed) : NULL;
    if (!packed) {
        gridray_free(branches);
        return false;
    }
    weigh_branches(hubs, branches);
    uint32_t count = 0;
    for (size_t i = 0; i < hubs->turns.count; i++) {
        gr_turn turn = hubs->turns.items[i];
        branch *own = &branches[i];
        if (!own->size)
            continue;
        branch *stem = turn.next == GR_NO_INDEX ? NULL : &branches[turn.next];
        if (stem && stem->heaviest == i) {
            own->place = stem->place + 1;
        } else {
            uint32_t *free_place = stem ? &stem->next_place : &count;
            own->place = *free_place;
            *free_place += own->size;
        }
        own->next_place = own->place + 1 + (own->heaviest ? branches[own->heaviest].size : 0);
        packed[own->place] = (gr_turn){turn.x, turn.y, stem ? stem->place : GR_NO_INDEX};
    }
    for (size_t i = 0; i < hubs->ways.count; i++)
        hubs->ways.items[i] = branches[hubs->ways.items[i]].place;
    gridray_free(branches);
    gridray_free(hubs->turns.items);
    hubs->turns.items = gr_shrink(packed, count, sizeof *packed);
    hubs->turns.count = hubs->turns.capacity = count;
    return true;
}

static void release_hub_nodes(gr_hub_builder *b) {
    for (size_t i = 0; b->nodes && i < b->node_count; i++) {
        gridray_free(b->nodes[i].arcs);
        gridray_free(b->nodes[i].patches);
        gridray_free(b->nodes[i].label.items);
        gridray_free(b->nodes[i].ways.items);
    }
    gridray_free(b->nodes);
    gridray_free(b->points);
    gridray_free(b->node_of_hub.items);
}

bool gr_build_hubs(gr_budget *budget, const gridray_traveller *t, int32_t threads,
                   gr_hubs **built) {
    enum { ROOM = 1 << 25 };
    gr_hub_builder b = {budget, t, threads, .room = ROOM};
    bool ok = gr_has_room(&b, GR_MAX(t->grid.width, t->grid.height) <= UINT16_MAX) &&
              (b.hubs = gr_hubs_new(budget->context, t)) != NULL && gr_survey_nodes(&b) &&
              gr_label_nodes(&b) && gr_label_tiles(&b);
    release_hub_nodes(&b);
    ok = ok && pack_forest(budget->context, b.hubs);
    *built = ok ? b.hubs : NULL;
    if (!ok)
        gr_hubs_free(b.hubs);
    return ok || b.too_large;
}
