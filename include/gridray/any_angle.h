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
#define GRIDRAY_ANY_ANGLE_TOP_LEFT 1U

/* GRIDRAY_YES with a shortest path, or GRIDRAY_NO. The path may touch blocked cells, and passes
 * between two that share only a corner just under GRIDRAY_CORNERS_ANY. `flags` is the above, or 0.
 *
 * It fails unless the open cells are squares that all cost the same, with no links, forbidden
 * steps, wrapping edges or turn cost. After GRIDRAY_LIMIT, the next call starts afresh. */
GRIDRAY_API gridray_outcome gridray_any_angle_route(gridray_context *context,
                                                    gridray_any_angle *finder, gridray_point from,
                                                    gridray_point to, uint32_t flags);

/* The same between centres, with all that a query can say. Each start takes a search of its own.
 * GRIDRAY_ROUTE_NEAREST cannot go with a max cost. */
GRIDRAY_API gridray_outcome gridray_any_angle_query(gridray_context *context,
                                                    gridray_any_angle *finder,
                                                    const gridray_query *query);

/* Why the last query gave GRIDRAY_NO. */
GRIDRAY_API gridray_miss gridray_any_angle_miss(const gridray_any_angle *finder);

/* The last path's length in cells, and its cost; INFINITY for no path. */
GRIDRAY_API double gridray_any_angle_length(const gridray_any_angle *finder);
GRIDRAY_API double gridray_any_angle_cost(const gridray_any_angle *finder);

/* Its ends, and the corners where it turns. The finder owns them, until its next query. */
GRIDRAY_API const gridray_position *gridray_any_angle_turns(const gridray_any_angle *finder,
                                                            size_t *count);

/* Fills `costs` with that from each cell to its cheapest goal, row by row; INFINITY where there is
 * no way. GRIDRAY_NO if every goal is blocked. Paths are the same both ways, so with a max cost
 * this is also a range. The last path stays. */
GRIDRAY_API gridray_outcome gridray_any_angle_field(gridray_context *context,
                                                    gridray_any_angle *finder,
                                                    const gridray_query *query, double *costs);

/* Builds tables that make such paths much faster, on up to `threads` threads; 0 means all cores.
 * They go unused while any cell differs from how it was. */
GRIDRAY_API gridray_outcome gridray_any_angle_prepare(gridray_context *context,
                                                      gridray_traveller *traveller,
                                                      int32_t threads);

/* As gridray_route_batch. `flags` are those of gridray_any_angle_route. */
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
