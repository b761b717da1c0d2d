/* The shortest path in the plane, where blocked cells are solid squares. */
#ifndef GRIDRAY_ANY_ANGLE_H
#define GRIDRAY_ANY_ANGLE_H

#include "route.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A place in the plane, in cells. The centre of cell 3,4 is 3,4, and its top left corner is
 * 2.5,3.5. */
typedef struct gridray_position {
    double x, y;
} gridray_position;

/* Working memory and the last path, for one traveller, which must outlive it. Reuse it, one for
 * each thread: it remembers what each corner sees, until an edit changes that. */
typedef struct gridray_any_angle gridray_any_angle;

GRIDRAY_API gridray_any_angle *gridray_any_angle_new(gridray_context *context,
                                                     const gridray_traveller *traveller);
GRIDRAY_API void gridray_any_angle_free(gridray_any_angle *finder);

/* The ends are the top left corners of their cells, and not their centres. */
#define GRIDRAY_ANY_ANGLE_TOP_LEFT 256U

/* GRIDRAY_YES with a shortest path to the nearest goal, or GRIDRAY_NO. The path may touch blocked
 * cells, and passes between two that share only a corner just under GRIDRAY_CORNERS_ANY. `flags`
 * may hold GRIDRAY_ROUTE_NEAREST and GRIDRAY_ANY_ANGLE_TOP_LEFT.
 *
 * It fails unless the open cells are squares that all cost the same, with no links, forbidden
 * steps, wrapping edges or turn cost. After GRIDRAY_LIMIT, the next call starts afresh. */
GRIDRAY_API gridray_outcome gridray_any_angle_route(gridray_context *context,
                                                    gridray_any_angle *finder, gridray_point from,
                                                    const gridray_point *goals, size_t count,
                                                    uint32_t flags);

/* Why the last query gave GRIDRAY_NO. */
GRIDRAY_API gridray_miss gridray_any_angle_miss(const gridray_any_angle *finder);

/* The last path's length in cells, and that times the cost of the ground; INFINITY for no path. */
GRIDRAY_API double gridray_any_angle_length(const gridray_any_angle *finder);
GRIDRAY_API double gridray_any_angle_cost(const gridray_any_angle *finder);

/* Its ends, and the corners where it turns. The finder owns them, until its next query. */
GRIDRAY_API const gridray_position *gridray_any_angle_turns(const gridray_any_angle *finder,
                                                            size_t *count);

/* The costs from from[i] to to[i], on up to `threads` threads, as gridray_batch_route gives them.
 * `flags` may hold GRIDRAY_ANY_ANGLE_TOP_LEFT. */
GRIDRAY_API gridray_outcome gridray_any_angle_batch(gridray_context *context,
                                                    const gridray_traveller *traveller,
                                                    const gridray_point *from,
                                                    const gridray_point *to, size_t count,
                                                    int32_t threads, uint32_t flags, double *costs);

/* As gridray_map_cell_to_world, for any position. */
GRIDRAY_API bool gridray_map_position_to_world(gridray_context *context, const gridray_map *map,
                                               gridray_position at, double *x, double *y);

#ifdef __cplusplus
}
#endif
#endif
