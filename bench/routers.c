#include "routers.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void toggle_in_map(gridray_context *context, gridray_map *map, gridray_point at) {
    if (!gridray_map_set_cost(context, map, at, isinf(gridray_map_cost(map, at)) ? 1 : INFINITY))
        die_of(context);
}

/* Whether the router's last path is legal, joins the query's ends and costs what it claims. */
static bool path_holds(const struct workload *workload, const gridray_router *router,
                       size_t query) {
    size_t count = gridray_router_cells(router, NULL, 0);
    if (count == 0)
        return isinf(gridray_router_cost(router));
    gridray_point *cells = allocate(count, sizeof *cells);
    gridray_router_cells(router, cells, count);
    double cost = 0;
    for (size_t i = 1; i < count; i++)
        cost += step_cost(workload, cells[i - 1], cells[i]);
    bool holds = same_cost(cost, gridray_router_cost(router)) &&
                 same_point(cells[0], workload->from[query]) &&
                 same_point(cells[count - 1], workload->to[query]);
    free(cells);
    return holds;
}

/* Walking a path would spoil the caches for the next query, so only a sample is walked, after
 * the timed passes. */
static void walk_sample(gridray_context *context, struct workload *workload, gridray_map *map) {
    enum { SAMPLE = 10 };
    gridray_router *router = gridray_router_new(context, map);
    if (!router)
        die_of(context);
    for (size_t query = 0; query < workload->queries; query += 1 + workload->queries / SAMPLE) {
        gridray_route(context, router, workload->from[query], workload->to[query]);
        if (!path_holds(workload, router, query))
            report_wrong_answer("%s: path %zu does not hold", workload->name.text, query);
    }
    gridray_router_free(router);
}

double answer_query(gridray_context *context, gridray_router *router,
                    const struct workload *workload, size_t query) {
    if (gridray_route(context, router, workload->from[query], workload->to[query]) ==
        GRIDRAY_FAILED)
        die_of(context);
    size_t turns;
    gridray_router_turns(router, &turns);
    return gridray_router_cost(router);
}

static double timed_pass(gridray_context *context, const struct workload *workload,
                         gridray_map *map, enum mode mode, double *costs) {
    /* A reused router would remember the last pass's scans. */
    gridray_router *router = gridray_router_new(context, map);
    if (!router)
        die_of(context);
    uint64_t random = 7;
    double start = now();
    for (size_t query = 0; query < workload->queries; query++) {
        const gridray_point *door = door_before(workload, query);
        if (door)
            toggle_in_map(context, map, *door);
        if (mode == MOVING_WALL) {
            gridray_point wall = random_floor(workload, &random);
            toggle_in_map(context, map, wall);
            toggle_in_map(context, map, wall);
        }
        costs[query] = answer_query(context, router, workload, query);
    }
    double seconds = now() - start;
    gridray_router_free(router);
    return seconds;
}

struct run run_gridray(struct workload *workload, enum mode mode) {
    gridray_context *context = new_context();
    gridray_map *map = workload_map(context, workload);
    if (mode == PREPARED && gridray_map_prepare(context, map) != GRIDRAY_YES)
        die_of(context);
    double *costs = allocate(workload->queries, sizeof *costs);
    struct timings timings = {0};
    while (wants_another_pass(&timings)) {
        record_pass(&timings, timed_pass(context, workload, map, mode, costs));
        if (workload->doors) {
            gridray_map_free(map);
            map = workload_map(context, workload);
        }
    }
    walk_sample(context, workload, map);
    gridray_map_free(map);
    gridray_context_free(context);
    return (struct run){timings.best / (double)workload->queries, costs};
}

struct label compare_costs(const struct workload *workload, const double *ours, const double *peer,
                           bool (*same)(double, double)) {
    size_t illegal = 0;
    size_t longer = 0;
    size_t shorter = 0;
    for (size_t query = 0; query < workload->queries; query++) {
        if (isnan(peer[query])) {
            illegal++;
        } else if (!same(ours[query], peer[query])) {
            longer += peer[query] > ours[query];
            shorter += peer[query] < ours[query];
        }
    }
    struct label label = {"agree"};
    if (shorter > 0) {
        report_wrong_answer("%s: %zu paths are not the shortest", workload->name.text, shorter);
        snprintf(label.text, sizeof label.text, "**%zu of ours wrong**", shorter);
    } else if (illegal > 0) {
        snprintf(label.text, sizeof label.text, "peer: %zu illegal, %zu not optimal", illegal,
                 longer);
    } else if (longer > 0) {
        snprintf(label.text, sizeof label.text, "peer: %zu not optimal", longer);
    }
    return label;
}
