#ifndef GR_BASE_SORT_H
#define GR_BASE_SORT_H

#include "base/memory.h"

/* A key in the high half and an index in the low half. */
typedef GR_LIST(uint64_t) gr_keyed_list;

static inline uint64_t gr_keyed(uint32_t key, size_t index) {
    return (uint64_t)key << 32 | index;
}

static inline uint32_t gr_key_of(uint64_t keyed) {
    return (uint32_t)(keyed >> 32);
}

static inline uint32_t gr_index_of(uint64_t keyed) {
    return (uint32_t)keyed;
}

/* The index that a loop over the list will come to soon, to fetch what it needs in good time. */
static inline uint32_t gr_index_ahead(const gr_keyed_list *list, size_t position) {
    return gr_index_of(list->items[GR_MIN(position + 24, list->count - 1)]);
}

/* A stable sort by key, in linear time. The list's spare capacity is the working space. */
bool gr_sort_keyed(gridray_context *context, gr_keyed_list *list);

#endif
