#include "route/astar/waves.h"

void gr_waves_release(gr_waves *waves) {
    for (size_t slot = 0; slot < GR_WAVE_RING; slot++)
        gridray_free(waves->ring[slot].items);
    gridray_free(waves->far.items);
}

bool gr_waves_add_far(gridray_context *context, gr_waves *waves, uint64_t bucket,
                      gridray_point at) {
    if (!GR_RESERVE(context, waves->far, waves->far.count + 1))
        return false;
    gr_heap_push(&waves->far, (gr_entry){bucket, (uint32_t)at.y, (uint32_t)at.x});
    return true;
}

static uint64_t first_ring_bucket(const gr_waves *waves) {
    size_t current = waves->bucket % GR_WAVE_RING;
    size_t slot = gr_find_up(waves->occupied, current, GR_WAVE_RING);
    if (slot < GR_WAVE_RING)
        return waves->bucket + (slot - current);
    slot = gr_find_up(waves->occupied, 0, current);
    return slot < current ? waves->bucket + (slot + GR_WAVE_RING - current) : GR_NO_BUCKET;
}

static gridray_point far_node(gr_entry entry) {
    return (gridray_point){(int32_t)entry.item, (int32_t)entry.tie};
}

bool gr_waves_advance(gridray_context *context, gr_waves *waves) {
    waves->bucket = first_ring_bucket(waves);
    while (waves->far.count && waves->far.items[0].key <= waves->bucket) {
        gr_entry far = gr_heap_pop(&waves->far);
        waves->bucket = far.key;
        if (!gr_waves_add(context, waves, far.key, far_node(far)))
            return false;
    }
    return true;
}

static gr_wave take_from_slot(gr_waves *waves, size_t slot, uint64_t most) {
    gr_points *list = &waves->ring[slot];
    size_t count = (size_t)GR_MIN(list->count, most);
    list->count -= count;
    gr_put_bit(waves->occupied, slot, list->count);
    return (gr_wave){count ? list->items + list->count : NULL, count};
}

gr_wave gr_waves_take(gr_waves *waves, uint64_t most) {
    return take_from_slot(waves, waves->bucket % GR_WAVE_RING, most);
}

gr_wave gr_waves_drain(gr_waves *waves) {
    for (size_t slot; (slot = gr_find_up(waves->occupied, 0, GR_WAVE_RING)) < GR_WAVE_RING;) {
        gr_wave wave = take_from_slot(waves, slot, UINT64_MAX);
        if (wave.count)
            return wave;
    }
    if (!waves->far.count)
        return (gr_wave){NULL, 0};
    waves->drained = far_node(waves->far.items[--waves->far.count]);
    return (gr_wave){&waves->drained, 1};
}
