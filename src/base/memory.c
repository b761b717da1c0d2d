#define _DEFAULT_SOURCE /* for madvise */
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

typedef struct block_header {
    _Alignas(16) gridray_allocator allocator;
    void *user;
} block_header;

static void *out_of_memory(gridray_context *context) {
    gr_set_error(context, GRIDRAY_ERROR_MEMORY, GR_NOWHERE, "out of memory");
    return NULL;
}

static bool block_size(size_t count, size_t size, size_t *bytes) {
    return !__builtin_mul_overflow(count, size, bytes) &&
           !__builtin_add_overflow(*bytes, sizeof(block_header), bytes) && *bytes <= PTRDIFF_MAX;
}

/* Returns `block`, which may be NULL. */
static void *with_huge_pages(void *block, size_t bytes) {
#ifdef MADV_HUGEPAGE
    enum { HUGE_PAGE = 2 << 20 };
    size_t skipped = -(uintptr_t)block % HUGE_PAGE;
    /* A caller's own allocator decides for itself what its pages are. */
    if (block && bytes >= skipped + HUGE_PAGE && !((block_header *)block - 1)->allocator)
        madvise((char *)block + skipped, (bytes - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#else
    (void)bytes;
#endif
    return block;
}

static void *allocate(gridray_context *context, size_t count, size_t size, bool clear) {
    size_t bytes = 0;
    if (!block_size(count, size, &bytes))
        return out_of_memory(context);
    block_header owner = {NULL, NULL};
    block_header *header = NULL;
    if (context && context->allocator) {
        owner = (block_header){context->allocator, context->allocator_user};
        header = owner.allocator(owner.user, NULL, bytes);
        if (header && clear)
            memset(header, 0, bytes);
    } else {
        /* calloc leaves large blocks untouched, so a small query on a large map stays cheap. */
        header = clear ? calloc(1, bytes) : malloc(bytes);
    }
    if (!header)
        return out_of_memory(context);
    *header = owner;
    return header + 1;
}

void *gr_alloc(gridray_context *context, size_t count, size_t size) {
    return with_huge_pages(allocate(context, count, size, false), count * size);
}

void *gr_zalloc(gridray_context *context, size_t count, size_t size) {
    return allocate(context, count, size, true);
}

void *gr_zalloc_dense(gridray_context *context, size_t count, size_t size) {
    return with_huge_pages(gr_zalloc(context, count, size), count * size);
}

static void *reallocate(gridray_context *context, void *block, size_t count, size_t size) {
    size_t bytes = 0;
    if (!block_size(count, size, &bytes))
        return out_of_memory(context);
    block_header *header = (block_header *)block - 1;
    header =
        header->allocator ? header->allocator(header->user, header, bytes) : realloc(header, bytes);
    return header ? header + 1 : out_of_memory(context);
}

void *gr_grow(gridray_context *context, void *items, size_t *capacity, size_t needed, size_t size) {
    GR_ASSERT(needed > *capacity && (items || *capacity == 0));
    size_t count = GR_MAX(needed, *capacity + *capacity / 2 + 16);
    void *grown = items ? reallocate(context, items, count, size) : gr_alloc(context, count, size);
    if (!grown)
        return items;
    if (items && count / 2 > *capacity)
        with_huge_pages(grown, count * size);
    *capacity = count;
    return grown;
}

void gridray_free(void *block) {
    if (!block)
        return;
    block_header *header = (block_header *)block - 1;
    if (header->allocator)
        header->allocator(header->user, header, 0);
    else
        free(header);
}

void *gr_shrink(void *items, size_t count, size_t size) {
    void *smaller = items ? reallocate(NULL, items, count, size) : NULL;
    return smaller ? smaller : items;
}
