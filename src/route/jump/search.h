/* Jump point search (Harabor and Grastien, 2011), wherever the ground is regular, and step by step
 * where it is not. It runs from the goals back to the one start. */
#ifndef GR_ROUTE_JUMP_SEARCH_H
#define GR_ROUTE_JUMP_SEARCH_H

#include "base/budget.h"
#include "route/estimate.h"
#include "route/jump/graph.h"
#include "route/jump/queue.h"
#include "route/path.h"
#include "route/tables/landmarks.h"

/* The start and the goals are open, and there are from 1 to GR_JUMP_SOURCES goals. */
typedef struct gr_jump_task {
    const gridray_traveller *traveller;
    gr_jump_graph *graph;
    gridray_point start;
    const gr_ends *goals;
    const gr_estimator *estimator;
    double max_cost;
} gr_jump_task;

/* An origin of the estimate. */
typedef struct gr_jump_origin {
    gridray_point at;
    uint64_t length;
} gr_jump_origin;

/* All zeros is a search that has not begun. */
typedef struct gr_jump_search {
    const gridray_traveller *traveller;
    gr_jump_graph *graph;
    gridray_point start;
    gr_ends goals;
    uint64_t seen; /* edits */

    gr_estimator estimator; /* and the same in lengths: */
    gr_step_lengths steps;
    uint64_t slack, ceiling;
    gr_jump_origin origins[GR_MOST_ORIGINS];
    bool is_plain;
    const gr_jump_landmarks *landmarks; /* NULL for none */
    const int16_t *start_landmarks;
    uint64_t landmark_unit;
    const gr_landmarks *cost_landmarks; /* on terrain, in place of those */
    gr_landmarks start_costs;
    double cost_per_unit;

    uint64_t best;    /* the length of the best whole path so far, or just over the limit */
    uint32_t last;    /* the vertex from which that path reaches the start */
    uint64_t highest; /* of the keys so far */
    gr_indices expanded;
    gr_tree tree;
    gr_queue queue;
} gr_jump_search;

void gr_jump_search_release(gr_jump_search *search);
bool gr_jump_search_begin(gridray_context *context, gr_jump_search *search,
                          const gr_jump_task *task);

/* Can a search that was stopped go on with this task? Not if an edit has touched what it did. */
bool gr_jump_search_holds(gr_jump_search *search, const gr_jump_task *task);

gridray_outcome gr_jump_search_run(gr_budget *budget, gr_jump_search *search, gr_path *path);

/* After GRIDRAY_NO: may there be a path that is too dear for lengths in fixed point? */
bool gr_jump_search_overflowed(const gr_jump_search *search);

#endif
