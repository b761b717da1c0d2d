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

/* Is the way from the first of four turns to the last, by `bend`, as good as that by the others? */
static bool may_bend_at(const gridray_traveller *t, const gridray_point turns[4],
                        gridray_point bend) {
    gridray_point cell = gr_from_axial(&t->grid, bend);
    if (!gr_on_grid(&t->grid, cell) || !gr_is_open(t, cell))
        return false;
    if (gr_is_even_ground(t))
        return gr_leg_is_free(t, turns[0], bend) && gr_leg_is_free(t, bend, turns[3]);
    double cost = stretch_cost(t, turns[0], bend);
    if (cost == INFINITY || (cost += stretch_cost(t, bend, turns[3])) == INFINITY)
        return false;
    double old = 0;
    for (size_t i = 0; i < 3; i++)
        old += stretch_cost(t, turns[i], turns[i + 1]);
    return cost <= old * (1 + 1e-14);
}

static bool is_straight(gridray_point a, gridray_point b, gridray_point c) {
    return gr_heading_toward(a, b) == gr_heading_toward(b, c);
}

/* Tries to make the last three stretches of `count` turns into two, and returns the new count. */
static size_t merge_last(const gridray_traveller *t, gridray_point *turns, size_t count) {
    gridray_point *last = turns + count - 4;
    if (count < 4 || gr_heading_toward(last[0], last[1]) != gr_heading_toward(last[2], last[3]))
        return count;
    gridray_point middle = {last[2].x - last[1].x, last[2].y - last[1].y};
    /* Going the middle way first may also join the stretch before. */
    gridray_point bends[] = {{last[0].x + middle.x, last[0].y + middle.y},
                             {last[3].x - middle.x, last[3].y - middle.y}};
    for (size_t i = 0; i < GR_COUNT(bends); i++) {
        if (!may_bend_at(t, last, bends[i]))
            continue;
        gridray_point end = last[3];
        bool joins = count > 4 && is_straight(last[-1], last[0], bends[i]);
        last[1 - joins] = bends[i];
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
