/* The priority queue of the jump search: a ring of buckets, whose entries are not sorted.
 *
 * A loose queue gives the entries of a bucket last in, first out. That is fastest, but a search
 * must then finish the bucket and be ready to expand a node twice. A strict queue makes a heap of
 * the bucket whose turn has come, for keys so close together that repeats would pile up. */
#ifndef GR_ROUTE_JUMP_QUEUE_H
#define GR_ROUTE_JUMP_QUEUE_H

#include "base/plane.h"
#include "route/heap.h"

typedef struct gr_queued {
    gr_entry entry;
    uint32_t next;
} gr_queued;

enum { GR_RING_WORDS = 64, GR_RING_SIZE = GR_RING_WORDS * 64 };

typedef struct gr_queue {
    gr_heap near;             /* the current bucket, if strict */
    gr_heap far;              /* links past the ring, keyed by their bucket */
    GR_LIST(gr_queued) links; /* link 0 ends a list */
    uint32_t free_link;
    bool strict;
    size_t size, capacity;
    uint64_t bucket;
    uint64_t occupied_words;
    uint64_t occupied[GR_RING_WORDS];
    uint32_t ring[GR_RING_SIZE];
} gr_queue;

/* Empties the queue. Entries in `bucket` and before it all count as the current bucket. */
void gr_queue_clear(gr_queue *queue, uint64_t bucket, bool strict);
void gr_queue_make_strict(gr_queue *queue);
void gr_queue_release(gr_queue *queue);
bool gr_queue_grow(gridray_context *context, gr_queue *queue, size_t size);

/* Must come before pushing, which cannot fail. */
static inline bool gr_queue_reserve(gridray_context *context, gr_queue *queue, size_t more) {
    return queue->size + more <= queue->capacity ||
           gr_queue_grow(context, queue, queue->size + more);
}

static inline void gr_ring_add(gr_queue *queue, size_t slot, uint32_t link) {
    queue->links.items[link].next = queue->ring[slot];
    queue->ring[slot] = link;
    gr_set_bit(queue->occupied, slot);
    gr_set_bit(&queue->occupied_words, slot / 64);
}

/* `bucket` must never fall as the key rises. */
GR_INLINE void gr_queue_push(gr_queue *queue, uint64_t bucket, gr_entry entry) {
    queue->size++;
    bucket = GR_MAX(bucket, queue->bucket);
    if (queue->strict && bucket == queue->bucket) {
        gr_heap_push(&queue->near, entry);
        return;
    }
    gr_queued *links = queue->links.items;
    uint32_t link = queue->free_link;
    if (link)
        queue->free_link = links[link].next;
    else
        link = (uint32_t)++queue->links.count;
    if (bucket - queue->bucket >= GR_RING_SIZE) {
        links[link] = (gr_queued){entry, 0};
        gr_heap_push(&queue->far, (gr_entry){bucket, 0, link});
        return;
    }
    links[link].entry = entry;
    gr_ring_add(queue, bucket % GR_RING_SIZE, link);
}

/* How far on the next occupied bucket of the ring is. There must be one. */
static inline size_t gr_ring_gap(const gr_queue *queue) {
    size_t slot = queue->bucket % GR_RING_SIZE;
    uint64_t rest = queue->occupied[slot / 64] >> (slot % 64);
    if (rest)
        return gr_lowest_bit(rest);
    uint64_t later = queue->occupied_words & (~UINT64_C(1) << (slot / 64));
    size_t word = gr_lowest_bit(later ? later : queue->occupied_words);
    return (word * 64 + gr_lowest_bit(queue->occupied[word]) - slot) % GR_RING_SIZE;
}

/* Takes the last entry that came to the current bucket of the ring. */
GR_INLINE gr_entry gr_ring_take(gr_queue *queue) {
    size_t slot = queue->bucket % GR_RING_SIZE;
    uint32_t index = queue->ring[slot];
    gr_queued *link = &queue->links.items[index];
    queue->ring[slot] = link->next;
    queue->occupied[slot / 64] &= ~((uint64_t)!link->next << (slot % 64));
    queue->occupied_words &= ~((uint64_t)!queue->occupied[slot / 64] << (slot / 64));
    link->next = queue->free_link;
    queue->free_link = index;
    return link->entry;
}

/* Moves on to the first bucket that has entries, which may be the current one. */
GR_INLINE void gr_queue_advance(gr_queue *queue) {
    uint64_t bucket = queue->occupied_words ? queue->bucket + gr_ring_gap(queue) : UINT64_MAX;
    while (queue->far.count && queue->far.items[0].key <= bucket) {
        gr_entry far = gr_heap_pop(&queue->far);
        bucket = far.key;
        gr_ring_add(queue, bucket % GR_RING_SIZE, far.item);
    }
    queue->bucket = bucket;
}

/* The queue must not be empty. */
GR_INLINE gr_entry gr_queue_pop(gr_queue *queue) {
    queue->size--;
    if (!queue->strict) {
        gr_queue_advance(queue);
        return gr_ring_take(queue);
    }
    if (!queue->near.count) {
        gr_queue_advance(queue);
        gr_queue_make_strict(queue);
    }
    return gr_heap_pop(&queue->near);
}

#endif
