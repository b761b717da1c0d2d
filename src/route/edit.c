/* Changing a map. Each edit takes all its memory first, then changes the world, and then has every
 * traveller mend its view round those cells. */
#include "base/cost.h"
#include "base/decimal.h"
#include "route/view.h"

static bool reserve_views(gridray_context *context, gridray_map *map, const gr_grid *grid) {
    for (gridray_traveller *t = map->travellers; t; t = t->next)
        if (!gr_view_reserve(context, t, grid))
            return false;
    return true;
}

static void mend_views(gridray_map *map, gr_box cells, bool eases) {
    for (gridray_traveller *t = map->travellers; t; t = t->next)
        gr_view_mend(t, cells, eases);
}

/* The cells that an edit has really changed, since a game may well set all of them each frame. */
typedef struct changes {
    gr_box box;
    bool any, eases;
} changes;

static void note_change(changes *c, gridray_point at, bool eases) {
    c->box = c->any ? gr_box_round(c->box, gr_box_of(at)) : gr_box_of(at);
    c->any = true;
    c->eases = c->eases || eases;
}

static void publish_changes(gridray_map *map, changes *c) {
    if (c->any)
        mend_views(map, c->box, c->eases);
    *c = (changes){.any = false};
}

/* Changes that lie far apart in a row, or in different bands of rows, are mended separately. */
static bool starts_new_change(const changes *c, gridray_point at) {
    enum { NEAR = 16 };
    return c->any && !gr_in_box(gr_widened(c->box, NEAR), at);
}

/* `stride` is 0 to give every cell the same cost. */
static bool put_costs(gridray_context *context, gridray_map *map, gridray_rectangle cells,
                      const double *costs, size_t stride) {
    if (!GR_GIVEN(context, map) || !GR_GIVEN(context, costs) ||
        !gr_check_rectangle(context, map, cells))
        return false;
    bool differs = false;
    for (size_t i = 0; i <= ((size_t)cells.width * (size_t)cells.height - 1) * stride; i++) {
        if (!gr_blocks(costs[i]) && !gr_is_cell_cost(costs[i]))
            return GR_BAD_ARGUMENT(context, "a cost is " GR_CELL_COSTS ", or 0 or INFINITY, not %s",
                                   gr_decimal_of(costs[i], 6).text);
        differs = differs || (!gr_blocks(costs[i]) && costs[i] != map->base_cost);
    }
    if (differs && !GR_NEED_CELLS(context, &map->grid, map->costs))
        return false;
    if (!reserve_views(context, map, &map->grid))
        return false;
    changes c = {.any = false};
    gr_box box = gr_box_of_rectangle(cells);
    GR_EACH_CELL (at, box) {
        double cost = gr_blocks(*costs) ? INFINITY : *costs;
        costs += stride;
        if (cost == gr_own_cost(map, at))
            continue;
        if (starts_new_change(&c, at))
            publish_changes(map, &c);
        note_change(&c, at, cost < gr_own_cost(map, at));
        gr_map_put_cost(map, at, cost);
    }
    publish_changes(map, &c);
    return true;
}

static bool check_edit(gridray_context *context, const gridray_map *map, const char *what,
                       gridray_point at) {
    return GR_GIVEN(context, map) && gr_check_cell(context, what, &map->grid, at);
}

bool gridray_map_set_cost(gridray_context *context, gridray_map *map, gridray_point at,
                          double cost) {
    return check_edit(context, map, "the cell", at) &&
           put_costs(context, map, (gridray_rectangle){at.x, at.y, 1, 1}, &cost, 0);
}

bool gridray_map_set_costs(gridray_context *context, gridray_map *map, gridray_rectangle cells,
                           const double *costs) {
    return put_costs(context, map, cells, costs, 1);
}

bool gridray_map_fill_costs(gridray_context *context, gridray_map *map, gridray_rectangle cells,
                            double cost) {
    return put_costs(context, map, cells, &cost, 0);
}

bool gridray_map_set_grounds(gridray_context *context, gridray_map *map, gridray_rectangle cells,
                             const uint8_t *grounds) {
    if (!GR_GIVEN(context, map) || !GR_GIVEN(context, grounds) ||
        !gr_check_rectangle(context, map, cells) ||
        !GR_NEED_CELLS(context, &map->grid, map->grounds))
        return false;
    if (memchr(grounds, GRIDRAY_GROUND_DEEP_WATER, (size_t)cells.width * (size_t)cells.height))
        map->may_have_water = true;
    if (!reserve_views(context, map, &map->grid))
        return false;
    changes c = {.any = false};
    gr_box box = gr_box_of_rectangle(cells);
    GR_EACH_CELL (at, box) {
        uint8_t ground = *grounds++;
        if (ground == gr_ground_of(map, at))
            continue;
        if (starts_new_change(&c, at))
            publish_changes(map, &c);
        note_change(&c, at, true);
        map->grounds[gr_cell_index(&map->grid, at)] = ground;
    }
    publish_changes(map, &c);
    return true;
}

