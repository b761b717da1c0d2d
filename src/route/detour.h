/* Cells to avoid. A worker that is given some keeps a copy of its traveller, to which they are
 * walls. So they obey every rule that walls do, every search runs at its usual speed, and a change
 * of the list is an edit like any other. */
#ifndef GR_ROUTE_DETOUR_H
#define GR_ROUTE_DETOUR_H

#include "route/query.h"
#include "route/traveller.h"

typedef struct gr_detour {
    gridray_traveller *copy; /* NULL until it is needed */
    uint64_t seen;           /* of the original's edits */
    gr_points avoided;
    gr_plane wanted; /* clear between calls */
} gr_detour;

/* Brings the copy up to date, and returns it; NULL when memory runs out. The cells that the
 * traveller covers at `starts` are left as they are. */
const gridray_traveller *gr_detour_view(gridray_context *context, gr_detour *detour,
                                        const gridray_traveller *traveller, gr_cells avoided,
                                        gr_cells starts);
/* The same, with the cells to avoid as they were. */
bool gr_detour_follow(gridray_context *context, gr_detour *detour,
                      const gridray_traveller *traveller);
void gr_detour_release(gr_detour *detour);

#endif
