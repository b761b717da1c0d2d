/* A running warehouse: robots take orders as those arrive, fetch from a shelf and bring to the
 * dock. Part of the way through, an aisle is closed and one more robot joins. */
#include <gridray/gridray.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

static const char floor_plan[] = "............\n"
                                 "..XXX..XXX..\n"
                                 "............\n"
                                 "..XXX..XXX..\n"
                                 "............\n";
static const gridray_point dock = {0, 2};
static const gridray_point orders[] = {{3, 0}, {8, 4}, {9, 2}, {2, 4}, {7, 0}, {4, 4}, {9, 0}};

enum { ROBOTS = 4, ORDERS = sizeof orders / sizeof orders[0], ORDER_EVERY = 3, CLOSING_TIME = 200 };

typedef enum task { IDLE, FETCHING, BRINGING } task;

typedef struct warehouse {
    gridray_context *context;
    gridray_fleet *fleet;
    task tasks[ROBOTS];
    int time, taken, delivered;
} warehouse;

static gridray_point charger_of(size_t robot) {
    return (gridray_point){11, (int32_t)robot};
}

/* Gives the robot its next goal, if it is due for one. */
static bool dispatch(warehouse *w, size_t robot) {
    gridray_point at = gridray_fleet_position(w->fleet, robot);
    gridray_point goal = gridray_fleet_goal(w->fleet, robot);
    bool arrived = at.x == goal.x && at.y == goal.y;
    if (w->tasks[robot] == FETCHING && arrived) {
        w->tasks[robot] = BRINGING;
        goal = dock;
    } else if (w->tasks[robot] == BRINGING && arrived) {
        printf("time %d: robot %zu delivers\n", w->time, robot);
        w->delivered++;
        w->tasks[robot] = IDLE;
        goal = charger_of(robot);
    }
    if (w->tasks[robot] == IDLE && w->taken < ORDERS && w->taken * ORDER_EVERY <= w->time) {
        w->tasks[robot] = FETCHING;
        goal = orders[w->taken++];
    }
    return gridray_fleet_set_goal(w->context, w->fleet, robot, goal);
}

static bool hire(warehouse *w, gridray_point at) {
    return gridray_fleet_add(w->context, w->fleet, at, charger_of(gridray_fleet_size(w->fleet)),
                             NULL);
}

static bool run_shift(warehouse *w, gridray_map *map) {
    bool ok = true;
    for (size_t robot = 0; ok && robot < ROBOTS - 1; robot++)
        ok = hire(w, charger_of(robot));
    for (; ok && w->delivered < ORDERS && w->time < CLOSING_TIME; w->time++) {
        if (w->time == 10)
            ok = gridray_map_set_cost(w->context, map, (gridray_point){3, 2}, INFINITY) &&
                 hire(w, (gridray_point){11, 4});
        for (size_t robot = 0; ok && robot < gridray_fleet_size(w->fleet); robot++)
            ok = dispatch(w, robot);
        ok = ok && gridray_fleet_step(w->context, w->fleet) == GRIDRAY_YES;
    }
    printf("%d of %d orders delivered\n", w->delivered, ORDERS);
    return ok;
}

int main(void) {
    warehouse w = {.context = gridray_context_new()};
    gridray_map *map = gridray_map_read(w.context, floor_plan, strlen(floor_plan), NULL);
    w.fleet = map ? gridray_fleet_new(w.context, gridray_map_traveller(map)) : NULL;
    bool ok = w.fleet && run_shift(&w, map);
    if (!ok)
        fprintf(stderr, "%s\n", gridray_error_message(w.context));
    gridray_fleet_free(w.fleet);
    gridray_map_free(map);
    gridray_context_free(w.context);
    return ok ? 0 : 1;
}
