#include "route/view.h"
#include "route/tables/prepared.h"

static bool prices_ground(const gr_travel_rules *rules) {
    for (size_t ground = 0; ground < GR_GROUNDS; ground++)
        if (rules->ground_costs[ground] != 1 && rules->ground_costs[ground] != INFINITY)
            return true;
    return false;
}

static bool reserve_planes(gridray_context *context, gridray_traveller *t) {
    const gr_grid *grid = &t->grid;
    bool ok =
        gr_need_rows(context, grid, &t->open) && gr_need_columns(context, grid, &t->open_columns);
    for (size_t i = 0; ok && i < GR_COUNT(t->stops); i++)
        ok = (i % 2 ? gr_need_rows : gr_need_columns)(context, grid, &t->stops[i]);
    return ok;
}

static bool reserve_scratch(gridray_context *context, gridray_traveller *t, const gr_grid *grid) {
    if (!t->peaks && !gr_is_one_cell(&t->rules)) {
        t->peaks = gr_alloc(context, 2 * (size_t)grid->width, sizeof *t->peaks);
        if (!t->peaks)
            return false;
    }
    if (!gr_wall_reach(&t->rules, grid))
        return true;
    if (!t->lanes)
        t->lanes =
            gr_alloc(context, 3 * (size_t)GR_MAX(grid->width, grid->height), sizeof *t->lanes);
    return t->lanes && gr_need_rows(context, grid, &t->unwalled);
}

/* Searches take `exits` as the sign that both arrays are filled. */
static bool reserve_steps(gridray_context *context, gridray_traveller *t) {
    if (t->exits)
        return true;
    if (!GR_NEED_CELLS(context, &t->grid, t->entries) ||
        !GR_NEED_CELLS(context, &t->grid, t->exits))
        return false;
    if (t->journal.rebuilt)
        gr_lay_steps(t, gr_whole_box(&t->grid));
    return true;
}

static bool reserve_costs(gridray_context *context, gridray_traveller *t) {
    if (!t->costs)
        t->costs = (gr_is_raster(t->map) ? gr_zalloc_dense : gr_zalloc)(context, gr_area(&t->grid),
                                                                        sizeof *t->costs);
    return t->costs != NULL;
}

bool gr_view_reserve(gridray_context *context, gridray_traveller *t, const gr_grid *grid) {
    const gridray_map *map = t->map;
    bool costs = t->costs || map->costs || gr_fears_walls(&t->rules) ||
                 t->rules.ground_costs[0] != 1 || (map->grounds && prices_ground(&t->rules));
    bool irregular = costs || map->forbidden || map->links.first || grid->wrap;
    bool steps = gr_is_hex(grid) || map->forbidden || map->may_have_water;
    return reserve_planes(context, t) && reserve_scratch(context, t, grid) &&
           (!costs || reserve_costs(context, t)) &&
           (!map->forbidden || GR_NEED_CELLS(context, grid, t->barred)) &&
           (!map->may_have_water || gr_need_rows(context, grid, &t->afloat)) &&
           (!irregular || (gr_need_columns(context, grid, &t->irregular_columns) &&
                           gr_need_rows(context, grid, &t->irregular))) &&
           (!steps || reserve_steps(context, t));
}

void gr_view_release(gridray_traveller *t) {
    gr_plane *planes[] = {&t->open,      &t->open_columns,      &t->afloat,
                          &t->irregular, &t->irregular_columns, &t->stops[0],
                          &t->stops[1],  &t->stops[2],          &t->stops[3],
                          &t->obstacles, &t->unwalled};
    void *arrays[] = {t->costs, t->barred, t->exits, t->entries, t->peaks, t->lanes};
    for (size_t i = 0; i < GR_COUNT(planes); i++)
        gr_plane_release(planes[i]);
    for (size_t i = 0; i < GR_COUNT(arrays); i++)
        gridray_free(arrays[i]);
}

/* Cells of one cost that follow each other are counted at once. */
static void count_cells(gridray_traveller *t, gr_box box,
                        void (*count)(gr_census *, gr_cost_count)) {
    gr_cost_count run = {0, 0};
    GR_EACH_CELL (at, box) {
        if (!gr_can_stand(t, at))
            continue;
        double cost = gr_cost_at(t, at);
        if (run.cells && cost != run.cost) {
            count(&t->census, run);
            run.cells = 0;
        }
        run = (gr_cost_count){cost, run.cells + 1};
    }
    if (run.cells)
        count(&t->census, run);
}

