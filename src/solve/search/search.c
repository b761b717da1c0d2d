/* A depth-first search that follows the beams, and decides a cell when one first enters it. Every
 * leaf is then a different setting of the touched pieces, which is what counts as a solution. */
#include "solve/search/search.h"

#include <string.h>

/* False if a beam leaves the board against the rules. */
GR_INLINE bool send_out(gr_search *search, uint32_t site, unsigned directions) {
    for (; directions; directions &= directions - 1) {
        unsigned direction = gr_lowest_bit(directions);
        uint32_t next = search->sites[site].next[direction];
        if (next == GR_NO_INDEX) {
            if (search->level->rules.no_leaks)
                return false;
        } else if (!((search->flags[next] >> direction) & 1)) {
            search->flags[next] |= (uint16_t)(1U << direction);
            search->beams[search->tally.beams++] = next * GR_DIRECTIONS + direction;
        }
    }
    return true;
}

/* False if the arrival loses the level. */
GR_INLINE bool arrive(gr_search *search, uint32_t site, unsigned direction) {
    const gr_level *level = search->level;
    gr_tally *tally = &search->tally;
    gr_piece piece = search->setting[site];
    const gr_optics *optics = gr_optics_of(level, piece);
    unsigned earlier = (search->flags[site] >> GR_ARRIVED_SHIFT) & 15;
    search->flags[site] |= (uint16_t)(1U << (direction + GR_ARRIVED_SHIFT));
    tally->followed++;
    if (piece.kind == GR_MINE || (level->rules.no_leaks && ((optics->leaks >> direction) & 1)))
        return false;
    tally->untouched -= !earlier && gr_must_be_touched(level, piece);
    if (((optics->lights >> direction) & 1) && !(optics->lights & earlier)) {
        tally->dark -= gr_must_be_lit(level, piece);
        /* Each marked target that is still dark will add to the lit ones. */
        if (++tally->lit + tally->dark > (uint64_t)level->rules.targets)
            return false;
    }
    return send_out(search, site, optics->out[direction]);
}

static inline uint64_t pieces_placed(const gr_search *search) {
    return search->tally.price / GR_PRICE_OF_PIECE;
}

static inline bool has_stock(const gr_search *search) {
    return pieces_placed(search) < search->job->inventory.pieces;
}

static bool has_emitters(const gr_search *search) {
    return search->tally.emitters_placed < search->job->inventory.emitters;
}

/* ---- Moving on ---- */

typedef enum search_step { DEAD_END, AT_CHOICE, ALL_FOLLOWED } search_step;

static search_step find_choice(gr_search *search, uint32_t *site) {
    gr_tally *tally = &search->tally;
    while (tally->sources_decided < search->sources.count) {
        *site = search->sources.items[tally->sources_decided];
        if (!gr_is_vacancy(search->sites[*site].piece) || has_emitters(search))
            return AT_CHOICE;
        tally->sources_decided++;
    }
    if (search->level->rules.all_used && has_emitters(search))
        return DEAD_END;
    bool can_place = has_stock(search);
    while (tally->followed < tally->beams) {
        uint32_t beam = search->beams[tally->followed];
        *site = beam / GR_DIRECTIONS;
        if ((search->flags[*site] & GR_UNDECIDED) &&
            (can_place || !gr_is_vacancy(search->setting[*site])))
            return AT_CHOICE;
        if (!arrive(search, *site, beam % GR_DIRECTIONS))
            return DEAD_END;
    }
    return ALL_FOLLOWED;
}

static bool is_won(const gr_search *search) {
    const gr_rules *rules = &search->level->rules;
    const gr_tally *tally = &search->tally;
    return !tally->dark && !tally->untouched && !(rules->all_used && has_stock(search)) &&
           (rules->targets == GR_EVERY_TARGET || rules->targets == tally->lit);
}

/* The look-ahead costs as much as many steps. It earns credit with each step, and each success. */
static bool looks_hopeless(gr_search *search, uint64_t *work) {
    enum { CREDIT_A_STEP = 2, CREDIT_FOR_SUCCESS = 8 };
    search->credit += (int64_t)*work * CREDIT_A_STEP;
    if (search->credit < 0 || has_stock(search) ||
        search->tally.sources_decided < search->sources.count)
        return false;
    uint64_t cost = 0;
    bool hopeless = !gr_can_still_win(search, &cost);
    search->credit += (int64_t)cost * (hopeless ? CREDIT_FOR_SUCCESS : -1);
    *work += cost;
    return hopeless;
}

/* ---- Choices ---- */

