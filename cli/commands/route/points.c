/* A route's start and goals, in cells or in metres. */
#include "route.h"

#include <math.h>

static bool cell_from_metres(const route_job *job, const char *name, const option_value *value,
                             gridray_point *at) {
    gridray_context *context = job->s->context;
    bool inside = gridray_map_world_to_cell(context, job->map, value->x, value->y, at);
    if (!inside)
        complain("%s %s", name, gridray_error_message(context));
    return inside;
}

static bool point_from_option(const route_job *job, option_id id, gridray_point *at) {
    const option_value *value = option(job->s, id);
    const char *name = id == OPTION_FROM ? "--from" : "--to";
    int32_t width = gridray_map_width(job->map);
    int32_t height = gridray_map_height(job->map);
    if (!value->given)
        complain("this map has no S or G, so it needs %s X,Y%s", name,
                 in_metres(job) ? " in its own coordinates (metres, on a ROS map)" : "");
    else if (in_metres(job))
        return cell_from_metres(job, name, value, at);
    else if (value->x != floor(value->x) || value->y != floor(value->y))
        complain("%s takes a column and a row as whole numbers, not '%s'", name, value->text);
    else if (value->x < 0 || value->x >= width || value->y < 0 || value->y >= height)
        complain("%s %s is off the map, which is %dx%d (width x height)", name, value->text, width,
                 height);
    else {
        *at = (gridray_point){(int32_t)value->x, (int32_t)value->y};
        return true;
    }
    return false;
}

bool find_start(route_job *job) {
    if (!job->board || given(job->s, OPTION_FROM))
        return point_from_option(job, OPTION_FROM, &job->start);
    bool found = gridray_board_start(job->s->context, job->board, &job->start);
    if (!found)
        report_error(job->s);
    return found;
}

bool find_goals(route_job *job) {
    if (!job->board || given(job->s, OPTION_TO)) {
        job->goals = &job->only_goal;
        job->goal_count = 1;
        return point_from_option(job, OPTION_TO, &job->only_goal);
    }
    job->goals = job->board_goals =
        gridray_board_goals(job->s->context, job->board, &job->goal_count);
    if (!job->goals)
        report_error(job->s);
    return job->goals != NULL;
}

/* Hides the rounding of the frame's arithmetic. Adding 0 turns -0 into 0. */
static double to_nanometre(double metres) {
    return round(metres * 1e9) / 1e9 + 0.0;
}

void print_point(const route_job *job, FILE *out, gridray_point at) {
    double x = 0;
    double y = 0;
    if (in_metres(job) && gridray_map_cell_to_world(NULL, job->map, at, &x, &y))
        fprintf(out, "%.15g,%.15g", to_nanometre(x), to_nanometre(y));
    else
        fprintf(out, "%d,%d", at.x, at.y);
}

void tell_blocked(const route_job *job, bool start) {
    const session *s = job->s;
    if (start || job->goal_count == 1) {
        fprintf(stderr, "gridray: the %s, at ", start ? "start" : "goal");
        print_point(job, stderr, start ? job->start : job->goals[0]);
        fputs(", is blocked", stderr);
    } else {
        fputs("gridray: every goal is blocked", stderr);
    }
    if (option(s, OPTION_RADIUS)->number > 0)
        fputs(", or within --radius of a blocked cell", stderr);
    if (in_metres(job) && !given(s, OPTION_CELLS) && !given(s, OPTION_UNKNOWN))
        fputs(" (unknown cells block too, unless --unknown free)", stderr);
    fputc('\n', stderr);
}
