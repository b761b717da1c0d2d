/* The steps of `route`, from its options to its answer. */
#include "route.h"
#include "commands/list.h"

static int choice_or(const session *s, option_id id, int otherwise) {
    return given(s, id) ? option(s, id)->choice : otherwise;
}

/* It is one pass over the map that reports no progress, so the limit is looked at round it. */
static gridray_outcome set_radius(const route_job *job) {
    session *s = job->s;
    double cells = option(s, OPTION_RADIUS)->number / cell_side(job);
    if (!must_stop(s) && !gridray_map_set_radius(s->context, job->map, cells))
        return GRIDRAY_FAILED;
    return must_stop(s) ? GRIDRAY_LIMIT : GRIDRAY_YES;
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
    gridray_outcome outcome = given(s, OPTION_RADIUS) ? set_radius(job) : GRIDRAY_YES;
    return outcome == GRIDRAY_YES && given(s, OPTION_PREPARE)
               ? gridray_map_prepare(s->context, job->map)
               : outcome;
}

static gridray_outcome find_route(route_job *job) {
    session *s = job->s;
    job->router = gridray_router_new(s->context, job->map);
    if (!job->router)
        return GRIDRAY_FAILED;
    gridray_outcome outcome =
        gridray_route_to_any(s->context, job->router, job->start, job->goals, job->goal_count,
                             given(s, OPTION_NEAREST) ? GRIDRAY_ROUTE_NEAREST : 0);
    if (!given(s, OPTION_SMOOTH) || (outcome != GRIDRAY_YES && outcome != GRIDRAY_NO))
        return outcome;
    gridray_outcome smoothed = gridray_router_smooth(s->context, job->router);
    return smoothed == GRIDRAY_YES ? outcome : smoothed;
}

static gridray_outcome route_on_map(route_job *job) {
    session *s = job->s;
    if (given(s, OPTION_SCEN)) {
        double began = seconds_now();
        gridray_outcome outcome = conclude(s, set_up_map(job));
        return outcome == GRIDRAY_YES ? run_scenario(s, job->map, seconds_now() - began) : outcome;
    }
    if (!picture_fits(s, gridray_map_width(job->map), gridray_map_height(job->map)) ||
        (!given(s, OPTION_FIELD) && !find_start(job)) || !find_goals(job))
        return GRIDRAY_FAILED;
    catch_interrupts();
    gridray_outcome outcome = set_up_map(job);
    if (given(s, OPTION_FIELD))
        return run_field(job, outcome);
    if (outcome == GRIDRAY_YES)
        outcome = find_route(job);
    return conclude(s, outcome) == GRIDRAY_FAILED ? outcome : print_route(job, outcome);
}

static bool load_map(route_job *job, const input *file) {
    if (!read_input(job->s, file, &job->board, &job->map, NULL))
        return false;
    if (job->board)
        job->map = gridray_map_from_board(job->s->context, job->board);
    if (!job->map)
        report_error(job->s);
    return job->map != NULL;
}

static bool options_clash(const arguments *parsed) {
    static const option_id for_one_path[] = {OPTION_FROM, OPTION_NEAREST, OPTION_TURNS,
                                             OPTION_SMOOTH};
    for (size_t i = 0; i < COUNT_OF(for_one_path); i++)
        if (refuse_together(parsed, OPTION_SCEN, for_one_path[i]) ||
            refuse_together(parsed, OPTION_FIELD, for_one_path[i]))
            return true;
    return refuse_together(parsed, OPTION_SCEN, OPTION_TO) ||
           refuse_together(parsed, OPTION_SCEN, OPTION_FIELD) ||
           refuse_together(parsed, OPTION_CELLS, OPTION_LEGEND);
}

gridray_outcome run_route(session *s) {
    if (refuse_picture(s, OPTION_SCEN) || options_clash(&s->arguments))
        return GRIDRAY_FAILED;
    s->hides_beams = true;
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
