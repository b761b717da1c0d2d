/* Places mirrors one at a time, and keeps only the most promising plans at each number of them.
 * A plan is promising if few lines would cover the targets that it leaves dark. That ignores that a
 * mirror may be used from both sides, so it guides the search but rules nothing out. */
#include "solve/search/cover.h"

/* A plan is its last mirror and the plan before it. Plan 0 has no mirrors. */
typedef struct plan {
    uint32_t previous, site;
    uint8_t facing;
} plan;

typedef struct planner {
    gr_job *job;
    const gr_level *level;
    gr_cover cover;
    uint32_t emitter;
    gr_piece *setting;
    uint32_t *entered_by; /* for each site, 1 + the last plan whose beam entered it */
    GR_LIST(plan) plans;
    GR_LIST(plan) candidates;
    gr_keyed_list ranking;
    unsigned mirrors_left; /* after that of a candidate */
    uint64_t work;
} planner;

bool gr_beam_search_applies(const gr_job *job) {
    const gr_level *level = job->level;
    const gr_supply *supply = &job->inventory.supplies[0];
    if (job->inventory.supply_count != 1 || supply->piece.kind != GR_MIRROR ||
        supply->turnable != job->inventory.pieces || level->rules.targets != GR_EVERY_TARGET)
        return false;
    size_t emitters = 0;
    size_t targets = 0;
    for (size_t i = 0; i < level->sites.count; i++) {
        gr_piece piece = level->sites.items[i].piece;
        if (piece.turnable || !(gr_is_plain(piece) || gr_is_vacancy(piece)))
            return false;
        emitters += piece.kind == GR_EMITTER;
        targets += piece.kind == GR_TARGET;
    }
    return emitters == 1 && targets <= GR_COVER_TARGETS;
}

static void lay_out(planner *p, uint32_t index, bool placed) {
    for (; index; index = p->plans.items[index].previous) {
        plan step = p->plans.items[index];
        p->setting[step.site] = placed ? (gr_piece){.kind = GR_MIRROR, .facing = step.facing}
                                       : p->level->sites.items[step.site].piece;
    }
}

/* Moves a beam to its next site; false where it ends. These pieces lead no beam into a loop. */
static bool move_beam(planner *p, uint32_t *site, unsigned *direction) {
    p->work++;
    *site = p->level->sites.items[*site].next[*direction];
    if (*site == GR_NO_INDEX || p->setting[*site].kind == GR_MINE)
        return false;
    unsigned out = gr_optics_of(p->level, p->setting[*site])->out[*direction];
    *direction = out ? gr_lowest_bit(out) : 0;
    return out != 0;
}

static bool add_candidate(planner *p, plan candidate, unsigned in, uint64_t dark) {
    enum { LINE_WEIGHT = 2, HASH_BITS = 22 };
    uint32_t site = candidate.site;
    unsigned direction = gr_lowest_bit(p->level->optics[GR_MIRROR][candidate.facing].out[in]);
    uint64_t state = (uint64_t)site * GR_DIRECTIONS + direction;
    while (move_beam(p, &site, &direction) && site != candidate.site)
        dark &= ~p->cover.own[site];
    unsigned lines = gr_lines_needed(&p->cover, dark, p->mirrors_left + 1);
    p->work += lines;
    if (lines > p->mirrors_left + 1)
        return true;
    /* The hash brings equal states together, and shuffles plans that promise equally much. */
    uint64_t hash = (dark * 0x9e3779b97f4a7c15U + state) * 0xbf58476d1ce4e5b9U;
    uint32_t key = (lines * LINE_WEIGHT + gr_count_bits(dark)) << HASH_BITS |
                   (uint32_t)(hash >> (64 - HASH_BITS));
    gridray_context *context = p->job->budget->context;
    return GR_PUSH(context, p->ranking, gr_keyed(key, p->candidates.count)) &&
           GR_PUSH(context, p->candidates, candidate);
}

