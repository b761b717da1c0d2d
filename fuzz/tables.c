/* Saved tables. Few random files would get past the checksum, so the input is also taken as changes
 * to true tables, which are then sealed again. Whatever loads must give legal paths.
 *
 * Its first byte picks a level. Then come changes: two bytes for a place, and one to put there. */
#include "base/bytes.h"
#include "checks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 18, HEIGHT = 10, CELLS = WIDTH * HEIGHT };

/* Between them they have every kind of section that a small map can. */
typedef enum level_kind { OCTILE, FOUR_MOVES, ANY_ANGLE, LINKED, HEXES, LEVELS } level_kind;

typedef struct level {
    gridray_map *map, *plain;
    void *tables;
    size_t size;
} level;

static gridray_map *new_level_map(level_kind kind) {
    static const char drawing[] = "....#.......#....."
                                  ".##.#..#....#..#.."
                                  "..#....##......#.."
                                  "..#.#...##..####.."
                                  "....#....#........"
                                  "###.####...#..####"
                                  ".......#..##..#..."
                                  "..#.......#...####"
                                  "..###..#..#......."
                                  ".......#..#...#...";
    uint8_t walls[CELLS];
    for (size_t i = 0; i < CELLS; i++)
        walls[i] = drawing[i] == '#';
    gridray_map *map = gridray_map_new(NULL, WIDTH, HEIGHT, walls);
    REQUIRE(gridray_map_set_rules(NULL, map, kind == FOUR_MOVES ? 4 : 8, GRIDRAY_CORNERS_NONE,
                                  GRIDRAY_METRIC_OCTILE));
    if (kind == LINKED)
        REQUIRE(gridray_map_add_link(NULL, map, (gridray_point){0, 0}, (gridray_point){17, 9}, 2));
    if (kind == HEXES)
        REQUIRE(gridray_map_set_layout(NULL, map, GRIDRAY_LAYOUT_HEX_ODD_R, GRIDRAY_WRAP_NONE));
    return map;
}

static const level *level_of(level_kind kind) {
    static level levels[LEVELS];
    level *own = &levels[kind];
    if (!own->map) {
        own->map = new_level_map(kind);
        own->plain = new_level_map(kind);
        REQUIRE(gridray_tables_build(NULL, gridray_map_traveller(own->map),
                                     kind == ANY_ANGLE ? GRIDRAY_TABLES_ANY_ANGLE : 0, 1,
                                     &own->tables, &own->size) == GRIDRAY_YES);
    }
    return own;
}

/* A move that is not legal would cost a router without tables more than it claims. */
static void check_walk(const gridray_router *router, gridray_router *plain, gridray_point from,
                       gridray_point to) {
    size_t count = gridray_router_cells(router, NULL, 0);
    gridray_point *cells = calloc(count, sizeof *cells);
    REQUIRE(cells);
    gridray_router_cells(router, cells, count);
    REQUIRE(gr_same_point(cells[0], from) && gr_same_point(cells[count - 1], to));
    double cost = 0;
    for (size_t i = 1; i < count; i++) {
        REQUIRE(gridray_route(NULL, plain, cells[i - 1], cells[i]) == GRIDRAY_YES);
        cost += gridray_router_cost(plain);
    }
    REQUIRE(fabs(cost - gridray_router_cost(router)) < 1e-6);
    free(cells);
}

static void check_any_angle(const level *own, gridray_point from, gridray_point to) {
    double cost;
    double least;
    REQUIRE(gridray_any_angle_batch(NULL, gridray_map_traveller(own->map), &from, &to, 1, 1, 0,
                                    &cost) == GRIDRAY_YES);
    REQUIRE(gridray_any_angle_batch(NULL, gridray_map_traveller(own->plain), &from, &to, 1, 1, 0,
                                    &least) == GRIDRAY_YES);
    REQUIRE(cost >= least - 1e-6);
}

static void check_queries(level_kind kind, size_t seed) {
    enum { QUERIES = 12 };
    const level *own = level_of(kind);
    gridray_router *router = gridray_router_new(NULL, own->map);
    gridray_router *plain = gridray_router_new(NULL, own->plain);
    for (size_t i = seed; i < seed + QUERIES; i++) {
        gridray_point from = {(int32_t)(i * 7 % WIDTH), (int32_t)(i * 3 % HEIGHT)};
        gridray_point to = {(int32_t)(i * 11 % (WIDTH - 1)), (int32_t)(i / 2 % HEIGHT)};
        gridray_outcome outcome = gridray_route(NULL, router, from, to);
        REQUIRE(outcome == gridray_route(NULL, plain, from, to));
        if (outcome == GRIDRAY_YES)
            check_walk(router, plain, from, to);
        if (kind == ANY_ANGLE)
            check_any_angle(own, from, to);
    }
    gridray_router_free(router);
    gridray_router_free(plain);
}

static void try_loading(level_kind kind, const uint8_t *bytes, size_t size, size_t seed) {
    gridray_context *context = fuzz_context();
    if (gridray_traveller_load_tables(context, gridray_map_traveller(level_of(kind)->map), bytes,
                                      size))
        check_queries(kind, seed);
    else
        check_refusal(context);
    gridray_context_free(context);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    level_kind kind = size ? data[0] % LEVELS : OCTILE;
    const level *own = level_of(kind);
    try_loading(kind, data, size, 0);

    uint8_t *forged = malloc(own->size);
    REQUIRE(forged);
    memcpy(forged, own->tables, own->size);
    size_t sealed = own->size - sizeof(uint64_t);
    for (size_t i = 1; i + 2 < size; i += 3)
        forged[(data[i] + 256U * data[i + 1]) % sealed] = data[i + 2];
    uint64_t checksum = gr_hash_bytes(0, forged, sealed);
    memcpy(forged + sealed, &checksum, sizeof checksum);
    try_loading(kind, forged, own->size, size ? data[size - 1] : 0);
    free(forged);
    return 0;
}
