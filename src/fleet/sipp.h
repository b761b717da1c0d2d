/* The quickest path of one agent among the paths of all others: A* over safe intervals (Phillips
 * and Likhachev, ICRA 2011). */
#ifndef GR_FLEET_SIPP_H
#define GR_FLEET_SIPP_H

#include "base/random.h"
#include "fleet/timetable.h"

/* Working memory; all zeros at first. */
typedef struct gr_sipp {
    GR_LIST(struct gr_sipp_node) nodes;
    uint32_t *last_node; /* by vertex. It is stale unless that node is on the vertex */
    gr_indices buckets;
    gr_random random;
    bool hasty; /* it overrates the way still to go: far fewer nodes, for a little more delay */
    uint64_t work;
} gr_sipp;

/* GRIDRAY_NO unless it finds a path that costs `most` or less, before `work` passes `give_up`. */
gridray_outcome gr_sipp_search(gridray_context *context, gr_sipp *sipp, const gr_roadmap *roadmap,
                               const gr_timetable *table, const gr_agent *agent, uint32_t most,
                               uint64_t give_up, gr_indices *path);
void gr_sipp_release(gr_sipp *sipp);

#endif
