/* A depth-first search that follows the beams, and decides a cell when one first enters it. Every
 * leaf is then a different setting of the touched pieces, which is what counts as a solution.
 *
 * It runs either once, or in rounds with a rising limit on the price (iterative deepening). */
#include "solve/search/cover.h"
#include "solve/search/look_ahead.h"

#include <string.h>

/* Everything that going back to a choice restores by copying. */
typedef struct search_tally {
    uint32_t beams, followed; /* how many have been sent, and have arrived */
    uint32_t sources_decided;
    uint32_t lit;
    uint32_t dark, untouched; /* of the pieces that must be lit or touched */
    uint32_t emitters_placed, stoppers_placed;
    bool has_tracks; /* those for the pieces that are left fit the setting */
    gr_price price;
    uint64_t covered; /* the cover's targets that are lit */
} search_tally;

typedef struct search_choice {
    search_tally before;
    uint32_t site;
    uint32_t next_option;
    uint32_t *taken_from; /* the count in the stock that the current option has lowered */
} search_choice;

typedef struct tree_search {
    gr_job *job;
    const gr_level *level;
    const gr_site *sites;
    gr_piece *setting;
    uint16_t *flags;    /* see look_ahead.h */
    uint32_t *beams;    /* site * 4 + direction, in the order sent: the queue, and the way back */
    gr_indices sources; /* the sites that emit or might, which are decided before any beam moves */
    GR_LIST(search_choice) choices;
    search_tally tally;
    gr_supply supplies[GR_MAX_STOCK];
    gr_cover cover;
    gr_tracks *tracks; /* by the pieces that are left, while those are fewer than its targets */
    gr_look_ahead look_ahead;
    int64_t credit; /* the work that the look-ahead may still spend */
    uint64_t turnables;
    uint64_t stoppers; /* the pieces in the stock that can stop a leak */
    bool in_round;
    /* The limits of this round, and whether either has cut it short. */
    uint64_t most_pieces, most_clicks;
    bool wanted_pieces, wanted_clicks;
} tree_search;

/* ---- Moving on ---- */

