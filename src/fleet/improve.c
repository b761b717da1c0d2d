/* There are two ways to a better plan. Repairs (lns.h) take nearly all the delay out of a plan with
 * room to spare, but crawl in a crowd. A fresh plan with lanes (traffic.h) gains much at once, but
 * takes a while. So a few repairs come first, for those with little time. Then fresh plans are made
 * for as long as that pays, and the best one is repaired from there on. */
#include "fleet/improve.h"

#include "fleet/lns.h"
#include "fleet/tasks.h"
#include "fleet/traffic.h"

enum { RIVALS = 2, PATIENCE = 8 };

typedef enum improver_stage { FIRST_REPAIRS, SORTING_TRAFFIC, REPAIRING } improver_stage;

typedef struct rival_plan {
    gr_traffic traffic;
    uint64_t work;
    uint64_t cost; /* UINT64_MAX if it has no plan */
} rival_plan;

struct gr_improver {
    gr_fleet_plan *plan;
    improver_stage stage;
    gr_lns *lns;
    uint64_t first_cost, repair_work;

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

/* `before` is the plan's cost before the last round. */
static bool is_ripe_for_repair(const gr_improver *improver, uint64_t before) {
    uint64_t cost = gr_sum_of_costs(improver->plan);
    uint64_t bound = improver->plan->lower_bound;
    uint64_t delay = cost - bound;
    if (delay <= bound / 8 || (delay <= bound / 4 && before - cost <= delay / 4))
        return true;
    /* Rivals that are well behind the plan will not catch up. */
    return improver->idle_rounds >= (improver->best_rival_cost > cost + cost / 16 ? 2 : PATIENCE);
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
    uint64_t before = gr_sum_of_costs(improver->plan);
    uint64_t work = 0;
    for (size_t i = 0; i < RIVALS; i++) {
        work += improver->rivals[i].work;
        judge_rival(improver, &improver->rivals[i]);
    }
    if (is_ripe_for_repair(improver, before)) {
        dismiss_rivals(improver);
        improver->stage = REPAIRING;
    }
    return gr_spend(budget, work);
}

static void end_first_repairs(gr_improver *improver) {
    uint64_t bound = improver->plan->lower_bound;
    if (gr_sum_of_costs(improver->plan) <= bound + bound / 16) {
        improver->stage = REPAIRING;
    } else {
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
    improver->repair_work += budget->work - before;
    if (improver->stage == FIRST_REPAIRS &&
        improver->repair_work >= improver->plan->lower_bound / 16)
        end_first_repairs(improver);
    return ok;
}

gridray_outcome gr_improve_plan(gr_budget *budget, gr_improver **state, gr_fleet_plan *plan,
                                int32_t threads) {
    if (!*state) {
        if (!(*state = gr_alloc(budget->context, 1, sizeof **state)))
            return GRIDRAY_FAILED;
        **state = (gr_improver){.plan = plan,
                                .stage = gr_can_sweep(plan->roadmap) ? FIRST_REPAIRS : REPAIRING,
                                .first_cost = gr_sum_of_costs(plan),
                                .best_rates = {{[GR_ONCOMING] = 48,
                                                [GR_ONCOMING_IN_NARROWS] = 256,
                                                [GR_CROWDING] = 20,
                                                [GR_HOMES] = 80}},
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
