/* A map that lives: a door shuts, one unit gets as close as it can, and others share a field. */
#include <gridray/gridray.h>

#include <math.h>
#include <stdio.h>

static bool play(gridray_context *context, gridray_map *map, gridray_router *router,
                 gridray_field *field) {
    const gridray_point unit = {0, 0};
    const gridray_point door = {2, 1};
    const gridray_point goal = {4, 0};

    if (!gridray_map_set_cost(context, map, door, INFINITY) ||
        gridray_route_to_any(context, router, unit, &goal, 1, GRIDRAY_ROUTE_NEAREST) != GRIDRAY_NO)
        return false;
    size_t count = 0;
    const gridray_point *turns = gridray_router_turns(router, &count);
    printf("shut: wait at %d,%d\n", turns[count - 1].x, turns[count - 1].y);

    if (!gridray_map_set_cost(context, map, door, 1) ||
        gridray_field_compute(context, field, &goal, 1) != GRIDRAY_YES)
        return false;
    printf("open:");
    for (gridray_point at = unit; gridray_field_cost(field, at) > 0;) {
        at = gridray_field_next(field, at);
        printf(" %d,%d", at.x, at.y);
    }
    printf("\n");
    return true;
}

int main(void) {
    const uint8_t walls[] = {0, 0, 1, 0, 0, 0, 0, 0, 0, 0}; /* 5 by 2 */
    gridray_context *context = gridray_context_new();
    gridray_map *map = gridray_map_new(context, 5, 2, walls);
    gridray_router *router = map ? gridray_router_new(context, map) : NULL;
    gridray_field *field = router ? gridray_field_new(context, map) : NULL;
    bool ok = field && play(context, map, router, field);
    if (!ok)
        fprintf(stderr, "%s\n", gridray_error_message(context));
    gridray_field_free(field);
    gridray_router_free(router);
    gridray_map_free(map);
    gridray_context_free(context);
    return !ok;
}
