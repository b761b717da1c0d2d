/* Finds the shortest path through the caller's own array, and prints where it turns. */
#include <gridray/gridray.h>

#include <stdio.h>

int main(void) {
    const uint8_t walls[] = {0, 1, 0, 0, 1, 0, 0, 0, 0}; /* 3 by 3; non-zero blocks */
    gridray_map *map = gridray_map_new(NULL, 3, 3, walls);
    gridray_router *router = gridray_router_new(NULL, map);
    if (gridray_route(NULL, router, (gridray_point){0, 0}, (gridray_point){2, 0}) == GRIDRAY_YES) {
        size_t count;
        const gridray_point *turns = gridray_router_turns(router, &count);
        for (size_t i = 0; i < count; i++)
            printf("%d,%d\n", turns[i].x, turns[i].y);
    }
    gridray_router_free(router);
    gridray_map_free(map);
}
