#include "route/legs.h"

/* Are all bits of a straight line set, or with `flip` all ones, clear? It looks no further than the
 * line's end, so a short line is cheap on a large open map. */
static bool line_is_all(const gr_grid *grid, const gr_plane *rows, const gr_plane *columns,
                        uint64_t flip, gridray_point a, gridray_point b) {
    bool by_rows = a.y == b.y;
    const uint64_t *words = by_rows ? rows->words : columns->words;
    size_t one = by_rows ? gr_row_bit(grid, a) : gr_column_bit(grid, a);
    size_t other = by_rows ? gr_row_bit(grid, b) : gr_column_bit(grid, b);
    size_t first = GR_MIN(one, other);
    size_t last = GR_MAX(one, other);
    uint64_t mask = UINT64_MAX << (first % 64);
    for (size_t word = first / 64; word < last / 64; word++, mask = UINT64_MAX)
        if (~(words[word] ^ flip) & mask)
            return false;
    return !(~(words[last / 64] ^ flip) & mask & (UINT64_MAX >> (63 - last % 64)));
}

static bool line_is_open(const gridray_traveller *t, gridray_point a, gridray_point b) {
    return line_is_all(&t->grid, &t->open, &t->open_columns, 0, a, b);
}

/* Does each row after that of `from` have the bits of `pattern`, from one left of the diagonal on,
 * for `rows` rows? With `flip` all ones, they must be clear. */
GR_INLINE bool diagonal_is_all(const gr_grid *grid, const gr_plane *plane, unsigned flip,
                               unsigned pattern, gridray_point from, gridray_point to,
                               int32_t rows) {
    const uint8_t *bytes = (const uint8_t *)plane->words;
    size_t stride =
        (to.y > from.y ? grid->row_bits : -grid->row_bits) + (size_t)gr_sign(to.x - from.x);
    for (size_t bit = gr_row_bit(grid, from) - 1; rows > 0; rows--) {
        bit += stride;
        uint16_t near = 0;
        memcpy(&near, bytes + bit / 8, sizeof near);
        if (~((near ^ flip) >> bit % 8) & pattern)
            return false;
    }
    return true;
}

enum { OWN_CELL = 2, BOTH_SIDES = 7 };

static bool diagonal_is_free(const gridray_traveller *t, gridray_point from, gridray_point to) {
    int32_t steps = abs(to.x - from.x);
    unsigned heading = gr_heading_toward(from, to);
    if (t->movement.corners == GRIDRAY_CORNERS_ANY)
        return diagonal_is_all(&t->grid, &t->open, 0, OWN_CELL, from, to, steps);
    if (t->movement.corners == GRIDRAY_CORNERS_NONE)
        return !steps || (diagonal_is_all(&t->grid, &t->open, 0, BOTH_SIDES, from, to, steps - 1) &&
                          gr_has_heading(gr_legal_steps(t, from), heading) &&
                          gr_has_heading(gr_legal_steps(t, gr_moved(to, heading, -1)), heading));
    for (; from.x != to.x; from = gr_moved(from, heading, 1))
        if (!gr_has_heading(gr_legal_steps(t, from), heading))
            return false;
    return true;
}

bool gr_leg_is_free(const gridray_traveller *t, gridray_point from, gridray_point to) {
    gridray_point bend = gr_leg_bend(t, from, to);
    return line_is_open(t, bend, to) &&
           (t->movement.diagonals ? diagonal_is_free(t, from, bend) : line_is_open(t, from, bend));
}

bool gr_stretches_are_free(const gridray_traveller *t, const gridray_point turns[3]) {
    /* One along a row or a column is the quicker to check, so it goes first. */
    bool slants = turns[0].x != turns[1].x && turns[0].y != turns[1].y;
    return gr_leg_is_free(t, turns[1], turns[slants ? 2 : 0]) &&
           gr_leg_is_free(t, turns[1], turns[slants ? 0 : 2]);
}

static bool stretch_is_regular(const gridray_traveller *t, gridray_point from, gridray_point to) {
    unsigned heading = gr_heading_toward(from, to);
    if (heading % 2)
        return diagonal_is_all(&t->grid, &t->irregular, UINT16_MAX, OWN_CELL, from, to,
                               abs(to.x - from.x));
    return gr_same_point(from, to) || line_is_all(&t->grid, &t->irregular, &t->irregular_columns,
                                                  UINT64_MAX, gr_moved(from, heading, 1), to);
}

bool gr_leg_is_regular(const gridray_traveller *t, gridray_point from, gridray_point to) {
    gridray_point bend = gr_leg_bend(t, from, to);
    return !t->irregular_cells ||
           (stretch_is_regular(t, bend, to) && stretch_is_regular(t, from, bend));
}
