/* Short proofs that a level has no solution. */
#ifndef GR_SOLVE_REFUTE_H
#define GR_SOLVE_REFUTE_H

#include "solve/reach.h"

typedef struct gr_reason {
    gridray_reason kind;
    gr_points cells;
    char text[256];
} gr_reason;

/* Tries arguments that take no search. GRIDRAY_NO, with the reason, if one holds; GRIDRAY_YES says
 * only that none does. */
gridray_outcome gr_refute(gr_job *job, const gr_prospect *reach, gr_reason *reason);

/* Sets the kind and the text, in which the first "@" stands for the list of the reason's cells. */
void gr_give_reason(gr_reason *reason, gridray_reason kind, const char *format, ...)
    GR_PRINTF(3, 4);

#endif
