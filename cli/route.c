#include "json_out.h"
#include "session.h"

#include <math.h>
#include <stdlib.h>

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

static bool load_map(route_job *job, const input *file) {
    session *s = job->s;
    gridray_format format = input_format(s, file);
    if (format <= GRIDRAY_FORMAT_BALL) {
        job->board = read_board(s, file, format);
        if (!job->board)
            return false;
        job->map = gridray_map_from_board(s->context, job->board);
    } else {
        gridray_read_options_set_format(s->read_options, format);
        job->map = gridray_map_read(s->context, file->data, file->size, s->read_options);
    }
    if (!job->map)
        report_error(s);
    return job->map != NULL;
}

static int choice_or(const session *s, option_id id, int otherwise) {
    return given(s, id) ? option(s, id)->choice : otherwise;
}

/* Everything between reading the map and the first query. */
static gridray_outcome set_up_map(const route_job *job) {
    session *s = job->s;
    int corners =
        choice_or(s, OPTION_CORNERS, job->board ? GRIDRAY_CORNERS_ANY : GRIDRAY_CORNERS_NONE);
    int metric =
        choice_or(s, OPTION_METRIC, job->board ? GRIDRAY_METRIC_STEPS : GRIDRAY_METRIC_OCTILE);
    if (!gridray_map_set_rules(s->context, job->map, choice_or(s, OPTION_MOVES, 1) ? 8 : 4,
                               (gridray_corners)corners, (gridray_metric)metric))
        return GRIDRAY_FAILED;
    return given(s, OPTION_PREPARE) ? gridray_map_prepare(s->context, job->map) : GRIDRAY_YES;
}

static bool point_from_option(const route_job *job, option_id id, gridray_point *at) {
    const option_value *value = option(job->s, id);
    const char *name = id == OPTION_FROM ? "--from" : "--to";
    int32_t width = gridray_map_width(job->map);
    int32_t height = gridray_map_height(job->map);
    if (!value->given)
        complain("this map has no S or G, so it needs %s X,Y", name);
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

static const char *route_status(const gridray_router *router, gridray_outcome outcome) {
    static const char *const misses[] = {"found", "unreachable", "start-blocked", "goal-blocked"};
    return outcome == GRIDRAY_LIMIT ? "limit" : misses[gridray_router_miss(router)];
}

static gridray_outcome print_route(const route_job *job, gridray_outcome outcome) {
    session *s = job->s;
    size_t count = gridray_router_cells(job->router, NULL, 0);
    gridray_point *cells = must_allocate(count, sizeof *cells);
    gridray_router_cells(job->router, cells, count);
    if (given(s, OPTION_JSON)) {
        json_print_with_points(json_pack("{s:s,s:o}", "status", route_status(job->router, outcome),
                                         "cost", json_number(gridray_router_cost(job->router))),
                               "path", cells, count);
    } else if (!count) {
        puts(outcome == GRIDRAY_LIMIT ? "limit" : "Oh for crying out loud...");
    } else if (job->board) {
        char *text = gridray_board_write_path(s->context, job->board, cells, count);
        if (text)
            fputs(text, stdout);
        else
            outcome = report_error(s);
        gridray_free(text);
    } else {
        const gridray_point *turns = gridray_router_turns(job->router, &count);
        printf("cost %.15g\n", gridray_router_cost(job->router));
        for (size_t i = 0; i < count; i++)
            printf("%d,%d\n", turns[i].x, turns[i].y);
    }
    free(cells);
    return outcome;
}

static gridray_outcome route_on_map(route_job *job) {
    session *s = job->s;
    if (given(s, OPTION_SCEN)) {
        double began = seconds_now();
        gridray_outcome outcome = conclude(s, set_up_map(job));
        return outcome == GRIDRAY_YES ? run_scenario(s, job->map, seconds_now() - began) : outcome;
    }
    if (!find_start(job) || !find_goals(job))
        return GRIDRAY_FAILED;
    catch_interrupts();
    gridray_outcome outcome = set_up_map(job);
    if (outcome == GRIDRAY_YES) {
        job->router = gridray_router_new(s->context, job->map);
        outcome = job->router ? gridray_route_to_any(s->context, job->router, job->start,
                                                     job->goals, job->goal_count, 0)
                              : GRIDRAY_FAILED;
    }
    return conclude(s, outcome) == GRIDRAY_FAILED ? outcome : print_route(job, outcome);
}

gridray_outcome run_route(session *s) {
    if (refuse_together(&s->arguments, OPTION_SCEN, OPTION_FROM) ||
        refuse_together(&s->arguments, OPTION_SCEN, OPTION_TO))
        return GRIDRAY_FAILED;
    route_job job = {.s = s};
    input file;
    gridray_outcome outcome =
        open_operand(s, 0, &file) && load_map(&job, &file) ? route_on_map(&job) : GRIDRAY_FAILED;
    gridray_free(job.board_goals);
    gridray_router_free(job.router);
    gridray_map_free(job.map);
    gridray_board_free(job.board);
    input_close(&file);
    s->reading = NULL;
    return outcome;
}
