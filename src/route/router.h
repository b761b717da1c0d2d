#ifndef GR_ROUTE_ROUTER_H
#define GR_ROUTE_ROUTER_H

#include <gridray/route.h>

#include "route/astar/search.h"
#include "route/closest.h"
#include "route/detour.h"
#include "route/jump/search.h"
#include "route/regions.h"
#include "route/tables/prepared.h"

/* How far a query had come when it was stopped. It never goes back to an earlier stage, and the
 * last two can always go on, so a query is answered unless edits keep undoing more than a slice
 * does. */
typedef enum gr_stage { GR_UNBEGUN, GR_BY_JUMPS, GR_BY_ASTAR, GR_BY_FLOOD } gr_stage;

/* What a router has learnt about one view. */
typedef struct gr_knowledge {
    gr_jump_graph graph;
    gr_regions regions;
} gr_knowledge;

/* Each search's memory is taken when a query first needs that search. */
struct gridray_router {
    const gridray_traveller *traveller;
    const gridray_traveller *view; /* of the last query: that, or the detour's copy */
    gr_knowledge *known;           /* about that view */
    gr_path path;
    gridray_miss miss;

    gr_ends starts, goals;
    gr_ends worthwhile; /* the goals that a shortest path may end at */
    double max_cost;    /* less what the ends cost at least */
    gridray_facing facing;

    gr_stage stage;
    bool has_jumps;    /* `jumps` is a stopped search for this query */
    unsigned restarts; /* of that search, because of edits */
    uint64_t slices;   /* calls that the query has had before this one */
    gridray_query stopped;

    gr_knowledge knowledge[2];
    gr_detour detour;
    gr_jump_search jumps;
    gr_lookup lookup;
    gr_astar astar;

    gr_plane marks; /* clear between calls */
    gr_closest closest;
    gr_points cells; /* of a flood, or of a path that is being smoothed */
    GR_LIST(double) path_costs;
    gr_path spare_path;
};

/* Answers a query that has been checked. */
gridray_outcome gr_router_answer(gr_budget *budget, gridray_router *router,
                                 const gridray_query *query);

/* choice.c: picks a search, and finds the path from one of `starts` to one of `worthwhile`. */
gridray_outcome gr_find_path(gr_budget *budget, gridray_router *router);

/* nearest.c: finds the path to the reachable cell that is closest to a goal. GRIDRAY_NO is the
 * usual outcome; after an edit between slices, it may be GRIDRAY_YES with a path to a goal. */
gridray_outcome gr_find_nearest(gr_budget *budget, gridray_router *router,
                                const gridray_query *query);

/* straighten.c: takes turns out of the path, at the same cost. */
void gr_straighten(const gridray_traveller *traveller, gr_path *path);

#endif
