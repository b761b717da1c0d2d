/* Two sites are in one part if a beam can go from one to the other, and neither is a wall or a
 * fixed emitter. A solution's beams stay within the reach, so a setting wins just when each part's
 * does. Only the header `targets` and a shared stock tie parts together.
 *
 * With a shared stock of one kind, each part has a least number of pieces, whatever the others do.
 * The level has a solution just when those add up to no more than the stock. */
#include "solve/parts.h"
#include "solve/portfolio.h"

#include <string.h>

/* ---- Finding the parts ---- */

static bool is_barrier(gr_piece piece) {
    return piece.kind == GR_WALL || (piece.kind == GR_EMITTER && !piece.turnable);
}

/* What a part has that may tie it to others. */
typedef struct part_ties {
    uint64_t vacancies;
    bool has_target;
} part_ties;

static bool gather_part(gr_job *job, gr_level_parts *parts, uint32_t seed, part_ties *ties) {
    const gr_site *sites = job->level->sites.items;
    gridray_context *context = job->budget->context;
    uint32_t first = (uint32_t)parts->members.count;
    parts->ranks[seed] = 0;
    bool ok = GR_PUSH(context, parts->firsts, first) && GR_PUSH(context, parts->members, seed);
    for (size_t i = first; ok && i < parts->members.count; i++) {
        uint32_t site = parts->members.items[i];
        ties->vacancies += gr_is_vacancy(sites[site].piece);
        ties->has_target |= parts->reach[site].lights != 0;
        ok = gr_spend(job->budget, 1);
        for (unsigned way = 0; ok && way < GR_DIRECTIONS; way++) {
            uint32_t next = sites[site].next[way];
            if (next == GR_NO_INDEX || parts->ranks[next] != GR_NO_INDEX ||
                is_barrier(sites[next].piece) || !gr_link_is_used(parts->reach, site, way, next))
                continue;
            parts->ranks[next] = (uint32_t)parts->members.count - first;
            ok = GR_PUSH(context, parts->members, next);
        }
    }
    return ok;
}

static bool can_run_out(const gr_inventory *stock, uint64_t vacancies) {
    for (size_t i = 0; i < stock->placement_count; i++) {
        const gr_supply *supply = &stock->supplies[stock->placements[i].supply];
        if ((uint64_t)supply->turnable + supply->fixed[stock->placements[i].piece.facing] <
            vacancies)
            return true;
    }
    return stock->owed > 0;
}

bool gr_find_parts(gr_job *job, const gr_prospect *reach, gr_level_parts *parts) {
    const gr_level *level = job->level;
    size_t sites = level->sites.count;
    *parts = (gr_level_parts){reach,
                              .ranks = gr_alloc(job->budget->context, sites, sizeof *parts->ranks)};
    if (!parts->ranks)
        return false;
    memset(parts->ranks, 0xff, sites * sizeof *parts->ranks);
    uint64_t vacancies = 0;
    size_t with_vacancies = 0;
    size_t with_targets = 0;
    size_t left_out = 0;
    for (uint32_t site = 0; site < sites; site++) {
        if (parts->ranks[site] != GR_NO_INDEX || is_barrier(level->sites.items[site].piece))
            continue;
        left_out += !reach[site].reached && !reach[site].emits;
        part_ties ties = {0, false};
        if ((reach[site].reached || reach[site].emits) && !gather_part(job, parts, site, &ties))
            return false;
        vacancies += ties.vacancies;
        with_vacancies += ties.vacancies > 0;
        with_targets += ties.has_target;
    }
    parts->share_stock = with_vacancies > 1 && can_run_out(&job->inventory, vacancies);
    bool are_tied = (gr_counts_targets(level) && with_targets > 1) ||
                    (parts->share_stock && job->inventory.owed);
    /* One part is worth building only if much of the level is out of reach. */
    if (parts->firsts.count > 1 ? are_tied : !parts->firsts.count || left_out < sites / 4) {
        parts->firsts.count = 0;
        return true;
    }
    return GR_PUSH(job->budget->context, parts->firsts, (uint32_t)parts->members.count);
}

void gr_parts_release(gr_level_parts *parts) {
    gridray_free(parts->members.items);
    gridray_free(parts->firsts.items);
    gridray_free(parts->ranks);
}

/* ---- One part as a level ---- */

