#include "route/sight.h"
#include "grid/line.h"
#include "route/steps.h"
#include "route/view.h"

bool gr_line_may_pass(const gridray_traveller *t, gridray_point from, unsigned heading) {
    return gr_walls_beside(t, from, heading) <= (int32_t)t->movement.corners &&
           !gr_is_barred(t, from, heading);
}

static bool line_is_clear(const gridray_traveller *t, gr_line line, gridray_point to) {
    while (!gr_same_point(line.at, to)) {
        gridray_point before = line.at;
        gr_line_step(&line);
        gridray_point from = gr_wrapped(&t->grid, before);
        if (!gr_line_may_pass(t, from, gr_heading_toward(before, line.at)) ||
            !(gr_same_point(line.at, to) || gr_can_enter(t, from, gr_wrapped(&t->grid, line.at))))
            return false;
    }
    return true;
}

bool gridray_in_sight(const gridray_traveller *t, gridray_point from, gridray_point to) {
    if (!t || !gr_on_grid(&t->grid, from) || !gr_on_grid(&t->grid, to))
        return false;
    to = gr_nearest_image(&t->grid, to, from);
    gr_line line = gr_line_between(&t->grid, from, to);
    if (line_is_clear(t, line, to))
        return true;
    /* A line along the side of a hex passes if the hex on either side of it is open. */
    line.favours_second = true;
    return gr_is_hex(&t->grid) && line_is_clear(t, line, to);
}

static bool is_wall_for(const gridray_traveller *t, gridray_point at) {
    at = gr_wrapped(&t->grid, at);
    return gr_on_grid(&t->grid, at) && gr_ground_cost(t, at) == INFINITY;
}

bool gr_can_get_out(const gridray_traveller *t, gridray_point from, gridray_point to) {
    bool in_wall = is_wall_for(t, from);
    for (gr_line line = gr_line_between(&t->grid, from, to); !gr_same_point(line.at, to);) {
        gridray_point before = line.at;
        gr_line_step(&line);
        unsigned heading = gr_heading_toward(before, line.at);
        bool squeezes = heading % 2 && !gr_is_hex(&t->grid) &&
                        is_wall_for(t, (gridray_point){before.x, line.at.y}) &&
                        is_wall_for(t, (gridray_point){line.at.x, before.y});
        if (gr_is_barred(t, gr_wrapped(&t->grid, before), heading) ||
            (!in_wall && (squeezes || is_wall_for(t, line.at))))
            return false;
        in_wall = is_wall_for(t, line.at);
    }
    return true;
}
