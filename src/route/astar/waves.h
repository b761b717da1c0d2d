/* The queue of A*: a ring of buckets, each an array that is taken whole. The nodes of one such wave
 * are independent, so the processor overlaps their cache misses. */
#ifndef GR_ROUTE_ASTAR_WAVES_H
#define GR_ROUTE_ASTAR_WAVES_H

#include "base/plane.h"
#include "route/heap.h"

enum { GR_WAVE_RING = 512 };
#define GR_NO_BUCKET UINT64_MAX

typedef struct gr_waves {
    uint64_t bucket;
    uint64_t occupied[GR_WAVE_RING / 64];
    gr_points ring[GR_WAVE_RING];
    gr_heap far; /* nodes past the ring, keyed by their bucket */
    gridray_point drained;
} gr_waves;

/* Nodes that the queue lends, until the next is added. */
typedef struct gr_wave {
    const gridray_point *nodes;
    size_t count;
} gr_wave;

void gr_waves_release(gr_waves *waves);
bool gr_waves_add_far(gridray_context *context, gr_waves *waves, uint64_t bucket, gridray_point at);

/* A bucket that has passed counts as the current one. */
GR_INLINE bool gr_waves_add(gridray_context *context, gr_waves *waves, uint64_t bucket,
                            gridray_point at) {
    bucket = GR_MAX(bucket, waves->bucket);
    if (bucket - waves->bucket >= GR_WAVE_RING)
        return gr_waves_add_far(context, waves, bucket, at);
    gr_set_bit(waves->occupied, bucket % GR_WAVE_RING);
    return GR_PUSH(context, waves->ring[bucket % GR_WAVE_RING], at);
}

/* Moves on to the first bucket that has nodes. If there are none, that is GR_NO_BUCKET. */
bool gr_waves_advance(gridray_context *context, gr_waves *waves);

/* Takes up to `most` nodes of the current bucket. */
gr_wave gr_waves_take(gr_waves *waves, uint64_t most);

/* Takes some nodes, in no order; none once the queue is empty. Any bucket may then be the current.
 */
gr_wave gr_waves_drain(gr_waves *waves);

#endif
