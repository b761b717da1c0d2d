#include "route/prepared.h"

/* Landmarks give lower bounds, which outlast new walls and higher costs. */
const gr_landmarks *gr_usable_landmarks(const gridray_map *map) {
    return map->prepared.has_shortcut ? NULL : map->prepared.landmarks;
}

const gr_jump_landmarks *gr_usable_jump_landmarks(const gridray_map *map) {
    return map->prepared.newly_open ? NULL : map->prepared.jump_landmarks;
}

const gr_hierarchy *gr_usable_hierarchy(const gridray_map *map) {
    return map->prepared.newly_open || map->prepared.newly_closed ? NULL : map->prepared.hierarchy;
}

void gr_prepared_see_flip(gridray_map *map, gridray_point at) {
    gr_prepared *prepared = &map->prepared;
    if (!prepared->open.words)
        return;
    bool is_open = gr_is_open(map, at);
    bool was_open = gr_bit(prepared->open.words, gr_row_bit(map, at));
    size_t *differing = was_open ? &prepared->newly_closed : &prepared->newly_open;
    *differing = is_open == was_open ? *differing - 1 : *differing + 1;
    prepared->has_shortcut = prepared->has_shortcut || is_open;
}

void gr_drop_prepared(gridray_map *map) {
    gr_prepared *prepared = &map->prepared;
    gr_hierarchy_free(prepared->hierarchy);
    gridray_free(prepared->jump_landmarks);
    gridray_free(prepared->landmarks);
    gr_plane_release(&prepared->open);
    *prepared = (gr_prepared){0};
}

static bool build_tables(gr_budget *budget, gridray_map *map) {
    gr_prepared *prepared = &map->prepared;
    if (!gr_plane_reset(budget->context, &prepared->open, map->open.length, map->open.lines))
        return false;
    gr_plane_copy(&prepared->open, &map->open);
    if (!gr_is_even_ground(map)) {
        prepared->landmarks = gr_build_landmarks(budget, map);
        return prepared->landmarks != NULL;
    }
    if (!gr_build_hierarchy(budget, map, &prepared->hierarchy))
        return false;
    if (!prepared->hierarchy)
        prepared->jump_landmarks = gr_build_jump_landmarks(budget, map);
    return prepared->hierarchy || prepared->jump_landmarks;
}

gridray_outcome gridray_map_prepare(gridray_context *context, gridray_map *map) {
    if (!GR_GIVEN(context, map))
        return GRIDRAY_FAILED;
    gr_budget budget = gr_budget_start(context);
    gr_drop_prepared(map);
    return build_tables(&budget, map) ? GRIDRAY_YES : gr_interrupted(&budget);
}
