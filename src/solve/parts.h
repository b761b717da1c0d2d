/* Solves a level part by part, where no beam can get from one part to another. */
#ifndef GR_SOLVE_PARTS_H
#define GR_SOLVE_PARTS_H

#include "solve/refute.h"

typedef struct gr_level_parts {
    const gr_prospect *reach;
    gr_indices members; /* the sites, part after part */
    gr_indices
        firsts; /* by part, and one more: where its members begin. Empty if there is no split */
    uint32_t *ranks; /* by site: its place in its part */
    /* Several parts can draw on a stock that may run out. */
    bool share_stock;
} gr_level_parts;

/* For a level that gr_refute has passed. Release the parts in any case. */
bool gr_find_parts(gr_job *job, const gr_prospect *reach, gr_level_parts *parts);
void gr_parts_release(gr_level_parts *parts);

/* Pursues the job's goal. GR_GAVE_UP if that takes a look at the level as a whole. If a part is
 * refuted without search, `reason` tells how. */
gr_progress gr_solve_by_parts(gr_job *job, const gr_level_parts *parts, gr_reason *reason);

#endif
