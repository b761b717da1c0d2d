/* The reference solver: it traces every setting there is, so it suits small levels only. */
#ifndef REFERENCE_SOLVE_H
#define REFERENCE_SOLVE_H

#include "reference/level.h"

typedef struct ref_solutions {
    /* Distinct winning settings of the pieces that beams touch or start from. */
    long count;
    /* Of the best one, if any: the fewest pieces placed, and with those the fewest clicks. */
    int fewest_pieces, fewest_clicks;
} ref_solutions;

ref_solutions ref_solve(const ref_level *level);

#endif