static void take_census(gridray_traveller *t) {
    memset(&t->census, 0, sizeof t->census);
    size_t cells = gr_plane_count(&t->open) + (t->afloat.words ? gr_plane_count(&t->afloat) : 0);
    if (t->costs && GR_IS_SMALL)
        count_cells(t, gr_whole_box(&t->grid), gr_census_add);
    else if (t->costs)
        gr_count_all_costs(t);
    else if (cells)
        gr_census_add(&t->census, (gr_cost_count){t->base_cost, cells});
}

/* True if the view's cells are just the map's floor, at the map's costs. */
static bool sees_bare_floor(const gridray_traveller *t) {
    return !t->costs == !t->map->costs && t->rules.ground_costs[0] == 1 && !t->map->grounds &&
           !t->obstacles.words && gr_is_one_cell(&t->rules);
}

static bool differs_by_costs_alone(const gridray_traveller *t) {
    return t->costs && !t->map->forbidding_cells && !t->map->links.list.count && !t->grid.wrap;
}

void gr_view_rebuild(gridray_traveller *t) {
    gr_box all = gr_whole_box(&t->grid);
    t->grid = t->map->grid;
    t->base_cost = t->map->base_cost;
    if (sees_bare_floor(t)) {
        gr_plane_copy(&t->open, &t->map->floor);
        if (t->unwalled.words)
            gr_plane_copy(&t->unwalled, &t->open);
        if (t->costs)
            gr_copy_map_costs(t);
    } else {
        gr_lay_positions(t, all);
    }
    gr_lay_thin_walls(t, all);
    gr_lay_clearance(t, all);

    gr_plane *columns = &t->open_columns;
    memset(columns->words, 0, columns->stride * columns->lines * sizeof *columns->words);
    gr_plane_or_transposed(columns, &t->open);
    take_census(t);
    t->typical_cost = gr_typical_cost(&t->census);
    if (!GR_IS_SMALL && differs_by_costs_alone(t))
        gr_mark_cost_borders(t);
    else
        gr_lay_irregular(t, all);
    gr_view_rebuild_steps(t);
}

void gr_view_rebuild_steps(gridray_traveller *t) {
    gr_box all = gr_whole_box(&t->grid);
    gr_movement_init(&t->movement, &t->grid, t->rules.moves, t->rules.corners, t->rules.metric);
    gr_lay_steps(t, all);
    gr_lay_stops(t, all);
    t->journal.rebuilt = ++t->journal.edits;
    gr_prepared_free(t->prepared);
    t->prepared = NULL;
}

static void forget_cells(gridray_traveller *t, gr_box box) {
    count_cells(t, box, gr_census_remove);
    gr_prepared_forget(t, box);
}

static void record_cells(gridray_traveller *t, gr_box box) {
    count_cells(t, box, gr_census_add);
    gr_prepared_record(t, box);
    GR_EACH_CELL (at, box)
        gr_put_bit(t->open_columns.words, gr_column_bit(&t->grid, at), gr_is_open(t, at));
}

/* A box that wraps has several parts, which all pass one stage before any starts the next. */
GR_INLINE void run_stage(gridray_traveller *t, const gr_parts *parts,
                         void (*stage)(gridray_traveller *, gr_box)) {
    for (size_t i = 0; i < parts->count; i++)
        stage(t, parts->boxes[i]);
}

void gr_view_mend(gridray_traveller *t, gr_box cells, bool eases) {
    cells.left -= t->rules.footprint.x - 1;
    cells.top -= t->rules.footprint.y - 1;
    gr_box changed = gr_widened(cells, gr_wall_reach(&t->rules, &t->grid));
    gr_parts parts = gr_parts_of_box(&t->grid, changed);
    run_stage(t, &parts, forget_cells);
    run_stage(t, &parts, gr_lay_positions);
    run_stage(t, &parts, gr_lay_thin_walls);
    run_stage(t, &parts, gr_lay_clearance);
    run_stage(t, &parts, record_cells);
    if (gr_census_is_thin(&t->census))
        take_census(t);
    t->typical_cost = gr_typical_cost(&t->census);

    /* What a cell's steps are, and whether a scan stops there, depends on its neighbours. */
    parts = gr_parts_of_box(&t->grid, gr_widened(changed, 1));
    run_stage(t, &parts, gr_lay_steps);
    run_stage(t, &parts, gr_lay_irregular);
    run_stage(t, &parts, gr_lay_stops);
    for (size_t i = 0; i < parts.count; i++)
        gr_journal_note(&t->journal, parts.boxes[i]);
    if (eases && t->prepared)
        t->prepared->has_shortcut = true;
}
