#include "route/estimate.h"

/* The gap between two large sums may be all rounding, so one is lowered by the most that the steps
 * of any path can have added to it. */
void gr_estimate_landmarks(gr_estimator *estimator, const gridray_map *map) {
    estimator->landmarks = gr_usable_landmarks(map);
    if (!estimator->landmarks)
        return;
    const gr_landmarks *start = &estimator->landmarks[gr_cell_index(map, estimator->start)];
    double certain = 1 - (double)gr_map_area(map) * 0x1p-47;
    for (size_t i = 0; i < GR_LANDMARKS; i++)
        estimator->from_start.costs[i] = start->costs[i] * certain;
}

/* Dijkstra's search among the portals, on a map without walls. */
void gr_estimate_portals(gr_estimator *estimator, const gridray_map *map) {
    size_t ends = map->portal_ends;
    double costs[GR_MAX_PORTAL_ENDS];
    bool done[GR_MAX_PORTAL_ENDS];
    for (size_t i = 0; i < ends; i++) {
        costs[i] = gr_free_cost(estimator, estimator->start, map->portals[i]);
        done[i] = false;
    }
    for (estimator->exit_count = 0; estimator->exit_count < ends / 2;) {
        size_t nearest = 0;
        while (nearest + 1 < ends && done[nearest])
            nearest++;
        for (size_t i = nearest; i < ends; i++)
            if (!done[i] && costs[i] < costs[nearest])
                nearest = i;
        gr_origin exit = {map->portals[nearest ^ 1], costs[nearest]};
        estimator->exits[estimator->exit_count++] = exit;
        done[nearest] = done[nearest ^ 1] = true;
        for (size_t i = 0; i < ends; i++)
            costs[i] =
                GR_MIN(costs[i], exit.cost + gr_free_cost(estimator, exit.at, map->portals[i]));
    }
}
