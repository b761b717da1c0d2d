#ifndef GR_ROUTE_QUERY_H
#define GR_ROUTE_QUERY_H

#include <gridray/query.h>

#include "grid/grid.h"

#include <math.h>

typedef struct gr_cells {
    const gridray_point *items;
    const double *costs; /* NULL if they are all 0 */
    size_t count;
} gr_cells;

enum { GR_STARTS, GR_GOALS, GR_AVOIDED, GR_CELL_LISTS };

/* A simple call makes one on the stack, which points at its caller's arrays and owns nothing. */
struct gridray_query {
    gr_cells cells[GR_CELL_LISTS];
    double max_cost, reach;
    gridray_facing facing;
    uint32_t flags;
    struct {
        gr_points items;
        GR_LIST(double) costs;
    } owned[GR_CELL_LISTS];
};

void gr_query_release(gridray_query *query);
bool gr_query_copy(gridray_context *context, gridray_query *to, const gridray_query *from);

/* Do they ask the same, but for the cells to avoid? Those change as the map does. */
bool gr_same_query(const gridray_query *a, const gridray_query *b);

/* Refuses unknown flags, and cells off the grid. */
bool gr_check_query(gridray_context *context, const gridray_query *query, const gr_grid *grid);

/* Sums of the same costs in another order may differ in their last places. */
static inline double gr_with_rounding(double limit) {
    return limit + fabs(limit) * 1e-12;
}

/* What a limit leaves for the way itself, once its ends have cost `spent`. */
static inline double gr_room_under(double limit, double spent) {
    return gr_with_rounding(limit) - spent + fabs(spent) * 1e-15;
}

#endif
