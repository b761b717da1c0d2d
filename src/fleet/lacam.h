/* LaCAM (Okumura, AAAI 2023): a depth-first search over configurations, the positions of all agents
 * at one time. PIBT proposes a successor. Each time the search comes back to a configuration, it
 * demands other moves of ever more agents, so that in the end it has tried every successor. */
#ifndef GR_FLEET_LACAM_H
#define GR_FLEET_LACAM_H

#include "fleet/pibt.h"

/* Every agent has a way to its own goal. Earlier ones have the right of way at first. On
 * GRIDRAY_YES, each path has its agent's vertices up to its last arrival. */
gridray_outcome gr_lacam(gr_budget *budget, gr_pibt *pibt, const gr_agent *agents, uint32_t count,
                         gr_indices *paths);

#endif
