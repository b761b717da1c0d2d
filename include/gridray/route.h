/* route: what is the shortest path? */
#ifndef GRIDRAY_ROUTE_H
#define GRIDRAY_ROUTE_H

#include "query.h"
#include "traveller.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Working memory and the last path, for one traveller, which must outlive it. Reuse it, one for
 * each thread: it learns the map as it goes, and soon stops allocating. */
typedef struct gridray_router gridray_router;

/* For the traveller that the map comes with. */
GRIDRAY_API gridray_router *gridray_router_new(gridray_context *context, const gridray_map *map);
GRIDRAY_API gridray_router *gridray_router_for(gridray_context *context,
                                               const gridray_traveller *traveller);
GRIDRAY_API void gridray_router_free(gridray_router *router);

/* GRIDRAY_YES with a shortest path, or GRIDRAY_NO. A point off the map is an error.
 *
 * After GRIDRAY_LIMIT, ask the same again, and the search goes on where it stopped. The map and the
 * cells to avoid may change in between: the answer holds for them as they are in the last call. */
GRIDRAY_API gridray_outcome gridray_route(gridray_context *context, gridray_router *router,
                                          gridray_point from, gridray_point to);

/* The same, to whichever goal is cheapest to reach. `flags` are the GRIDRAY_ROUTE_ ones, or 0. */
GRIDRAY_API gridray_outcome gridray_route_to_any(gridray_context *context, gridray_router *router,
                                                 gridray_point from, const gridray_point *goals,
                                                 size_t count, uint32_t flags);

/* The same, with all that a query can say. */
GRIDRAY_API gridray_outcome gridray_route_query(gridray_context *context, gridray_router *router,
                                                const gridray_query *query);

/* Why the last query gave GRIDRAY_NO. */
typedef enum gridray_miss {
    GRIDRAY_MISS_NONE = 0,
    GRIDRAY_MISS_UNREACHABLE = 1,
    GRIDRAY_MISS_START_BLOCKED = 2,
    GRIDRAY_MISS_GOAL_BLOCKED = 3,
    GRIDRAY_MISS_TOO_FAR = 4 /* no path is within the query's max cost; a dearer one may exist */
} gridray_miss;

GRIDRAY_API gridray_miss gridray_router_miss(const gridray_router *router);

/* The last path stays as it was found, whatever becomes of the map. */

/* Its cost; INFINITY if there is none. */
GRIDRAY_API double gridray_router_cost(const gridray_router *router);

/* The distance that it covers, in cells, whatever they cost. Links add nothing. */
GRIDRAY_API double gridray_router_length(const gridray_router *router);

/* Its ends, the cells where it turns, and both ends of each hop. The router owns the points, until
 * its next query. */
GRIDRAY_API const gridray_point *gridray_router_turns(const gridray_router *router, size_t *count);

/* Whether it comes to that one of its turns by a hop: through a link or a portal, across a wrapping
 * edge, or out of a blocked start. */
GRIDRAY_API bool gridray_router_hops_to(const gridray_router *router, size_t turn);

/* Copies up to `capacity` of its cells, ends included, and returns how many it has. */
GRIDRAY_API size_t gridray_router_cells(const gridray_router *router, gridray_point *cells,
                                        size_t capacity);

/* Replaces the last path by straight lines at any angle, which cut no blocked cell. A line costs
 * its length times the mean cost of the cells that it enters. GRIDRAY_NO if there is no path; after
 * a limit or an error, the path is as it was. It needs square cells, and no turn cost. */
GRIDRAY_API gridray_outcome gridray_router_smooth(gridray_context *context, gridray_router *router);

/* The cost of every cell, and its way, from one search. Its traveller must outlive it.
 *
 * After an edit of the map, the next read mends the cells whose way it changed. To mend within a
 * limit, or to go on after GRIDRAY_LIMIT, ask the same again. Until that ends, costs are NAN. */
typedef struct gridray_field gridray_field;

GRIDRAY_API gridray_field *gridray_field_new(gridray_context *context, const gridray_map *map);
GRIDRAY_API gridray_field *gridray_field_for(gridray_context *context,
                                             const gridray_traveller *traveller);
GRIDRAY_API void gridray_field_free(gridray_field *field);

/* The way from every cell to its cheapest goal, so that any number of units share one search.
 * GRIDRAY_NO if every goal is blocked, and so no cell has a way. */
GRIDRAY_API gridray_outcome gridray_field_compute(gridray_context *context, gridray_field *field,
                                                  const gridray_point *goals, size_t count);
/* The same for a query, whose starts and flags play no part. */
GRIDRAY_API gridray_outcome gridray_field_to_goals(gridray_context *context, gridray_field *field,
                                                   const gridray_query *query);