static bool is_affordable(gr_search *search, gr_price price) {
    if (search->job->goal != GR_FIND_CHEAPEST)
        return true;
    if (price >= search->job->best_price)
        return false;
    bool too_many_pieces = price / GR_PRICE_OF_PIECE > search->most_pieces;
    bool too_many_clicks = price % GR_PRICE_OF_PIECE > search->most_clicks;
    search->wanted_pieces = search->wanted_pieces || too_many_pieces;
    search->wanted_clicks = search->wanted_clicks || (too_many_clicks && !too_many_pieces);
    return !too_many_pieces && !too_many_clicks;
}

static bool stock_can_cover(gr_search *search) {
    if (!search->tally.uncovered || has_emitters(search))
        return true;
    uint64_t left = search->job->inventory.pieces - pieces_placed(search);
    unsigned needed = gr_lines_needed(&search->cover, search->tally.uncovered,
                                      (unsigned)GR_MIN(left, GR_COVER_TARGETS));
    return needed <= left &&
           is_affordable(search, search->tally.price + needed * GR_PRICE_OF_PIECE);
}

static bool decide(gr_search *search, uint32_t site, gr_piece piece) {
    search->setting[site] = piece;
    search->flags[site] &= (uint16_t)~GR_UNDECIDED;
    return send_out(search, site, gr_optics_of(search->level, piece)->emits);
}

static bool try_facing(gr_search *search, const gr_choice *choice, unsigned clicks) {
    gr_piece piece = search->sites[choice->site].piece;
    piece.facing = (uint8_t)((piece.facing + clicks) % search->level->facings[piece.kind]);
    search->tally.price += piece.unset ? 0 : clicks;
    return is_affordable(search, search->tally.price) && decide(search, choice->site, piece);
}

static bool try_placement(gr_search *search, gr_choice *choice, gr_placement placement) {
    const gr_level *level = search->level;
    gr_tally *tally = &search->tally;
    gr_supply *supply = &search->supplies[placement.supply];
    uint32_t *fixed = &supply->fixed[placement.piece.facing];
    if (!*fixed && !supply->turnable)
        return false;
    choice->taken_from = *fixed ? fixed : &supply->turnable;
    --*choice->taken_from;
    tally->price += GR_PRICE_OF_PIECE;
    tally->dark += gr_must_be_lit(level, placement.piece);
    tally->untouched += gr_must_be_touched(level, placement.piece);
    tally->emitters_placed += gr_optics_of(level, placement.piece)->emits != 0;
    const uint64_t *on_line = search->cover.on_line[choice->site];
    tally->uncovered &= ~(on_line[0] | on_line[1]);
    return is_affordable(search, tally->price) && stock_can_cover(search) &&
           decide(search, choice->site, placement.piece);
}

static void undo_choice(gr_search *search, gr_choice *choice) {
    const gr_tally *before = &choice->before;
    for (uint32_t i = before->followed; i < search->tally.beams; i++) {
        uint32_t beam = search->beams[i];
        unsigned flags = (1U << GR_ARRIVED_SHIFT | (i >= before->beams)) << (beam % GR_DIRECTIONS);
        search->flags[beam / GR_DIRECTIONS] &= (uint16_t)~flags;
    }
    search->tally = *before;
    search->setting[choice->site] = search->sites[choice->site].piece;
    search->flags[choice->site] |= GR_UNDECIDED;
    if (choice->taken_from)
        ++*choice->taken_from;
    choice->taken_from = NULL;
}

/* Takes back the current option and makes the next that holds; false if there is none. A vacancy's
 * first option is to place nothing, which among the sources only rules out an emitter. */
static bool next_option(gr_search *search, gr_choice *choice) {
    const gr_inventory *inventory = &search->job->inventory;
    gr_piece piece = search->sites[choice->site].piece;
    bool is_source = choice->before.sources_decided < search->sources.count;
    size_t first = is_source ? 0 : inventory->emitter_placements;
    size_t end = is_source ? inventory->emitter_placements : inventory->placement_count;
    size_t options = gr_is_vacancy(piece) ? 1 + end - first : search->level->facings[piece.kind];
    for (;;) {
        undo_choice(search, choice);
        unsigned option = choice->next_option++;
        if (option == options)
            return false;
        search->tally.sources_decided += is_source;
        if (!gr_is_vacancy(piece) ? try_facing(search, choice, option)
            : option ? try_placement(search, choice, inventory->placements[first + option - 1])
                     : is_source || decide(search, choice->site, piece))
            return true;
    }
}

/* ---- The search ---- */

