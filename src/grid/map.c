/* Fills a world, and reads it out. */
#include "grid/map.h"
#include "base/cost.h"
#include "base/decimal.h"

gridray_map *gr_map_create(gridray_context *context, int32_t width, int32_t height) {
    if (!gr_check_size(context, GR_NOWHERE, width, height))
        return NULL;
    gridray_map *map = gr_zalloc(context, 1, sizeof *map);
    if (!map)
        return NULL;
    map->loading = context;
    map->grid = gr_grid_of(width, height);
    if (gr_need_rows(context, &map->grid, &map->floor))
        return map;
    gr_map_release(map);
    return NULL;
}

void gr_map_release(gridray_map *map) {
    gr_plane_release(&map->floor);
    gridray_free(map->costs);
    gridray_free(map->grounds);
    gridray_free(map->forbidden);
    gr_links_release(&map->links);
    gridray_free(map);
}

void gr_map_put_cost(gridray_map *map, gridray_point at, double cost) {
    bool is_plain = gr_blocks(cost) || cost == map->base_cost;
    GR_ASSERT(is_plain || map->costs);
    gr_put_bit(map->floor.words, gr_row_bit(&map->grid, at), !gr_blocks(cost));
    if (map->costs)
        map->costs[gr_cell_index(&map->grid, at)] = is_plain ? 0 : cost;
}

bool gr_is_raster(const gridray_map *map) {
    enum { SAMPLES = 64 };
    size_t own = 0;
    /* Steps of the golden ratio fall in no pattern of rows or columns. */
    for (uint32_t i = 1; map->costs && i <= SAMPLES; i++)
        own += map->costs[(uint64_t)(i * UINT32_C(0x9e3779b9)) * gr_area(&map->grid) >> 32] != 0;
    return !GR_IS_SMALL && own >= SAMPLES / 4;
}

void gr_map_load_row(gridray_map *map, int32_t y, const gr_byteset *floor, const uint8_t *bytes) {
    uint64_t *line = gr_plane_line(&map->floor, (size_t)y + 1);
    gr_byteset_match(floor, bytes, (size_t)map->grid.width, line);
    for (size_t i = map->floor.stride; i-- > 0;)
        line[i] = line[i] << 1 | (i ? line[i - 1] >> 63 : 0);
}

void gr_map_load_floor(gridray_map *map, gridray_point at) {
    gr_set_bit(map->floor.words, gr_row_bit(&map->grid, at));
}

bool gr_map_load_cost(gridray_context *context, gridray_map *map, gridray_point at, double cost,
                      gr_place place) {
    if (gr_blocks(cost))
        return true;
    if (!gr_is_cell_cost(cost))
        return GR_BAD_INPUT(context, place,
                            "the cost of cell %d,%d is %s: it must be " GR_CELL_COSTS
                            ", or 0 or inf to block",
                            at.x, at.y, gr_decimal_of(cost, 6).text);
    if (map->base_cost == 0)
        map->base_cost = cost;
    if (cost != map->base_cost && !map->costs &&
        !(map->costs = gr_zalloc_dense(context, gr_area(&map->grid), sizeof *map->costs)))
        return false;
    gr_map_put_cost(map, at, cost);
    return true;
}

static uint64_t bits_of_cost(double cost) {
    uint64_t bits = 0;
    memcpy(&bits, &cost, sizeof bits);
    return bits;
}

/* Loads cells from `at` on, as far as the end of its word of the floor, or the first cell that
 * needs gr_map_load_cost. Returns how many. Walls are hard to predict, so nothing branches on them.
 */
