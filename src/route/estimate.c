#include "route/estimate.h"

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