/* The way from the starts to every cell. With a max cost this is a range, whose time follows the
 * cells reached. GRIDRAY_NO if none is. Goals, reach and flags play no part. */
GRIDRAY_API gridray_outcome gridray_field_from_starts(gridray_context *context,
                                                      gridray_field *field,
                                                      const gridray_query *query);

/* INFINITY where there is no way. NAN if the field is not computed, or lacks memory to mend. */
GRIDRAY_API double gridray_field_cost(const gridray_field *field, gridray_point at);

/* The cell that is one step or hop nearer to the goal, or to the start. It is `at` itself at that
 * end, and wherever the cost is not finite. */
GRIDRAY_API gridray_point gridray_field_next(const gridray_field *field, gridray_point at);

/* Copies up to `capacity` cells of the way from `at` to its goal, or from its start to `at`, and
 * returns how many it has. Unlike gridray_field_next, it heeds the heading at each cell. */
GRIDRAY_API size_t gridray_field_path(const gridray_field *field, gridray_point at,
                                      gridray_point *cells, size_t capacity);

/* Copies the cost of every cell of the map, row by row. */
GRIDRAY_API bool gridray_field_copy_costs(gridray_context *context, const gridray_field *field,
                                          double *costs);

/* The cells that have a way, in reading order; NULL on failure. The field owns them, until its next
 * call that is not const. */
GRIDRAY_API const gridray_point *gridray_field_reached(gridray_context *context,
                                                       gridray_field *field, size_t *count);

/* The answers to many queries. Those that share a start or a goal share a search, where that is
 * quicker. Its traveller must outlive it. */
typedef struct gridray_batch gridray_batch;

GRIDRAY_API gridray_batch *gridray_batch_new(gridray_context *context,
                                             const gridray_traveller *traveller);
GRIDRAY_API void gridray_batch_free(gridray_batch *batch);

/* Keep the paths, and not only their costs. */
#define GRIDRAY_BATCH_PATHS 1U

/* Answers from[i] to to[i] on up to `threads` threads; 0 means all cores. GRIDRAY_YES once all are
 * answered. The limit on work holds for each query. Progress is reported on the calling thread, and
 * the context's allocator is called from every thread. */
GRIDRAY_API gridray_outcome gridray_batch_route(gridray_context *context, gridray_batch *batch,
                                                const gridray_point *from, const gridray_point *to,
                                                size_t count, int32_t threads, uint32_t flags);

/* One for each query: INFINITY for no path, and NAN if it was not answered. */
GRIDRAY_API const double *gridray_batch_costs(const gridray_batch *batch);
/* As gridray_router_cells, for one of the queries. */
GRIDRAY_API size_t gridray_batch_cells(const gridray_batch *batch, size_t index,
                                       gridray_point *cells, size_t capacity);

/* The costs of a batch in one call, for the traveller that the map comes with. */
GRIDRAY_API gridray_outcome gridray_route_batch(gridray_context *context, const gridray_map *map,
                                                const gridray_point *from, const gridray_point *to,
                                                size_t count, int32_t threads, double *costs);

/* A Moving AI scenario: queries with their published lengths. */
typedef struct gridray_scenario gridray_scenario;

/* Fails (NULL) if a row is malformed or does not fit `map`. */
GRIDRAY_API gridray_scenario *gridray_scenario_read(gridray_context *context, const void *text,
                                                    size_t size, const gridray_map *map);
/* One of the Grid-based Path Planning Competition's `version 2`, whose map changes between queries.
 * The loader of `options` supplies the patch file that it names. */
GRIDRAY_API bool gridray_scenario_is_changing(const void *text, size_t size);
GRIDRAY_API gridray_scenario *gridray_scenario_read_changing(gridray_context *context,
                                                             const void *text, size_t size,
                                                             const gridray_read_options *options);
GRIDRAY_API void gridray_scenario_free(gridray_scenario *scenario);

/* The open map that such a scenario starts with, and the changes that come just before a query. */
GRIDRAY_API gridray_map *gridray_scenario_map(gridray_context *context,
                                              const gridray_scenario *scenario);
GRIDRAY_API bool gridray_scenario_change(gridray_context *context, const gridray_scenario *scenario,
                                         size_t query, gridray_map *map);

/* Three arrays of gridray_scenario_queries items. A length is INFINITY for "no path". */
GRIDRAY_API size_t gridray_scenario_queries(const gridray_scenario *scenario);
GRIDRAY_API const gridray_point *gridray_scenario_starts(const gridray_scenario *scenario);
GRIDRAY_API const gridray_point *gridray_scenario_goals(const gridray_scenario *scenario);
GRIDRAY_API const double *gridray_scenario_lengths(const gridray_scenario *scenario);

#ifdef __cplusplus
}
#endif
#endif
