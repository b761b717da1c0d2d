#include "base/budget.h"

bool gr_budget_check(gr_budget *budget) {
    const gridray_context *context = budget->context;
    budget->spent =
        budget->spent || budget->work > budget->limit ||
        (context && context->progress && !context->progress(context->progress_user, budget->work));
    budget->checkpoint =
        budget->spent ? 0 : GR_MIN(budget->limit, budget->work + GR_REPORT_INTERVAL);
    return !budget->spent;
}
