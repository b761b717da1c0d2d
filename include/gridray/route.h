/* route: what is the shortest path? */
#ifndef GRIDRAY_ROUTE_H
#define GRIDRAY_ROUTE_H

#include "map.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Working memory and the last path, for one map, which must outlive it. Reuse it, one for each
 * thread: its buffers only grow, so it soon stops allocating. */
typedef struct gridray_router gridray_router;

GRIDRAY_API gridray_router *gridray_router_new(gridray_context *context, const gridray_map *map);
GRIDRAY_API void gridray_router_free(gridray_router *router);

/* GRIDRAY_YES with a shortest path, or GRIDRAY_NO. A point off the map is an error. */
GRIDRAY_API gridray_outcome gridray_route(gridray_context *context, gridray_router *router,
                                          gridray_point from, gridray_point to);

/* If no goal can be reached, go to the reachable cell that is closest to one in a straight line.
 * The outcome is still GRIDRAY_NO, but there is a path. */
#define GRIDRAY_ROUTE_NEAREST 1U

/* The same, to whichever goal is cheapest to reach. `flags` is 0 or GRIDRAY_ROUTE_NEAREST. */
GRIDRAY_API gridray_outcome gridray_route_to_any(gridray_context *context, gridray_router *router,
                                                 gridray_point from, const gridray_point *goals,
                                                 size_t count, uint32_t flags);

/* Why the last query gave GRIDRAY_NO. */
typedef enum gridray_miss {
    GRIDRAY_MISS_NONE = 0,
    GRIDRAY_MISS_UNREACHABLE = 1,
    GRIDRAY_MISS_START_BLOCKED = 2,
    GRIDRAY_MISS_GOAL_BLOCKED = 3
} gridray_miss;

GRIDRAY_API gridray_miss gridray_router_miss(const gridray_router *router);

/* The cost of the last path; INFINITY if there is none. */
GRIDRAY_API double gridray_router_cost(const gridray_router *router);

/* The last path as its ends and the cells where it turns. A portal followed by its twin is a hop.
 * The router owns the points, until its next query. */
GRIDRAY_API const gridray_point *gridray_router_turns(const gridray_router *router, size_t *count);

/* Copies up to `capacity` cells of the last path, ends included, and returns how many it has. */
GRIDRAY_API size_t gridray_router_cells(const gridray_router *router, gridray_point *cells,
                                        size_t capacity);

/* Replaces the last path by straight lines at any angle, which cut no blocked cell. A line costs
 * its length times the mean cost of the cells that it enters. GRIDRAY_NO if there is no path. */
GRIDRAY_API gridray_outcome gridray_router_smooth(gridray_context *context, gridray_router *router);

/* The way from every cell to its nearest goal, so that any number of units share one search. Its
 * map must outlive it. */
typedef struct gridray_field gridray_field;

GRIDRAY_API gridray_field *gridray_field_new(gridray_context *context, const gridray_map *map);
GRIDRAY_API void gridray_field_free(gridray_field *field);

/* GRIDRAY_NO if every goal is blocked, and so no cell has a way. */
GRIDRAY_API gridray_outcome gridray_field_compute(gridray_context *context, gridray_field *field,
                                                  const gridray_point *goals, size_t count);

/* INFINITY where there is no way. NAN if the field has not been computed since its map changed. */
GRIDRAY_API double gridray_field_cost(const gridray_field *field, gridray_point at);

/* The cell to step or hop to from `at`. It is `at` itself on a goal, and wherever the cost is not
 * finite. */
GRIDRAY_API gridray_point gridray_field_next(const gridray_field *field, gridray_point at);

/* Answers from[i] to to[i] in costs[i], INFINITY for no path, on up to `threads` threads; 0 means
 * all cores. GRIDRAY_YES once all are answered; otherwise the rest are NAN. The limit on work
 * holds for each query. Progress is reported on the calling thread, and the context's allocator
 * is called from every thread. */
GRIDRAY_API gridray_outcome gridray_route_batch(gridray_context *context, const gridray_map *map,
                                                const gridray_point *from, const gridray_point *to,
                                                size_t count, int32_t threads, double *costs);

/* A Moving AI scenario: queries with their published lengths. */
typedef struct gridray_scenario gridray_scenario;

/* Fails (NULL) if a row is malformed or does not fit `map`. */
GRIDRAY_API gridray_scenario *gridray_scenario_read(gridray_context *context, const void *text,
                                                    size_t size, const gridray_map *map);
GRIDRAY_API void gridray_scenario_free(gridray_scenario *scenario);

/* Three arrays of gridray_scenario_queries items. A length is INFINITY for "no path". */
GRIDRAY_API size_t gridray_scenario_queries(const gridray_scenario *scenario);
GRIDRAY_API const gridray_point *gridray_scenario_starts(const gridray_scenario *scenario);
GRIDRAY_API const gridray_point *gridray_scenario_goals(const gridray_scenario *scenario);
GRIDRAY_API const double *gridray_scenario_lengths(const gridray_scenario *scenario);

#ifdef __cplusplus
}
#endif
#endif
