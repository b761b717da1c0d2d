/* The steps of `route`, from its options to its answer. */
#include "route.h"
#include "commands/list.h"

#include <string.h>

static bool open_tables(route_job *job, const input *map_file) {
    const option_value *tables = option(job->s, OPTION_TABLES);
    if (tables->given && !map_file->path && strcmp(tables->text, "-") == 0) {
        complain("the map and the tables cannot both come from standard input");
        return false;
    }
    return !tables->given || input_open(&job->tables, tables->text);
}

static gridray_outcome load_tables(const route_job *job) {
    session *s = job->s;
    if (gridray_traveller_load_tables(s->context, gridray_map_traveller(job->map), job->tables.data,
                                      job->tables.size))
        return GRIDRAY_YES;
    s->reading = &job->tables;
    return GRIDRAY_FAILED;
}

/* Everything between reading the map and the first query. */
static gridray_outcome set_up_map(const route_job *job) {
    session *s = job->s;
    gridray_outcome outcome = set_movement(s, job->map);
    if (outcome == GRIDRAY_YES && given(s, OPTION_TABLES))
        return load_tables(job);
    if (outcome != GRIDRAY_YES || !given(s, OPTION_PREPARE))
        return outcome;
    return given(s, OPTION_ANY_ANGLE)
               ? gridray_any_angle_prepare(s->context, gridray_map_traveller(job->map),
                                           threads_wanted(s))
               : gridray_map_prepare(s->context, job->map);
}

static gridray_outcome find_route(route_job *job) {
    session *s = job->s;
    if (job->finder)
        return gridray_any_angle_query(s->context, job->finder, job->query);
    job->router = gridray_router_new(s->context, job->map);
    if (!job->router)
        return GRIDRAY_FAILED;
    gridray_outcome outcome = gridray_route_query(s->context, job->router, job->query);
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
        !make_query(job))
        return GRIDRAY_FAILED;
    catch_interrupts();
    gridray_outcome outcome = set_up_map(job);
    if (outcome == GRIDRAY_YES && given(s, OPTION_ANY_ANGLE)) {
        job->finder = gridray_any_angle_new(s->context, gridray_map_traveller(job->map));
        outcome = job->finder ? GRIDRAY_YES : GRIDRAY_FAILED;
    }
    if (given(s, OPTION_FIELD) || given(s, OPTION_WITHIN))
        return run_field(job, outcome);
    if (outcome == GRIDRAY_YES)
        outcome = find_route(job);
    return conclude(s, outcome) == GRIDRAY_FAILED ? outcome : print_route(job, outcome);
}

/* `others` ends with 0. */
static bool refuse_any(const arguments *parsed, option_id one, const option_id *others) {
    while (*others && !refuse_together(parsed, one, *others))
        others++;
    return *others;
}

static bool any_angle_clashes(const session *s) {
    if (!given(s, OPTION_ANY_ANGLE))
        return false;

    /* Eight moves and the octile metric agree with the plane, and saved tables may need them. */
    const char *for_steps = given(s, OPTION_SMOOTH) ? "--smooth" : NULL;
    if (given(s, OPTION_FACING))
        for_steps = "--facing";
    if (given(s, OPTION_MOVES) && option(s, OPTION_MOVES)->choice == 0)
        for_steps = "--moves 4";
    if (given(s, OPTION_METRIC) && option(s, OPTION_METRIC)->choice == GRIDRAY_METRIC_STEPS)
        for_steps = "--metric steps";
    if (for_steps)
        complain("%s is about steps from cell to cell, and --any-angle takes none", for_steps);
    else if ((given(s, OPTION_FIELD) || given(s, OPTION_WITHIN)) && wants_picture(s))
        complain("a field or a range at any angle cannot be drawn, only printed");
    else if (wants_changing_scenario(s))
        complain("--any-angle needs a map; a scenario of a changing map has lengths in steps");
    else
        return false;
    return true;
}

static bool options_clash(const session *s) {
    static const option_id for_one_path[] = {OPTION_NEAREST, OPTION_ESCAPE, OPTION_TURNS,
                                             OPTION_SMOOTH, 0};
    static const option_id for_one_query[] = {OPTION_FROM,  OPTION_TO,     OPTION_FACING,
                                              OPTION_AVOID, OPTION_REACH,  OPTION_MAX_COST,
                                              OPTION_FIELD, OPTION_WITHIN, 0};
    const arguments *parsed = &s->arguments;
    if (given(s, OPTION_WITHIN) && (given(s, OPTION_TO) || given(s, OPTION_FIELD) ||
                                    given(s, OPTION_REACH) || given(s, OPTION_NEAREST))) {
        complain(
            "--within has no goal, so it cannot be used with --to, --field, --reach or --nearest; "
            "--max-cost limits the way to a goal");
        return true;
    }
    return refuse_any(parsed, OPTION_SCEN, for_one_path) ||
           refuse_any(parsed, OPTION_SCEN, for_one_query) ||
           refuse_any(parsed, OPTION_FIELD, for_one_path) ||
           refuse_together(parsed, OPTION_FIELD, OPTION_FROM) ||
           refuse_any(parsed, OPTION_WITHIN, for_one_path) ||
           refuse_together(parsed, OPTION_WITHIN, OPTION_MAX_COST) ||
           refuse_together(parsed, OPTION_TABLES, OPTION_PREPARE) ||
           refuse_together(parsed, OPTION_CELLS, OPTION_LEGEND);
}

gridray_outcome run_route(session *s) {
    if (refuse_picture(s, OPTION_SCEN) || options_clash(s) || any_angle_clashes(s))
        return GRIDRAY_FAILED;
    if (wants_changing_scenario(s))
        return run_changing_scenario(s);
    s->hides_beams = true;
    route_job job = {.s = s};
    input file;
    gridray_outcome outcome = open_operand(s, 0, &file) &&
                                      read_world(s, &file, &job.board, &job.map) &&
                                      movement_suits(s, job.map) && open_tables(&job, &file)
                                  ? route_on_map(&job)
                                  : GRIDRAY_FAILED;
    gridray_free(job.board_goals);
    gridray_query_free(job.query);
    gridray_router_free(job.router);
    gridray_any_angle_free(job.finder);
    gridray_map_free(job.map);
    gridray_board_free(job.board);
    input_close(&job.tables);
    input_close(&file);
    s->reading = NULL;
    return outcome;
}
