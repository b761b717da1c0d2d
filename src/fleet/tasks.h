/* Parallel tasks that are part of one call, and so of one budget. */
#ifndef GR_FLEET_TASKS_H
#define GR_FLEET_TASKS_H

#include "base/budget.h"
#include "base/parallel.h"

/* Leaves the budget `more` units at most. */
static inline void gr_budget_cap(gr_budget *budget, uint64_t more) {
    if (more < budget->limit - budget->work)
        budget->limit = budget->work + more;
    budget->checkpoint = GR_MIN(budget->checkpoint, budget->limit);
}

static inline bool gr_budget_is_open(void *budget, uint64_t tasks_done) {
    (void)tasks_done;
    return gr_budget_check(budget);
}

/* Runs tasks that keep nothing by thread, and leaves it to the caller to charge their work. False
 * if one failed. A cancellation spends the budget, and may leave tasks undone. */
static inline bool gr_run_within(gr_budget *budget, gr_tasks tasks, int32_t threads) {
    gridray_context inner = budget->context ? *budget->context : (gridray_context){0};
    gridray_context_on_progress(&inner, gr_budget_is_open, budget);
    inner.max_work = 0;
    tasks.release = gridray_free;
    if (gr_run_tasks(&inner, &tasks, threads) != GRIDRAY_FAILED)
        return true;
    gr_copy_error(budget->context, &inner);
    budget->spent = false;
    return false;
}

#endif