/* False if a beam leaves the board against the rules. */
GR_INLINE bool send_out(tree_search *search, uint32_t site, unsigned directions) {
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
GR_INLINE bool arrive(tree_search *search, uint32_t site, unsigned direction) {
    const gr_level *level = search->level;
    search_tally *tally = &search->tally;
    gr_piece piece = search->setting[site];
    unsigned earlier = (search->flags[site] >> GR_ARRIVED_SHIFT) & 15;
    search->flags[site] |= (uint16_t)(1U << (direction + GR_ARRIVED_SHIFT));
    tally->followed++;
    if (gr_is_vacancy(piece))
        return send_out(search, site, 1U << direction);
    const gr_optics *optics = gr_optics_of(level, piece);
    if (piece.kind == GR_MINE || (level->rules.no_leaks && ((optics->leaks >> direction) & 1)))
        return false;
    tally->untouched -= !earlier && gr_must_be_touched(level, piece);
    if (((optics->lights >> direction) & 1) && !(optics->lights & earlier)) {
        tally->dark -= gr_must_be_lit(level, piece);
        tally->covered |= search->tracks ? gr_cover_bit(&search->cover, site) : 0;
        /* Each marked target that is still dark will add to the lit ones. */
        if (++tally->lit + tally->dark > (uint64_t)level->rules.targets)
            return false;
    }
    return send_out(search, site, optics->out[direction]);
}

static inline uint64_t pieces_placed(const tree_search *search) {
    return search->tally.price / GR_PRICE_OF_PIECE;
}

static inline uint64_t pieces_left(const tree_search *search) {
    return search->most_pieces - pieces_placed(search);
}

static bool has_emitters(const tree_search *search) {
    return search->tally.emitters_placed < search->job->inventory.emitters;
}

/* Notes that the round's limit, and not the stock, has ruled something out. Always false. */
static bool lacks_pieces(tree_search *search, uint64_t needed) {
    const gr_job *job = search->job;
    uint64_t total = pieces_placed(search) + needed;
    search->wanted_pieces |=
        total <= job->inventory.pieces &&
        (job->goal != GR_FIND_CHEAPEST || total * GR_PRICE_OF_PIECE < job->best_price);
    return false;
}

typedef enum search_step { DEAD_END, AT_CHOICE, ALL_FOLLOWED } search_step;

static search_step find_choice(tree_search *search, uint32_t *site) {
    search_tally *tally = &search->tally;
    bool can_place = pieces_left(search) > 0;
    if (!can_place)
        lacks_pieces(search, 1);
    while (tally->sources_decided < search->sources.count) {
        *site = search->sources.items[tally->sources_decided];
        if (!gr_is_vacancy(search->sites[*site].piece) || (can_place && has_emitters(search)))
            return AT_CHOICE;
        tally->sources_decided++;
    }
    if (tally->emitters_placed < search->job->inventory.owed_emitters)
        return DEAD_END;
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

static bool is_won(const tree_search *search) {
    const search_tally *tally = &search->tally;
    return !tally->dark && !tally->untouched &&
           (!gr_counts_targets(search->level) || search->level->rules.targets == tally->lit) &&
           gr_stock_is_paid(&search->job->inventory, search->supplies);
}

static gr_outlook outlook_of(const tree_search *search) {
    const search_tally *tally = &search->tally;
    int64_t to_light = search->level->rules.targets - tally->lit -
                       (int64_t)GR_MIN(pieces_left(search), search->job->inventory.targets);
    return (gr_outlook){search->setting,
                        search->flags,
                        search->beams + tally->followed,
                        tally->beams - tally->followed,
                        tally->dark,
                        tally->untouched,
                        to_light};
}

/* The look-ahead costs as much as many steps, so it runs on credit. That comes with each step, and
 * with each success that cuts off a deep subtree. */
static bool looks_hopeless(tree_search *search, uint64_t *work) {
    enum {
        UNIT = 16,
        CREDIT_A_STEP = 2 * UNIT,
        CREDIT_FOR_SUCCESS = 8 * UNIT,
        DEEP = 6,
        ROOMY = 64
    };
    const search_tally *tally = &search->tally;
    uint64_t left = pieces_left(search);
    bool is_deep = left ? search->level->sites.count > ROOMY && 2 * left + search->turnables >= DEEP
                        : search->turnables >= DEEP;
    /* While there are pieces to place, it sees far and seldom succeeds. */
    search->credit += (int64_t)*work * (is_deep && !left ? CREDIT_A_STEP : 1);
    if (!is_deep || search->credit < 0 || tally->sources_decided < search->sources.count)
        return false;
    gr_outlook outlook = outlook_of(search);
    uint64_t cost = 0;
    uint64_t needed = gr_pieces_to_reach(&search->look_ahead, &outlook, left, &cost);
    bool hopeless = needed > left;
    if (hopeless && needed != GR_OUT_OF_REACH)
        lacks_pieces(search, needed);
    search->credit += (int64_t)cost * (hopeless ? CREDIT_FOR_SUCCESS : -UNIT);
    *work += cost;
    return hopeless;
}

/* ---- Choices ---- */

static bool is_affordable(tree_search *search, gr_price price) {
    if (search->job->goal != GR_FIND_CHEAPEST)
        return true;
    if (price >= search->job->best_price)
        return false;
    bool too_many_clicks = price % GR_PRICE_OF_PIECE > search->most_clicks;
    search->wanted_clicks |= too_many_clicks;
    return !too_many_clicks;
}

/* `site` has just got a piece, for the beam that is next to arrive; or it is GR_NO_INDEX. */
static bool stock_can_cover(tree_search *search, uint32_t site) {
    search_tally *tally = &search->tally;
    uint64_t left = pieces_left(search);
    bool had_tracks = tally->has_tracks && site != GR_NO_INDEX;
    /* With no piece left, following the beams tells as much, and sooner. */
    tally->has_tracks = left && left < search->cover.targets &&
                        (!has_emitters(search) || tally->sources_decided == search->sources.count);
    if (!tally->has_tracks)
        return true;
    gr_tracks *tracks = &search->tracks[left];
    if (had_tracks)
        gr_cut_tracks(&search->cover, search->setting, site,
                      search->beams[tally->followed] % GR_DIRECTIONS, tracks + 1, tracks);
    else
        gr_find_tracks(&search->cover, search->setting, tracks);
    unsigned needed = gr_pieces_needed(&search->cover, tracks, tally->covered);
    return needed > left ? lacks_pieces(search, needed)
                         : is_affordable(search, tally->price + needed * GR_PRICE_OF_PIECE);
}

static bool decide(tree_search *search, uint32_t site, gr_piece piece) {
    search->setting[site] = piece;
    search->flags[site] &= (uint16_t)~GR_UNDECIDED;
    return send_out(search, site, gr_optics_of(search->level, piece)->emits);
}

/* A half mirror cannot, as every beam also goes straight on. */
static bool can_stop_leaks(const gr_optics *optics) {
    for (unsigned in = 0; in < GR_DIRECTIONS; in++)
        if (!(optics->out[in] >> in & 1))
            return true;
    return false;
}

static bool stock_can_stop_leaks(tree_search *search) {
    if (!search->level->rules.no_leaks)
        return true;
    const search_tally *tally = &search->tally;
    gr_outlook outlook = outlook_of(search);
    uint64_t needed = gr_pieces_to_stop_leaks(search->level, &outlook, &search->cover.work);
    if (needed > search->stoppers - tally->stoppers_placed)
        return false;
    return needed <= pieces_left(search) || lacks_pieces(search, needed);
}

/* True if the piece breaks no-leaks with the very beam that it is placed for. Seeing that early
 * spares most of the work of an option. */
static bool leaks_at_once(const tree_search *search, uint32_t site, const gr_optics *optics) {
    unsigned in = search->beams[search->tally.followed] % GR_DIRECTIONS;
    bool leaks = optics->leaks >> in & 1;
    for (unsigned out = optics->out[in]; out && !leaks; out &= out - 1)
        leaks = search->sites[site].next[gr_lowest_bit(out)] == GR_NO_INDEX;
    return leaks;
}

static bool try_facing(tree_search *search, const search_choice *choice, unsigned clicks) {
    gr_piece piece = search->sites[choice->site].piece;
    piece.facing = (uint8_t)((piece.facing + clicks) % search->level->facings[piece.kind]);
    search->tally.price += piece.unset ? 0 : clicks;
    return is_affordable(search, search->tally.price) && decide(search, choice->site, piece) &&
           (!search->stoppers || stock_can_stop_leaks(search));
}

static bool try_placement(tree_search *search, search_choice *choice, gr_placement placement) {
    const gr_level *level = search->level;
    const gr_optics *optics = gr_optics_of(level, placement.piece);
    search_tally *tally = &search->tally;
    uint32_t *source = gr_source_of(search->supplies, placement);
    if (!source ||
        (level->rules.no_leaks && !optics->emits && leaks_at_once(search, choice->site, optics)))
        return false;
    choice->taken_from = source;
    --*source;
    tally->price += GR_PRICE_OF_PIECE;
    tally->dark += gr_must_be_lit(level, placement.piece);
    tally->untouched += gr_must_be_touched(level, placement.piece);
    tally->emitters_placed += optics->emits != 0;
    tally->stoppers_placed += can_stop_leaks(optics);
    return is_affordable(search, tally->price) && decide(search, choice->site, placement.piece) &&
           stock_can_stop_leaks(search) &&
           stock_can_cover(search, optics->emits ? GR_NO_INDEX : choice->site);
}

GR_INLINE void undo_choice(tree_search *search, search_choice *choice) {
    const search_tally *before = &choice->before;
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
static bool next_option(tree_search *search, search_choice *choice) {
    const gr_inventory *inventory = &search->job->inventory;
    gr_piece piece = search->sites[choice->site].piece;
    bool is_source = choice->before.sources_decided < search->sources.count;
    size_t first = is_source ? 0 : inventory->emitter_placements;
    size_t end = is_source ? inventory->emitter_placements : inventory->placement_count;
    size_t options = gr_is_vacancy(piece) ? 1 + end - first : search->level->facings[piece.kind];
    for (bool changed = choice->next_option > 0;;) {
        if (changed)
            undo_choice(search, choice);
        unsigned option = choice->next_option++;
        if (option == options)
            return false;
        search->tally.sources_decided = choice->before.sources_decided + is_source;
        if (!gr_is_vacancy(piece) ? try_facing(search, choice, option)
            : option ? try_placement(search, choice, inventory->placements[first + option - 1])
                     : is_source || decide(search, choice->site, piece))
            return true;
        changed = !gr_is_vacancy(piece) || choice->taken_from;
    }
}

/* ---- Rounds ---- */

/* GR_PAUSED if there is a tree to explore. */
static gr_progress begin_round(tree_search *search) {
    const gr_level *level = search->level;
    gr_job *job = search->job;
    search->tally = (search_tally){0};
    search->wanted_pieces = search->wanted_clicks = false;
    memcpy(search->supplies, job->inventory.supplies,
           job->inventory.supply_count * sizeof *search->supplies);
    for (uint32_t site = 0; site < level->sites.count; site++) {
        gr_piece piece = search->setting[site] = search->sites[site].piece;
        search->flags[site] = piece.turnable || gr_is_vacancy(piece) ? GR_UNDECIDED : 0;
        search->tally.dark += gr_must_be_lit(level, piece);
        search->tally.untouched += gr_must_be_touched(level, piece);
        if (!gr_spend(job->budget, 1))
            return GR_BROKE_OFF;
    }
    for (uint32_t site = 0; site < level->sites.count; site++)
        if (!(search->flags[site] & GR_UNDECIDED) &&
            !send_out(search, site, gr_optics_of(level, search->setting[site])->emits))
            return GR_FINISHED;
    search->in_round = stock_can_cover(search, GR_NO_INDEX);
    return search->in_round ? GR_PAUSED : GR_FINISHED;
}

/* Goes on with the round, or begins one. GR_FINISHED at its end, or once the job is satisfied. */
static gr_progress explore(tree_search *search) {
    gr_job *job = search->job;
    gr_progress progress = search->in_round ? GR_PAUSED : begin_round(search);
    while (search->in_round) {
        uint32_t site = 0;
        uint32_t followed = search->tally.followed;
        search_step step = find_choice(search, &site);
        uint64_t work = 1 + search->tally.followed - followed;
        if (step == ALL_FOLLOWED && is_won(search)) {
            if (!gr_job_offer(job, search->setting, search->tally.price))
                return GR_BROKE_OFF;
            if (gr_job_is_satisfied(job))
                return GR_FINISHED;
        }
        if (step == AT_CHOICE && !looks_hopeless(search, &work) &&
            !GR_PUSH(job->budget->context, search->choices,
                     (search_choice){search->tally, site, 0, NULL}))
            return GR_BROKE_OFF;
        while (search->choices.count &&
               !next_option(search, &search->choices.items[search->choices.count - 1]))
            search->choices.count--;
        search->in_round = search->choices.count > 0;
        work += search->cover.work;
        search->cover.work = 0;
        progress = GR_FINISHED;
        if (!gr_job_may_go_on(job, work, &progress))
            return progress == GR_PAUSED && !search->in_round ? GR_FINISHED : progress;
    }
    return progress;
}

static bool prepare_search(gr_job *job, tree_search *search) {
    gridray_context *context = job->budget->context;
    const gr_level *level = search->level = job->level;
    size_t sites = level->sites.count;
    search->job = job;
    search->sites = level->sites.items;
    search->setting = gr_alloc(context, sites, sizeof *search->setting);
    search->flags = gr_alloc(context, sites, sizeof *search->flags);
    search->beams = gr_alloc(context, sites, GR_DIRECTIONS * sizeof *search->beams);
    if (!search->setting || !search->flags || !search->beams ||
        !gr_look_ahead_init(context, &search->look_ahead, level))
        return false;
    if (job->inventory.pieces &&
        !(gr_cover_init(job, &search->cover) &&
          (search->tracks = gr_alloc(context, search->cover.targets, sizeof *search->tracks))))
        return false;
    for (const gr_stock *stock = level->rules.stock;
         stock < level->rules.stock + level->rules.stock_kinds; stock++)
        search->stoppers += can_stop_leaks(gr_optics_of(level, stock->piece)) ? stock->count : 0;
    for (uint32_t site = 0; site < sites; site++) {
        gr_piece piece = search->sites[site].piece;
        bool is_source = gr_is_vacancy(piece) ? job->inventory.emitters > 0
                                              : piece.turnable && gr_optics_of(level, piece)->emits;
        search->turnables += piece.turnable;
        if (!gr_spend(job->budget, 1) || (is_source && !GR_PUSH(context, search->sources, site)))
            return false;
    }
    return true;
}

static void release_search(void *state) {
    tree_search *search = state;
    gridray_free(search->setting);
    gridray_free(search->flags);
    gridray_free(search->beams);
    gridray_free(search->sources.items);
    gridray_free(search->choices.items);
    gridray_free(search->tracks);
    gr_cover_release(&search->cover);
    gr_look_ahead_release(&search->look_ahead);
}

static gr_progress run_depth_first(gr_job *job, void *state) {
    tree_search *search = state;
    if (!search->job && !prepare_search(job, search))
        return GR_BROKE_OFF;
    search->most_pieces = job->inventory.pieces;
    search->most_clicks = UINT64_MAX;
    return explore(search);
}

/* A generous stock makes the whole tree hopelessly large, while cheap solutions lie near its root.
 * A round that no limit has cut short has seen all that is cheaper than the best solution known. */
static gr_progress run_deepening(gr_job *job, void *state) {
    tree_search *search = state;
    if (!search->job) {
        search->most_pieces = job->inventory.owed;
        if (!prepare_search(job, search))
            return GR_BROKE_OFF;
    }
    for (;;) {
        gr_progress progress = explore(search);
        if (progress != GR_FINISHED || gr_job_is_satisfied(job))
            return progress;
        /* Once the best solution lies within the limits, nothing cheaper can lie beyond them. */
        gr_price limit = search->most_pieces * GR_PRICE_OF_PIECE + search->most_clicks;
        if ((job->goal == GR_FIND_CHEAPEST && job->best_price <= limit) ||
            !(search->wanted_pieces || search->wanted_clicks))
            return GR_FINISHED;
        search->most_clicks = search->wanted_clicks ? search->most_clicks * 3 / 2 + 1 : 0;
        search->most_pieces += !search->wanted_clicks;
        if (!gr_job_may_go_on(job, 1, &progress))
            return progress;
    }
}

static bool suits_any_job(const gr_job *job) {
    (void)job;
    return true;
}

/* Each round meets the solutions of the last again, so it cannot count. Where all of the stock must
 * be placed, it would only repeat the depth-first search. */
static bool deepening_applies(const gr_job *job) {
    return job->goal == GR_FIND_CHEAPEST ||
           (job->goal != GR_COUNT_ALL && job->inventory.owed < job->inventory.pieces);
}

const gr_engine gr_depth_first = {sizeof(tree_search), suits_any_job, run_depth_first,
                                  release_search};
const gr_engine gr_deepening = {sizeof(tree_search), deepening_applies, run_deepening,
                                release_search};
