/* Ball levels. The ball must meet every triangle, so there can be no decoys: only a way that keeps
 * passing its own triangles is hard. The end of the way is cut off and grown again, and the new way
 * is kept if it is no easier. */
#include "generate/g1/draft.h"

#include <string.h>

static gr_piece *piece_of_beam(gr_draft *d, size_t index) {
    return &d->solution.items[d->walk.beams.items[index] / GR_DIRECTIONS];
}

/* Puts the blue hole on the last leg, and makes every triangle turnable. */
static gridray_outcome finish_way(gr_draft *d) {
    size_t last = d->walk.beams.count - 1;
    size_t leg = 0;
    while (piece_of_beam(d, last - leg)->kind != GR_TRIANGLE)
        leg++;
    if (!leg)
        return GRIDRAY_NO;
    size_t hole = last - gr_random_below(d->random, leg);
    *piece_of_beam(d, hole) =
        (gr_piece){.kind = GR_BLUE_HOLE,
                   .facing = (uint8_t)gr_opposite(d->walk.beams.items[hole] % GR_DIRECTIONS)};
    gr_show_solution(d);
    size_t triangles = 0;
    for (size_t site = 0; site < d->solution.count; site++) {
        gr_piece *piece = &d->level.sites.items[site].piece;
        piece->turnable = piece->kind == GR_TRIANGLE;
        triangles += piece->turnable;
    }
    *piece_of_beam(d, hole) = (gr_piece){.kind = GR_EMPTY};
    return triangles < gr_fewest_moves(d) ? GRIDRAY_NO : gr_judge_draft(d);
}

/* Takes away the last few triangles, and returns how many are left. */
static size_t cut_way(gr_draft *d) {
    enum { MOST_CUT = 10 };
    size_t to_cut = 1 + gr_random_below(d->random, MOST_CUT);
    size_t left = 0;
    for (size_t i = d->walk.beams.count; i-- > 0;) {
        if (piece_of_beam(d, i)->kind != GR_TRIANGLE)
            continue;
        if (to_cut) {
            *piece_of_beam(d, i) = (gr_piece){.kind = GR_EMPTY};
            to_cut--;
        } else {
            left++;
        }
    }
    return left;
}

static gridray_outcome improve_way(gr_draft *d, gr_piece *best, size_t triangles) {
    enum { ROUNDS = 80, MORE_TRIANGLES = 2 };
    size_t bytes = d->solution.count * sizeof *best;
    uint64_t best_wrong_turns = 0;
    memcpy(best, d->solution.items, bytes);
    gridray_outcome outcome = finish_way(d);
    for (size_t round = 0; round < ROUNDS && outcome <= GRIDRAY_NO; round++) {
        if (outcome == GRIDRAY_YES && gr_is_hard_enough(d))
            return GRIDRAY_YES;
        if (outcome == GRIDRAY_YES && d->grade.wrong_turns >= best_wrong_turns) {
            best_wrong_turns = d->grade.wrong_turns;
            memcpy(best, d->solution.items, bytes);
        }
        memcpy(d->solution.items, best, bytes);
        if (!gr_trace_draft(d))
            return gr_interrupted(d->budget);
        size_t left = cut_way(d);
        outcome = gr_trace_draft(d)
                      ? gr_grow_solution(d, triangles - GR_MIN(left, triangles) + MORE_TRIANGLES)
                      : gr_interrupted(d->budget);
        if (outcome == GRIDRAY_YES)
            outcome = finish_way(d);
    }
    return outcome == GRIDRAY_YES ? GRIDRAY_NO : outcome;
}

gridray_outcome gr_reduce_ball(gr_draft *d, size_t triangles) {
    d->level.rules.all_used = true;
    gr_piece *best = gr_alloc(d->budget->context, d->solution.count, sizeof *best);
    gridray_outcome outcome = best ? improve_way(d, best, triangles) : GRIDRAY_FAILED;
    gridray_free(best);
    return outcome;
}