bool gridray_map_set_ground(gridray_context *context, gridray_map *map, gridray_point at,
                            uint8_t ground) {
    return check_edit(context, map, "the cell", at) &&
           gridray_map_set_grounds(context, map, (gridray_rectangle){at.x, at.y, 1, 1}, &ground);
}

static void mend_ends(gridray_map *map, gridray_point a, gridray_point b, bool eases) {
    mend_views(map, gr_box_of(a), eases);
    mend_views(map, gr_box_of(b), eases);
}

static bool add_links(gridray_context *context, gridray_map *map, gridray_point from,
                      gridray_point to, double cost, bool both_ways) {
    const char *what = both_ways ? "the portal" : "the link's end";
    if (!check_edit(context, map, what, from) || !check_edit(context, map, what, to))
        return false;
    if (gr_same_point(from, to))
        return GR_BAD_ARGUMENT(context, "a link or a portal joins two different cells");
    if (!(cost >= 0 && cost <= 1e100))
        return GR_BAD_ARGUMENT(context, "a link's cost is from 0 to 1e100, not %s",
                               gr_decimal_of(cost, 6).text);
    if (!gr_links_reserve(context, &map->links, &map->grid, 2) ||
        !reserve_views(context, map, &map->grid))
        return false;
    gr_links_add(&map->links, &map->grid, from, to, fabs(cost));
    if (both_ways)
        gr_links_add(&map->links, &map->grid, to, from, fabs(cost));
    mend_ends(map, from, to, true);
    return true;
}

bool gridray_map_add_link(gridray_context *context, gridray_map *map, gridray_point from,
                          gridray_point to, double cost) {
    return add_links(context, map, from, to, cost, false);
}

bool gridray_map_add_portal(gridray_context *context, gridray_map *map, gridray_point a,
                            gridray_point b) {
    return add_links(context, map, a, b, 0, true);
}

bool gridray_map_remove_link(gridray_context *context, gridray_map *map, gridray_point from,
                             gridray_point to) {
    if (!check_edit(context, map, "the link's end", from) ||
        !check_edit(context, map, "the link's end", to) || !reserve_views(context, map, &map->grid))
        return false;
    if (gr_links_remove(&map->links, &map->grid, from, to))
        mend_ends(map, from, to, false);
    return true;
}

static bool set_step(gridray_context *context, gridray_map *map, gridray_point from,
                     gridray_point to, bool allowed) {
    if (!check_edit(context, map, "the step's end", from) ||
        !check_edit(context, map, "the step's end", to))
        return false;
    unsigned headings = gr_headings_between(&map->grid, from, to);
    if (!headings)
        return GR_BAD_ARGUMENT(context, "%d,%d and %d,%d are no neighbours", from.x, from.y, to.x,
                               to.y);
    if (allowed && !map->forbidden)
        return true;
    if (!GR_NEED_CELLS(context, &map->grid, map->forbidden) ||
        !reserve_views(context, map, &map->grid))
        return false;
    uint8_t *forbidden = &map->forbidden[gr_cell_index(&map->grid, from)];
    uint8_t old = *forbidden;
    *forbidden = (uint8_t)(allowed ? old & ~headings : old | headings);
    map->forbidding_cells += (size_t)(*forbidden != 0) - (size_t)(old != 0);
    if (*forbidden != old)
        mend_views(map, gr_box_of(from), allowed);
    return true;
}

bool gridray_map_forbid_step(gridray_context *context, gridray_map *map, gridray_point from,
                             gridray_point to) {
    return set_step(context, map, from, to, false);
}

bool gridray_map_allow_step(gridray_context *context, gridray_map *map, gridray_point from,
                            gridray_point to) {
    return set_step(context, map, from, to, true);
}

bool gridray_map_set_layout(gridray_context *context, gridray_map *map, gridray_layout layout,
                            gridray_wrap wrap) {
    if (!GR_GIVEN(context, map))
        return false;
    gr_grid grid = map->grid;
    grid.layout = layout;
    grid.wrap = wrap;
    if (!gr_check_layout(context, &grid))
        return false;
    for (const gridray_traveller *t = map->travellers; t; t = t->next)
        if (!gr_check_footprint(context, &t->rules, &grid))
            return false;
    if (!reserve_views(context, map, &grid))
        return false;
    map->grid = grid;
    for (gridray_traveller *t = map->travellers; t; t = t->next)
        gr_view_rebuild(t);
    return true;
}
