/* The way to the reachable cell that is closest to a goal which cannot be reached. */
#include "route/router.h"

#include <math.h>

typedef struct closest_cells {
    gridray_context *context;
    gr_points *cells;
    int64_t distance; /* squared */
} closest_cells;

static bool offer_cell(closest_cells *closest, gridray_point goal, gridray_point at) {
    int64_t dx = at.x - goal.x;
    int64_t dy = at.y - goal.y;
    int64_t distance = dx * dx + dy * dy;
    if (distance > closest->distance)
        return true;
    if (distance < closest->distance)
        closest->cells->count = 0;
    closest->distance = distance;
    return GR_PUSH(closest->context, *closest->cells, at);
}

/* Only the first reachable cell on either side of the goal's column can be closest. */
static bool offer_row(closest_cells *closest, const gr_plane *reachable, gridray_point goal,
                      int32_t y) {
    if (y < 0 || (size_t)y + 2 >= reachable->lines)
        return true;
    const uint64_t *line = gr_plane_line(reachable, (size_t)y + 1);
    ptrdiff_t left = gr_find_down(line, goal.x);
    size_t right = gr_find_up(line, (size_t)goal.x + 1, reachable->length);
    return (left < 0 || offer_cell(closest, goal, (gridray_point){(int32_t)left - 1, y})) &&
           (right == reachable->length ||
            offer_cell(closest, goal, (gridray_point){(int32_t)right - 1, y}));
}

static bool find_closest(gr_budget *budget, gridray_router *router, gridray_point start,
                         const gridray_point *goals, size_t count) {
    const gridray_map *map = router->map;
    if (!gr_flood_region(budget, &router->regions, map, start))
        return false;
    gr_plane *reachable = &router->regions.unseen;
    for (size_t i = 0; i < reachable->stride * reachable->lines; i++)
        reachable->words[i] ^= map->open.words[i];
    closest_cells closest = {budget->context, &router->candidates, INT64_MAX};
    for (size_t i = 0; i < count; i++)
        for (int32_t dy = 0; dy < map->height && (int64_t)dy * dy <= closest.distance; dy++)
            if (!gr_spend(budget, 1) ||
                !offer_row(&closest, reachable, goals[i], goals[i].y - dy) ||
                (dy && !offer_row(&closest, reachable, goals[i], goals[i].y + dy)))
                return false;
    return true;
}

/* Searches for the cheapest of the candidates that come before `bound` in reading order. */
static gridray_outcome search_before(gr_budget *budget, gridray_router *router, gridray_point start,
                                     uint32_t bound) {
    router->goals.count = 0;
    for (size_t i = 0; i < router->candidates.count; i++)
        if (gr_cell_index(router->map, router->candidates.items[i]) < bound &&
            !GR_PUSH(budget->context, router->goals, router->candidates.items[i]))
            return GRIDRAY_FAILED;
    return router->goals.count ? gr_router_search(budget, router, start) : GRIDRAY_NO;
}

bool gr_route_to_nearest(gr_budget *budget, gridray_router *router, gridray_point start,
                         const gridray_point *goals, size_t count) {
    if (!find_closest(budget, router, start, goals, count) ||
        search_before(budget, router, start, UINT32_MAX) != GRIDRAY_YES)
        return false;
    /* Bisects for the first candidate in reading order that is as cheap as any. */
    double as_cheap = router->path.cost * (1 + 1e-12);
    uint32_t low = 0;
    uint32_t first = gr_cell_index(router->map, gr_path_end(&router->path));
    while (low < first) {
        uint32_t middle = low + (first - low + 1) / 2;
        gridray_outcome outcome = search_before(budget, router, start, middle);
        if (outcome == GRIDRAY_FAILED || outcome == GRIDRAY_LIMIT)
            return false;
        if (outcome == GRIDRAY_YES && router->path.cost <= as_cheap)
            first = gr_cell_index(router->map, gr_path_end(&router->path));
        else
            low = middle;
    }
    return gr_cell_index(router->map, gr_path_end(&router->path)) == first ||
           search_before(budget, router, start, first + 1) == GRIDRAY_YES;
}
