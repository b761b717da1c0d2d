/* From the cells of the map to the positions of a traveller that may cover several. */
#include "route/view.h"

static void put_position(gridray_traveller *t, gridray_point at, double cost, bool on_map) {
    size_t bit = gr_row_bit(&t->grid, at);
    bool open = on_map && cost != INFINITY;
    gr_put_bit(t->open.words, bit, open);
    if (t->unwalled.words)
        gr_put_bit(t->unwalled.words, bit, cost != INFINITY);
    if (t->afloat.words)
        gr_clear_bit(t->afloat.words, bit);
    gr_put_cost(t, at, open ? cost : INFINITY);
}

static void lay_single_cells(gridray_traveller *t, gr_box box) {
    const gridray_map *map = t->map;
    bool wades = t->afloat.words && !t->rules.prices_water && t->rules.radius < 1;
    GR_EACH_CELL (at, box) {
        put_position(t, at, gr_ground_cost(t, at), true);
        if (wades && gr_ground_of(map, at) == GRIDRAY_GROUND_DEEP_WATER &&
            gr_own_cost(map, at) != INFINITY && !gr_has_cell(&t->grid, &t->obstacles, at)) {
            gr_set_bit(t->afloat.words, gr_row_bit(&t->grid, at));
            gr_put_cost(t, at, gr_own_cost(map, at));
        }
    }
}

/* What lies off the map is no wall, so that a radius keeps no distance from it. */
static double covered_cost(const gridray_traveller *t, gridray_point at) {
    at = gr_wrapped(&t->grid, at);
    return gr_on_grid(&t->grid, at) ? gr_ground_cost(t, at) : 0;
}

/* A sliding maximum need only look at the item that enters its window, until its peak has left.
 * This gives the first place to look at, for the window of `size` from `first`. */
static int32_t slide_window(gr_peak *peak, int32_t first, int32_t size) {
    if (peak->place >= first)
        return first + size - 1;
    peak->cost = 0;
    return first;
}

static void raise_peak(gr_peak *peak, double cost, int32_t place) {
    if (cost >= peak->cost)
        *peak = (gr_peak){cost, place};
}

static bool lies_on_map(const gridray_traveller *t, gridray_point at) {
    const gr_grid *grid = &t->grid;
    return (grid->wrap & GRIDRAY_WRAP_X ? 0 : at.x) + t->rules.footprint.x <= grid->width &&
           (grid->wrap & GRIDRAY_WRAP_Y ? 0 : at.y) + t->rules.footprint.y <= grid->height;
}

static gridray_point size_on_map(const gridray_traveller *t) {
    return (gridray_point){GR_MIN(t->rules.footprint.x, t->grid.width),
                           GR_MIN(t->rules.footprint.y, t->grid.height)};
}

/* The dearest cell of each column under the traveller, and then the dearest of those. */
static void lay_rectangles(gridray_traveller *t, gr_box box) {
    gridray_point size = size_on_map(t);
    gr_peak *columns = t->peaks;
    for (int32_t x = box.left; x < box.right + size.x; x++)
        columns[x].place = -1;
    for (int32_t y = box.top; y <= box.bottom; y++) {
        for (int32_t x = box.left; x < box.right + size.x; x++)
            for (int32_t row = slide_window(&columns[x], y, size.y); row < y + size.y; row++)
                raise_peak(&columns[x], covered_cost(t, (gridray_point){x, row}), row);
        gr_peak dearest = {0, -1};
        for (gridray_point at = {box.left, y}; at.x <= box.right; at.x++) {
            for (int32_t x = slide_window(&dearest, at.x, size.x); x < at.x + size.x; x++)
                raise_peak(&dearest, columns[x].cost, x);
            put_position(t, at, dearest.cost, lies_on_map(t, at));
        }
    }
}

void gr_lay_positions(gridray_traveller *t, gr_box box) {
    if (gr_is_one_cell(&t->rules))
        lay_single_cells(t, box);
    else
        lay_rectangles(t, box);
}

static unsigned forbidden_from(const gridray_map *map, gridray_point at) {
    at = gr_wrapped(&map->grid, at);
    return gr_on_grid(&map->grid, at) ? map->forbidden[gr_cell_index(&map->grid, at)] : 0;
}

static bool has_thin_wall(const gridray_map *map, gridray_point at, unsigned heading) {
    return gr_has_heading(forbidden_from(map, at), heading) &&
           gr_has_heading(forbidden_from(map, gr_moved(at, heading, 1)), gr_reversed(heading));
}

/* Tells each position in the box that covers `cell` what that cell forbids. */
static void bar_positions(gridray_traveller *t, gr_box box, gridray_point cell) {
    gridray_point size = size_on_map(t);
    gr_box covering = {GR_MAX(cell.x - size.x + 1, box.left), GR_MAX(cell.y - size.y + 1, box.top),
                       GR_MIN(cell.x, box.right), GR_MIN(cell.y, box.bottom)};
    unsigned forbidden = forbidden_from(t->map, cell);
    bool wall_east = has_thin_wall(t->map, cell, GR_EAST);
    bool wall_south = has_thin_wall(t->map, cell, GR_SOUTH);
    GR_EACH_CELL (at, covering) {
        t->barred[gr_cell_index(&t->grid, at)] |= (uint8_t)forbidden;
        if ((wall_east && cell.x + 1 < at.x + size.x) || (wall_south && cell.y + 1 < at.y + size.y))
            gr_clear_bit(t->open.words, gr_row_bit(&t->grid, at));
    }
}

void gr_lay_thin_walls(gridray_traveller *t, gr_box box) {
    if (!t->barred)
        return;
    GR_EACH_CELL (at, box)
        t->barred[gr_cell_index(&t->grid, at)] = 0;
    gridray_point size = size_on_map(t);
    gr_box covered = {box.left, box.top, box.right + size.x - 1, box.bottom + size.y - 1};
    GR_EACH_CELL (cell, covered)
        if (forbidden_from(t->map, cell))
            bar_positions(t, box, cell);
}
