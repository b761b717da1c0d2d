/* An allocator that counts its blocks, and fails one call. */
#ifndef SUPPORT_HEAP_H
#define SUPPORT_HEAP_H

#include <stddef.h>

typedef struct rationed_heap {
    int calls, failing_call, live_blocks;
} rationed_heap;

/* A gridray_allocator, whose `user` is a rationed_heap. */
void *rationed_allocate(void *user, void *block, size_t size);

#endif
