#include "route/movement.h"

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

/* The pruning of jump point search. A step is left out if the cell that the path came from reaches
 * its end another way that is shorter, or as short and ends in a straight step where this one is
 * diagonal; without diagonals, in a horizontal step where this one is vertical. So a path takes its
 * diagonal steps first, and turns otherwise only where a wall takes that other way from it.
 * jump/search.c says why no shortest path is lost. */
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

void gr_movement_init(gr_movement *movement, const gr_grid *grid, int32_t moves,
                      gridray_corners corners, gridray_metric metric) {
    bool hex = gr_is_hex(grid);
    bool eight = !hex && moves == 8;
    movement->diagonals = hex || eight;
    movement->counts_diagonals = eight && metric == GRIDRAY_METRIC_STEPS;
    movement->corners = hex ? GRIDRAY_CORNERS_ANY : eight ? corners : GRIDRAY_CORNERS_NONE;
    movement->diagonal_length = eight && metric == GRIDRAY_METRIC_OCTILE ? GR_SQRT2 : 1;
    movement->steps =
        (gr_step_lengths){STRAIGHT_UNITS, eight ? DIAGONAL_UNITS : 2 * STRAIGHT_UNITS};
    /* One unit more breaks ties, and all of a path's diagonals add up to less than a step. */
    if (movement->counts_diagonals)
        movement->steps.diagonal = STRAIGHT_UNITS + 1;
    for (unsigned neighbourhood = 0; neighbourhood < GR_NEIGHBOURHOODS; neighbourhood++) {
        unsigned open = open_headings(neighbourhood);
        unsigned legal = legal_headings(movement, open);
        movement->legal[neighbourhood] = (uint8_t)legal;
        for (unsigned heading = 0; heading < GR_HEADINGS; heading++)
            movement->onward[heading][neighbourhood] =
                (uint8_t)(onward_headings(movement, open, heading) & legal);
    }
}
