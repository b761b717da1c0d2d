/* The directed steps of a view. gr_can_step says what they are; the rest gives the same faster. */
#ifndef GR_ROUTE_STEPS_H
#define GR_ROUTE_STEPS_H

#include "route/traveller.h"

/* `from` is on the grid. */
bool gr_can_step(const gridray_traveller *traveller, gridray_point from, unsigned heading);

/* Does a forbidden step rule this one out? A diagonal needs both ways round its corner. */
bool gr_is_barred(const gridray_traveller *traveller, gridray_point from, unsigned heading);

/* How many of the two squares beside a diagonal are blocked. */
int32_t gr_walls_beside(const gridray_traveller *traveller, gridray_point from, unsigned heading);

/* The headings of the neighbours that one can step to from a cell where one can stand, or `forward`
 * being false, from which one can step to it. These are the steps that cross no edge. */
GR_INLINE unsigned gr_inner_steps(const gridray_traveller *traveller, gridray_point at,
                                  bool forward) {
    if (!traveller->exits)
        return gr_legal_steps(traveller, at);
    return (forward ? traveller->exits : traveller->entries)[gr_cell_index(&traveller->grid, at)];
}

/* And these are the ones that do. */
unsigned gr_seam_steps(const gridray_traveller *traveller, gridray_point at, bool forward);

static inline unsigned gr_all_steps(const gridray_traveller *traveller, gridray_point at,
                                    bool forward) {
    return gr_inner_steps(traveller, at, forward) |
           (gr_on_seam(&traveller->grid, at) ? gr_seam_steps(traveller, at, forward) : 0);
}

#endif
