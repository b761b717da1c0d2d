/* Subgoals: the cells at the corners of walls, where a shortest path can be forced to turn. Between
 * any two cells, some shortest path is made of legs from subgoal to subgoal (Uras, Koenig and
 * Hernandez, "Subgoal Graphs for Optimal Pathfinding in Eight-Neighbor Grids", 2013). */
#ifndef GR_ROUTE_TABLES_SUBGOALS_H
#define GR_ROUTE_TABLES_SUBGOALS_H

#include "route/traveller.h"

typedef struct gr_subgoals {
    gr_plane cells;
    gr_plane stops[2]; /* subgoals and walls: by columns, and by rows */
    uint32_t *before;  /* the number of subgoals before each word of `cells` */
    size_t count;
} gr_subgoals;

bool gr_find_subgoals(gridray_context *context, gr_subgoals *subgoals,
                      const gridray_traveller *traveller);
/* A new list of them all, in reading order. */
gridray_point *gr_subgoal_points(gridray_context *context, const gr_subgoals *subgoals);
void gr_subgoals_release(gr_subgoals *subgoals);

static inline bool gr_is_subgoal(const gr_subgoals *subgoals, const gridray_traveller *traveller,
                                 gridray_point at) {
    return gr_bit(subgoals->cells.words, gr_row_bit(&traveller->grid, at));
}

/* A subgoal's place in reading order. */
static inline uint32_t gr_subgoal_number(const gr_subgoals *subgoals,
                                         const gridray_traveller *traveller, gridray_point at) {
    size_t bit = gr_row_bit(&traveller->grid, at);
    uint64_t earlier = subgoals->cells.words[bit / 64] & ~(UINT64_MAX << (bit % 64));
    return subgoals->before[bit / 64] + gr_count_bits(earlier);
}

/* The cells of a straight line, after `from`. */
typedef struct gr_ray {
    gridray_point from;
    uint32_t heading;
    int32_t steps;
} gr_ray;

/* What free legs from one cell reach. Among it is every cell to which no shortest path passes a
 * subgoal. */
typedef struct gr_lookout {
    gr_points subgoals;
    bool lists_rays;
    GR_LIST(gr_ray) rays; /* which cover the other cells */
    uint64_t swept;       /* a measure of the work */
} gr_lookout;

bool gr_look_round(gridray_context *context, const gr_subgoals *subgoals,
                   const gridray_traveller *traveller, gridray_point from, gr_lookout *lookout);
void gr_lookout_release(gr_lookout *lookout);

#endif
