/* The general search: A* over directed steps (Hart, Nilsson and Raphael, 1968). It handles every
 * map and every rule, can stop and go on, and mends itself after an edit. With no starts to aim at,
 * it is Dijkstra's search, and gives a field.
 *
 * It spreads from its sources, which are the goals unless it runs forward. Any number of goals then
 * share one search, its estimate has one place to aim at, and the path comes out in order.
 *
 * Why it is optimal: a node is expanded again whenever its g-cost falls, so until a start has its
 * least cost, some node of its shortest path waits with the right g-cost. That node's key is at
 * most the path's cost plus the estimate's slack, and the search ends only once all keys are
 * higher. */
#ifndef GR_ROUTE_ASTAR_SEARCH_H
#define GR_ROUTE_ASTAR_SEARCH_H

#include "base/budget.h"
#include "base/sort.h"
#include "route/astar/waves.h"
#include "route/estimate.h"
#include "route/path.h"
#include "route/tables/landmarks.h"

/* What a search is for. Its sources may be blocked. */
typedef struct gr_astar_task {
    const gridray_traveller *traveller;
    const gr_ends *sources;
    bool forward;
    double max_cost; /* on top of the sources' least */
    double turn_cost;
    gridray_facing facing;
} gr_astar_task;

/* All zeros is a search that has not begun. nodes.h says what a node is. */
typedef struct gr_astar {
    gr_astar_task task; /* its traveller is NULL while there is no search to go on with */
    gr_ends sources;
    uint64_t seen; /* edits */

    gr_box window; /* the cells that it can reach, and so needs memory for */
    int32_t stride, rows;
    size_t origin;
    unsigned headings; /* 0 without a turn cost */

    double scale; /* of all costs in the search */
    double buckets_per_cost;
    uint64_t limit; /* as an inverse g-cost */
    gr_estimator estimator;
    bool is_plain; /* the estimate is one distance */
    const gr_landmarks *landmarks;
    gr_landmarks start_landmarks;

    /* By node. The first two have `spare` items on either side, so that a vector may overhang. */
    uint64_t *inverse_g;
    uint32_t *diagonals; /* only if they break ties */
    uint16_t *ways;
    uint32_t *link_parents; /* only if there are links: the cell that a way by link leads to */
    size_t capacity, spare;

    gr_points expanded; /* the current wave comes last */
    bool unlisted;      /* some reached nodes are neither in that list nor waiting */
    gr_waves *waves;
    gr_indices gains;
    struct gr_tile_sweep *sweep;

    gr_points lost;                        /* nodes whose way an edit has broken */
    size_t lost_children, lost_neighbours; /* how many of them each stage of mending has done */
    gr_points pending;                     /* nodes to be queued again */
    bool needs_sources;
    bool is_fresh; /* it has not run yet */
    bool is_saved; /* its owner sets this if its costs must be the same to the last bit in any build
                    */

    gr_keyed_list sorted; /* for gr_astar_reached */
} gr_astar;

void gr_astar_release(gr_astar *search);

/* Starts afresh, unless it `may_continue` and is on this very task. */
bool gr_astar_begin(gridray_context *context, gr_astar *search, const gr_astar_task *task,
                    bool may_continue);

/* Each of these may be called again after GRIDRAY_LIMIT or an edit, once gr_astar_begin has been.
 */

/* Runs until the cheapest of `starts` is known, and gives it. After `most_nodes` expansions it
 * gives up, with GRIDRAY_LIMIT and its budget not spent. */
gridray_outcome gr_astar_find(gr_budget *budget, gr_astar *search, const gr_ends *starts,
                              size_t most_nodes, const gr_end **found);

/* Runs with no estimate until the cost of `cell` is known, or for NULL, that of every cell. */
bool gr_astar_flood(gr_budget *budget, gr_astar *search, const gridray_point *cell);

/* The results, in results.c. Costs leave out the least of the sources. */

/* INFINITY for a cell that has not been reached. The others need one that has. */
double gr_astar_cost(const gr_astar *search, gridray_point at);
/* The next cell toward the source; `at` itself there. */
gridray_point gr_astar_next(const gr_astar *search, gridray_point at);
/* Both give the way between `at` and its source, in the order of travel. */
size_t gr_astar_cells(const gr_astar *search, gridray_point at, gridray_point *cells,
                      size_t capacity);
bool gr_astar_path(gridray_context *context, const gr_astar *search, gridray_point at,
                   gr_path *path);

/* Writes that of every cell of the map, plus `least`. */
void gr_astar_copy_costs(const gr_astar *search, double least, double *costs);

/* Lists the cells that a finished flood has reached, in reading order. */
bool gr_astar_reached(gridray_context *context, gr_astar *search, gr_points *cells);

#endif
