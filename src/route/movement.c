/* Turns the rules of movement into tables, and into the planes at which straight scans stop. */
#include "route/map.h"

/* A convergent of sqrt(2). Its denominator exceeds the steps of any path, so these integers order
 * all lengths exactly as the real numbers do, and the longest still fits in 59 bits. */
enum { STRAIGHT_UNITS = 543339720, DIAGONAL_UNITS = 768398401 };

static unsigned heading_bit(unsigned heading, int eighths) {
    return 1U << gr_turned(heading, eighths);
}

static unsigned open_headings(unsigned neighbourhood) {
    unsigned open = 0;
    for (unsigned heading = 0; heading < GR_HEADINGS; heading++) {
        gridray_point at = gr_moved((gridray_point){1, 1}, heading, 1);
        open |= ((neighbourhood >> (at.y * 3 + at.x)) & 1) << heading;
    }
    return open;
}

static unsigned legal_headings(const gr_movement *movement, unsigned open) {
    unsigned legal = open;
    for (unsigned heading = GR_NORTH_EAST; heading < GR_HEADINGS; heading += 2) {
        unsigned walls =
            gr_count_bits(~open & (heading_bit(heading, -1) | heading_bit(heading, 1)));
        if (!movement->diagonals || walls > (unsigned)movement->corners)
            legal &= ~(1U << heading);
    }
    return legal;
}

/* Among equally short paths, only the one that takes its diagonal steps first is followed; without
 * diagonals, its vertical steps. It turns otherwise only where a wall forces it to. */
static unsigned onward_headings(const gr_movement *movement, unsigned open, unsigned heading) {
    bool cuts_corners = movement->diagonals && movement->corners != GRIDRAY_CORNERS_NONE;
    bool diagonal = heading % 2;
    unsigned onward = 1U << heading;
    for (int side = -1; side <= 1; side += 2) {
        bool wall_beside = !(open & heading_bit(heading, 2 * side));
        bool wall_behind = !(open & heading_bit(heading, 3 * side));
        if (diagonal || (cuts_corners ? wall_beside : wall_behind))
            onward |= heading_bit(heading, side);
        if ((wall_behind && diagonal == cuts_corners) || (!movement->diagonals && heading % 4 == 0))
            onward |= heading_bit(heading, 2 * side);
    }
    return onward;
}

void gr_movement_init(gr_movement *movement, bool diagonals, gridray_corners corners,
                      gridray_metric metric) {
    movement->diagonals = diagonals;
    movement->corners = diagonals ? corners : GRIDRAY_CORNERS_NONE;
    movement->metric = metric;
    movement->straight = STRAIGHT_UNITS;
    if (!diagonals)
        movement->diagonal = 2 * movement->straight;
    else /* One unit more breaks ties, and all of a path's diagonals add up to less than a step. */
        movement->diagonal = metric == GRIDRAY_METRIC_STEPS ? STRAIGHT_UNITS + 1 : DIAGONAL_UNITS;
    for (unsigned neighbourhood = 0; neighbourhood < GR_NEIGHBOURHOODS; neighbourhood++) {
        unsigned open = open_headings(neighbourhood);
        unsigned legal = legal_headings(movement, open);
        movement->legal[neighbourhood] = (uint8_t)legal;
        for (unsigned heading = 0; heading < GR_HEADINGS; heading++)
            movement->onward[heading][neighbourhood] =
                (uint8_t)(onward_headings(movement, open, heading) & legal);
    }
}

/* A word of cells, each replaced by its neighbour on the higher or the lower side. */
static uint64_t neighbours(const uint64_t *word, bool higher) {
    return higher ? word[0] >> 1 | word[1] << 63 : word[0] << 1 | word[-1] >> 63;
}

/* The cells of a word at which onward_headings offers a straight traveller a turn, or that are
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

static void update_stops(gridray_map *map, bool by_rows, size_t first, size_t end) {
    const gr_plane *open = by_rows ? &map->open : &map->open_columns;
    uint64_t *up = map->stops[(by_rows ? GR_EAST : GR_SOUTH) / 2].words;
    uint64_t *down = map->stops[(by_rows ? GR_WEST : GR_NORTH) / 2].words;
    gridray_corners corners = map->movement.corners;
    size_t stride = open->stride;
    end = GR_MIN(end, (open->lines - 1) * stride);
    for (size_t i = GR_MAX(first, stride); i < end; i++) {
        up[i] = stop_word(corners, open->words + i, stride, true);
        down[i] = stop_word(corners, open->words + i, stride, false);
    }
}

void gr_build_stops(gridray_map *map) {
    update_stops(map, true, 0, SIZE_MAX);
    update_stops(map, false, 0, SIZE_MAX);
}

void gr_mend_stops(gridray_map *map, gridray_point changed) {
    for (int32_t side = -1; side <= 1; side++) {
        size_t row = gr_row_bit(map, (gridray_point){changed.x - 1, changed.y + side});
        size_t column = gr_column_bit(map, (gridray_point){changed.x + side, changed.y - 1});
        update_stops(map, true, row / 64, (row + 2) / 64 + 1);
        update_stops(map, false, column / 64, (column + 2) / 64 + 1);
    }
}
