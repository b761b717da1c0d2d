/* From the options to a query. */
#include "route.h"

#include <stdlib.h>

static bool point_from_option(const route_job *job, option_id id, gridray_point *at) {
    const option_value *value = option(job->s, id);
    if (!value->given)
        complain("this map has no S or G, so it needs --%s X,Y%s",
                 option_name(&job->s->arguments, id),
                 in_metres(job->map) ? " in its own coordinates (metres, on a ROS map)" : "");
    return value->given && find_cell(job->s, job->map, id, value->x, value->y, at);
}

static bool find_start(route_job *job) {
    if (!job->board || given(job->s, OPTION_FROM))
        return point_from_option(job, OPTION_FROM, &job->start);
    bool found = gridray_board_start(job->s->context, job->board, &job->start);
    if (!found)
        report_error(job->s);
    return found;
}

static bool find_goals(route_job *job) {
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

static bool fill_query(const route_job *job, const gridray_point *avoided) {
    const session *s = job->s;
    gridray_context *context = s->context;
    gridray_query *query = job->query;
    double side = cell_side(job->map);
    const option_value *limit =
        option(s, given(s, OPTION_WITHIN) ? OPTION_WITHIN : OPTION_MAX_COST);
    uint32_t flags = (given(s, OPTION_NEAREST) ? GRIDRAY_ROUTE_NEAREST : 0) |
                     (given(s, OPTION_ESCAPE) ? GRIDRAY_ROUTE_ESCAPE : 0);
    int facing = given(s, OPTION_FACING) ? GRIDRAY_FACING_UP + option(s, OPTION_FACING)->choice
                                         : GRIDRAY_FACING_ANY;
    return gridray_query_set_starts(context, query, &job->start, NULL, !given(s, OPTION_FIELD)) &&
           gridray_query_set_goals(context, query, job->goals, NULL, job->goal_count) &&
           gridray_query_set_avoided(context, query, avoided,
                                     (size_t)option(s, OPTION_AVOID)->count) &&
           (!limit->given || gridray_query_set_max_cost(context, query, limit->number / side)) &&
           gridray_query_set_reach(context, query, option(s, OPTION_REACH)->number / side) &&
           gridray_query_set_facing(context, query, (gridray_facing)facing) &&
           gridray_query_set_flags(context, query, flags);
}

bool make_query(route_job *job) {
    session *s = job->s;
    const option_value *avoid = option(s, OPTION_AVOID);
    gridray_point *avoided = must_allocate((size_t)avoid->count, sizeof *avoided);
    bool ok =
        (given(s, OPTION_FIELD) || find_start(job)) && (given(s, OPTION_WITHIN) || find_goals(job));
    for (size_t i = 0; ok && i < avoid->count; i++)
        ok = find_cell(s, job->map, OPTION_AVOID, avoid->rows[2 * i], avoid->rows[2 * i + 1],
                       &avoided[i]);
    if (ok) {
        job->query = gridray_query_new(s->context);
        ok = job->query && fill_query(job, avoided);
        if (!ok)
            report_error(s);
    }
    free(avoided);
    return ok;
}

void tell_blocked(const route_job *job, bool start) {
    const session *s = job->s;
    if (start || job->goal_count == 1) {
        fprintf(stderr, "gridray: the %s, at ", start ? "start" : "goal");
        print_point(job->map, stderr, start ? job->start : job->goals[0]);
        fputs(", is blocked", stderr);
    } else {
        fputs("gridray: every goal is blocked", stderr);
    }
    if (option(s, OPTION_RADIUS)->number > 0)
        fputs(", or within --radius of a blocked cell", stderr);
    gridray_rectangle footprint = gridray_traveller_footprint(gridray_map_traveller(job->map));
    if (footprint.width > 1 || footprint.height > 1)
        fputs(", or has no room for the --footprint", stderr);
    if (in_metres(job->map) && !given(s, OPTION_CELLS) && !given(s, OPTION_UNKNOWN))
        fputs(" (unknown cells block too, unless --unknown free)", stderr);
    fputc('\n', stderr);
}
