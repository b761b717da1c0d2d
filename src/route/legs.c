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

bool gr_leg_is_free(const gridray_traveller *t, gridray_point from, gridray_point to) {
    gridray_point bend = gr_leg_bend(t, from, to);
    if (!line_is_open(t, bend, to))
        return false;
    if (!t->movement.diagonals)
        return line_is_open(t, from, bend);
    unsigned heading = gr_heading_toward(from, bend);
    for (; from.x != bend.x; from = gr_moved(from, heading, 1))
        if (!gr_has_heading(gr_legal_steps(t, from), heading))
            return false;
    return true;
}

static bool stretch_is_regular(const gridray_traveller *t, gridray_point from, gridray_point to) {
    unsigned heading = gr_heading_toward(from, to);
    if (heading % 2 == 0)
        return gr_same_point(from, to) ||
               line_is_all(&t->grid, &t->irregular, &t->irregular_columns, UINT64_MAX,
                           gr_moved(from, heading, 1), to);
    while (from.x != to.x) {
        from = gr_moved(from, heading, 1);
        if (gr_is_irregular(t, from))
            return false;
    }
    return true;
}

bool gr_leg_is_regular(const gridray_traveller *t, gridray_point from, gridray_point to) {
    gridray_point bend = gr_leg_bend(t, from, to);
    return !t->irregular_cells ||
           (stretch_is_regular(t, bend, to) && stretch_is_regular(t, from, bend));
}
