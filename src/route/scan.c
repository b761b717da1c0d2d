#include "route/scan.h"

/* Looks no further than the line's end, so a short line is cheap on a large open map. */
static bool straight_is_free(const gridray_map *map, gridray_point a, gridray_point b) {
    bool by_rows = a.y == b.y;
    const uint64_t *words = by_rows ? map->open.words : map->open_columns.words;
    size_t one = by_rows ? gr_row_bit(map, a) : gr_column_bit(map, a);
    size_t other = by_rows ? gr_row_bit(map, b) : gr_column_bit(map, b);
    size_t first = GR_MIN(one, other);
    size_t last = GR_MAX(one, other);
    uint64_t mask = UINT64_MAX << (first % 64);
    for (size_t word = first / 64; word < last / 64; word++, mask = UINT64_MAX)
        if (~words[word] & mask)
            return false;
    return !(~words[last / 64] & mask & (UINT64_MAX >> (63 - last % 64)));
}

bool gr_leg_is_free(const gridray_map *map, gridray_point from, gridray_point to) {
    gridray_point bend = gr_leg_bend(map, from, to);
    if (!straight_is_free(map, bend, to))
        return false;
    if (!map->movement.diagonals)
        return straight_is_free(map, from, bend);
    unsigned heading = gr_heading_toward(from, bend);
    for (; from.x != bend.x; from = gr_moved(from, heading, 1))
        if (!((gr_legal_steps(map, from) >> heading) & 1))
            return false;
    return true;
}
