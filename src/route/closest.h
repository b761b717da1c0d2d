/* The cells of a plane that are closest to any of some points, in a straight line. */
#ifndef GR_ROUTE_CLOSEST_H
#define GR_ROUTE_CLOSEST_H

#include "route/query.h"

/* Working memory, and the result. */
typedef struct gr_closest {
    gr_points cells; /* in which a cell may come more than once */
    gr_points points;
    GR_LIST(gr_box) boxes;
} gr_closest;

/* There is at least one point. */
bool gr_find_closest(gridray_context *context, gr_closest *closest, const gr_grid *grid,
                     const gr_plane *plane, gr_cells points);
void gr_closest_release(gr_closest *closest);

#endif
