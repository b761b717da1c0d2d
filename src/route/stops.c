/* The planes at which a straight scan stops: walls, jump points and irregular cells. */
#include "route/view.h"

/* A word of cells, each replaced by its neighbour on the higher or the lower side. */
static uint64_t neighbours(const uint64_t *word, bool higher) {
    return higher ? word[0] >> 1 | word[1] << 63 : word[0] << 1 | word[-1] >> 63;
}

/* The cells of a word at which the `onward` table offers a straight run a turn, or that are
 * walls. */
GR_INLINE uint64_t stop_word(gridray_corners corners, const uint64_t *word, size_t stride,
                             bool upward) {
    const uint64_t *sides[] = {word - stride, word + stride};
    uint64_t forced = 0;
    for (size_t i = 0; i < 2; i++)
        forced |= corners == GRIDRAY_CORNERS_NONE ? *sides[i] & ~neighbours(sides[i], !upward)
                                                  : ~*sides[i] & neighbours(sides[i], upward);
    if (corners == GRIDRAY_CORNERS_ONE)
        forced &= neighbours(word, upward);
    return forced | ~*word;
}

/* The box is in the plane's own terms: its lines from top to bottom, and bits from left to right.
 */
static void mend_lines(gridray_traveller *t, bool by_rows, gr_box box) {
    const gr_plane *open = by_rows ? &t->open : &t->open_columns;
    const uint64_t *irregular = by_rows ? t->irregular.words : t->irregular_columns.words;
    uint64_t *up = t->stops[(by_rows ? GR_EAST : GR_SOUTH) / 2].words;
    uint64_t *down = t->stops[(by_rows ? GR_WEST : GR_NORTH) / 2].words;
    gridray_corners corners = t->movement.corners;
    size_t stride = open->stride;
    for (size_t line = (size_t)box.top + 1; line <= (size_t)box.bottom + 1; line++) {
        /* A word more may hold the border, at which every scan must stop. */
        size_t last = line * stride + ((size_t)box.right + 2) / 64;
        for (size_t i = line * stride + (size_t)box.left / 64; i <= last; i++) {
            uint64_t also = irregular ? irregular[i] : 0;
            uint64_t old = up[i] ^ down[i];
            up[i] = stop_word(corners, open->words + i, stride, true) | also;
            down[i] = stop_word(corners, open->words + i, stride, false) | also;
            if (by_rows)
                t->forced_turns += (size_t)gr_count_bits(up[i] ^ down[i]) - gr_count_bits(old);
        }
    }
}

void gr_lay_stops(gridray_traveller *t, gr_box box) {
    mend_lines(t, true, box);
    mend_lines(t, false, (gr_box){box.top, box.left, box.bottom, box.right});
}
