/* What the parts of `route` share. */
#ifndef CLI_ROUTE_H
#define CLI_ROUTE_H

#include "movement.h"
#include "options.h"
#include "picture.h"
#include "reading.h"

typedef struct route_job {
    session *s;
    gridray_board *board; /* NULL unless the map is a text board */
    gridray_map *map;
    input tables;
    gridray_query *query;
    gridray_router *router;
    gridray_any_angle *finder; /* takes its place under --any-angle */
    gridray_point start, only_goal;
    gridray_point *board_goals;
    const gridray_point *goals;
    size_t goal_count;
} route_job;

static inline int32_t threads_wanted(const session *s) {
    uint64_t threads = option(s, OPTION_THREADS)->count;
    return threads < INT32_MAX ? (int32_t)threads : INT32_MAX;
}

/* Finds the ends, and makes the query. It says why when it fails. */
bool make_query(route_job *job);

/* Tells that the start or the goal is blocked, and what may be why. */
void tell_blocked(const route_job *job, bool start);

/* Draws the map with the path that was found, or with `field` if that is not NULL. */
bool draw_route(const route_job *job, const gridray_field *field);

gridray_outcome print_route(const route_job *job, gridray_outcome outcome);
/* For --field, and for --within. */
gridray_outcome run_field(const route_job *job, gridray_outcome set_up);
gridray_outcome run_scenario(session *s, gridray_map *map, double prepare_seconds);

/* Ends the search for a scenario's `costs`, and prints how they compare with its lengths. */
gridray_outcome report_scenario(session *s, const gridray_scenario *scenario,
                                gridray_outcome outcome, const double *costs,
                                double prepare_seconds, double query_seconds);

/* Is there a scenario, and no map for it? */
bool wants_changing_scenario(const session *s);
gridray_outcome run_changing_scenario(session *s);

#endif
