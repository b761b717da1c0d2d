/* The queue of the search cell by cell: a ring of buckets, each an array that is taken whole. The
 * cells of one such wave are independent, so the processor overlaps their cache misses. */
#ifndef GR_ROUTE_WAVES_H
#define GR_ROUTE_WAVES_H

#include "route/queue.h"

enum { GR_WAVE_RING = 512 };
#define GR_NO_BUCKET UINT64_MAX

typedef struct gr_waves {
    uint64_t bucket;
    uint64_t occupied[GR_WAVE_RING / 64];
    gr_points ring[GR_WAVE_RING];
    gr_heap far; /* cells past the ring, keyed by their bucket */
} gr_waves;

/* Empties the queue, and zeroes the merit of each cell that was in it. */
void gr_waves_clear(gr_waves *waves, uint64_t *merits, int32_t width);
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

/* Empties the first bucket that has cells, and hands them over until the next is added. If there
 * are none, the bucket is GR_NO_BUCKET. */
bool gr_waves_take(gridray_context *context, gr_waves *waves, const gridray_point **cells,
                   size_t *count);

#endif