typedef struct part_job {
    struct part_job *next;
    const uint32_t *members;
    size_t member_count;
    uint64_t pieces; /* that it has in the setting of the whole */
    gr_level level;
    gr_setting kept[GR_KEPT_SOLUTIONS];
    gr_job job;
    gr_portfolio portfolio;
} part_job;

/* What a pass over the parts asks of each. */
typedef enum part_task { SOLVE_EACH, SAVE_PIECES, CHEAPEN_EACH, VARY_ONE, COUNT_EACH } part_task;

typedef struct part_pass {
    gr_job *whole;
    const gr_level_parts *parts;
    gr_reason *reason;
    part_task task;
    gr_piece *setting; /* of the whole */
    uint64_t pieces;   /* that it places */
    uint64_t count;    /* the product of those of the parts that are finished */
    bool is_settled;   /* the other parts no longer matter */
    part_job *unfinished;
} part_pass;

/* What a part sees beyond its rim. No solution has a beam on a link that is not used. */
static gr_piece piece_beyond(const part_pass *pass, unsigned way, uint32_t next) {
    gr_piece piece = pass->whole->level->sites.items[next].piece;
    if (!is_barrier(piece))
        return (gr_piece){.kind = GR_MINE};
    return piece.facing == gr_opposite(way) ? piece : (gr_piece){.kind = GR_WALL};
}

static bool build_part(const part_pass *pass, part_job *part) {
    const gr_level *whole = pass->whole->level;
    gridray_context *context = pass->whole->budget->context;
    gr_level *level = &part->level;
    bool has_vacancy = false;
    bool has_target = false;
    gr_level_begin(level, whole->palette, &whole->rules, whole->width, whole->height);
    if (!GR_RESIZE(context, level->sites, part->member_count))
        return false;
    for (uint32_t i = 0; i < part->member_count; i++) {
        uint32_t member = part->members[i];
        gr_site site = whole->sites.items[member];
        has_target |= pass->parts->reach[member].lights != 0;
        has_vacancy |= gr_is_vacancy(site.piece);
        part->pieces += site.piece.kind != pass->setting[member].kind;
        for (unsigned way = 0; way < GR_DIRECTIONS; way++) {
            uint32_t next = site.next[way];
            if (next == GR_NO_INDEX)
                continue;
            if (!is_barrier(whole->sites.items[next].piece) &&
                gr_link_is_used(pass->parts->reach, member, way, next)) {
                site.next[way] = pass->parts->ranks[next];
                continue;
            }
            gr_site rim = {site.at,
                           {GR_NO_INDEX, GR_NO_INDEX, GR_NO_INDEX, GR_NO_INDEX},
                           piece_beyond(pass, way, next)};
            rim.next[gr_opposite(way)] = i;
            site.next[way] = (uint32_t)level->sites.count;
            if (!GR_PUSH(context, level->sites, rim))
                return false;
        }
        level->sites.items[i] = site;
        if (!gr_spend(pass->whole->budget, 1))
            return false;
    }
    if (!has_target && gr_counts_targets(level))
        level->rules.targets = GR_MARKED_TARGETS;
    if (!has_vacancy)
        level->rules.stock_kinds = 0;
    if (has_vacancy && pass->parts->share_stock && pass->task >= VARY_ONE) {
        /* What the other parts leave it. */
        GR_ASSERT(level->rules.stock_kinds == 1 && pass->pieces <= level->rules.stock[0].count);
        level->rules.stock[0].count -= (uint32_t)(pass->pieces - part->pieces);
    }
    return true;
}

/* Tells the part's job of its share of the whole's setting. */
static bool offer_share(const part_pass *pass, part_job *part) {
    const gr_level *level = &part->level;
    gr_piece *setting = gr_alloc(pass->whole->budget->context, level->sites.count, sizeof *setting);
    for (size_t i = 0; setting && i < level->sites.count; i++)
        setting[i] =
            i < part->member_count ? pass->setting[part->members[i]] : level->sites.items[i].piece;
    bool ok = setting && gr_job_offer(&part->job, setting, gr_price_of(level, setting));
    gridray_free(setting);
    return ok;
}

