#include "route/prepared.h"

const gr_landmarks *gr_usable_landmarks(const gridray_map *map) {
    return map->landmarks && !map->landmarks->outdated ? map->landmarks : NULL;
}

const gr_hierarchy *gr_usable_hierarchy(const gridray_map *map) {
    return map->hierarchy && !map->hierarchy->changed_cells ? map->hierarchy : NULL;
}

void gr_prepared_see_flip(gridray_map *map, gridray_point at) {
    gr_hierarchy *hierarchy = map->hierarchy;
    if (hierarchy && gr_bit(hierarchy->open.words, gr_row_bit(map, at)) == gr_is_open(map, at))
        hierarchy->changed_cells--;
    else if (hierarchy)
        hierarchy->changed_cells++;
    if (gr_is_open(map, at))
        gr_prepared_see_shortcut(map);
}

/* Landmarks give lower bounds, which outlast new walls and higher costs, but not this. */
void gr_prepared_see_shortcut(gridray_map *map) {
    if (map->landmarks)
        map->landmarks->outdated = true;
}

void gr_drop_prepared(gridray_map *map) {
    gridray_free(map->landmarks);
    gr_hierarchy_free(map->hierarchy);
    map->landmarks = NULL;
    map->hierarchy = NULL;
}

gridray_outcome gridray_map_prepare(gridray_context *context, gridray_map *map) {
    if (!GR_GIVEN(context, map))
        return GRIDRAY_FAILED;
    gr_budget budget = gr_budget_start(context);
    gr_drop_prepared(map);
    if (gr_is_even_ground(map))
        return gr_build_hierarchy(&budget, map, &map->hierarchy) ? GRIDRAY_YES
                                                                 : gr_interrupted(&budget);
    map->landmarks = gr_build_landmarks(&budget, map);
    return map->landmarks ? GRIDRAY_YES : gr_interrupted(&budget);
}
