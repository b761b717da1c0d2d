/* What the parts of `route` share. */
#ifndef CLI_ROUTE_H
#define CLI_ROUTE_H

#include "options.h"
#include "picture.h"
#include "reading.h"

typedef struct route_job {
    session *s;
    gridray_board *board; /* NULL unless the map is a text board */
    gridray_map *map;
    gridray_router *router;
    gridray_point start, only_goal;
    gridray_point *board_goals;
    const gridray_point *goals;
    size_t goal_count;
} route_job;

/* A ROS map's points and lengths are in metres, and a raster's in its own unit; others in cells. */
static inline bool in_metres(const route_job *job) {
    return gridray_map_resolution(job->map) > 0;
}

static inline double cell_side(const route_job *job) {
    return in_metres(job) ? gridray_map_resolution(job->map) : 1;
}

/* These say why when they fail. */
bool find_start(route_job *job);
bool find_goals(route_job *job);

/* Prints X,Y as --from would take it. */
void print_point(const route_job *job, FILE *out, gridray_point at);

/* Tells that the start or the goal is blocked, and what may be why. */
void tell_blocked(const route_job *job, bool start);

/* Draws the map with the router's path, or with `field` if that is not NULL. */
bool draw_route(const route_job *job, const gridray_field *field);

gridray_outcome print_route(const route_job *job, gridray_outcome outcome);
gridray_outcome run_field(const route_job *job, gridray_outcome set_up);
gridray_outcome run_scenario(session *s, const gridray_map *map, double prepare_seconds);

#endif