static bool open_part(part_pass *pass, size_t index) {
    static const gr_goal goals[] = {[SOLVE_EACH] = GR_FIND_ONE,
                                    [SAVE_PIECES] = GR_FIND_CHEAPEST,
                                    [CHEAPEN_EACH] = GR_FIND_CHEAPEST,
                                    [VARY_ONE] = GR_FIND_TWO,
                                    [COUNT_EACH] = GR_COUNT_ALL};
    const gr_level_parts *parts = pass->parts;
    part_job *part = gr_zalloc(pass->whole->budget->context, 1, sizeof *part);
    if (!part)
        return false;
    part->next = pass->unfinished;
    pass->unfinished = part;
    part->members = parts->members.items + parts->firsts.items[index];
    part->member_count = parts->firsts.items[index + 1] - parts->firsts.items[index];
    part->job = (gr_job){.budget = pass->whole->budget,
                         .level = &part->level,
                         .walk = pass->whole->walk,
                         .goal = goals[pass->task],
                         .kept = part->kept};
    if (!build_part(pass, part) || (pass->task != SOLVE_EACH && !offer_share(pass, part)))
        return false;
    gr_take_inventory(&part->level, &part->job.inventory);
    gr_portfolio_open(&part->portfolio, &part->job, NULL);
    return true;
}

static void close_part(part_job **link) {
    part_job *part = *link;
    *link = part->next;
    gr_portfolio_close(&part->portfolio);
    gr_level_release(&part->level);
    for (size_t i = 0; i < GR_KEPT_SOLUTIONS; i++)
        gridray_free(part->kept[i].items);
    gridray_free(part);
}

/* ---- Passes ---- */

/* True if that changes the setting of the whole. */
static bool adopt_solution(part_pass *pass, part_job *part, const gr_piece *solution) {
    bool changes = false;
    for (size_t i = 0; i < part->member_count; i++) {
        gr_piece *piece = &pass->setting[part->members[i]];
        changes |= memcmp(piece, &solution[i], sizeof *piece) != 0;
        *piece = solution[i];
    }
    pass->pieces -= part->pieces;
    part->pieces = gr_price_of(&part->level, solution) / GR_PRICE_OF_PIECE;
    pass->pieces += part->pieces;
    return changes;
}

static void multiply_count(part_pass *pass, uint64_t factor) {
    factor = GR_MAX(factor, 1);
    pass->count = pass->count > GR_LARGEST_COUNT / factor ? GR_LARGEST_COUNT : pass->count * factor;
}

static void take_findings(part_pass *pass, part_job *part, bool finished) {
    const gr_job *job = &part->job;
    if (pass->task == COUNT_EACH) {
        multiply_count(pass, finished ? job->count : 1);
        pass->is_settled = pass->count == GR_LARGEST_COUNT;
    } else if (pass->task == VARY_ONE) {
        pass->is_settled = job->kept_count > 1 && (adopt_solution(pass, part, job->kept[0].items) ||
                                                   adopt_solution(pass, part, job->kept[1].items));
    } else if (job->kept_count) {
        adopt_solution(pass, part, job->kept[0].items);
        pass->is_settled =
            pass->task == SAVE_PIECES && pass->pieces <= pass->whole->inventory.pieces;
    } else {
        pass->is_settled = finished;
    }
}

/* The beams of other parts are no help to this one, so counting may now refute it. */
static bool try_refuting_part(part_pass *pass, part_job *part) {
    gr_prospect *reach = gr_find_reach(&part->job);
    gridray_outcome outcome = reach ? gr_refute(&part->job, reach, pass->reason) : GRIDRAY_FAILED;
    gridray_free(reach);
    pass->is_settled = outcome == GRIDRAY_NO;
    return outcome <= GRIDRAY_NO;
}

/* Gives the part at `link` a turn, and returns the link to the next; NULL if it broke off. */
static part_job **advance_part(part_pass *pass, part_job **link, uint64_t allowance) {
    part_job *part = *link;
    gr_progress progress = gr_portfolio_run(&part->portfolio, allowance);
    take_findings(pass, part, progress == GR_FINISHED);
    if (progress != GR_FINISHED)
        return progress == GR_PAUSED ? &part->next : NULL;
    close_part(link);
    return link;
}

