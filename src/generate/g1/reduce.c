/* From a planted solution to a level. It starts with every piece set and targets all along the
 * beam. Then one help after another is taken away, and put back if the level would get a second
 * solution or grow too hard. */
#include "generate/g1/draft.h"

static const gr_piece no_piece = {.kind = GR_EMPTY};
static const gr_piece turnable_mirror = {.kind = GR_MIRROR, .turnable = true};

/* Lists, in random order, the sites where the solution has this kind, and a beam arrives or not. */
static bool pick_sites(gr_draft *d, gr_kind_id kind, bool entered) {
    d->sites.count = 0;
    for (uint32_t site = 0; site < d->solution.count; site++)
        if (d->solution.items[site].kind == kind &&
            (d->walk.arrivals.items[site] != 0) == entered &&
            !GR_PUSH(d->budget->context, d->sites, site))
            return false;
    gr_shuffle(d->random, d->sites.items, d->sites.count);
    return true;
}

static void set_stock(gr_draft *d, uint32_t count) {
    d->level.rules.stock[0].count = count;
    d->level.rules.stock_kinds = count > 0;
}

/* Gives a site this piece, if the level stays sound. With `to_stock`, what stood there goes to the
 * player. */
static gridray_outcome try_change(gr_draft *d, uint32_t site, gr_piece piece, bool to_stock) {
    gr_piece *slot = &d->level.sites.items[site].piece;
    gr_piece before = *slot;
    uint32_t stock = d->level.rules.stock[0].count;
    *slot = piece;
    set_stock(d, stock + to_stock);
    gridray_outcome outcome = gr_judge_draft(d);
    if (outcome == GRIDRAY_NO) {
        *slot = before;
        set_stock(d, stock);
    }
    return outcome;
}

/* Tries that on the picked sites, until `most` have changed. Returns how many, or -1 if it broke
 * off. */
static int64_t change_sites(gr_draft *d, gr_piece piece, size_t most, bool to_stock) {
    size_t changed = 0;
    for (size_t i = 0; i < d->sites.count && changed < most; i++) {
        gridray_outcome outcome = try_change(d, d->sites.items[i], piece, to_stock);
        if (outcome > GRIDRAY_NO)
            return -1;
        changed += outcome == GRIDRAY_YES;
    }
    return (int64_t)changed;
}

/* Mirrors off the beam's way lead wrong turns on. They are added until there are enough. */
static bool add_decoys(gr_draft *d) {
    enum { MOST_DECOYS = 400 };
    if (!pick_sites(d, GR_EMPTY, false))
        return false;
    for (size_t i = 0; i < GR_MIN(d->sites.count, MOST_DECOYS) && !gr_is_hard_enough(d); i++) {
        uint64_t before = d->grade.wrong_turns;
        if (try_change(d, d->sites.items[i], turnable_mirror, false) > GRIDRAY_NO)
            return false;
        /* One that no wrong turn meets is only clutter. */
        if (d->grade.wrong_turns == before)
            d->level.sites.items[d->sites.items[i]].piece = no_piece;
    }
    return true;
}

gridray_outcome gr_reduce_mirrors(gr_draft *d) {
    enum { MOST_TARGETS = 60 };
    bool places = d->recipe->kind == GRIDRAY_KIND_PLACE;
    if (!pick_sites(d, GR_MIRROR, true))
        return GRIDRAY_FAILED;
    /* Nothing can be placed on a target, so few would go again, and rows of them give the way away.
     */
    size_t most_targets = places ? d->sites.count + 3 : MOST_TARGETS;
    if (!pick_sites(d, GR_EMPTY, true))
        return GRIDRAY_FAILED;
    /* A beam that keeps to one corner of a large board makes a poor picture. */
    size_t sides = (size_t)d->board->width + (size_t)d->board->height;
    if (sides >= 10 && d->sites.count * 4 < GR_MIN(sides * 3, d->solution.count))
        return GRIDRAY_NO;
    size_t targets = GR_MIN(d->sites.count, most_targets);
    for (size_t i = 0; i < targets; i++)
        d->solution.items[d->sites.items[i]].kind = GR_TARGET;
    gr_show_solution(d);
    int64_t moves = pick_sites(d, GR_MIRROR, true)
                        ? change_sites(d, places ? no_piece : turnable_mirror, SIZE_MAX, places)
                        : -1;
    if (moves < (int64_t)gr_fewest_moves(d))
        return moves < 0 ? gr_interrupted(d->budget) : GRIDRAY_NO;
    size_t kept_targets = GR_MIN(targets, (size_t)moves / 3 + 2);
    if (!pick_sites(d, GR_TARGET, true) ||
        change_sites(d, no_piece, targets - kept_targets, false) < 0)
        return gr_interrupted(d->budget);
    return places || add_decoys(d) ? GRIDRAY_YES : gr_interrupted(d->budget);
}
