/* Counts the work of one call against its context's limit, and reports progress. */
#ifndef GR_BASE_BUDGET_H
#define GR_BASE_BUDGET_H

#include "base/context.h"

enum { GR_REPORT_INTERVAL = 4096 };

typedef struct gr_budget {
    gridray_context *context;
    uint64_t work;
    uint64_t limit;
    uint64_t checkpoint; /* the hot path looks no further until work passes this */
    bool spent;
} gr_budget;

static inline gr_budget gr_budget_start(gridray_context *context) {
    uint64_t limit = context && context->max_work ? context->max_work : UINT64_MAX;
    return (gr_budget){context, 0, limit, GR_MIN(limit, GR_REPORT_INTERVAL), false};
}

bool gr_budget_check(gr_budget *budget);

/* False once the call must stop. */
static inline bool gr_spend(gr_budget *budget, uint64_t units) {
    budget->work += units;
    return budget->work <= budget->checkpoint || gr_budget_check(budget);
}

/* The outcome of work that broke off, for want of budget or of memory. */
static inline gridray_outcome gr_interrupted(const gr_budget *budget) {
    return budget->spent ? GRIDRAY_LIMIT : GRIDRAY_FAILED;
}

#endif
