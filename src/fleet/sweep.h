/* Distances to 16 goals at once, one in each lane of a vector.
 *
 * A strip is a row of vertices with an arc from each to the next. It takes the distances of the
 * strips above and below, and passes them along itself both ways. Strips are swept down the map and
 * up again until none changes. Goals that lie together settle together, in a few sweeps. */
#ifndef GR_FLEET_SWEEP_H
#define GR_FLEET_SWEEP_H

#include "fleet/distances.h"

enum { GR_SWEEP_LANES = GR_BLOCK_BYTES };

/* The distances of one vertex, in two vectors of the size that every processor has. */
typedef int16_t gr_half_lanes __attribute__((vector_size(16)));
typedef struct gr_lanes {
    gr_half_lanes low, high;
} gr_lanes;

typedef struct gr_sweep {
    uint32_t vertices, strips;
    uint32_t (*beside)[2]; /* by vertex: its neighbours off the strip, or else `vertices` */
    uint8_t (*arcs)[GR_TOLLED_ARCS]; /* the numbers of the arcs to those, and then back and on */
    const gr_tolls *tolls;           /* NULL to count steps */
    uint32_t *strip_of;
    uint32_t *strip_starts;
    gr_adjacency touching; /* by strip */
    bool *stale;           /* by strip */
    void *memory;
    gr_lanes *lanes; /* by vertex, with one more that is never reached */
} gr_sweep;

/* The place of a cell on the Z-order curve, which keeps near cells together. */
uint32_t gr_z_order(gridray_point at);

/* Plain squares do, unless their distances are too long for a lane. */
bool gr_can_sweep(const gr_roadmap *roadmap);

/* Release the sweep whether or not this succeeds. */
bool gr_sweep_init(gridray_context *context, gr_sweep *sweep, const gr_roadmap *roadmap);
void gr_sweep_release(gr_sweep *sweep);

/* Fills the tables of up to 16 slots that begin a block, and their `distance`. */
bool gr_sweep_block(gr_budget *budget, gr_sweep *sweep, gr_table_slot *slots, size_t count);

#endif
