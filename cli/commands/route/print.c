/* Prints a route as a board, as points or as JSON. */
#include "json_out.h"
#include "route.h"

#include <math.h>
#include <stdlib.h>

typedef struct route_answer {
    double cost;
    double length; /* told only on a map with a frame */
    bool costs_more;
    gridray_miss miss;
    const gridray_point *turns;
    const gridray_position *line; /* the turns, under --any-angle */
    gridray_point *cells;
    size_t turn_count, cell_count;
} route_answer;

static const char *status_of(gridray_outcome outcome, const route_answer *answer) {
    static const char *const misses[] = {"found", "unreachable", "start-blocked", "goal-blocked",
                                         "too-far"};
    if (outcome == GRIDRAY_LIMIT)
        return "limit";
    return outcome == GRIDRAY_NO && answer->turn_count ? "partial" : misses[answer->miss];
}

static void print_turn(const route_job *job, FILE *out, const route_answer *answer, size_t turn) {
    if (!answer->line) {
        print_point(job->map, out, answer->turns[turn]);
        return;
    }
    gridray_position at = answer->line[turn];
    if (in_metres(job->map))
        gridray_map_position_to_world(NULL, job->map, at, &at.x, &at.y);
    /* To the nanometre, and never as -0. */
    fprintf(out, "%.15g,%.15g", round(at.x * 1e9) / 1e9 + 0.0, round(at.y * 1e9) / 1e9 + 0.0);
}

static void print_json_points(const route_job *job, const char *key, const route_answer *answer,
                              bool every_cell) {
    printf(",\"%s\":[", key);
    for (size_t i = 0; i < (every_cell ? answer->cell_count : answer->turn_count); i++) {
        fputs(i ? ",[" : "[", stdout);
        if (every_cell)
            print_point(job->map, stdout, answer->cells[i]);
        else
            print_turn(job, stdout, answer, i);
        putchar(']');
    }
    putchar(']');
}

static void print_json_hops(const route_job *job, const route_answer *answer) {
    bool any = false;
    for (size_t turn = 0; turn < answer->turn_count; turn++) {
        if (gridray_router_hops_to(job->router, turn)) {
            printf("%s%zu", any ? "," : ",\"hops\":[", turn);
            any = true;
        }
    }
    if (any)
        putchar(']');
}

static void print_json(const route_job *job, gridray_outcome outcome, const route_answer *answer) {
    json_t *object = json_pack("{s:s,s:o}", "status", status_of(outcome, answer), "cost",
                               json_number(answer->cost));
    if (in_metres(job->map))
        json_object_set_new(object, "length", json_number(answer->length));
    json_print_begin(object);
    print_json_points(job, "path", answer, !given(job->s, OPTION_TURNS) && !job->finder);
    print_json_points(job, "turns", answer, false);
    print_json_hops(job, answer);
    json_print_end();
}

static void print_cost(const route_answer *answer) {
    printf("cost %.15g", answer->cost);
    if (answer->costs_more)
        printf(" length %.15g", answer->length);
    putchar('\n');
}

static void measure_length(const route_job *job, route_answer *answer) {
    answer->length = cell_side(job->map) * (job->finder ? gridray_any_angle_length(job->finder)
                                                        : gridray_router_length(job->router));
    answer->costs_more =
        answer->turn_count && fabs(answer->cost - answer->length) > 1e-12 * answer->length;
}

static void print_turns(const route_job *job, const route_answer *answer) {
    print_cost(answer);
    for (size_t i = 0; i < answer->turn_count; i++) {
        print_turn(job, stdout, answer, i);
        putchar('\n');
    }
}

static gridray_outcome print_board(const route_job *job, gridray_outcome outcome,
                                   const route_answer *answer) {
    char *text =
        gridray_board_write_path(job->s->context, job->board, answer->cells, answer->cell_count);
    if (!text)
        return report_error(job->s);
    fputs(text, stdout);
    gridray_free(text);
    return outcome;
}

