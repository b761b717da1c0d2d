/* Among equally cheap paths, one with few turns. Where a path goes one way, then another, and then
 * the first way again, the same steps in another order may do with one turn less. */
#include "route/legs.h"
#include "route/router.h"
#include "route/steps.h"

/* What a straight stretch costs, for ends in axial coordinates; INFINITY if it cannot be walked. */
static double stretch_cost(const gridray_traveller *t, gridray_point from, gridray_point to) {
    unsigned axial = gr_heading_toward(from, to);
    gridray_point at = gr_from_axial(&t->grid, from);
    double cost = 0;
    for (int32_t steps = gr_king_distance(from, to); steps > 0; steps--) {
        unsigned heading = gr_heading_from_axial(&t->grid, at, axial);
        if (!gr_has_heading(gr_inner_steps(t, at, true), heading))
            return INFINITY;
        at = gr_moved(at, heading, 1);
        cost += gr_cost_at(t, at) * gr_step_length(&t->movement, heading);
    }
    return cost;
}

/* Where two stretches would meet, were they taken in the other order. */
static gridray_point other_bend(const gridray_point turns[3]) {
    return (gridray_point){turns[0].x + turns[2].x - turns[1].x,
                           turns[0].y + turns[2].y - turns[1].y};
}

/* Is that other way there, and as cheap? */
static bool may_swap(const gridray_traveller *t, const gridray_point turns[3]) {
    gridray_point bend = other_bend(turns);
    gridray_point cell = gr_from_axial(&t->grid, bend);
    if (!gr_on_grid(&t->grid, cell) || !gr_is_open(t, cell))
        return false;
    if (!gr_is_hex(&t->grid)) {
        if (!gr_leg_is_free(t, bend, turns[2]) || !gr_leg_is_free(t, bend, turns[0]))
            return false;
        if (gr_is_even_ground(t) ||
            (gr_leg_is_regular(t, turns[0], bend) && gr_leg_is_regular(t, bend, turns[2]) &&
             (gr_cost_at(t, bend) == gr_least_cost(&t->census) ||
              (gr_leg_is_regular(t, turns[0], turns[1]) &&
               gr_leg_is_regular(t, turns[1], turns[2])))))
            return true;
    }
    double cost = stretch_cost(t, turns[0], bend) + stretch_cost(t, bend, turns[2]);
    return cost != INFINITY &&
           cost <= (stretch_cost(t, turns[0], turns[1]) + stretch_cost(t, turns[1], turns[2])) *
                       (1 + 1e-14);
}

static bool is_straight(gridray_point a, gridray_point b, gridray_point c) {
    return gr_heading_toward(a, b) == gr_heading_toward(b, c);
}

/* Tries to make the last three stretches of `count` turns into two, and returns the new count. */
static size_t merge_last(const gridray_traveller *t, gridray_point *turns, size_t count) {
    gridray_point *last = turns + count - 4;
    if (count < 4 || gr_heading_toward(last[0], last[1]) != gr_heading_toward(last[2], last[3]))
        return count;
    /* Swapping the first two may also join the stretch before them. */
    for (size_t first = 0; first < 2; first++) {
        if (!may_swap(t, last + first))
            continue;
        gridray_point bend = other_bend(last + first);
        gridray_point end = last[3];
        bool joins = count > 4 && is_straight(last[-1], last[0], bend);
        last[1 - joins] = bend;
        last[2 - joins] = end;
        return count - 1 - joins;
    }
    return count;
}

void gr_straighten(const gridray_traveller *t, gr_path *path) {
    gridray_point *turns = path->turns.items;
    size_t kept = 0;
    size_t first = 0; /* the turn after the last hop */
    size_t hop = 0;
    if (t->rules.turn_cost != 0 || path->is_straightened)
        return;
    for (size_t i = 0; i < path->turns.count; i++) {
        if (hop < path->hops.count && path->hops.items[hop].turn == i)
            path->hops.items[hop++].turn = first = kept;
        turns[kept++] = gr_to_axial(&t->grid, turns[i]);
        if (kept - first > 2 && is_straight(turns[kept - 3], turns[kept - 2], turns[kept - 1])) {
            kept--;
            turns[kept - 1] = turns[kept];
        }
        for (size_t before = 0; kept != before && kept - first >= 4;) {
            before = kept;
            kept = first + merge_last(t, turns + first, kept - first);
        }
    }
    path->turns.count = kept;
    for (size_t i = 0; gr_is_hex(&t->grid) && i < kept; i++)
        turns[i] = gr_from_axial(&t->grid, turns[i]);
}
