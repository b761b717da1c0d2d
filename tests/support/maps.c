#include "support/maps.h"

#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

void choose_rules(ref_map *map, int rule_set) {
    map->corner_walls = rule_set % 3;
    map->octile = rule_set / 3 % 2 == 0;
    map->moves = rule_set / 6 == 0 ? 8 : 4;
}

ref_point random_point(test_rng *rng, const ref_map *map) {
    return ref_map_point(map, rng_below(rng, map->width * map->height));
}

/* What lies off the map is left out. */
static void fill(ref_map *map, ref_point corner, grid_size size, double cost) {
    for (int y = corner.y; y < corner.y + size.height && y < map->height; y++)
        for (int x = corner.x; x < corner.x + size.width && x < map->width; x++)
            map->costs[y * map->width + x] = cost;
}

static void scatter_walls(test_rng *rng, ref_map *map) {
    static const int densities[] = {0, 1, 3, 10, 20, 30, 40, 55};
    int density = RNG_PICK(rng, densities);
    for (int i = 0; i < map->width * map->height; i++)
        if (rng_percent(rng, density))
            map->costs[i] = INFINITY;
}

static void drop_blocks(test_rng *rng, ref_map *map) {
    int side = rng_between(rng, 2, 12);
    for (int left = 1 + map->width * map->height / (side * side); left > 0; left--) {
        ref_point corner = random_point(rng, map);
        fill(map, corner, random_size_up_to(rng, side), INFINITY);
    }
}

/* Slanting bars are where the three corner rules differ most. */
static void draw_bars(test_rng *rng, ref_map *map) {
    for (int left = 1 + (map->width + map->height) / 6; left > 0; left--) {
        ref_point at = random_point(rng, map);
        int dx = rng_between(rng, -1, 1);
        int dy = rng_between(rng, -1, 1);
        for (int length = rng_between(rng, 2, 70); length > 0 && ref_map_is_open(map, at);
             length--) {
            map->costs[ref_map_index(map, at)] = INFINITY;
            at = (ref_point){at.x + dx, at.y + dy};
        }
    }
}

static void build_rooms(test_rng *rng, ref_map *map) {
    const grid_size door = {1, 1};
    int room = rng_between(rng, 2, 20);
    for (int top = 0; top < map->height; top += room + 1) {
        for (int left = 0; left < map->width; left += room + 1) {
            fill(map, (ref_point){left + room, top}, (grid_size){1, room + 1}, INFINITY);
            fill(map, (ref_point){left, top + room}, (grid_size){room, 1}, INFINITY);
            if (rng_percent(rng, 75))
                fill(map, (ref_point){left + room, top + rng_below(rng, room)}, door, 1);
            if (rng_percent(rng, 75))
                fill(map, (ref_point){left + rng_below(rng, room), top + room}, door, 1);
        }
    }
}

