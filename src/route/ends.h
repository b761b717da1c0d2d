/* From a query's starts and goals to the positions at which a search begins and ends. */
#ifndef GR_ROUTE_ENDS_H
#define GR_ROUTE_ENDS_H

#include "route/query.h"
#include "route/traveller.h"

typedef struct gr_end {
    gridray_point at;
    double cost;     /* above the least, so never negative */
    uint32_t origin; /* which of the query's cells it stands for */
    uint8_t inward;  /* the headings of neighbours that are ends at the same cost */
} gr_end;

typedef struct gr_ends {
    gr_end *items;
    size_t count, capacity;
    double least; /* what each costs at least, which a search leaves out */
} gr_ends;

bool gr_copy_ends(gridray_context *context, gr_ends *to, const gr_ends *from);
bool gr_same_ends(const gr_ends *a, const gr_ends *b);

/* Lists the cells as they are, blocked or not. */
bool gr_list_ends(gridray_context *context, gr_ends *ends, gr_cells cells);

/* Lists the positions within reach of a goal, blocked or not. `marks` is a clear plane, or has no
 * memory yet, and is left clear. */
bool gr_list_goals(gridray_context *context, gr_ends *ends, const gridray_traveller *traveller,
                   const gridray_query *query, gr_plane *marks);

/* Lists the starts where one can stand, and under GRIDRAY_ROUTE_ESCAPE the ways out of the others.
 */
bool gr_list_starts(gridray_context *context, gr_ends *ends, const gridray_traveller *traveller,
                    const gridray_query *query);

/* In a straight line, across wrapping edges. */
double gr_distance_between(const gr_grid *grid, gridray_point a, gridray_point b);

#endif
