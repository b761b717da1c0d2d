#include <gridray/any_angle.h>

#include "base/parallel.h"
#include "route/anyangle/labels.h"

typedef struct any_angle_batch {
    const gridray_traveller *traveller;
    const gridray_point *from, *to;
    uint32_t flags;
    double *costs;
} any_angle_batch;

static gridray_outcome answer_any_angle_row(gridray_context *context, void *shared, void **own,
                                            size_t index) {
    const any_angle_batch *batch = shared;
    /* Under a limit, what a finder has learnt would decide which rows are answered. */
    if (context->max_work) {
        gridray_any_angle_free(*own);
        *own = NULL;
    }
    if (!*own && !(*own = gridray_any_angle_new(context, batch->traveller)))
        return GRIDRAY_FAILED;
    gridray_outcome outcome =
        gridray_any_angle_route(context, *own, batch->from[index], batch->to[index], batch->flags);
    if (outcome == GRIDRAY_YES || outcome == GRIDRAY_NO)
        batch->costs[index] = gridray_any_angle_cost(*own);
    return outcome;
}

static void release_finder(void *own) {
    gridray_any_angle_free(own);
}

gridray_outcome gridray_any_angle_batch(gridray_context *context,
                                        const gridray_traveller *traveller,
                                        const gridray_point *from, const gridray_point *to,
                                        size_t count, int32_t threads, uint32_t flags,
                                        double *costs) {
    if (!GR_GIVEN(context, traveller) || !gr_check_plane(context, traveller) ||

        (count && !(GR_GIVEN(context, from) && GR_GIVEN(context, to) && GR_GIVEN(context, costs))))
        return GRIDRAY_FAILED;
    if (threads < 0) {
        gr_set_error(context, GRIDRAY_ERROR_ARGUMENT, GR_NOWHERE, "threads cannot be negative");
        return GRIDRAY_FAILED;
    }
    for (size_t i = 0; i < count; i++)
        costs[i] = NAN;

    any_angle_batch batch = {traveller, from, to, flags, costs};
    gr_tasks tasks = {count, 16, &batch, answer_any_angle_row, release_finder};
    return gr_run_tasks(context, &tasks, threads);
}
