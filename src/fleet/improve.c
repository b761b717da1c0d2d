/* There are two ways to a better plan. Repairs (lns.h) soon take nearly all the delay out of a
 * roomy map, and crawl in a crowd. Fresh plans with lanes (traffic.h) do the opposite. So repairs
 * get a short probation. If they are slow, fresh plans are made until those stop getting better,
 * and the best one is repaired from then on. */
#include "fleet/improve.h"

#include "fleet/lns.h"
#include "fleet/tasks.h"
#include "fleet/traffic.h"

enum { RIVALS = 2, PATIENCE = 8 };

typedef enum improver_stage { ON_PROBATION, SORTING_TRAFFIC, REPAIRING } improver_stage;

typedef struct rival_plan {
    gr_traffic traffic;
    uint64_t work;
    uint64_t cost; /* UINT64_MAX if it has no plan */
} rival_plan;

struct gr_improver {
    gr_fleet_plan *plan;
    improver_stage stage;
    gr_lns *lns;
    uint64_t first_cost, probation_work;

    rival_plan rivals[RIVALS];
    gr_toll_rates best_rates;
    uint64_t best_rival_cost;
    uint32_t idle_rounds;
    uint64_t allowance; /* of work, for each rival in this round */
    gr_random random;
};

static void dismiss_rivals(gr_improver *improver) {
    for (size_t i = 0; i < RIVALS; i++)
        gr_traffic_release(&improver->rivals[i].traffic);
}

void gr_improver_free(gr_improver *improver) {
    if (!improver)
        return;
    gr_lns_free(improver->lns);
    dismiss_rivals(improver);
    gridray_free(improver);
}

static gridray_outcome make_rival(gridray_context *context, void *shared, void **own,
                                  size_t index) {
    (void)own;
    gr_improver *improver = shared;
    rival_plan *rival = &improver->rivals[index];
    gr_budget budget = gr_budget_start(context);
    gr_budget_cap(&budget, improver->allowance);
    gridray_outcome outcome = GRIDRAY_YES;
    if (gr_choose_guides(&budget, &rival->traffic)) {
        /* A search that takes this long will not end in a better plan. */
        gr_budget_cap(&budget, improver->first_cost * 4);
        outcome = gr_follow_guides(&budget, &rival->traffic);
    } else {
        outcome = gr_interrupted(&budget);
    }
    rival->work = budget.work;
    if (outcome == GRIDRAY_YES)
        rival->cost = gr_sum_of_costs(&rival->traffic.plan);
    return outcome;
}

/* The best rates so far, of which all rivals but the first change two. */
static gr_toll_rates rates_to_try(gr_improver *improver, size_t rival) {
    gr_toll_rates rates = improver->best_rates;
    for (size_t i = 0; rival && i < 2; i++) {
        uint32_t *rate = &rates.of[gr_random_below(&improver->random, GR_TOLL_KINDS)];
        *rate = gr_random_below(&improver->random, 2) ? GR_MIN(*rate * 2, 4096) : (*rate + 1) / 2;
    }
    return rates;
}

static void judge_rival(gr_improver *improver, rival_plan *rival) {
    if (rival->cost >= improver->best_rival_cost)
        return;
    if (rival->cost + rival->cost / 256 < improver->best_rival_cost)
        improver->idle_rounds = 0;
    improver->best_rival_cost = rival->cost;
    improver->best_rates = rival->traffic.rates;
    if (rival->cost < gr_sum_of_costs(improver->plan)) {
        gr_indices *paths = improver->plan->paths;
        improver->plan->paths = rival->traffic.plan.paths;
        rival->traffic.plan.paths = paths;
    }
}

static bool sort_traffic(gr_budget *budget, gr_improver *improver, int32_t threads) {
    for (size_t i = 0; i < RIVALS; i++) {
        rival_plan *rival = &improver->rivals[i];
        if (!rival->traffic.plan.agents &&
            !gr_traffic_init(budget->context, &rival->traffic, improver->plan))
            return false;
        rival->traffic.rates = rates_to_try(improver, i);
        rival->work = 0;
        rival->cost = UINT64_MAX;
    }
    improver->allowance = (budget->limit - budget->work) / RIVALS + 1;
    gr_tasks tasks = {.count = RIVALS, .chunk = 1, .shared = improver, .run = make_rival};
    if (!gr_run_within(budget, tasks, threads))
        return false;
    improver->idle_rounds++;
    uint64_t work = 0;
    for (size_t i = 0; i < RIVALS; i++) {
        work += improver->rivals[i].work;
        judge_rival(improver, &improver->rivals[i]);
    }
    /* Rivals that are well behind the repaired plan will not catch up. */
    uint64_t cost = gr_sum_of_costs(improver->plan);
    if (improver->idle_rounds >= (improver->best_rival_cost > cost + cost / 16 ? 2 : PATIENCE)) {
        dismiss_rivals(improver);
        improver->stage = REPAIRING;
    }
    return gr_spend(budget, work);
}

/* Repairs pass if they take out an eighth of the delay in a small part of a fresh plan's work. */
static void review_probation(gr_improver *improver) {
    const gr_fleet_plan *plan = improver->plan;
    uint64_t cost = gr_sum_of_costs(plan);
    uint64_t allowed = plan->lower_bound / 8 + (uint64_t)plan->count * plan->roadmap->count / 256;
    if ((improver->first_cost - cost) * 8 >= improver->first_cost - plan->lower_bound) {
        improver->stage = REPAIRING;
    } else if (improver->probation_work >= allowed) {
        improver->stage = SORTING_TRAFFIC;
        gr_lns_free(improver->lns);
        improver->lns = NULL;
    }
}

static bool repair_plan(gr_budget *budget, gr_improver *improver, int32_t threads) {
    if (!improver->lns && !(improver->lns = gr_lns_new(budget->context, improver->plan)))
        return false;
    uint64_t before = budget->work;
    bool ok = gr_lns_round(budget, improver->lns, threads);
    improver->probation_work += budget->work - before;
    if (improver->stage == ON_PROBATION)
        review_probation(improver);
    return ok;
}

gridray_outcome gr_improve_plan(gr_budget *budget, gr_improver **state, gr_fleet_plan *plan,
                                int32_t threads) {
    if (!*state) {
        if (!(*state = gr_alloc(budget->context, 1, sizeof **state)))
            return GRIDRAY_FAILED;
        **state = (gr_improver){.plan = plan,
                                .stage = gr_can_sweep(plan->roadmap) ? ON_PROBATION : REPAIRING,
                                .first_cost = gr_sum_of_costs(plan),
                                .best_rates = {{[GR_ONCOMING] = 32,
                                                [GR_ONCOMING_IN_NARROWS] = 256,
                                                [GR_CROWDING] = 12,
                                                [GR_HOMES] = 48}},
                                .best_rival_cost = UINT64_MAX};
    }
    bool ok = true;
    while (ok && gr_sum_of_costs(plan) > plan->lower_bound)
        ok = (*state)->stage == SORTING_TRAFFIC ? sort_traffic(budget, *state, threads)
                                                : repair_plan(budget, *state, threads);
    if (!ok && !budget->spent) {
        gr_improver_free(*state);
        *state = NULL;
        return GRIDRAY_FAILED;
    }
    return gr_sum_of_costs(plan) > plan->lower_bound ? GRIDRAY_LIMIT : GRIDRAY_YES;
}
