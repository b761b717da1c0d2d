#include <gridray/route.h>

#include "route/search.h"

#include <math.h>

struct gridray_field {
    const gridray_map *map;
    bool computed;
    uint64_t changes; /* the map's, when it was computed */
    gr_points goals;
    gr_cell_nodes cells;
};

static uint64_t changes_of(const gridray_map *map) {
    return map->shape_changes + map->cost_changes;
}

gridray_field *gridray_field_new(gridray_context *context, const gridray_map *map) {
    gridray_field *field = GR_GIVEN(context, map) ? gr_zalloc(context, 1, sizeof *field) : NULL;
    if (field)
        field->map = map;
    return field;
}

void gridray_field_free(gridray_field *field) {
    if (!field)
        return;
    gridray_free(field->goals.items);
    gr_cell_nodes_release(&field->cells);
    gridray_free(field);
}

gridray_outcome gridray_field_compute(gridray_context *context, gridray_field *field,
                                      const gridray_point *goals, size_t count) {
    if (!GR_GIVEN(context, field) || (count && !GR_GIVEN(context, goals)))
        return GRIDRAY_FAILED;
    const gridray_map *map = field->map;
    field->computed = false;
    field->goals.count = 0;
    for (size_t i = 0; i < count; i++)
        if (!gr_check_point(context, "the goal", goals[i], map->width, map->height) ||
            (gr_is_open(map, goals[i]) && !GR_PUSH(context, field->goals, goals[i])))
            return GRIDRAY_FAILED;
    gr_budget budget = gr_budget_start(context);
    gr_query query = {.budget = &budget,
                      .map = map,
                      .goals = field->goals.items,
                      .goal_count = field->goals.count};
    if (!gr_cell_flood(&query, &field->cells))
        return gr_interrupted(&budget);
    field->computed = true;
    field->changes = changes_of(map);
    return field->goals.count ? GRIDRAY_YES : GRIDRAY_NO;
}

double gridray_field_cost(const gridray_field *field, gridray_point at) {
    if (!field || !field->computed || field->changes != changes_of(field->map))
        return NAN;
    if (!gr_inside(at, field->map->width, field->map->height))
        return INFINITY;
    return gr_cell_node_cost(field->map, &field->cells, gr_cell_index(field->map, at));
}

gridray_point gridray_field_next(const gridray_field *field, gridray_point at) {
    return isfinite(gridray_field_cost(field, at))
               ? gr_cell_node_next(field->map, &field->cells, at)
               : at;
}
