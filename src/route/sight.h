/* Straight lines through a view. A line's far end may lie beyond a wrapping edge. */
#ifndef GR_ROUTE_SIGHT_H
#define GR_ROUTE_SIGHT_H

#include "route/traveller.h"

/* Does the line from a blocked start keep out of walls, once it has left those that it starts in?
 * It may cross the margin round them. */
bool gr_can_get_out(const gridray_traveller *traveller, gridray_point from, gridray_point to);

/* May a line pass from one cell to the next, if that is open? */
bool gr_line_may_pass(const gridray_traveller *traveller, gridray_point from, unsigned heading);

#endif
