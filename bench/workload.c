#include "workload.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

struct workload new_workload(const char *name, int32_t width, int32_t height, size_t queries) {
    struct workload workload = {
        .width = width,
        .height = height,
        .costs = allocate((size_t)width * (size_t)height, sizeof(double)),
        .moves = 8,
        .corners = GRIDRAY_CORNERS_NONE,
        .metric = GRIDRAY_METRIC_OCTILE,
        .queries = queries,
        .from = allocate(queries, sizeof(gridray_point)),
        .to = allocate(queries, sizeof(gridray_point)),
        .lengths = allocate(queries, sizeof(double)),
    };
    snprintf(workload.name.text, sizeof workload.name.text, "%s", name);
    return workload;
}

void free_workload(struct workload *workload) {
    free(workload->costs);
    free(workload->from);
    free(workload->to);
    free(workload->lengths);
    free(workload->doors);
}

gridray_map *workload_map(gridray_context *context, const struct workload *workload) {
    gridray_map *map =
        gridray_map_from_costs(context, workload->width, workload->height, workload->costs);
    if (!map ||
        !gridray_map_set_rules(context, map, workload->moves, workload->corners, workload->metric))
        die_of(context);
    if (!same_point(workload->portal[0], workload->portal[1]) &&
        !gridray_map_add_portal(context, map, workload->portal[0], workload->portal[1]))
        die_of(context);
    return map;
}

double cost_at(const struct workload *workload, int32_t x, int32_t y) {
    if (x < 0 || y < 0 || x >= workload->width || y >= workload->height)
        return INFINITY;
    return workload->costs[y * workload->width + x];
}

gridray_point random_floor(const struct workload *workload, uint64_t *random) {
    for (;;) {
        int32_t cell =
            (int32_t)random_below(random, (uint32_t)(workload->width * workload->height));
        if (isfinite(workload->costs[cell]))
            return (gridray_point){cell % workload->width, cell / workload->width};
    }
}

int32_t paint_disc(struct workload *workload, gridray_point centre, int32_t radius, double cost) {
    int32_t changed = 0;
    for (int32_t down = -radius; down <= radius; down++)
        for (int32_t across = -radius; across <= radius; across++) {
            gridray_point at = {centre.x + across, centre.y + down};
            double old = cost_at(workload, at.x, at.y);
            if (across * across + down * down <= radius * radius && isfinite(old) && old != cost) {
                workload->costs[at.y * workload->width + at.x] = cost;
                changed++;
            }
        }
    workload->weighted = true;
    return changed;
}

const gridray_point *door_before(const struct workload *workload, size_t query) {
    if (!workload->doors || query % QUERIES_PER_TOGGLE != 0)
        return NULL;
    return &workload->doors[query / QUERIES_PER_TOGGLE];
}

bool toggle_cell(struct workload *workload, gridray_point at) {
    double *cost = &workload->costs[at.y * workload->width + at.x];
    *cost = isinf(*cost) ? 1 : INFINITY;
    return isfinite(*cost);
}

void restore_doors(struct workload *workload) {
    for (size_t query = 0; query < workload->queries; query++) {
        const gridray_point *door = door_before(workload, query);
        if (door)
            toggle_cell(workload, *door);
    }
}

double step_cost(const struct workload *workload, gridray_point from, gridray_point to) {
    for (int end = 0; end < 2; end++)
        if (same_point(from, workload->portal[end]) && same_point(to, workload->portal[!end]) &&
            !same_point(from, to))
            return 0;
    int across = abs(to.x - from.x);
    int down = abs(to.y - from.y);
    double cost = cost_at(workload, to.x, to.y);
    if (across + down == 1)
        return cost;
    if (across != 1 || down != 1 || workload->moves == 4)
        return INFINITY;
    int walls =
        !isfinite(cost_at(workload, from.x, to.y)) + !isfinite(cost_at(workload, to.x, from.y));
    if (walls > (int)workload->corners)
        return INFINITY;
    return workload->metric == GRIDRAY_METRIC_OCTILE ? cost * M_SQRT2 : cost;
}

bool same_point(gridray_point a, gridray_point b) {
    return a.x == b.x && a.y == b.y;
}

bool same_cost(double a, double b) {
    return a == b || fabs(a - b) <= 1e-9 * fmin(a, b);
}

bool matches_published(double cost, double length) {
    return cost == length || fabs(cost - length) <= fmax(0.01, 1e-5 * fmin(cost, length));
}