/* A depth-first maze. A few extra gaps make loops, so that there is a choice of ways. */
static void carve_maze(test_rng *rng, ref_map *map) {
    static const ref_point directions[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    int corridor = rng_percent(rng, 60) ? 1 : rng_between(rng, 2, 5);
    const grid_size square = {corridor, corridor};
    fill(map, (ref_point){0, 0}, (grid_size){map->width, map->height}, INFINITY);
    fill(map, (ref_point){0, 0}, square, 1);

    ref_point *trail = must_allocate(map->width * map->height, sizeof *trail);
    for (int depth = 1; depth > 0;) {
        ref_point at = trail[--depth];
        int first = rng_below(rng, 4);
        for (int i = 0; i < 4; i++) {
            ref_point step = directions[(first + i) % 4];
            ref_point next = {at.x + step.x * (corridor + 1), at.y + step.y * (corridor + 1)};
            if (next.x < 0 || next.y < 0 || next.x >= map->width || next.y >= map->height ||
                ref_map_is_open(map, next))
                continue;
            fill(map, (ref_point){at.x + step.x, at.y + step.y}, square, 1);
            fill(map, next, square, 1);
            trail[++depth] = next;
            depth++;
            break;
        }
    }
    free(trail);
    for (int gaps = rng_below(rng, 1 + map->width * map->height / 50); gaps > 0; gaps--)
        map->costs[ref_map_index(map, random_point(rng, map))] = 1;
}

ref_map random_map(test_rng *rng, grid_size size) {
    static void (*const layouts[])(test_rng *, ref_map *) = {
        scatter_walls, scatter_walls, scatter_walls, drop_blocks,
        draw_bars,     build_rooms,   carve_maze};
    ref_map map = ref_map_new(size.width, size.height);
    RNG_PICK(rng, layouts)(rng, &map);
    return map;
}

ref_map random_maze(test_rng *rng, grid_size size) {
    ref_map map = ref_map_new(size.width, size.height);
    carve_maze(rng, &map);
    return map;
}

/* Noise, in which each cell then takes the side of most of its neighbours. */
ref_map random_cave(test_rng *rng, grid_size size) {
    ref_map map = ref_map_new(size.width, size.height);
    int area = size.width * size.height;
    int density = rng_between(rng, 32, 44);
    for (int i = 0; i < area; i++)
        map.costs[i] = rng_percent(rng, density) ? INFINITY : 1;
    for (int i = 0; i < 3 * area; i++) {
        ref_point at = ref_map_point(&map, i % area);
        int open = 0;
        for (int near = 0; near < 9; near++)
            open += ref_map_is_open(&map, (ref_point){at.x + near % 3 - 1, at.y + near / 3 - 1});
        map.costs[i % area] = open >= 5 ? 1 : INFINITY;
    }
    return map;
}

ref_map slanted_walls(test_rng *rng, grid_size size) {
    ref_map map = ref_map_new(size.width, size.height);
    int spacing = rng_between(rng, 12, 30);
    int slope = rng_between(rng, 1, 3);
    for (int i = 0; i < size.width * size.height; i++) {
        ref_point at = ref_map_point(&map, i);
        if ((at.x + slope * at.y) % (spacing * slope) <= slope && rng_percent(rng, 85))
            map.costs[i] = INFINITY;
    }
    return map;
}

ref_map serpentine(int width, int corridors) {
    ref_map map = ref_map_new(width, 2 * corridors - 1);
    for (int y = 1; y < map.height; y += 2)
        for (int x = 0; x < width; x++)
            if (x != (y % 4 == 1 ? width - 1 : 0))
                map.costs[y * width + x] = INFINITY;
    return map;
}

double random_exact_cost(test_rng *rng) {
    static const double costs[] = {0.125, 0.5, 1, 1.5, 2, 3, 10, 1000};
    return RNG_PICK(rng, costs);
}

void add_terrain(test_rng *rng, ref_map *map, double (*random_cost)(test_rng *)) {
    static const int shares[] = {1, 10, 50, 100};
    int share = RNG_PICK(rng, shares);
    int change_percent = rng_percent(rng, 50) ? 100 : rng_below(rng, 5);
    double cost = random_cost(rng);
    for (int i = 0; i < map->width * map->height; i++) {
        if (rng_percent(rng, change_percent))
            cost = random_cost(rng);
        if (isfinite(map->costs[i]) && rng_percent(rng, share))
            map->costs[i] = cost;
    }
}

int try_adding_portal(test_rng *rng, ref_map *map) {
    int one = ref_map_index(map, random_endpoint(rng, map));
    int other = ref_map_index(map, random_endpoint(rng, map));
    if (one == other || map->twins[one] != REF_NO_TWIN || map->twins[other] != REF_NO_TWIN)
        return REF_NO_TWIN;
    map->twins[one] = other;
    map->twins[other] = one;
    return one;
}

ref_point random_endpoint(test_rng *rng, const ref_map *map) {
    ref_point at = random_point(rng, map);
    for (int tries = rng_percent(rng, 95) ? 20 : 0; tries > 0 && !ref_map_is_open(map, at); tries--)
        at = random_point(rng, map);
    return at;
}
