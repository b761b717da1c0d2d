#include "route/waves.h"

void gr_waves_clear(gr_waves *waves, uint64_t *merits, int32_t width) {
    for (size_t word = 0; word < GR_COUNT(waves->occupied); word++) {
        for (uint64_t *bits = &waves->occupied[word]; *bits; *bits &= *bits - 1) {
            gr_points *list = &waves->ring[word * 64 + gr_lowest_bit(*bits)];
            for (size_t i = 0; i < list->count; i++)
                merits[list->items[i].y * width + list->items[i].x] = 0;
            list->count = 0;
        }
    }
    for (size_t i = 0; i < waves->far.count; i++)
        merits[waves->far.items[i].tie * (uint32_t)width + waves->far.items[i].item] = 0;
    waves->far.count = 0;
    waves->bucket = 0;
}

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

bool gr_waves_take(gridray_context *context, gr_waves *waves, const gridray_point **cells,
                   size_t *count) {
    waves->bucket = first_ring_bucket(waves);
    while (waves->far.count && waves->far.items[0].key <= waves->bucket) {
        gr_entry far = gr_heap_pop(&waves->far);
        waves->bucket = far.key;
        if (!gr_waves_add(context, waves, far.key,
                          (gridray_point){(int32_t)far.item, (int32_t)far.tie}))
            return false;
    }
    gr_points *list = &waves->ring[waves->bucket % GR_WAVE_RING];
    gr_clear_bit(waves->occupied, waves->bucket % GR_WAVE_RING);
    *cells = list->items;
    *count = list->count;
    list->count = 0;
    return true;
}
