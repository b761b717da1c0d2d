#include "solve/refute.h"
#include "solve/ends.h"
#include "solve/search/cover.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* For printf, which has no format for uint64_t that every platform takes without a macro. */
typedef unsigned long long tally_t;

typedef struct refuter {
    gr_job *job;
    const gr_level *level;
    const gr_site *sites;
    const gr_prospect *reach;
    gr_reason *reason;
    gr_piece_census census;
    tally_t targets, marked; /* on the board: that can be lit, and that must be */
    tally_t vacancies;       /* that beams can reach */
    bool has_hazards;        /* mines, or the rule no-leaks */
} refuter;

static void list_cells(const gr_points *cells, char *text, size_t size) {
    enum { MOST_NAMED = 6 };
    size_t named = GR_MIN(cells->count, MOST_NAMED);
    size_t length = 0;
    for (size_t i = 0; i < named; i++) {
        const char *before = !i ? "" : i + 1 == cells->count ? " and " : "; ";
        length += (size_t)snprintf(text + length, size - length, "%s%d,%d", before,
                                   cells->items[i].x, cells->items[i].y);
    }
    snprintf(text + length, size - length, "%s", named < cells->count ? " and more" : "");
}

void gr_give_reason(gr_reason *reason, gridray_reason kind, const char *format, ...) {
    char words[128];
    char cells[128];
    va_list values;
    va_start(values, format);
    vsnprintf(words, sizeof words, format, values);
    va_end(values);
    list_cells(&reason->cells, cells, sizeof cells);
    int before = (int)strcspn(words, "@");
    snprintf(reason->text, sizeof reason->text, "%.*s%s%s", before, words,
             words[before] ? cells : "", words + before + (words[before] != '\0'));
    reason->kind = kind;
}

static const char *plural_of(tally_t count) {
    return count == 1 ? "" : "s";
}

static bool blame_site(refuter *r, uint32_t site) {
    return GR_PUSH(r->job->budget->context, r->reason->cells, r->sites[site].at);
}

/* ---- What beams can reach ---- */

static gridray_outcome check_site(refuter *r, uint32_t site) {
    gr_piece piece = r->sites[site].piece;
    const gr_prospect *prospect = &r->reach[site];
    const char *name = gr_palette_kind(r->level->palette, piece.kind)->name;
    bool can_be_lit = prospect->reached & prospect->lights;
    bool is_doomed = gr_optics_of(r->level, piece)->emits && !prospect->emits;
    r->vacancies += gr_is_vacancy(piece) && (prospect->reached || prospect->emits);
    r->targets += can_be_lit && !gr_is_vacancy(piece);
    r->marked += gr_must_be_lit(r->level, piece);
    if (!is_doomed && (can_be_lit || !gr_must_be_lit(r->level, piece)) &&
        (prospect->reached || !gr_must_be_touched(r->level, piece)))
        return GRIDRAY_YES;
    if (!blame_site(r, site))
        return GRIDRAY_FAILED;
    if (is_doomed)
        gr_give_reason(r->reason, GRIDRAY_REASON_RULES, "the beam from @ always %s",
                       r->level->rules.no_leaks ? "leaks, or enters a mine" : "enters a mine");
    else
        gr_give_reason(r->reason, GRIDRAY_REASON_REACH, "no beam can %s the %s at @%s",
                       gr_must_be_lit(r->level, piece) ? "light" : "touch", name,
                       r->has_hazards ? " and keep the rules" : "");
    return GRIDRAY_NO;
}

static gridray_outcome check_sites(refuter *r) {
    const gr_level *level = r->level;
    uint64_t in_play[GR_MAX_KINDS] = {0};
    for (uint32_t site = 0; site < level->sites.count; site++) {
        gr_piece piece = r->sites[site].piece;
        r->has_hazards |= piece.kind == GR_MINE;
        in_play[piece.kind] += r->reach[site].reached || r->reach[site].emits;
        /* A beam that cannot even start is the better reason for all that it leaves dark. */
        if (gr_optics_of(level, piece)->emits && !r->reach[site].emits)
            return check_site(r, site);
    }
    for (uint32_t site = 0; site < level->sites.count; site++) {
        gridray_outcome outcome = gr_spend(r->job->budget, 1) ? check_site(r, site) : GRIDRAY_LIMIT;
        if (outcome != GRIDRAY_YES)
            return outcome;
    }
    for (size_t i = 0; i < level->rules.stock_kinds; i++)
        in_play[level->rules.stock[i].piece.kind] += level->rules.stock[i].count;
    r->census = gr_take_census(level, in_play);
    return GRIDRAY_YES;
}

