#include "reference/map.h"

#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

static const ref_length impossible = {INFINITY, 0};

ref_map ref_map_new(int width, int height) {
    ref_map map = {.width = width,
                   .height = height,
                   .costs = must_allocate(width * height, sizeof(double)),
                   .twins = must_allocate(width * height, sizeof(int)),
                   .moves = 8,
                   .octile = true};
    for (int i = 0; i < width * height; i++) {
        map.costs[i] = 1;
        map.twins[i] = REF_NO_TWIN;
    }
    return map;
}

void ref_map_free(ref_map *map) {
    free(map->costs);
    free(map->twins);
    *map = (ref_map){0};
}

int ref_map_index(const ref_map *map, ref_point at) {
    return at.y * map->width + at.x;
}

ref_point ref_map_point(const ref_map *map, int index) {
    return (ref_point){index % map->width, index / map->width};
}

static bool is_on_map(const ref_map *map, ref_point at) {
    return at.x >= 0 && at.x < map->width && at.y >= 0 && at.y < map->height;
}

bool ref_map_is_open(const ref_map *map, ref_point at) {
    return is_on_map(map, at) && isfinite(map->costs[ref_map_index(map, at)]);
}

bool ref_is_hop(const ref_map *map, ref_point from, ref_point to) {
    return is_on_map(map, to) && map->twins[ref_map_index(map, from)] == ref_map_index(map, to);
}

ref_length ref_move(const ref_map *map, ref_point from, ref_point to) {
    if (!ref_map_is_open(map, from) || !ref_map_is_open(map, to))
        return impossible;
    if (ref_is_hop(map, from, to))
        return (ref_length){0, 0};

    int across = abs(to.x - from.x);
    int down = abs(to.y - from.y);
    double cost = map->costs[ref_map_index(map, to)];
    if (across + down == 1)
        return (ref_length){cost, 0};
    if (across != 1 || down != 1 || map->moves == 4)
        return impossible;

    int walls = !ref_map_is_open(map, (ref_point){from.x, to.y}) +
                !ref_map_is_open(map, (ref_point){to.x, from.y});
    if (walls > map->corner_walls)
        return impossible;
    return (ref_length){map->octile ? cost * sqrt(2) : cost, 1};
}

ref_length ref_walk(const ref_map *map, const ref_point *path, int count) {
    if (count == 0 || !ref_map_is_open(map, path[0]))
        return impossible;
    ref_length total = {0, 0};
    for (int i = 1; i < count; i++) {
        ref_length move = ref_move(map, path[i - 1], path[i]);
        total.cost += move.cost;
        total.diagonals += move.diagonals;
    }
    return total;
}

char *ref_map_describe(const ref_map *map) {
    static const char *const corners[] = {"none", "one", "any"};
    text_builder builder;
    FILE *out = text_open(&builder);
    fprintf(out, "--moves %d --corners %s --metric %s\n", map->moves, corners[map->corner_walls],
            map->octile ? "octile" : "steps");

    bool uniform = true;
    for (int i = 0; i < map->width * map->height; i++) {
        if (isfinite(map->costs[i]) && map->costs[i] != 1)
            uniform = false;
        if (map->twins[i] > i) {
            ref_point one = ref_map_point(map, i);
            ref_point other = ref_map_point(map, map->twins[i]);
            fprintf(out, "portal %d,%d and %d,%d\n", one.x, one.y, other.x, other.y);
        }
    }
    for (int i = 0; i < map->width * map->height; i++) {
        if (uniform)
            fputc(isfinite(map->costs[i]) ? '.' : '#', out);
        else
            fprintf(out, "%5g ", map->costs[i]);
        if (i % map->width == map->width - 1)
            fputc('\n', out);
    }
    return text_close(&builder);
}
