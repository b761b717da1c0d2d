#include "route/prepared.h"
#include "route/regions.h"

/* Floods from `at`, and moves it to the cell that is farthest from the landmarks so far. The flood
 * becomes landmark `index`. Cells of other regions keep 0, which bounds nothing. */
static bool flood_from(gr_query *query, gr_cell_nodes *cells, gr_landmarks *landmarks, size_t index,
                       gridray_point *at) {
    gridray_point landmark = *at;
    query->goals = &landmark;
    bool ok = gr_cell_flood(query, cells);
    query->goals = NULL;
    double farthest = 0;
    for (uint32_t cell = 0; ok && cell < gr_map_area(query->map); cell++) {
        if (!cells->merits[cell])
            continue;
        double *costs = landmarks[cell].costs;
        double nearest = costs[index] = gr_cost_of_merit(cells->merits[cell]);
        for (size_t i = 0; i < index; i++)
            nearest = GR_MIN(nearest, costs[i]);
        if (nearest > farthest) {
            farthest = nearest;
            *at = gr_cell_point(query->map, cell);
        }
    }
    return ok;
}

gr_landmarks *gr_build_landmarks(gr_budget *budget, const gridray_map *map) {
    gridray_point at;
    bool ok = gr_find_largest_region(budget, map, &at);
    gr_landmarks *landmarks =
        ok ? gr_zalloc_dense(budget->context, gr_map_area(map), sizeof *landmarks) : NULL;
    gr_cell_nodes cells = {0};
    gr_query query = {.budget = budget, .map = map, .goal_count = 1};
    ok = landmarks != NULL;
    /* The first flood only finds the rim, and the second takes its place. */
    for (size_t i = 0; ok && gr_is_open(map, at) && i <= GR_LANDMARKS; i++)
        ok = flood_from(&query, &cells, landmarks, i ? i - 1 : 0, &at);
    gr_cell_nodes_release(&cells);
    if (ok)
        return landmarks;
    gridray_free(landmarks);
    return NULL;
}
