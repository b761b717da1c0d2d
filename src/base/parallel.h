/* Spreads numbered tasks over threads. Without threads in the build, the caller does them all. */
#ifndef GR_BASE_PARALLEL_H
#define GR_BASE_PARALLEL_H

#include "base/context.h"

typedef struct gr_tasks {
    size_t count;
    size_t chunk; /* how many a thread takes at once */
    void *shared;
    /* Runs one task. `*own` belongs to the thread, and starts as NULL. GRIDRAY_FAILED stops the
     * other tasks; GRIDRAY_LIMIT does not, unless it came from a cancellation. */
    gridray_outcome (*run)(gridray_context *context, void *shared, void **own, size_t index);
    void (*release)(void *own);
} gr_tasks;

/* GRIDRAY_YES if every task had an answer. `threads` is 0 for all cores. The progress handler is
 * called on this thread alone, with the number of tasks done. */
gridray_outcome gr_run_tasks(gridray_context *context, const gr_tasks *tasks, int32_t threads);

#endif
