#include "route/prepared.h"

const gr_landmarks *gr_usable_landmarks(const gridray_map *map) {
    return map->landmarks && !map->landmarks->outdated ? map->landmarks : NULL;
}

void gr_prepared_see_flip(gridray_map *map, gridray_point at) {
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
    map->landmarks = NULL;
}

gridray_outcome gridray_map_prepare(gridray_context *context, gridray_map *map) {
    if (!GR_GIVEN(context, map))
        return GRIDRAY_FAILED;
    gr_budget budget = gr_budget_start(context);
    gr_drop_prepared(map);
    map->landmarks = gr_build_landmarks(&budget, map);
    return map->landmarks ? GRIDRAY_YES : gr_interrupted(&budget);
}
