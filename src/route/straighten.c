/* Among equally cheap paths, one with few turns. Where a path keeps changing between two headings,
 * the same steps in another order make just one bend, if the ground allows. Turns are in axial
 * coordinates while it works. */
#include "route/legs.h"
#include "route/router.h"
#include "route/steps.h"

/* What the way through these turns costs; INFINITY if it cannot be walked. */
static double cost_through(const gridray_traveller *t, const gridray_point *turns, size_t count) {
    gridray_point at = gr_from_axial(&t->grid, turns[0]);
    double cost = 0;
    for (size_t i = 1; i < count; i++) {
        unsigned axial = gr_heading_toward(turns[i - 1], turns[i]);
        for (int32_t steps = gr_king_distance(turns[i - 1], turns[i]); steps > 0; steps--) {
            unsigned heading = gr_heading_from_axial(&t->grid, at, axial);
            if (!gr_has_heading(gr_inner_steps(t, at, true), heading))
                return INFINITY;
            gridray_point to = gr_moved(at, heading, 1);
            cost += gr_step_rate(t, at, to) * gr_step_length(&t->movement, heading);
            at = to;
        }
    }
    return cost;
}

static bool is_all_regular(const gridray_traveller *t, const gridray_point *turns, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (!gr_leg_is_regular(t, turns[i - 1], turns[i]))
            return false;
    return true;
}

/* Is the way from the first of these turns to the last by `bend` there, and as cheap? */
static bool may_bend_at(const gridray_traveller *t, const gridray_point *turns, size_t count,
                        gridray_point bend) {
    const gridray_point other[] = {turns[0], bend, turns[count - 1]};
    gridray_point cell = gr_from_axial(&t->grid, bend);
    if (!gr_on_grid(&t->grid, cell) || !gr_is_open(t, cell))
        return false;
    if (!gr_is_hex(&t->grid)) {
        if (!gr_stretches_are_free(t, other))
            return false;
        if (gr_is_even_ground(t) ||
            (is_all_regular(t, other, 3) &&
             (gr_cost_at(t, bend) == gr_least_cost(&t->census) || is_all_regular(t, turns, count))))
            return true;
    }
    double cost = cost_through(t, other, 3);
    return cost != INFINITY && cost <= cost_through(t, turns, count) * (1 + 1e-14);
}

/* Where the path would bend if it took every second stretch first, from that which ends at `first`.
 */
static gridray_point bend_after(const gridray_point *turns, size_t count, size_t first) {
    gridray_point bend = turns[0];
    for (size_t i = first; i < count; i += 2)
        bend = (gridray_point){bend.x + turns[i].x - turns[i - 1].x,
                               bend.y + turns[i].y - turns[i - 1].y};
    return bend;
}

/* The new turns are written over the old ones, which they never overtake. */
typedef struct straightener {
    const gridray_traveller *t;
    gridray_point *turns;
    size_t first; /* the turn after the last hop */
    size_t kept;
    size_t shortest; /* the fewest turns of a staircase that is worth trying */
} straightener;

static unsigned heading_to(const gridray_point *turn) {
    return gr_heading_toward(turn[-1], turn[0]);
}

static void put_turn(straightener *s, gridray_point turn) {
    gridray_point *last = s->turns + s->kept - 1;
    s->kept += s->kept - s->first < 2 || heading_to(last) != gr_heading_toward(*last, turn);
    s->turns[s->kept - 1] = turn;
}

/* Adds a turn. Where the last three stretches then go one way, another, and the first again, two
 * of them change places. */
static void add_turn(straightener *s, gridray_point turn) {
    put_turn(s, turn);
    while (s->kept - s->first >= 4) {
        const gridray_point *last = s->turns + s->kept - 4;
        if (heading_to(last + 1) != heading_to(last + 3))
            return;
        size_t pair = 0;
        while (pair < 2 && !may_bend_at(s->t, last + pair, 3, bend_after(last + pair, 3, 2)))
            pair++;
        if (pair == 2)
            return;
        gridray_point bend = bend_after(last + pair, 3, 2);
        s->kept -= 3;
        put_turn(s, bend);
        put_turn(s, turn);
    }
}