static int32_t load_plain_costs(gridray_map *map, gridray_point at, const double *costs) {
    const uint64_t base = bits_of_cost(map->base_cost);
    const uint64_t least = map->costs ? bits_of_cost(GR_LEAST_CELL_COST) : base;
    const uint64_t range = map->costs ? bits_of_cost(GR_MOST_CELL_COST) - least : 0;
    double *entries = map->costs ? map->costs + gr_cell_index(&map->grid, at) : NULL;
    size_t bit = gr_row_bit(&map->grid, at);
    int32_t most = GR_MIN(map->grid.width - at.x, 64 - (int32_t)(bit % 64));
    int32_t count = 0;
    uint64_t floor = 0;
    for (uint64_t mask = UINT64_C(1) << bit % 64; count < most; count++, mask += mask) {
        uint64_t cost = bits_of_cost(costs[count]);
        uint64_t is_open = cost - least <= range;
        if (is_open + (cost == 0) + (cost == bits_of_cost(INFINITY)) == 0)
            break;
        floor |= mask & -is_open;
        cost &= -(is_open & (cost != base));
        if (entries)
            memcpy(entries + count, &cost, sizeof cost);
    }
    map->floor.words[bit / 64] |= floor;
    return count;
}

bool gr_map_load_costs(gridray_context *context, gridray_map *map, int32_t y, const double *costs) {
    for (gridray_point at = {0, y}; at.x < map->grid.width;) {
        int32_t loaded =
            !GR_IS_SMALL && map->base_cost != 0 ? load_plain_costs(map, at, costs + at.x) : 0;
        if (!loaded && !gr_map_load_cost(context, map, at, costs[at.x], GR_NOWHERE))
            return false;
        at.x += GR_MAX(loaded, 1);
    }
    return true;
}

bool gr_map_load_water(gridray_context *context, gridray_map *map, gridray_point at) {
    if (!GR_NEED_CELLS(context, &map->grid, map->grounds))
        return false;
    map->grounds[gr_cell_index(&map->grid, at)] = GRIDRAY_GROUND_DEEP_WATER;
    map->may_have_water = true;
    gr_map_load_floor(map, at);
    return true;
}

void gr_map_load_frame(gridray_map *map, gr_frame frame) {
    map->frame = frame;
}

bool gr_check_rectangle(gridray_context *context, const gridray_map *map, gridray_rectangle cells) {
    const gr_grid *grid = &map->grid;
    if (cells.x >= 0 && cells.y >= 0 && cells.width > 0 && cells.height > 0 &&
        cells.width <= grid->width - cells.x && cells.height <= grid->height - cells.y)
        return true;
    return GR_BAD_ARGUMENT(context,
                           "the %dx%d cells from %d,%d are no part of the map, which is %dx%d "
                           "(width x height)",
                           cells.width, cells.height, cells.x, cells.y, grid->width, grid->height);
}

int32_t gridray_map_width(const gridray_map *map) {
    return map ? map->grid.width : 0;
}

int32_t gridray_map_height(const gridray_map *map) {
    return map ? map->grid.height : 0;
}

gridray_layout gridray_map_layout(const gridray_map *map) {
    return map ? map->grid.layout : GRIDRAY_LAYOUT_SQUARE;
}

gridray_wrap gridray_map_wrap(const gridray_map *map) {
    return map ? map->grid.wrap : GRIDRAY_WRAP_NONE;
}

double gridray_map_own_cost(const gridray_map *map, gridray_point at) {
    return map && gr_on_grid(&map->grid, at) ? gr_own_cost(map, at) : INFINITY;
}

uint8_t gridray_map_ground(const gridray_map *map, gridray_point at) {
    return map && gr_on_grid(&map->grid, at) ? gr_ground_of(map, at) : 0;
}

bool gridray_map_copy_costs(gridray_context *context, const gridray_map *map,
                            gridray_rectangle cells, double *costs) {
    if (!GR_GIVEN(context, map) || !GR_GIVEN(context, costs) ||
        !gr_check_rectangle(context, map, cells))
        return false;
    gr_box box = gr_box_of_rectangle(cells);
    GR_EACH_CELL (at, box)
        *costs++ = gr_own_cost(map, at);
    return true;
}
