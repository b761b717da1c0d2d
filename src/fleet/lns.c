#include "fleet/lns.h"

#include "fleet/repair.h"
#include "fleet/tasks.h"

enum { CREWS = 8, LONGEST_SHIFT = 4000, REPAIRS_A_SHIFT = 4, MEMORY = 1 << 21 };

/* A tactic is a neighbourhood of 1, 2, 4 or 8 agents, with or without haste. */
enum { TACTICS = 8 };

/* What a tactic has brought. */
typedef struct tactic_record {
    uint64_t gain, work, tries;
} tactic_record;

typedef struct repair_crew {
    gr_mender mender;
    gr_repair repairs[REPAIRS_A_SHIFT];
    uint32_t tactics[REPAIRS_A_SHIFT];
    uint32_t found;
    tactic_record records[TACTICS];
} repair_crew;

struct gr_lns {
    gr_fleet_plan *plan;
    gr_timetable timetable;
    repair_crew crews[CREWS];
    tactic_record records[TACTICS]; /* older rounds count for less */
    uint64_t *shares;               /* by agent: the running sum of the chances to be chosen */
    uint64_t tactic_shares[TACTICS];
    uint64_t shift; /* a crew's work in a round */
};

void gr_lns_free(gr_lns *lns) {
    if (!lns)
        return;
    for (repair_crew *crew = lns->crews; crew < lns->crews + CREWS; crew++) {
        gr_timetable_release(&crew->mender.draft);
        gr_sipp_release(&crew->mender.sipp);
        for (size_t i = 0; i < REPAIRS_A_SHIFT; i++)
            for (size_t k = 0; k < GR_MOST_REPLANNED; k++)
                gridray_free(crew->repairs[i].paths[k].items);
    }
    gr_timetable_release(&lns->timetable);
    gridray_free(lns->shares);
    gridray_free(lns);
}

gr_lns *gr_lns_new(gridray_context *context, gr_fleet_plan *plan) {
    uint32_t vertices = plan->roadmap->count;
    gr_lns *lns = gr_zalloc(context, 1, sizeof *lns);
    if (!lns)
        return NULL;
    lns->plan = plan;
    bool ok = (lns->shares = gr_alloc(context, plan->count, sizeof *lns->shares)) &&
              gr_timetable_of_plan(context, &lns->timetable, plan);
    for (uint32_t i = 0; ok && i < CREWS; i++) {
        gr_mender *mender = &lns->crews[i].mender;
        mender->plan = plan;
        mender->takes_ties = gr_sum_of_costs(plan) > plan->lower_bound + plan->lower_bound / 2;
        mender->sipp.random.state = gr_mix(i + 1);
        ok = gr_draft_init(context, &mender->draft, &lns->timetable);
    }
    lns->shift = GR_MIN(LONGEST_SHIFT, (uint64_t)vertices * plan->count);
    if (ok)
        return lns;
    gr_lns_free(lns);
    return NULL;
}

