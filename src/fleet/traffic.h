/* Plans in which the agents keep to lanes. In a crowd most time is lost to meeting head on, which
 * no repair of a few paths can mend.
 *
 * Each agent has a guide: its cheapest path when arcs carry tolls for the other guides, mainly for
 * those that come the other way (after Chen and others, AAAI 2024). Choosing the guides again and
 * again sorts the traffic into lanes. LaCAM then steers by the tables that the guides came from. */
#ifndef GR_FLEET_TRAFFIC_H
#define GR_FLEET_TRAFFIC_H

#include "base/sort.h"
#include "fleet/pibt.h"
#include "fleet/plan.h"
#include "fleet/sweep.h"

/* What makes an arc dear. */
enum { GR_ONCOMING, GR_ONCOMING_IN_NARROWS, GR_CROWDING, GR_HOMES, GR_TOLL_KINDS };

typedef struct gr_toll_rates {
    uint32_t of[GR_TOLL_KINDS];
} gr_toll_rates;

typedef struct gr_traffic {
    gr_fleet_plan plan; /* the last one made, with agents and tables of its own */
    gr_toll_rates rates;
    gr_sweep sweep;
    gr_pibt pibt;
    gr_keyed_list by_goal;
    uint8_t *tables;
    gr_indices *guides;
    gr_tolls *tolls;
    struct gr_vertex_load *loads;
    uint32_t mean_distance;
} gr_traffic;

/* For a plan whose roadmap gr_can_sweep. Release it whether or not this succeeds. */
bool gr_traffic_init(gridray_context *context, gr_traffic *traffic, const gr_fleet_plan *plan);
void gr_traffic_release(gr_traffic *traffic);

/* Chooses every guide again under `traffic->rates`. */
bool gr_choose_guides(gr_budget *budget, gr_traffic *traffic);

/* Fills `traffic->plan` by the guides. */
gridray_outcome gr_follow_guides(gr_budget *budget, gr_traffic *traffic);

#endif
