#include "preparation.h"

#include <stdlib.h>

struct usage {
    size_t bytes, peak;
};

/* Comes before each block, since an allocator is not told a block's old size. */
union prefix {
    size_t size;
    max_align_t alignment;
};

static void *counting_allocator(void *user, void *block, size_t size) {
    struct usage *usage = user;
    union prefix *prefix = block ? (union prefix *)block - 1 : NULL;
    size_t old_size = prefix ? prefix->size : 0;
    if (size == 0) {
        usage->bytes -= old_size;
        free(prefix);
        return NULL;
    }
    union prefix *resized = realloc(prefix, sizeof *prefix + size);
    if (!resized)
        return NULL;
    resized->size = size;
    usage->bytes = usage->bytes - old_size + size;
    if (usage->bytes > usage->peak)
        usage->peak = usage->bytes;
    return resized + 1;
}

struct preparation measure_preparation(const struct workload *workload) {
    struct usage usage = {0};
    gridray_context *context = gridray_context_with_allocator(counting_allocator, &usage);
    if (!context)
        die("out of memory");
    double cells = (double)workload->width * workload->height;
    struct preparation preparation = {0};
    struct timings timings = {0};
    while (wants_another_pass(&timings)) {
        gridray_map *map = workload_map(context, workload);
        double unprepared = (double)usage.bytes;
        usage.peak = usage.bytes;
        double start = now();
        if (gridray_map_prepare(context, map) != GRIDRAY_YES)
            die_of(context);
        record_pass(&timings, now() - start);
        preparation.kept = ((double)usage.bytes - unprepared) / cells;
        preparation.peak = ((double)usage.peak - unprepared) / cells;
        gridray_map_free(map);
    }
    gridray_context_free(context);
    preparation.seconds = timings.best;
    return preparation;
}
