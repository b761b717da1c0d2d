#include "support/heap.h"

#include <stdlib.h>

void *rationed_allocate(void *user, void *block, size_t size) {
    rationed_heap *heap = user;
    if (size == 0) {
        heap->live_blocks -= block != NULL;
        free(block);
        return NULL;
    }
    if (++heap->calls == heap->failing_call)
        return NULL;
    heap->live_blocks += block == NULL;
    return realloc(block, size);
}