static bool offer_plan(planner *p) {
    gr_price price = gr_price_of(p->level, p->setting);
    if (p->level->rules.all_used && price / GR_PRICE_OF_PIECE < p->job->inventory.pieces)
        return true;
    gridray_outcome outcome =
        gr_level_walk(p->job->budget->context, p->level, p->setting, p->job->walk);
    return outcome == GRIDRAY_NO ||
           (outcome == GRIDRAY_YES && gr_job_offer(p->job, p->setting, price));
}

/* Traces a plan. Every empty cell that its beam first enters after its last mirror gives two more.
 */
static bool extend_plan(planner *p, uint32_t index, bool may_place) {
    uint32_t site = p->emitter;
    unsigned direction = p->setting[site].facing;
    uint64_t dark = p->cover.targets ? UINT64_MAX >> (GR_COVER_TARGETS - p->cover.targets) : 0;
    bool past_last = index == 0;
    bool ok = true;
    lay_out(p, index, true);
    while (ok && move_beam(p, &site, &direction)) {
        dark &= ~p->cover.own[site];
        if (may_place && past_last && gr_is_vacancy(p->setting[site]) &&
            p->entered_by[site] != index + 1)
            ok = add_candidate(p, (plan){index, site, 0}, direction, dark) &&
                 add_candidate(p, (plan){index, site, 1}, direction, dark);
        p->entered_by[site] = index + 1;
        past_last = past_last || site == p->plans.items[index].site;
    }
    ok = ok && (dark || offer_plan(p));
    lay_out(p, index, false);
    return ok;
}

static bool keep_best(planner *p, size_t width) {
    gridray_context *context = p->job->budget->context;
    if (!gr_sort_keyed(context, &p->ranking))
        return false;
    const uint64_t *ranked = p->ranking.items;
    for (size_t i = 0; i < p->ranking.count && width; i++) {
        if (i && gr_key_of(ranked[i]) == gr_key_of(ranked[i - 1]))
            continue;
        if (!GR_PUSH(context, p->plans, p->candidates.items[gr_index_of(ranked[i])]))
            return false;
        width--;
    }
    p->ranking.count = p->candidates.count = 0;
    return true;
}

static gr_progress make_plans(planner *p) {
    enum { WORK_A_PLAN = 600, WIDEST = 1 << 16 };
    gr_job *job = p->job;
    uint64_t mirrors = GR_MIN(job->inventory.pieces, 2 * (uint64_t)GR_COVER_TARGETS);
    uint64_t width = (job->pause_at - job->budget->work) / (mirrors * WORK_A_PLAN) + 1;
    size_t first = 0;
    for (uint64_t placed = 0; placed <= mirrors; placed++) {
        size_t end = p->plans.count;
        p->mirrors_left = (unsigned)(mirrors - GR_MIN(placed + 1, mirrors));
        for (; first < end; first++) {
            p->work = 0;
            if (!extend_plan(p, (uint32_t)first, placed < mirrors) ||
                !gr_spend(job->budget, p->work))
                return GR_BROKE_OFF;
            if (gr_job_is_satisfied(job))
                return GR_FINISHED;
        }
        if (!keep_best(p, (size_t)GR_MIN(width, WIDEST)))
            return GR_BROKE_OFF;
    }
    return GR_PAUSED;
}

gr_progress gr_solve_by_beam_search(gr_job *job) {
    gridray_context *context = job->budget->context;
    const gr_level *level = job->level;
    planner p = {.job = job, .level = level};
    p.setting = gr_alloc(context, level->sites.count, sizeof *p.setting);
    p.entered_by = gr_zalloc(context, level->sites.count, sizeof *p.entered_by);
    gr_progress progress = GR_BROKE_OFF;
    if (p.setting && p.entered_by && gr_cover_init(context, &p.cover, level) &&
        GR_PUSH(context, p.plans, (plan){0, GR_NO_INDEX, 0})) {
        for (uint32_t site = 0; site < level->sites.count; site++) {
            p.setting[site] = level->sites.items[site].piece;
            if (p.setting[site].kind == GR_EMITTER)
                p.emitter = site;
        }
        progress = make_plans(&p);
    }
    gr_cover_release(&p.cover);
    gridray_free(p.setting);
    gridray_free(p.entered_by);
    gridray_free(p.plans.items);
    gridray_free(p.candidates.items);
    gridray_free(p.ranking.items);
    return progress;
}