/* An index, with chances whose running sums are `shares`. */
static uint32_t draw_by_shares(gr_random *random, const uint64_t *shares, uint32_t count) {
    random->state += 0x9e3779b97f4a7c15U;
    uint64_t lot = gr_mix(random->state) % shares[count - 1];
    uint32_t low = 0;
    for (uint32_t high = count - 1; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (shares[middle] > lot)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static gridray_outcome work_shift(gridray_context *context, void *shared, void **own,
                                  size_t index) {
    (void)own;
    gr_lns *lns = shared;
    repair_crew *crew = &lns->crews[index];
    gr_sipp *sipp = &crew->mender.sipp;
    sipp->work = crew->found = 0;
    memset(crew->records, 0, sizeof crew->records);
    while (sipp->work < lns->shift && crew->found < REPAIRS_A_SHIFT) {
        uint64_t before = sipp->work;
        gr_repair *repair = &crew->repairs[crew->found];
        uint32_t tactic = draw_by_shares(&sipp->random, lns->tactic_shares, TACTICS);
        uint32_t agent = draw_by_shares(&sipp->random, lns->shares, lns->plan->count);
        sipp->hasty = tactic % 2;
        gr_choose_neighbourhood(&crew->mender, agent, 1U << tactic / 2, repair);
        gridray_outcome outcome = gr_try_repair(context, &crew->mender, repair);
        if (outcome == GRIDRAY_FAILED)
            return outcome;
        crew->records[tactic].work += sipp->work - before;
        crew->records[tactic].tries++;
        if (outcome == GRIDRAY_YES)
            crew->tactics[crew->found++] = tactic;
    }
    return GRIDRAY_YES;
}

/* Makes the repair if it still fits and gains, and adds that to `*gain`. */
static bool make_repair(gridray_context *context, gr_lns *lns, gr_repair *repair, uint64_t *gain) {
    gr_timetable *table = &lns->timetable;
    gr_indices *paths = lns->plan->paths;
    int64_t saved = 0;
    for (uint32_t i = 0; i < repair->count; i++)
        saved += (int64_t)paths[repair->agents[i]].count - (int64_t)repair->paths[i].count;
    bool fits = saved + lns->crews->mender.takes_ties > 0;
    for (uint32_t i = 0; fits && i < repair->count; i++)
        fits = gr_timetable_admits(table, &repair->paths[i], repair->agents, repair->count);
    if (!fits)
        return true;
    *gain += (uint64_t)saved;
    bool ok = true;
    for (uint32_t i = 0; i < repair->count; i++) {
        gr_indices old = paths[repair->agents[i]];
        ok = ok && gr_timetable_withdraw(context, table, &old);
        paths[repair->agents[i]] = repair->paths[i];
        repair->paths[i] = old;
    }
    for (uint32_t i = 0; ok && i < repair->count; i++)
        ok = gr_timetable_enter(context, table, repair->agents[i], &paths[repair->agents[i]]);
    return ok;
}

/* Tactics get work as they have lately gained for it, and agents are chosen as they are delayed. */
static void deal_shares(gr_lns *lns) {
    const gr_fleet_plan *plan = lns->plan;
    uint64_t rates[TACTICS];
    uint64_t best = 1;
    for (size_t i = 0; i < TACTICS; i++) {
        tactic_record *record = &lns->records[i];
        rates[i] = ((record->gain + 1) << 24) / (record->work + 1000);
        best = GR_MAX(best, rates[i]);
    }
    uint64_t sum = 0;
    for (size_t i = 0; i < TACTICS; i++) {
        const tactic_record *record = &lns->records[i];
        uint64_t merit = rates[i] * 32 / best;
        uint64_t share = merit * merit * merit + 1000;
        sum += (share << 16) * (record->tries + 1) / (record->work + 1000) + 1;
        lns->tactic_shares[i] = sum;
    }
    sum = 0;
    for (uint32_t i = 0; i < plan->count; i++) {
        uint64_t delay = gr_path_cost(&plan->paths[i]) - plan->agents[i].distance;
        lns->shares[i] = sum += delay;
    }
}

bool gr_lns_round(gr_budget *budget, gr_lns *lns, int32_t threads) {
    deal_shares(lns);
    gr_tasks tasks = {.count = CREWS, .chunk = 1, .shared = lns, .run = work_shift};
    if (!gr_run_within(budget, tasks, threads) || budget->spent)
        return false;
    uint64_t work = 0;
    for (repair_crew *crew = lns->crews; crew < lns->crews + CREWS; crew++) {
        work += crew->mender.sipp.work;
        for (uint32_t i = 0; i < crew->found; i++)
            if (!make_repair(budget->context, lns, &crew->repairs[i],
                             &lns->records[crew->tactics[i]].gain))
                return false;
        for (size_t i = 0; i < TACTICS; i++) {
            tactic_record *record = &lns->records[i];
            record->work += crew->records[i].work;
            record->tries += crew->records[i].tries;
        }
    }
    uint64_t remembered = 0;
    for (size_t i = 0; i < TACTICS; i++)
        remembered += lns->records[i].work;
    for (tactic_record *r = lns->records; remembered > MEMORY && r < lns->records + TACTICS; r++)
        *r = (tactic_record){r->gain / 2, r->work / 2, r->tries / 2};
    return gr_spend(budget, work);
}