static void explain_miss(const route_job *job, const route_answer *answer) {
    gridray_miss miss = answer->miss;
    if (miss == GRIDRAY_MISS_START_BLOCKED || miss == GRIDRAY_MISS_GOAL_BLOCKED)
        tell_blocked(job, miss == GRIDRAY_MISS_START_BLOCKED);
    if (miss == GRIDRAY_MISS_TOO_FAR)
        complain("no path costs %s or less", option(job->s, OPTION_MAX_COST)->text);
    if (!answer->turn_count)
        return;
    fputs("gridray: no goal can be reached; the path ends at the nearest cell, ", stderr);
    print_turn(job, stderr, answer, answer->turn_count - 1);
    fputc('\n', stderr);
}

static bool show_path(const route_job *job, gridray_picture *picture) {
    if (!job->finder)
        return gridray_picture_set_route(job->s->context, picture, job->router);
    size_t count;
    const gridray_position *line = gridray_any_angle_turns(job->finder, &count);
    return gridray_picture_set_line(job->s->context, picture, line, count);
}

bool draw_route(const route_job *job, const gridray_field *field) {
    gridray_context *context = job->s->context;
    gridray_picture *picture = job->board ? gridray_picture_of_board(context, job->board)
                                          : gridray_picture_of_map(context, job->map);
    bool ready =
        picture && gridray_picture_set_map(context, picture, job->map) &&
        (field || show_path(job, picture)) &&
        gridray_picture_set_ends(context, picture, given(job->s, OPTION_FIELD) ? NULL : &job->start,
                                 job->goals) &&
        gridray_picture_set_field(context, picture, field);
    return deliver_picture(job->s, picture, ready);
}

static gridray_outcome print_text(const route_job *job, gridray_outcome outcome,
                                  const route_answer *answer) {
    if (!answer->turn_count)
        puts(outcome == GRIDRAY_LIMIT ? "limit" : "Oh for crying out loud...");
    else if (given(job->s, OPTION_TURNS) ||
             !((job->board && !job->finder) || given(job->s, OPTION_SHOW)))
        print_turns(job, answer);
    else if (given(job->s, OPTION_SHOW))
        print_cost(answer);
    else
        return print_board(job, outcome, answer);
    return outcome;
}

static void collect_answer(const route_job *job, route_answer *answer) {
    if (job->finder) {
        answer->miss = gridray_any_angle_miss(job->finder);
        answer->cost = gridray_any_angle_cost(job->finder) * cell_side(job->map);
        answer->line = gridray_any_angle_turns(job->finder, &answer->turn_count);
    } else {
        answer->miss = gridray_router_miss(job->router);
        answer->cost = gridray_router_cost(job->router) * cell_side(job->map);
        answer->turns = gridray_router_turns(job->router, &answer->turn_count);
        answer->cell_count = gridray_router_cells(job->router, NULL, 0);
        answer->cells = must_allocate(answer->cell_count, sizeof *answer->cells);
        gridray_router_cells(job->router, answer->cells, answer->cell_count);
    }
    if (in_metres(job->map))
        measure_length(job, answer);
}

gridray_outcome print_route(const route_job *job, gridray_outcome outcome) {
    const session *s = job->s;
    route_answer answer = {.cost = INFINITY, .length = INFINITY};
    if (outcome != GRIDRAY_LIMIT)
        collect_answer(job, &answer);
    if (outcome == GRIDRAY_NO)
        explain_miss(job, &answer);
    bool drawn = outcome == GRIDRAY_LIMIT || !wants_picture(s) || draw_route(job, NULL);
    if (given(s, OPTION_JSON))
        print_json(job, outcome, &answer);
    else if (!picture_is_the_answer(s))
        outcome = print_text(job, outcome, &answer);
    free(answer.cells);
    return drawn ? outcome : GRIDRAY_FAILED;
}
