/* The pruning of jump point search at an irregular cell, where no table can tell it in advance
 * (Carlson, Moghadam, Harabor, Stuckey and Ebrahimi, "Optimal Pathfinding on Weighted Grid Maps",
 * 2023). The rule is that of movement.c, with the true steps and costs: the other ways go round the
 * cell, along the ring of its eight neighbours. */
#include "route/jump/graph.h"
#include "route/steps.h"

/* Orders ways by their length, and then by their last step. */
static uint64_t rank_of_way(const gr_movement *movement, uint64_t length, unsigned last) {
    return 2 * length + (movement->diagonals ? last % 2 : last % 4 == 0);
}

static uint64_t length_of_step(gr_step_lengths steps, unsigned heading) {
    return heading % 2 ? steps.diagonal : steps.straight;
}

/* Goes half way round in one sense, from the neighbour at `first`, and lowers the ranks it can. */
static void walk_ring(const gr_jump_graph *graph, const gridray_traveller *t, gridray_point at,
                      unsigned first, int sense, uint64_t ranks[GR_HEADINGS]) {
    for (int passed = 0; passed < 4; passed++) {
        unsigned place = gr_turned(first, sense * passed);
        if (ranks[place] >= GR_UNREACHED)
            continue;
        gridray_point cell = gr_adjacent(&t->grid, at, place);
        unsigned legal = gr_all_steps(t, cell, false);
        gr_step_lengths steps = gr_jump_steps(graph, &t->movement, gr_cost_at(t, cell));
        /* The next place is a straight step on. From a side, the one after it is a diagonal on. */
        for (int ahead = 1; ahead <= (place % 2 ? 1 : 2); ahead++) {
            unsigned heading = gr_turned(place, sense * (place % 2 || ahead == 2 ? 3 : 2));
            uint64_t *rank = &ranks[gr_turned(place, sense * ahead)];
            uint64_t length = ranks[place] / 2 + length_of_step(steps, heading);
            if (gr_has_heading(legal, heading))
                *rank = GR_MIN(*rank, rank_of_way(&t->movement, length, heading));
        }
    }
}

unsigned gr_onward_from_irregular(const gr_jump_graph *graph, const gridray_traveller *t,
                                  gridray_point at, unsigned arrival) {
    unsigned onward = gr_all_steps(t, at, false);
    for (unsigned heading = 0; t->afloat.words && heading < GR_HEADINGS; heading++)
        if (gr_is_afloat(t, gr_adjacent(&t->grid, at, heading)))
            onward &= ~(1U << heading);
    if (arrival >= GR_HEADINGS)
        return onward;

    unsigned back = gr_reversed(arrival);
    uint64_t ranks[GR_HEADINGS];
    for (unsigned place = 0; place < GR_HEADINGS; place++)
        ranks[place] = place == back ? 0 : UINT64_MAX;
    walk_ring(graph, t, at, back, 1, ranks);
    walk_ring(graph, t, at, back, -1, ranks);

    double cost_before = gr_cost_at(t, gr_adjacent(&t->grid, at, back));
    uint64_t so_far = length_of_step(gr_jump_steps(graph, &t->movement, cost_before), arrival);
    gr_step_lengths steps = gr_jump_steps(graph, &t->movement, gr_cost_at(t, at));
    for (unsigned heading = 0; heading < GR_HEADINGS; heading++) {
        uint64_t length = GR_MIN(so_far + length_of_step(steps, heading), GR_UNREACHED);
        onward &=
            ~((unsigned)(ranks[heading] < rank_of_way(&t->movement, length, heading)) << heading);
    }
    return onward;
}
