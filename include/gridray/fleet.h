/* fleet: many travellers on one map, which never collide. */
#ifndef GRIDRAY_FLEET_H
#define GRIDRAY_FLEET_H

#include "traveller.h"

#ifdef __cplusplus
extern "C" {
#endif

/* In each time step each member of a fleet waits, takes a link, or moves to a neighbour: one of
 * four on squares, whatever the traveller's rule for diagonals, and of six on hexes. No two share a
 * cell or swap cells. Every move takes one time step, whatever it would cost a route. */
typedef struct gridray_fleet gridray_fleet;

/* All members are of this one kind, which must outlive the fleet. It is refused if it has a
 * footprint of several cells, or a turn cost. The fleet notices every edit of the map. */
GRIDRAY_API gridray_fleet *gridray_fleet_new(gridray_context *context,
                                             const gridray_traveller *traveller);
GRIDRAY_API void gridray_fleet_free(gridray_fleet *fleet);

/* Puts a member on an open cell that has none. It gets the lowest number that is not in use, from
 * 0. `member` may be NULL. */
GRIDRAY_API bool gridray_fleet_add(gridray_context *context, gridray_fleet *fleet, gridray_point at,
                                   gridray_point goal, size_t *member);
GRIDRAY_API bool gridray_fleet_remove(gridray_context *context, gridray_fleet *fleet,
                                      size_t member);
GRIDRAY_API bool gridray_fleet_set_goal(gridray_context *context, gridray_fleet *fleet,
                                        size_t member, gridray_point goal);

/* A fleet with a member for each of the first `rows` rows (0 for all) of a Moving AI scenario, or
 * of a CSV of start x, start y, goal x and goal y. Two rows with one start or one goal, or either
 * in a wall, are an error. */
GRIDRAY_API gridray_fleet *gridray_fleet_read(gridray_context *context, const void *text,
                                              size_t size, const gridray_traveller *traveller,
                                              size_t rows);

/* One more than the highest number in use. */
GRIDRAY_API size_t gridray_fleet_size(const gridray_fleet *fleet);
/* Both are -1,-1 for a number that is not in use. */
GRIDRAY_API gridray_point gridray_fleet_position(const gridray_fleet *fleet, size_t member);
GRIDRAY_API gridray_point gridray_fleet_goal(const gridray_fleet *fleet, size_t member);

/* Plans how all get from where they are to their goals, which must differ. Given the time it finds
 * a plan if there is one, and GRIDRAY_NO is a proof that there is none. The plan holds until a
 * member or a goal changes, or an edit of the map changes which moves there are. */
GRIDRAY_API gridray_outcome gridray_fleet_plan(gridray_context *context, gridray_fleet *fleet);

/* Lowers the plan's sum of costs on up to `threads` threads; 0 means all cores. It goes on until
 * the context's limit on work, or its progress handler, ends it with GRIDRAY_LIMIT, so set one of
 * them. GRIDRAY_YES means that the lower bound was reached. However it ends, the fleet has the best
 * plan so far, and a further call goes on from there. The allocator is called from every thread. */
GRIDRAY_API gridray_outcome gridray_fleet_improve(gridray_context *context, gridray_fleet *fleet,
                                                  int32_t threads);

/* A member's cost is the time at which it last arrives at its goal. These tell of the last plan as
 * it was made or improved, and are 0 if there is none. */
GRIDRAY_API uint64_t gridray_fleet_sum_of_costs(const gridray_fleet *fleet);
/* The largest cost. */
GRIDRAY_API uint64_t gridray_fleet_makespan(const gridray_fleet *fleet);
/* The sum of the costs that the members would have, each alone on the map. It is also known after
 * a search that found no plan, unless some member has no way, or a limit came first. */
GRIDRAY_API uint64_t gridray_fleet_lower_bound(const gridray_fleet *fleet);
/* Copies up to `capacity` of a member's cells at times 0, 1, ... up to its cost, and returns how
 * many there are. */
GRIDRAY_API size_t gridray_fleet_path(const gridray_fleet *fleet, size_t member,
                                      gridray_point *cells, size_t capacity);

/* Moves all members on by one time step, or none unless it answers GRIDRAY_YES. They follow the
 * plan while it holds. Without one they look a single step ahead, which is quick and lets them
 * share goals, but does not promise that all arrive. A member with no way to its goal only makes
 * room for others, and one whose own cell has been blocked stays there. */
GRIDRAY_API gridray_outcome gridray_fleet_step(gridray_context *context, gridray_fleet *fleet);

/* An `<svg>` element that plays the last plan over and over. Free it with gridray_free. Returns
 * NULL on failure. */
GRIDRAY_API char *gridray_fleet_svg(gridray_context *context, const gridray_fleet *fleet);

#ifdef __cplusplus
}
#endif
#endif
