/* Runs libtcod's A* on a workload. */
#include "routers.h"

#include <libtcod/fov.h>
#include <libtcod/path.h>
#include <math.h>

static float step_cost_for_libtcod(int from_x, int from_y, int to_x, int to_y, void *user) {
    const struct workload *workload = user;
    const double *costs = workload->costs;
    double cost = costs[to_y * workload->width + to_x];
    if (isinf(cost))
        return 0;
    int walls = !isfinite(costs[from_y * workload->width + to_x]) +
                !isfinite(costs[to_y * workload->width + from_x]);
    return walls > (int)workload->corners ? 0 : (float)cost;
}

static TCOD_map_t new_walls(const struct workload *workload) {
    TCOD_map_t walls = TCOD_map_new(workload->width, workload->height);
    if (!walls)
        die("out of memory");
    for (int32_t y = 0; y < workload->height; y++)
        for (int32_t x = 0; x < workload->width; x++)
            TCOD_map_set_properties(walls, x, y, true, isfinite(cost_at(workload, x, y)));
    return walls;
}

static TCOD_path_t new_searcher(struct workload *workload, TCOD_map_t walls) {
    float diagonal = workload->metric == GRIDRAY_METRIC_OCTILE ? (float)M_SQRT2 : 1;
    if (workload->moves == 4)
        diagonal = 0;
    /* Its own map spares it a callback, but has no costs and always cuts corners. */
    bool map_suffices =
        !workload->weighted && (workload->moves == 4 || workload->corners == GRIDRAY_CORNERS_ANY);
    TCOD_path_t searcher =
        map_suffices ? TCOD_path_new_using_map(walls, diagonal)
                     : TCOD_path_new_using_function(workload->width, workload->height,
                                                    step_cost_for_libtcod, workload, diagonal);
    if (!searcher)
        die("out of memory");
    return searcher;
}

static double walked_cost(const struct workload *workload, TCOD_path_t searcher, size_t query) {
    gridray_point at = workload->from[query];
    double cost = 0;
    for (int x, y; TCOD_path_walk(searcher, &x, &y, false);) {
        gridray_point next = {x, y};
        cost += step_cost(workload, at, next);
        at = next;
    }
    bool arrived = at.x == workload->to[query].x && at.y == workload->to[query].y;
    return arrived && isfinite(cost) ? cost : NAN;
}

static double timed_pass(struct workload *workload, double *costs) {
    TCOD_map_t walls = new_walls(workload);
    TCOD_path_t searcher = new_searcher(workload, walls);
    double seconds = 0;
    for (size_t query = 0; query < workload->queries; query++) {
        const gridray_point *door = door_before(workload, query);
        gridray_point from = workload->from[query];
        gridray_point to = workload->to[query];
        double start = now();
        if (door)
            TCOD_map_set_properties(walls, door->x, door->y, true, toggle_cell(workload, *door));
        bool found = TCOD_path_compute(searcher, from.x, from.y, to.x, to.y);
        seconds += now() - start;
        costs[query] = found ? walked_cost(workload, searcher, query) : INFINITY;
    }
    restore_doors(workload);
    TCOD_path_delete(searcher);
    TCOD_map_delete(walls);
    return seconds;
}

struct run run_libtcod(struct workload *workload) {
    double *costs = allocate(workload->queries, sizeof *costs);
    struct timings timings = {0};
    while (wants_another_pass(&timings))
        record_pass(&timings, timed_pass(workload, costs));
    return (struct run){timings.best / (double)workload->queries, costs};
}
