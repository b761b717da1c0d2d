/* A query: the ends of a route or a field, its limits, and the cells to avoid this once. */
#ifndef GRIDRAY_QUERY_H
#define GRIDRAY_QUERY_H

#include "context.h"

#ifdef __cplusplus
extern "C" {
#endif

/* It belongs to no map, and keeps each setting until that is set again. Arrays are copied. */
typedef struct gridray_query gridray_query;

GRIDRAY_API gridray_query *gridray_query_new(gridray_context *context);
GRIDRAY_API void gridray_query_free(gridray_query *query);

/* A path runs from any start to any goal, and the costs of those two are added to its own. They may
 * be negative, as in a map for fleeing. NULL makes them all 0. */
GRIDRAY_API bool gridray_query_set_starts(gridray_context *context, gridray_query *query,
                                          const gridray_point *cells, const double *costs,
                                          size_t count);
GRIDRAY_API bool gridray_query_set_goals(gridray_context *context, gridray_query *query,
                                         const gridray_point *cells, const double *costs,
                                         size_t count);

/* These cells count as walls, but for those that the traveller covers at a start. So one list of
 * where all units stand serves each of them. */
GRIDRAY_API bool gridray_query_set_avoided(gridray_context *context, gridray_query *query,
                                           const gridray_point *cells, size_t count);

/* No path may cost more. It starts as INFINITY. */
GRIDRAY_API bool gridray_query_set_max_cost(gridray_context *context, gridray_query *query,
                                            double cost);

/* A path may end once the traveller is this near to a goal, in a straight line from centre to
 * centre, whatever lies between. The goal itself may be blocked. It starts as 0. */
GRIDRAY_API bool gridray_query_set_reach(gridray_context *context, gridray_query *query,
                                         double distance);

/* The heading at the start, which matters only under a turn cost. */
typedef enum gridray_facing {
    GRIDRAY_FACING_ANY = 0, /* the first step turns for free */
    GRIDRAY_FACING_UP = 1,
    GRIDRAY_FACING_RIGHT = 2,
    GRIDRAY_FACING_DOWN = 3,
    GRIDRAY_FACING_LEFT = 4
} gridray_facing;

GRIDRAY_API bool gridray_query_set_facing(gridray_context *context, gridray_query *query,
                                          gridray_facing facing);

/* If no goal can be reached, go to the reachable cell that is closest to one in a straight line.
 * The outcome is still GRIDRAY_NO, but there is a path. */
#define GRIDRAY_ROUTE_NEAREST 1U
/* From a blocked start, first hop to the closest open position, for the distance times its cost.
 * The hop leaves the wall or the margin that the start is in, and crosses no other wall. */
#define GRIDRAY_ROUTE_ESCAPE 2U

GRIDRAY_API bool gridray_query_set_flags(gridray_context *context, gridray_query *query,
                                         uint32_t flags);

#ifdef __cplusplus
}
#endif
#endif
