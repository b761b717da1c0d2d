/* Large-neighbourhood search: one small repair of a plan after another.
 *
 * It goes in rounds. A fixed number of crews try repairs on the plan as it stands, each for a fixed
 * amount of work, and then the repairs are made in order, where they still fit. Threads only share
 * out the crews, so their number has no effect on the result. */
#ifndef GR_FLEET_LNS_H
#define GR_FLEET_LNS_H

#include "fleet/plan.h"

/* Nothing else may change the plan while this lives. */
typedef struct gr_lns gr_lns;

gr_lns *gr_lns_new(gridray_context *context, gr_fleet_plan *plan);
void gr_lns_free(gr_lns *lns);

/* For a plan above its lower bound. If memory runs out the plan is whole, but `lns` is of no more
 * use. */
bool gr_lns_round(gr_budget *budget, gr_lns *lns, int32_t threads);

#endif
