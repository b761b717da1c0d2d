#include "route/tables/fingerprint.h"
#include "base/bytes.h"
#include "base/random.h"
#include "route/view.h"

/* Doubles hold every whole number here exactly. Adding 0 makes -0 into 0. */
static uint64_t hash_numbers(uint64_t seed, double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        numbers[i] += 0.0;
    return gr_hash_bytes(seed, numbers, count * sizeof *numbers);
}

/* Only where a cell differs from the one before, since most do not. */
static uint64_t hash_cells(uint64_t hash, const gridray_map *map) {
    double last_cost = 0;
    unsigned last_kind = 0;
    gr_box all = gr_whole_box(&map->grid);
    GR_EACH_CELL (at, all) {
        uint32_t cell = gr_cell_index(&map->grid, at);
        double cost = gr_own_cost(map, at);
        unsigned kind = gr_ground_of(map, at) | (map->forbidden ? map->forbidden[cell] : 0U) << 8;
        if (cost == last_cost && kind == last_kind)
            continue;
        uint64_t bits;
        memcpy(&bits, &cost, sizeof bits);
        hash = gr_mix(gr_mix(hash ^ ((uint64_t)kind << 32 | cell)) ^ bits);
        last_cost = cost;
        last_kind = kind;
    }
    return hash;
}

uint64_t gr_map_fingerprint(const gridray_map *map) {
    uint64_t links = 0;
    for (size_t i = 0; i < map->links.list.count; i++) {
        const gr_link *link = &map->links.list.items[i];
        double numbers[] = {gr_cell_index(&map->grid, link->ends[GR_FROM]),
                            gr_cell_index(&map->grid, link->ends[GR_TO]), link->cost};
        links += hash_numbers(0, numbers, GR_COUNT(numbers));
    }
    double shape[] = {map->grid.width, map->grid.height, map->grid.layout, map->grid.wrap};
    return hash_cells(hash_numbers(links, shape, GR_COUNT(shape)), map);
}

/* A rule that has no effect, as the metric on hexes, is left out. */
uint64_t gr_rules_fingerprint(const gridray_traveller *t) {
    const gr_travel_rules *rules = &t->rules;
    bool keeps_clear = gr_fears_walls(rules);
    double numbers[] = {t->movement.diagonals,
                        gr_is_hex(&t->grid) ? GRIDRAY_CORNERS_ANY : rules->corners,
                        t->movement.counts_diagonals,
                        rules->footprint.x,
                        rules->footprint.y,
                        rules->radius,
                        keeps_clear ? rules->clearance : 0,
                        keeps_clear ? rules->penalty : 0,
                        rules->turn_cost,
                        rules->prices_water};
    double grounds[GR_GROUNDS];
    for (size_t i = 0; i < GR_GROUNDS; i++)
        grounds[i] = gr_blocks(rules->ground_costs[i]) ? 0 : rules->ground_costs[i];
    /* The pricing is the seed, so saved files that predate that rule have the hash of its default.
     */
    return hash_numbers(hash_numbers(rules->pricing, numbers, GR_COUNT(numbers)), grounds,
                        GR_GROUNDS);
}