static bool fire_fixed_emitters(gr_search *search) {
    const gr_level *level = search->level;
    bool holds = true;
    search->tally = (gr_tally){.uncovered = search->cover.off_open_lines};
    memcpy(search->supplies, search->job->inventory.supplies,
           search->job->inventory.supply_count * sizeof *search->supplies);
    for (uint32_t site = 0; site < level->sites.count; site++) {
        gr_piece piece = search->setting[site] = search->sites[site].piece;
        search->flags[site] = piece.turnable || gr_is_vacancy(piece) ? GR_UNDECIDED : 0;
        search->tally.dark += gr_must_be_lit(level, piece);
        search->tally.untouched += gr_must_be_touched(level, piece);
    }
    for (uint32_t site = 0; holds && site < level->sites.count; site++)
        if (!(search->flags[site] & GR_UNDECIDED))
            holds = send_out(search, site, gr_optics_of(level, search->setting[site])->emits);
    return holds && stock_can_cover(search);
}

static gr_progress explore(gr_search *search) {
    gr_job *job = search->job;
    gr_progress progress = GR_FINISHED;
    search->choices.count = 0;
    if (!gr_job_may_go_on(job, search->level->sites.count, &progress) ||
        !fire_fixed_emitters(search))
        return progress;
    do {
        uint32_t site = 0;
        uint32_t followed = search->tally.followed;
        search_step step = find_choice(search, &site);
        uint64_t work = 1 + search->tally.followed - followed;
        bool won = step == ALL_FOLLOWED && is_won(search);
        if (won) {
            if (!gr_job_offer(job, search->setting, search->tally.price))
                return GR_BROKE_OFF;
            if (gr_job_is_satisfied(job))
                return GR_FINISHED;
        }
        if (step == AT_CHOICE && !looks_hopeless(search, &work) &&
            !GR_PUSH(job->budget->context, search->choices,
                     (gr_choice){search->tally, site, 0, NULL}))
            return GR_BROKE_OFF;
        while (search->choices.count &&
               !next_option(search, &search->choices.items[search->choices.count - 1]))
            search->choices.count--;
        if (!gr_job_may_go_on(job, work, &progress))
            return progress;
    } while (search->choices.count);
    return GR_FINISHED;
}

/* Rounds with rising limits find a cheap solution sooner than wearing down a costly one. The first
 * round that finds any has the cheapest, as it goes on to the end with the price falling. */
static gr_progress explore_by_price(gr_search *search) {
    gr_price known = search->job->best_price;
    for (;;) {
        search->wanted_pieces = search->wanted_clicks = false;
        gr_progress progress = explore(search);
        if (progress != GR_FINISHED || search->job->best_price < known ||
            !(search->wanted_pieces || search->wanted_clicks))
            return progress;
        search->most_clicks = search->wanted_clicks ? search->most_clicks * 3 / 2 + 1 : 0;
        search->most_pieces += !search->wanted_clicks;
    }
}

static bool prepare_search(gridray_context *context, gr_search *search) {
    const gr_level *level = search->level;
    const gr_inventory *inventory = &search->job->inventory;
    size_t sites = level->sites.count;
    search->setting = gr_alloc(context, sites, sizeof *search->setting);
    search->flags = gr_alloc(context, sites, sizeof *search->flags);
    search->beams = gr_alloc(context, sites, GR_DIRECTIONS * sizeof *search->beams);
    search->possible = gr_zalloc(context, sites, sizeof *search->possible);
    search->possible_beams = gr_alloc(context, sites, GR_DIRECTIONS * sizeof *search->beams);
    if (!search->setting || !search->flags || !search->beams || !search->possible ||
        !search->possible_beams ||
        (inventory->pieces && !gr_cover_init(context, &search->cover, level)))
        return false;
    for (uint32_t site = 0; site < sites; site++) {
        gr_piece piece = search->sites[site].piece;
        bool is_source = gr_is_vacancy(piece) ? inventory->emitters > 0
                                              : piece.turnable && gr_optics_of(level, piece)->emits;
        if (is_source && !GR_PUSH(context, search->sources, site))
            return false;
    }
    return true;
}

gr_progress gr_solve_by_search(gr_job *job) {
    gr_search search = {.job = job, .level = job->level, .sites = job->level->sites.items};
    gr_progress progress = GR_BROKE_OFF;
    if (prepare_search(job->budget->context, &search))
        progress = job->goal == GR_FIND_CHEAPEST ? explore_by_price(&search) : explore(&search);
    gridray_free(search.setting);
    gridray_free(search.flags);
    gridray_free(search.beams);
    gridray_free(search.possible);
    gridray_free(search.possible_beams);
    gridray_free(search.sources.items);
    gridray_free(search.choices.items);
    gr_cover_release(&search.cover);
    return progress;
}
