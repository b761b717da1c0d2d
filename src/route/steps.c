#include "route/steps.h"
#include "route/view.h"

static bool can_enter(const gridray_traveller *t, gridray_point from, unsigned heading) {
    return gr_can_enter(t, from, gr_adjacent(&t->grid, from, heading));
}

static bool bars(const gridray_traveller *t, gridray_point from, unsigned heading) {
    return gr_on_grid(&t->grid, from) &&
           gr_has_heading(t->barred[gr_cell_index(&t->grid, from)], heading);
}

bool gr_is_barred(const gridray_traveller *t, gridray_point from, unsigned heading) {
    if (!t->barred)
        return false;
    bool barred = bars(t, from, heading);
    for (int side = -1; side <= 1 && heading % 2 && !gr_is_hex(&t->grid); side += 2) {
        unsigned first = gr_turned(heading, side);
        barred = barred || bars(t, from, first) ||
                 bars(t, gr_adjacent(&t->grid, from, first), gr_turned(heading, -side));
    }
    return barred;
}

int32_t gr_walls_beside(const gridray_traveller *t, gridray_point from, unsigned heading) {
    if (heading % 2 == 0 || gr_is_hex(&t->grid))
        return 0;
    return !can_enter(t, from, gr_turned(heading, -1)) + !can_enter(t, from, gr_turned(heading, 1));
}

bool gr_can_step(const gridray_traveller *t, gridray_point from, unsigned heading) {
    return gr_has_heading(gr_sides(&t->grid, from), heading) &&
           (t->movement.diagonals || heading % 2 == 0) && gr_can_stand(t, from) &&
           can_enter(t, from, heading) &&
           gr_walls_beside(t, from, heading) <= (int32_t)t->movement.corners &&
           !gr_is_barred(t, from, heading);
}

static unsigned steps_one_by_one(const gridray_traveller *t, gridray_point at, bool forward,
                                 bool across_seam) {
    unsigned steps = 0;
    for (unsigned heading = 0; heading < GR_HEADINGS; heading++) {
        gridray_point other = gr_adjacent(&t->grid, at, heading);
        if (gr_on_grid(&t->grid, other) &&
            gr_on_grid(&t->grid, gr_moved(at, heading, 1)) != across_seam &&
            (forward ? gr_can_step(t, at, heading) : gr_can_step(t, other, gr_reversed(heading))))
            steps |= 1U << heading;
    }
    return steps;
}

unsigned gr_seam_steps(const gridray_traveller *t, gridray_point at, bool forward) {
    return steps_one_by_one(t, at, forward, true);
}

static bool has_bar_nearby(const gridray_traveller *t, gridray_point at) {
    if (!t->barred || !t->map->forbidding_cells)
        return false;
    gr_box near = gr_clipped(&t->grid, gr_widened(gr_box_of(at), 1));
    GR_EACH_CELL (other, near)
        if (t->barred[gr_cell_index(&t->grid, other)])
            return true;
    return false;
}

void gr_lay_steps(gridray_traveller *t, gr_box box) {
    if (!t->exits)
        return;
    GR_EACH_CELL (at, box) {
        uint32_t cell = gr_cell_index(&t->grid, at);
        if (has_bar_nearby(t, at) ||
            (t->afloat.words && gr_bits_around(&t->grid, &t->afloat, at))) {
            t->exits[cell] = (uint8_t)steps_one_by_one(t, at, true, false);
            t->entries[cell] = (uint8_t)steps_one_by_one(t, at, false, false);
        } else {
            t->exits[cell] = t->entries[cell] =
                gr_is_open(t, at) ? (uint8_t)(gr_legal_steps(t, at) & gr_sides(&t->grid, at)) : 0;
        }
    }
}

static bool borders_other_cost(const gridray_traveller *t, gridray_point at) {
    const double *cost = &t->costs[gr_cell_index(&t->grid, at)];
    for (unsigned open = gr_neighbourhood(t, at); open; open &= open - 1) {
        ptrdiff_t place = (ptrdiff_t)gr_lowest_bit(open);
        if (cost[(place / 3 - 1) * t->grid.width + place % 3 - 1] != *cost)
            return true;
    }
    return false;
}

void gr_lay_irregular(gridray_traveller *t, gr_box box) {
    const gr_grid *grid = &t->grid;
    if (!t->irregular.words)
        return;
    bool has_costs = !gr_census_is_even(&t->census);
    GR_EACH_CELL (at, box) {
        bool irregular =
            gr_is_open(t, at) &&
            ((has_costs && borders_other_cost(t, at)) || has_bar_nearby(t, at) ||
             gr_on_seam(grid, at) || gr_is_linked(&t->map->links, gr_cell_index(grid, at)));
        if (irregular == gr_has_cell(grid, &t->irregular, at))
            continue;
        gr_put_bit(t->irregular.words, gr_row_bit(grid, at), irregular);
        gr_put_bit(t->irregular_columns.words, gr_column_bit(grid, at), irregular);
        t->irregular_cells += irregular ? 1 : SIZE_MAX;
    }
}
