/* A binary heap, least key first. Pushing needs room, which the caller reserves. */
#ifndef GR_ROUTE_HEAP_H
#define GR_ROUTE_HEAP_H

#include "base/memory.h"

typedef struct gr_entry {
    uint64_t key;
    uint32_t tie; /* orders equal keys */
    uint32_t item;
} gr_entry;

typedef GR_LIST(gr_entry) gr_heap;

static inline bool gr_entry_before(gr_entry a, gr_entry b) {
    return a.key < b.key + (a.tie < b.tie);
}

static inline void gr_heap_push(gr_heap *heap, gr_entry entry) {
    gr_entry *items = heap->items;
    size_t slot = heap->count++;
    for (; slot && gr_entry_before(entry, items[(slot - 1) / 2]); slot = (slot - 1) / 2)
        items[slot] = items[(slot - 1) / 2];
    items[slot] = entry;
}

static inline gr_entry gr_heap_pop(gr_heap *heap) {
    gr_entry *items = heap->items;
    gr_entry top = items[0];
    size_t count = --heap->count;
    gr_entry moved = items[count];
    size_t slot = 0;
    /* The old last slot still holds `moved`, so it may stand in for a missing second child. */
    for (size_t child = 1; child < count; child = 2 * slot + 1) {
        child += gr_entry_before(items[child + 1], items[child]);
        if (!gr_entry_before(items[child], moved))
            break;
        items[slot] = items[child];
        slot = child;
    }
    items[slot] = moved;
    return top;
}

#endif