/* A staircase along a slanting wall would be walked once for each of its stairs, so it is first
 * tried as a whole. `turns[0]` has been added. */
static void add_staircase(straightener *s, const gridray_point *turns, size_t count) {
    gridray_point end = turns[count - 1];
    for (size_t first = 2; count > 4 && first > 0; first--) {
        gridray_point bend = bend_after(turns, count, first);
        if (may_bend_at(s->t, turns, count, bend)) {
            add_turn(s, bend);
            add_turn(s, end);
            return;
        }
    }
    if (count > 8) {
        add_staircase(s, turns, count / 2 + 1);
        add_staircase(s, turns + count / 2, count - count / 2);
        return;
    }
    for (size_t i = 1; i < count; i++)
        add_turn(s, turns[i]);
}

static bool repeats_heading(const gridray_point *turn) {
    return heading_to(turn) == heading_to(turn - 2);
}

/* A long path with diagonals bends mostly because it must, and to try each of its corners would
 * take as long as the search did. So only its staircases are tried. This counts the turns of the
 * longest. */
static size_t longest_staircase(const gr_path *path) {
    size_t longest = 0;
    size_t turns = 0;
    unsigned headings = 0; /* four bits each, the latest lowest */
    for (size_t i = 1; i < path->turns.count; i++) {
        headings = headings << 4 | (heading_to(path->turns.items + i) + 1);
        turns = (headings ^ headings >> 8) & 15 ? 3 : turns + 1;
        longest = GR_MAX(longest, turns);
    }
    return longest;
}

/* Takes the turns from `first` up to `end`, which have no hop between them. */
static void add_walk(straightener *s, size_t first, size_t end) {
    const gridray_point *turns = s->turns;
    s->first = s->kept;
    s->turns[s->kept++] = turns[first];
    for (size_t last; first + 1 < end; first = last) {
        for (last = GR_MIN(first + 2, end - 1);
             last + 1 < end && repeats_heading(turns + last + 1);)
            last++;
        /* The last stretch of a short staircase may be the first of a long one. */
        last -= last + 1 < end && last - first < 4;
        if (last - first + 1 >= s->shortest) {
            add_staircase(s, turns + first, last - first + 1);
            continue;
        }
        put_turn(s, turns[++first]);
        while (first < last)
            s->turns[s->kept++] = turns[++first];
    }
}

void gr_straighten(const gridray_traveller *t, gr_path *path) {
    enum { LONG_PATH = 24, LONG_STAIRCASE = 9 };
    gridray_point *turns = path->turns.items;
    bool hurries = t->movement.diagonals && path->turns.count > LONG_PATH && gr_suits_jumps(t);
    if (t->rules.turn_cost != 0 || path->is_straightened || path->turns.count < 4 ||
        (hurries && longest_staircase(path) < LONG_STAIRCASE))
        return;
    for (size_t i = 0; gr_is_hex(&t->grid) && i < path->turns.count; i++)
        turns[i] = gr_to_axial(&t->grid, turns[i]);
    straightener s = {t, turns, 0, 0, hurries ? LONG_STAIRCASE : 0};
    size_t first = 0;
    for (size_t i = 0; i < path->hops.count; i++) {
        add_walk(&s, first, path->hops.items[i].turn);
        first = path->hops.items[i].turn;
        path->hops.items[i].turn = s.kept;
    }
    add_walk(&s, first, path->turns.count);
    path->turns.count = s.kept;
    for (size_t i = 0; gr_is_hex(&t->grid) && i < s.kept; i++)
        turns[i] = gr_from_axial(&t->grid, turns[i]);
}
