#include "route/jump/queue.h"

void gr_queue_clear(gr_queue *queue, uint64_t bucket, bool strict) {
    for (; queue->occupied_words; queue->occupied_words &= queue->occupied_words - 1) {
        size_t word = gr_lowest_bit(queue->occupied_words);
        for (uint64_t *bits = &queue->occupied[word]; *bits; *bits &= *bits - 1)
            queue->ring[word * 64 + gr_lowest_bit(*bits)] = 0;
    }
    queue->near.count = queue->far.count = queue->links.count = queue->size = 0;
    queue->free_link = 0;
    queue->bucket = bucket;
    queue->strict = strict;
}

void gr_queue_make_strict(gr_queue *queue) {
    queue->strict = true;
    while (queue->ring[queue->bucket % GR_RING_SIZE])
        gr_heap_push(&queue->near, gr_ring_take(queue));
}

void gr_queue_release(gr_queue *queue) {
    gridray_free(queue->near.items);
    gridray_free(queue->far.items);
    gridray_free(queue->links.items);
}

bool gr_queue_grow(gridray_context *context, gr_queue *queue, size_t size) {
    size = GR_MAX(size, 2 * queue->capacity + 256);
    if (!GR_RESERVE(context, queue->near, size) || !GR_RESERVE(context, queue->far, size) ||
        !GR_RESERVE(context, queue->links, size + 1))
        return false;
    queue->capacity = size;
    return true;
}
