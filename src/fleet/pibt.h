/* One time step for all agents, by priority inheritance with backtracking (Okumura and others, AIJ
 * 2022): each takes the best vertex that is left, and whoever stands there must move on or refuse.
 * Two that meet in a corridor back out to where they can pass (Okumura, IJCAI 2023), and ties go to
 * the move that is least in the neighbours' way (their hindrance). */
#ifndef GR_FLEET_PIBT_H
#define GR_FLEET_PIBT_H

#include "base/random.h"
#include "fleet/distances.h"

/* The agents on a vertex before the step and after it, or GR_NO_INDEX. */
typedef struct gr_tenants {
    uint32_t now, next;
} gr_tenants;

typedef struct gr_pibt {
    const gr_roadmap *roadmap;
    const gr_tolls *tolls; /* those of the agents' guides, if they have any */
    bool guided;           /* they steer by those now */
    gr_tenants *tenants;
    struct gr_pibt_frame *frames;
    uint64_t *choices;
    gr_random random;

    /* Of the step under way. */
    const gr_agent *agents;
    uint32_t count;
    const uint32_t *now;
    uint32_t *next;
} gr_pibt;

/* Release it whether or not this succeeds. */
bool gr_pibt_init(gridray_context *context, gr_pibt *pibt, const gr_roadmap *roadmap,
                  size_t most_agents);
void gr_pibt_release(gr_pibt *pibt);

/* A step from the vertices `now` to `next` is: begin, any number of demands, choose, and end. */
void gr_pibt_begin(gr_pibt *pibt, const gr_agent *agents, uint32_t count, const uint32_t *now,
                   uint32_t *next);
/* Fixes an agent's move. False if it collides with an earlier demand. */
bool gr_pibt_demand(gr_pibt *pibt, uint32_t agent, uint32_t vertex);
/* Moves the others, the first in `order` first. It can only fail after a demand. */
bool gr_pibt_choose(gr_pibt *pibt, const uint32_t *order);
void gr_pibt_end(gr_pibt *pibt);

#endif
