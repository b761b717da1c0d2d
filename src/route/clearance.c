/* Each position's distance from the nearest wall, in a time that does not grow with the radius
 * (Felzenszwalb and Huttenlocher, "Distance Transforms of Sampled Functions", 2012).
 *
 * The map is cut into lanes, which are its columns, and swept by a line across them. In each lane
 * only the wall nearest to the line matters, and its squared distance along the line is a parabola.
 * Hexes in rows lie straight only along a row, so there the lanes are the rows. */
#include "route/view.h"

/* 0.15 m at 0.05 m a cell must be 3 cells, although the division falls just short. */
static double whole_radius(const gr_travel_rules *rules) {
    return rules->radius * (1 + 1e-13);
}

int32_t gr_wall_reach(const gr_travel_rules *rules, const gr_grid *grid) {
    double reach = fmax(whole_radius(rules), gr_fears_walls(rules) ? rules->clearance : 0);
    if (reach < 1)
        return 0;
    reach = gr_is_hex(grid) ? reach * 1.16 + 1 : reach; /* their lanes are sqrt(3)/2 apart */
    return (int32_t)fmin(reach, GR_MAX(grid->width, grid->height));
}

/* In its boxes, x counts the lanes and y runs along them. */
typedef struct wall_sweep {
    gridray_traveller *t;
    bool transposed;
    double spacing; /* of the lanes, squared */
    gr_box cells, walls;
} wall_sweep;

static gridray_point cell_in_lane(const wall_sweep *s, int32_t lane, int32_t line) {
    return s->transposed ? (gridray_point){line, lane} : (gridray_point){lane, line};
}

static double half_shift(const wall_sweep *s, int32_t lane) {
    return gr_shift_of(&s->t->grid, cell_in_lane(s, lane, 0)) * 0.5;
}

static void find_walls(const wall_sweep *s, int32_t line) {
    const gr_grid *grid = &s->t->grid;
    for (int32_t x = s->walls.left; x <= s->walls.right; x++) {
        gr_wall_lane *lane = &s->t->lanes[x - s->walls.left];
        while (lane->after < line) {
            lane->before = lane->after;
            do
                lane->after++;
            while (lane->after <= s->walls.bottom &&
                   gr_has_cell(grid, &s->t->unwalled,
                               gr_wrapped(grid, cell_in_lane(s, x, lane->after))));
        }
    }
}

/* Keeps the parabolas that are lowest somewhere along the line at `y`, and returns how many. */
static size_t build_envelope(const wall_sweep *s, double y) {
    gr_wall_lane *lanes = s->t->lanes;
    size_t count = 0;
    for (int32_t x = s->walls.left; x <= s->walls.right; x++) {
        const gr_wall_lane *lane = &lanes[x - s->walls.left];
        double level = y - half_shift(s, x);
        double gap = fmin(lane->before >= s->walls.top ? level - lane->before : INFINITY,
                          lane->after <= s->walls.bottom ? fabs(lane->after - level) : INFINITY);
        if (gap == INFINITY)
            continue;
        double height = gap * gap;
        double from = -INFINITY;
        for (; count; count--) {
            const gr_wall_lane *last = &lanes[count - 1];
            from = ((height - last->height) / (s->spacing * (x - last->site)) + x + last->site) / 2;
            if (from > last->from)
                break;
        }
        lanes[count].site = x;
        lanes[count].height = height;
        lanes[count++].from = from;
    }
    return count;
}

static void keep_clear(gridray_traveller *t, gridray_point at, double squared) {
    const gr_travel_rules *rules = &t->rules;
    if (squared <= whole_radius(rules) * whole_radius(rules)) {
        gr_clear_bit(t->open.words, gr_row_bit(&t->grid, at));
    } else if (gr_fears_walls(rules) && squared < rules->clearance * rules->clearance) {
        double nearness = 1 - sqrt(squared) / rules->clearance;
        gr_put_cost(t, at, gr_cost_at(t, at) * (1 + rules->penalty * nearness));
    }
}

/* Does the cells of the line that are shifted by `shift`. */
static void sweep_line(const wall_sweep *s, int32_t line, double shift) {
    size_t count = build_envelope(s, line + shift);
    const gr_wall_lane *lowest = s->t->lanes;
    for (int32_t x = s->cells.left; count && x <= s->cells.right; x++) {
        while (lowest + 1 < s->t->lanes + count && lowest[1].from < x)
            lowest++;
        double across = x - lowest->site;
        if (half_shift(s, x) == shift)
            keep_clear(s->t, cell_in_lane(s, x, line),
                       s->spacing * across * across + lowest->height);
    }
}

static gr_box transposed_box(gr_box box) {
    return (gr_box){box.top, box.left, box.bottom, box.right};
}

void gr_lay_clearance(gridray_traveller *t, gr_box box) {
    const gr_grid *grid = &t->grid;
    int32_t reach = gr_wall_reach(&t->rules, grid);
    if (!reach)
        return;
    gr_box walls = gr_surroundings(grid, box, reach);
    bool rows = gr_shifts_rows(grid);
    wall_sweep s = {t, rows, gr_is_hex(grid) ? 0.75 : 1, rows ? transposed_box(box) : box,
                    rows ? transposed_box(walls) : walls};
    for (int32_t x = 0; x <= s.walls.right - s.walls.left; x++)
        t->lanes[x].after = s.walls.top - 1;
    for (int32_t line = s.cells.top; line <= s.cells.bottom; line++) {
        find_walls(&s, line);
        sweep_line(&s, line, 0);
        if (gr_is_hex(grid))
            sweep_line(&s, line, 0.5);
    }
}
