/* Two floors on one map, side by side, with stairs between them and a chute that only goes down. */
#include <gridray/gridray.h>

#include <stdio.h>

enum { WIDTH = 11, HEIGHT = 3, UPPER = 6 /* the first column of the upper floor */ };

static const char plan[HEIGHT][WIDTH + 1] = {
    ".....#.....",
    ".###.#.###.",
    ".....#.....",
};

static bool print_route(gridray_context *context, gridray_router *router, gridray_point from,
                        gridray_point to) {
    if (gridray_route(context, router, from, to) != GRIDRAY_YES)
        return false;
    size_t count = 0;
    const gridray_point *turns = gridray_router_turns(router, &count);
    printf("cost %g:", gridray_router_cost(router));
    for (size_t i = 0; i < count; i++) {
        if (gridray_router_hops_to(router, i))
            printf(turns[i].x >= UPPER ? " up to" : " down to");
        printf(" %d,%d", turns[i].x % UPPER, turns[i].y);
    }
    printf("\n");
    return true;
}

static bool walk_about(gridray_context *context, gridray_map *map, gridray_router *router) {
    const gridray_point door = {0, 0}, bed = {UPPER + 1, 0};
    const gridray_point foot = {4, 1}, landing = {UPPER + 4, 1};
    const gridray_point hatch = {UPPER, 0}, hay = {0, 1};
    return gridray_map_add_link(context, map, foot, landing, 4) && /* climbing takes longer */
           gridray_map_add_link(context, map, landing, foot, 2) &&
           gridray_map_add_link(context, map, hatch, hay, 1) &&
           print_route(context, router, door, bed) && print_route(context, router, bed, door) &&
           gridray_map_remove_link(context, map, hatch, hay) &&
           print_route(context, router, bed, door);
}

int main(void) {
    uint8_t walls[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            walls[y][x] = plan[y][x] == '#';
    gridray_context *context = gridray_context_new();
    gridray_map *map = gridray_map_new(context, WIDTH, HEIGHT, &walls[0][0]);
    gridray_router *router = map ? gridray_router_new(context, map) : NULL;
    bool ok = router && walk_about(context, map, router);
    if (!ok)
        fprintf(stderr, "%s\n", gridray_error_message(context));
    gridray_router_free(router);
    gridray_map_free(map);
    gridray_context_free(context);
    return !ok;
}
