/* The ball game, solved without search. */
#ifndef GR_SOLVE_PAIRING_H
#define GR_SOLVE_PAIRING_H

#include "solve/job.h"

/* True for one red hole, one blue hole and turnable triangles, under the rule all-used. */
bool gr_pairing_applies(const gr_level *level);

/* Counts the solutions, and fills up to two settings with those that take the fewest clicks. */
bool gr_solve_by_pairing(gr_budget *budget, const gr_level *level,
                         gr_setting settings[GR_KEPT_SOLUTIONS], uint64_t *count);

#endif
