/* One attempt at a beam level: plant a solution, reduce, grade, and scramble. */
#include "generate/g1/draft.h"

#include <string.h>

/* Pieces are planted by their beam's place in this list, so its order is part of every ID: the
 * emitters' beams in reading order, and then breadth first. */
bool gr_trace_draft(gr_draft *d) {
    const gr_level *level = &d->level;
    size_t sites = level->sites.count;
    gr_indices *beams = &d->walk.beams;
    if (!gr_spend(d->budget, sites) ||
        !GR_RESIZE(d->budget->context, d->walk.arrivals, sites + 1) ||
        !GR_RESERVE(d->budget->context, *beams, GR_DIRECTIONS * sites))
        return false;
    uint8_t *arrivals = memset(d->walk.arrivals.items, 0, sites);
    beams->count = 0;
    for (size_t i = 0; i < sites + beams->count; i++) {
        size_t site = i < sites ? i : beams->items[i - sites] / GR_DIRECTIONS;
        const gr_optics *optics = gr_optics_of(level, d->solution.items[site]);
        unsigned ways =
            i < sites ? optics->emits : optics->out[beams->items[i - sites] % GR_DIRECTIONS];
        for (; ways; ways &= ways - 1) {
            unsigned way = gr_lowest_bit(ways);
            uint32_t next = level->sites.items[site].next[way];
            if (next == GR_NO_INDEX || (arrivals[next] >> way & 1))
                continue;
            arrivals[next] |= (uint8_t)(1U << way);
            beams->items[beams->count++] = next * GR_DIRECTIONS + way;
        }
    }
    return true;
}

gridray_outcome gr_judge_draft(gr_draft *d) {
    enum { MOST_CHOICES = 200000 };
    uint64_t most = gr_least_wrong_turns(&d->level.rules, gr_wanted_difficulty(d) + 1) - 1;
    gr_grade grade;
    if (!gr_grade_level(d->budget, &d->level, (gr_patience){1, most, MOST_CHOICES}, &grade))
        return gr_interrupted(d->budget);
    if (grade.cut_short || grade.solutions != 1 || grade.wrong_turns > most)
        return GRIDRAY_NO;
    d->grade = grade;
    return GRIDRAY_YES;
}

void gr_show_solution(gr_draft *d) {
    for (size_t site = 0; site < d->solution.count; site++)
        d->level.sites.items[site].piece = d->solution.items[site];
}

size_t gr_fewest_moves(const gr_draft *d) {
    bool roomy = d->solution.count >= 25;
    return d->recipe->kind == GRIDRAY_KIND_PLACE || !roomy ? 1 : 3;
}

/* Gives the turnable pieces random facings, of which at least one that matters is wrong. */
static void scramble(gr_draft *d) {
    gr_piece *any_right = NULL;
    bool any_wrong = false;
    for (size_t site = 0; site < d->solution.count; site++) {
        gr_piece *piece = &d->level.sites.items[site].piece;
        if (!piece->turnable)
            continue;
        piece->facing = (uint8_t)gr_random_below(d->random, d->level.facings[piece->kind]);
        if (!d->walk.arrivals.items[site])
            continue;
        if (piece->facing == d->solution.items[site].facing)
            any_right = piece;
        else
            any_wrong = true;
    }
    if (any_right && !any_wrong)
        any_right->facing ^= 1;
}

static bool write_draft(gr_draft *d) {
    scramble(d);
    d->board->rules = d->level.rules;
    for (size_t site = 0; site < d->solution.count; site++)
        if (!gr_board_put(d->budget->context, d->board, d->level.sites.items[site].at,
                          d->level.sites.items[site].piece))
            return false;
    return true;
}

/* How many pieces to plant. It only makes a hit likely: the grade decides. */
static size_t pieces_to_plant(gr_draft *d) {
    static const uint8_t usual[][GR_HARDEST] = {[GRIDRAY_KIND_TURN] = {4, 6, 8, 11, 14},
                                                [GRIDRAY_KIND_PLACE] = {2, 3, 4, 5, 6},
                                                [GRIDRAY_KIND_BALL] = {4, 8, 12, 15, 19}};
    size_t middle = usual[d->recipe->kind][gr_wanted_difficulty(d) - 1];
    return middle - middle / 3 + gr_random_below(d->random, middle) +
           (size_t)d->recipe->settings[GRIDRAY_SETTING_EMITTERS] - 1;
}

gridray_outcome gr_make_beam_level(gr_budget *budget, const gridray_recipe *recipe,
                                   gr_random *random, gridray_board **level) {
    gr_draft d = {.budget = budget, .recipe = recipe, .random = random};
    d.board = gr_board_blank(budget->context, recipe->width, recipe->height);
    size_t pieces = pieces_to_plant(&d);
    gridray_outcome outcome = d.board ? gr_lay_out_draft(&d) : GRIDRAY_FAILED;
    if (outcome == GRIDRAY_YES)
        outcome = gr_grow_solution(&d, pieces);
    if (outcome == GRIDRAY_YES)
        outcome =
            recipe->kind == GRIDRAY_KIND_BALL ? gr_reduce_ball(&d, pieces) : gr_reduce_mirrors(&d);
    if (outcome == GRIDRAY_YES && !gr_is_hard_enough(&d))
        outcome = GRIDRAY_NO;
    if (outcome == GRIDRAY_YES && !write_draft(&d))
        outcome = GRIDRAY_FAILED;
    *level = outcome == GRIDRAY_YES ? d.board : NULL;
    if (!*level)
        gridray_board_free(d.board);
    gr_level_release(&d.level);
    gr_walk_release(&d.walk);
    gridray_free(d.solution.items);
    gridray_free(d.sites.items);
    return outcome;
}
