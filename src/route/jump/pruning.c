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

typedef struct cell_ring {
    const gr_jump_graph *graph;
    const gridray_traveller *t;
    gridray_point centre;
    uint64_t hopeless; /* no way on from a place that is ranked this high can prune anything */
    uint64_t ranks[GR_HEADINGS];
} cell_ring;

typedef struct ring_cell {
    unsigned place, legal;
    gr_step_lengths steps;
} ring_cell;

GR_INLINE ring_cell ring_cell_at(const cell_ring *ring, unsigned place) {
    gridray_point cell = gr_adjacent(&ring->t->grid, ring->centre, place);
    return (ring_cell){place, gr_all_steps(ring->t, cell, false),
                       gr_jump_steps(ring->graph, &ring->t->movement, gr_cost_at(ring->t, cell))};
}

/* The next place is a straight step on. From a side, the one after it is a diagonal on. */
GR_INLINE void step_along_ring(cell_ring *ring, ring_cell from, int sense) {
    for (int ahead = 1; ahead <= (from.place % 2 ? 1 : 2); ahead++) {
        unsigned heading = gr_turned(from.place, sense * (from.place % 2 || ahead == 2 ? 3 : 2));
        uint64_t *rank = &ring->ranks[gr_turned(from.place, sense * ahead)];
        uint64_t length = ring->ranks[from.place] / 2 + length_of_step(from.steps, heading);
        uint64_t offer = gr_has_heading(from.legal, heading)
                             ? rank_of_way(&ring->t->movement, length, heading)
                             : UINT64_MAX;
        *rank = GR_MIN(*rank, offer);
    }
}

/* Goes half way round in one sense, and lowers the ranks that it can. */
GR_INLINE void walk_ring(cell_ring *ring, ring_cell first, int sense) {
    step_along_ring(ring, first, sense);
    for (int passed = 1; passed < 4; passed++) {
        unsigned place = gr_turned(first.place, sense * passed);
        if (ring->ranks[place] < ring->hopeless)
            step_along_ring(ring, ring_cell_at(ring, place), sense);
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

    const uint64_t none = UINT64_MAX;
    cell_ring ring = {graph, t, at, 0, {none, none, none, none, none, none, none, none}};
    ring_cell before = ring_cell_at(&ring, gr_reversed(arrival));
    uint64_t so_far = length_of_step(before.steps, arrival);
    gr_step_lengths steps = gr_jump_steps(graph, &t->movement, gr_cost_at(t, at));
    /* A step round the ring is seldom cheaper than both of those. Where it is, less is pruned. */
    uint64_t shortest_step = GR_MIN(steps.straight, before.steps.straight);
    ring.hopeless = 2 * GR_MIN(so_far + steps.diagonal - shortest_step + 1, GR_UNREACHED / 2);
    ring.ranks[before.place] = 0;
    walk_ring(&ring, before, 1);
    walk_ring(&ring, before, -1);
    for (unsigned heading = 0; heading < GR_HEADINGS; heading++) {
        uint64_t length = GR_MIN(so_far + length_of_step(steps, heading), GR_UNREACHED);
        onward &= ~((unsigned)(ring.ranks[heading] < rank_of_way(&t->movement, length, heading))
                    << heading);
    }
    return onward;
}
