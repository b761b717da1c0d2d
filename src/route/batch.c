#include "base/parallel.h"
#include "route/router.h"

#include <math.h>

typedef struct route_batch {
    const gridray_map *map;
    const gridray_point *from, *to;
    double *costs;
} route_batch;

static gridray_outcome answer_query(gridray_context *context, void *shared, void **own,
                                    size_t index) {
    const route_batch *batch = shared;
    if (!*own)
        *own = gridray_router_new(context, batch->map);
    gridray_router *router = *own;
    if (!router)
        return GRIDRAY_FAILED;
    /* Labels save work by what this thread happened to answer before, so under a limit on work
     * they would make the results depend on the number of threads. */
    if (context->max_work)
        router->regions.labelled = false;
    gridray_outcome outcome = gridray_route(context, router, batch->from[index], batch->to[index]);
    if (outcome == GRIDRAY_YES || outcome == GRIDRAY_NO)
        batch->costs[index] = gridray_router_cost(router);
    return outcome;
}

static void release_router(void *own) {
    gridray_router_free(own);
}

gridray_outcome gridray_route_batch(gridray_context *context, const gridray_map *map,
                                    const gridray_point *from, const gridray_point *to,
                                    size_t count, int32_t threads, double *costs) {
    enum { QUERIES_AT_ONCE = 8 };
    if (!GR_GIVEN(context, map) ||
        (count && !(GR_GIVEN(context, from) && GR_GIVEN(context, to) && GR_GIVEN(context, costs))))
        return GRIDRAY_FAILED;
    for (size_t i = 0; i < count; i++)
        costs[i] = NAN;
    for (size_t i = 0; i < count; i++)
        if (!gr_check_point(context, "the start", from[i], map->width, map->height) ||
            !gr_check_point(context, "the goal", to[i], map->width, map->height))
            return GRIDRAY_FAILED;
    route_batch batch = {map, from, to, costs};
    gr_tasks tasks = {count, QUERIES_AT_ONCE, &batch, answer_query, release_router};
    return gr_run_tasks(context, &tasks, threads);
}
