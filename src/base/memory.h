/* Allocation through the context. A block remembers its allocator, so gridray_free needs none. */
#ifndef GR_BASE_MEMORY_H
#define GR_BASE_MEMORY_H

#include "base/context.h"

/* Both record the error and return NULL when memory runs out. gr_zalloc clears the block. */
void *gr_alloc(gridray_context *context, size_t count, size_t size);
void *gr_zalloc(gridray_context *context, size_t count, size_t size);

/* gr_zalloc for a block that will be used in full. Like gr_alloc it asks for huge pages, which
 * spare a large block most of its page faults, but are wasted on one touched here and there. */
void *gr_zalloc_dense(gridray_context *context, size_t count, size_t size);

/* A growing array; all zeros is an empty one. Free it with gridray_free(list.items). */
#define GR_LIST(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

typedef GR_LIST(gridray_point) gr_points;
typedef GR_LIST(uint32_t) gr_indices;
typedef GR_LIST(uint8_t) gr_bytes;

/* Returns the larger block, or `items` itself with `capacity` unchanged when memory runs out. */
void *gr_grow(gridray_context *context, void *items, size_t *capacity, size_t needed, size_t size);

/* Gives back what lies past `count` items, if the allocator will take it. */
void *gr_shrink(void *items, size_t count, size_t size);

/* These are false when memory runs out, and then leave the list as it was. */
#define GR_RESERVE(context, list, needed)                                                          \
    ((needed) <= (list).capacity ||                                                                \
     ((list).items =                                                                               \
          gr_grow(context, (list).items, &(list).capacity, needed, sizeof *(list).items),          \
      (needed) <= (list).capacity))
#define GR_RESIZE(context, list, size)                                                             \
    (GR_RESERVE(context, list, size) && ((list).count = (size), true))
#define GR_PUSH(context, list, ...)                                                                \
    (GR_RESERVE(context, list, (list).count + 1) &&                                                \
     ((list).items[(list).count] = __VA_ARGS__, (list).count++, true))

#define GR_NO_INDEX UINT32_MAX

#endif