/* The parts take turns, so that a hard one cannot hide one that settles the question. */
static bool run_pass(part_pass *pass, part_task task) {
    enum { FIRST_TURN = 4000, LONGEST_TURN = 1 << 24 };
    pass->task = task;
    pass->is_settled = false;
    pass->count = 1;
    bool ok = true;
    for (size_t i = 0; ok && !pass->is_settled && i + 1 < pass->parts->firsts.count; i++)
        ok = open_part(pass, i) &&
             (task != SOLVE_EACH || try_refuting_part(pass, pass->unfinished)) &&
             (pass->is_settled || advance_part(pass, &pass->unfinished, FIRST_TURN));
    for (uint64_t turn = FIRST_TURN; ok && !pass->is_settled && pass->unfinished;
         turn = GR_MIN(2 * turn, LONGEST_TURN))
        for (part_job **link = &pass->unfinished; ok && !pass->is_settled && *link;)
            ok = (link = advance_part(pass, link, turn)) != NULL;
    for (; pass->unfinished; close_part(&pass->unfinished))
        multiply_count(pass, pass->unfinished->job.count);
    return ok;
}

static bool offer_whole(part_pass *pass) {
    gr_job *whole = pass->whole;
    return !gr_stock_allows(whole->level, &whole->inventory, pass->setting) ||
           gr_job_offer(whole, pass->setting, gr_price_of(whole->level, pass->setting));
}

/* True if only the number of pieces matters. */
static bool has_plain_stock(const part_pass *pass) {
    return !pass->parts->share_stock || pass->whole->level->rules.stock_kinds == 1;
}

static gr_progress find_by_parts(part_pass *pass) {
    gr_job *whole = pass->whole;
    if (!run_pass(pass, SOLVE_EACH))
        return GR_BROKE_OFF;
    if (pass->is_settled)
        return GR_FINISHED;
    if (pass->pieces > whole->inventory.pieces && has_plain_stock(pass) &&
        !run_pass(pass, SAVE_PIECES))
        return GR_BROKE_OFF;
    if (!offer_whole(pass))
        return GR_BROKE_OFF;
    if (gr_job_is_satisfied(whole) || (!whole->kept_count && has_plain_stock(pass)))
        return GR_FINISHED;
    if (!has_plain_stock(pass))
        return GR_GAVE_UP;
    if (!run_pass(pass, VARY_ONE))
        return GR_BROKE_OFF;
    /* If no part could vary within what the others leave it, none could do with less either. So the
     * others leave it all that they ever can, and the solution is the only one. */
    return offer_whole(pass) ? GR_FINISHED : GR_BROKE_OFF;
}

static gr_progress count_by_parts(part_pass *pass) {
    gr_job *whole = pass->whole;
    if (pass->parts->share_stock) {
        /* The parts are independent only if no piece is to spare. */
        if (!has_plain_stock(pass))
            return GR_GAVE_UP;
        if (!run_pass(pass, CHEAPEN_EACH))
            return GR_BROKE_OFF;
        if (pass->pieces < whole->inventory.pieces)
            return GR_GAVE_UP;
    }
    bool ok = run_pass(pass, COUNT_EACH);
    whole->count = GR_MAX(pass->count, whole->kept_count);
    return ok ? GR_FINISHED : GR_BROKE_OFF;
}

static gr_progress cheapen_by_parts(part_pass *pass) {
    gr_job *whole = pass->whole;
    bool ok = run_pass(pass, CHEAPEN_EACH);
    if (!offer_whole(pass) || !ok)
        return GR_BROKE_OFF;
    return whole->best_price == gr_price_of(whole->level, pass->setting) ? GR_FINISHED : GR_GAVE_UP;
}

gr_progress gr_solve_by_parts(gr_job *job, const gr_level_parts *parts, gr_reason *reason) {
    const gr_level *level = job->level;
    if (!parts->firsts.count)
        return GR_GAVE_UP;
    part_pass pass = {job, parts, reason,
                      .pieces = job->kept_count ? job->best_price / GR_PRICE_OF_PIECE : 0};
    pass.setting = gr_alloc(job->budget->context, level->sites.count, sizeof *pass.setting);
    if (!pass.setting)
        return GR_BROKE_OFF;
    for (size_t site = 0; site < level->sites.count; site++)
        pass.setting[site] =
            job->kept_count ? job->kept[0].items[site] : level->sites.items[site].piece;
    gr_progress progress = job->goal == GR_COUNT_ALL       ? count_by_parts(&pass)
                           : job->goal == GR_FIND_CHEAPEST ? cheapen_by_parts(&pass)
                                                           : find_by_parts(&pass);
    job->count = job->goal == GR_COUNT_ALL ? GR_MAX(job->count, job->kept_count) : job->kept_count;
    gridray_free(pass.setting);
    return progress;
}
