#include "solve/job.h"

#include <string.h>

gr_price gr_price_of(const gr_level *level, const gr_piece *setting) {
    gr_price price = 0;
    for (size_t i = 0; i < level->sites.count; i++) {
        gr_piece start = level->sites.items[i].piece;
        if (start.kind != setting[i].kind)
            price += GR_PRICE_OF_PIECE;
        else if (start.turnable)
            price += gr_clicks(level, start, setting[i].facing);
    }
    return price;
}

bool gr_job_offer(gr_job *job, const gr_piece *setting, gr_price price) {
    job->count++;
    bool cheapest = !job->kept_count || price < job->best_price;
    if (!cheapest && job->kept_count == GR_KEPT_SOLUTIONS)
        return true;
    size_t sites = job->level->sites.count;
    /* Another engine may have found it before. */
    if (!cheapest && memcmp(job->kept[0].items, setting, sites * sizeof *setting) == 0)
        return true;
    gr_setting *slot = &job->kept[1];
    if (!GR_RESERVE(job->budget->context, *slot, sites + 1))
        return false;
    memcpy(slot->items, setting, sites * sizeof *setting);
    job->kept_count = GR_MIN(job->kept_count + 1, GR_KEPT_SOLUTIONS);
    if (cheapest) {
        gr_setting former = job->kept[0];
        job->kept[0] = *slot;
        *slot = former;
        job->best_price = price;
    }
    return true;
}

gridray_outcome gr_job_try(gr_job *job, gr_piece *setting) {
    const gr_level *level = job->level;
    if (!gr_spend(job->budget, level->sites.count))
        return GRIDRAY_LIMIT;
    gridray_outcome outcome = gr_level_walk(job->budget->context, level, setting, job->walk);
    if (outcome != GRIDRAY_YES)
        return outcome;
    gr_reset_untouched(level, job->walk, setting);
    if (!gr_stock_allows(level, &job->inventory, setting))
        return GRIDRAY_NO;
    return gr_job_offer(job, setting, gr_price_of(level, setting)) ? GRIDRAY_YES : GRIDRAY_FAILED;
}

bool gr_job_is_satisfied(const gr_job *job) {
    switch (job->goal) {
    case GR_FIND_ONE:
        return job->kept_count >= 1;
    case GR_FIND_TWO:
        return job->kept_count >= 2;
    case GR_FIND_CHEAPEST:
        return job->best_price == 0;
    default:
        return false;
    }
}

void gr_reset_untouched(const gr_level *level, const gr_walk *walk, gr_piece *setting) {
    for (size_t i = 0; i < level->sites.count; i++)
        if (!walk->arrivals.items[i] && !gr_optics_of(level, setting[i])->emits)
            setting[i] = level->sites.items[i].piece;
}