static gridray_outcome check_numbers(refuter *r) {
    const gr_inventory *stock = &r->job->inventory;
    tally_t wanted = (tally_t)r->level->rules.targets;
    tally_t lightable = r->targets + GR_MIN(stock->targets, r->vacancies);
    bool counts = gr_counts_targets(r->level);
    if (counts && lightable < wanted)
        gr_give_reason(r->reason, GRIDRAY_REASON_REACH,
                       "`targets` asks for %llu, and beams can light only %llu", wanted, lightable);
    else if (counts && r->marked > wanted)
        gr_give_reason(r->reason, GRIDRAY_REASON_RULES,
                       "`targets` asks for %llu, and %llu must be lit for the mark `!`", wanted,
                       r->marked);
    else if (stock->owed > r->vacancies)
        gr_give_reason(r->reason, GRIDRAY_REASON_RULES,
                       "all-used asks for %llu piece%s, and beams can reach only %llu empty cell%s",
                       (tally_t)stock->owed, plural_of(stock->owed), r->vacancies,
                       plural_of(r->vacancies));
    /* Among conduits a beam can neither loop nor turn round. If it may end only in a muzzle, it is
     * another emitter's, whose beam then ends in its own: the emitters pair off. */
    else if (r->level->rules.no_leaks && r->census.only_conduits && !r->census.has_reflector &&
             !r->census.has_safe_end && !stock->emitters && r->census.beams % 2)
        gr_give_reason(r->reason, GRIDRAY_REASON_ENDS,
                       "under no-leaks a beam must end in a target's face or in another emitter, "
                       "and there is none for it");
    return r->reason->kind ? GRIDRAY_NO : GRIDRAY_YES;
}

/* ---- The ends of beams ---- */

static gridray_outcome check_ends(refuter *r) {
    gr_beam_ends ends;
    if (!gr_count_ends(r->job, r->reach, &r->census, &ends, &r->reason->cells))
        return gr_interrupted(r->job->budget);
    tally_t most = ends.most;
    tally_t needed = ends.required;
    tally_t others = r->targets + r->job->inventory.targets - ends.all;
    tally_t wanted = gr_counts_targets(r->level) ? (tally_t)r->level->rules.targets : 0;
    if (needed <= most && wanted <= others + most) {
        r->reason->cells.count = 0;
        return GRIDRAY_YES;
    }
    if (needed > most)
        r->reason->cells.count = (size_t)ends.required_on_board;
    else
        needed = wanted - others;
    gr_give_reason(r->reason, GRIDRAY_REASON_ENDS,
                   "%llu target%s a beam%s, and there %s %llu beam%s", needed,
                   needed == 1 ? " ends" : "s each end", r->reason->cells.count ? " (see @)" : "",
                   r->census.branches ? "can be only"
                   : most == 1        ? "is"
                                      : "are",
                   most, plural_of(most));
    return GRIDRAY_NO;
}

/* ---- The stock ---- */

static gridray_outcome check_stock(refuter *r, gr_cover *cover, gr_piece *setting) {
    tally_t pieces = r->job->inventory.pieces;
    if (!gr_cover_init(r->job, cover))
        return gr_interrupted(r->job->budget);
    for (size_t site = 0; site < r->level->sites.count; site++)
        setting[site] = r->sites[site].piece;
    gr_tracks tracks;
    gr_find_tracks(cover, setting, &tracks);
    uint64_t apart = gr_targets_apart(cover, &tracks);
    if (gr_count_bits(apart) <= pieces)
        return GRIDRAY_YES;
    for (tally_t i = 0; i <= pieces; i++, apart &= apart - 1)
        if (!blame_site(r, cover->sites[gr_lowest_bit(apart)]))
            return GRIDRAY_FAILED;
    gr_give_reason(r->reason, GRIDRAY_REASON_STOCK,
                   "the targets at @ need a piece each, and the stock has %llu", pieces);
    return GRIDRAY_NO;
}

gridray_outcome gr_refute(gr_job *job, const gr_prospect *reach, gr_reason *reason) {
    refuter r = {job,
                 job->level,
                 job->level->sites.items,
                 reach,
                 reason,

                 .has_hazards = job->level->rules.no_leaks};
    const gr_inventory *stock = &job->inventory;
    GR_ASSERT(!reason->kind && !reason->cells.count);
    gridray_outcome outcome = check_sites(&r);
    if (outcome == GRIDRAY_YES)
        outcome = check_numbers(&r);
    if (outcome == GRIDRAY_YES)
        outcome = check_ends(&r);
    if (outcome != GRIDRAY_YES || !stock->pieces || stock->emitters ||
        stock->pieces >= GR_MIN(r.marked, GR_COVER_TARGETS))
        return outcome;
    gr_cover cover = {0};
    gr_piece *setting = gr_alloc(job->budget->context, job->level->sites.count, sizeof *setting);
    outcome = setting ? check_stock(&r, &cover, setting) : GRIDRAY_FAILED;
    gr_cover_release(&cover);
    gridray_free(setting);
    return outcome;
}
