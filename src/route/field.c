/* A field is a search that is kept, so that it can go on after a stop and be mended after an edit.
 */
#include <gridray/route.h>

#include "route/astar/search.h"
#include "route/detour.h"

#include <stdatomic.h>

struct gridray_field {
    const gridray_traveller *traveller;
    gridray_query query;
    bool forward;
    bool is_complete; /* the last call for it ended, so a read may mend it */
    /* Threads may share a field that they only read, so the first to find it stale mends it alone.
     */
    atomic_size_t up_to; /* one more than the edits that it holds for; 0 while it holds for none */
    atomic_flag mending;
    gridray_context mender; /* has the allocator of the last call */
    gr_ends sources;
    gr_plane marks;
    gr_detour detour;
    gr_astar search;
    gr_points reached;
};

gridray_field *gridray_field_for(gridray_context *context, const gridray_traveller *traveller) {
    gridray_field *field =
        GR_GIVEN(context, traveller) ? gr_zalloc(context, 1, sizeof *field) : NULL;
    if (!field)
        return NULL;
    field->traveller = traveller;
    atomic_init(&field->up_to, 0);
    atomic_flag_clear(&field->mending);
    return field;
}

gridray_field *gridray_field_new(gridray_context *context, const gridray_map *map) {
    return GR_GIVEN(context, map) ? gridray_field_for(context, map->travellers) : NULL;
}

void gridray_field_free(gridray_field *field) {
    if (!field)
        return;
    gr_query_release(&field->query);
    gridray_free(field->sources.items);
    gr_plane_release(&field->marks);
    gr_detour_release(&field->detour);
    gr_astar_release(&field->search);
    gridray_free(field->reached.items);
    gridray_free(field);
}

static size_t current_version(const gridray_field *field) {
    return (size_t)field->traveller->journal.edits + 1;
}

static bool begin_field(gridray_context *context, gridray_field *field) {
    const gridray_query *query = &field->query;
    const gridray_traveller *t = field->traveller;
    gr_cells starts = field->forward ? query->cells[GR_STARTS] : (gr_cells){0};
    if (query->cells[GR_AVOIDED].count)
        t = gr_detour_view(context, &field->detour, t, query->cells[GR_AVOIDED], starts);
    if (!t || !(field->forward ? gr_list_ends(context, &field->sources, starts)
                               : gr_list_goals(context, &field->sources, t, query, &field->marks)))
        return false;
    gr_astar_task task = {t,
                          &field->sources,
                          field->forward,
                          gr_room_under(query->max_cost, field->sources.least),
                          t->rules.turn_cost,
                          query->facing};
    return gr_astar_begin(context, &field->search, &task, true);
}

static gridray_outcome run_field(gridray_context *context, gridray_field *field) {
    gr_budget budget = gr_budget_start(context);
    if (!begin_field(context, field) || !gr_astar_flood(&budget, &field->search, NULL))
        return gr_interrupted(&budget);
    atomic_store_explicit(&field->up_to, current_version(field), memory_order_release);
    for (size_t i = 0; i < field->sources.count; i++)
        if (gr_astar_cost(&field->search, field->sources.items[i].at) != INFINITY)
            return GRIDRAY_YES;
    return GRIDRAY_NO;
}

static gridray_outcome compute_field(gridray_context *context, gridray_field *field,
                                     const gridray_query *query, bool forward) {
    if (!GR_GIVEN(context, field) || !GR_GIVEN(context, query))
        return GRIDRAY_FAILED;
    field->is_complete = false;
    atomic_store_explicit(&field->up_to, 0, memory_order_relaxed);
    if (!gr_check_query(context, query, &field->traveller->grid) ||
        !gr_query_copy(context, &field->query, query))
        return GRIDRAY_FAILED;
    field->forward = forward;
    field->mender.allocator = context ? context->allocator : NULL;
    field->mender.allocator_user = context ? context->allocator_user : NULL;
    gridray_outcome outcome = run_field(context, field);
    field->is_complete = outcome <= GRIDRAY_NO;
    return outcome;
}

gridray_outcome gridray_field_to_goals(gridray_context *context, gridray_field *field,
                                       const gridray_query *query) {
    return compute_field(context, field, query, false);
}

gridray_outcome gridray_field_from_starts(gridray_context *context, gridray_field *field,
                                          const gridray_query *query) {
    return compute_field(context, field, query, true);
}

gridray_outcome gridray_field_compute(gridray_context *context, gridray_field *field,
                                      const gridray_point *goals, size_t count) {
    if (count && !GR_GIVEN(context, goals))
        return GRIDRAY_FAILED;
    gridray_query query = {.cells[GR_GOALS] = {goals, NULL, count}, .max_cost = INFINITY};
    return compute_field(context, field, &query, false);
}

static bool is_current(gridray_field *field) {
    return atomic_load_explicit(&field->up_to, memory_order_acquire) == current_version(field);
}

/* Mends the field if it needs that. What a reader sees of it is the same either way. */
static bool is_readable(const gridray_field *shared) {
    gridray_field *field = (gridray_field *)shared;
    if (!field || !field->is_complete)
        return false;
    if (is_current(field))
        return true;
    while (atomic_flag_test_and_set_explicit(&field->mending, memory_order_acquire))
        continue;
    bool mended = is_current(field) || run_field(&field->mender, field) <= GRIDRAY_NO;
    atomic_flag_clear_explicit(&field->mending, memory_order_release);
    return mended;
}

static bool check_readable(gridray_context *context, const gridray_field *field) {
    if (!GR_GIVEN(context, field))
        return false;
    if (!field->is_complete)
        return GR_BAD_ARGUMENT(context, "the field has not been computed");
    return is_readable(field) ||
           GR_FAIL(context, GRIDRAY_ERROR_MEMORY, GR_NOWHERE, "out of memory");
}

double gridray_field_cost(const gridray_field *field, gridray_point at) {
    return is_readable(field) ? gr_astar_cost(&field->search, at) + field->sources.least : NAN;
}

gridray_point gridray_field_next(const gridray_field *field, gridray_point at) {
    return isfinite(gridray_field_cost(field, at)) ? gr_astar_next(&field->search, at) : at;
}

size_t gridray_field_path(const gridray_field *field, gridray_point at, gridray_point *cells,
                          size_t capacity) {
    return isfinite(gridray_field_cost(field, at))
               ? gr_astar_cells(&field->search, at, cells, cells ? capacity : 0)
               : 0;
}

bool gridray_field_copy_costs(gridray_context *context, const gridray_field *field, double *costs) {
    if (!check_readable(context, field) || !GR_GIVEN(context, costs))
        return false;
    gr_astar_copy_costs(&field->search, field->sources.least, costs);
    return true;
}

const gridray_point *gridray_field_reached(gridray_context *context, gridray_field *field,
                                           size_t *count) {
    if (!check_readable(context, field) || !GR_GIVEN(context, count) ||
        !GR_RESERVE(context, field->reached, 1) ||
        !gr_astar_reached(context, &field->search, &field->reached))
        return NULL;
    *count = field->reached.count;
    return field->reached.items;
}
