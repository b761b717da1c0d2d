/* Lowers the sum of costs of a plan, for as long as it may. */
#ifndef GR_FLEET_IMPROVE_H
#define GR_FLEET_IMPROVE_H

#include "fleet/plan.h"

typedef struct gr_improver gr_improver;

/* `*state` is NULL at first, and keeps the search's state for a further call on the same plan.
 * GRIDRAY_YES once the plan meets its lower bound. Whatever the outcome, the plan is whole. */
gridray_outcome gr_improve_plan(gr_budget *budget, gr_improver **state, gr_fleet_plan *plan,
                                int32_t threads);
void gr_improver_free(gr_improver *improver);

#endif
