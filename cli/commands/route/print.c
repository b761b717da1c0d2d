/* Prints a route as a board, as points or as JSON. */
#include "json_out.h"
#include "route.h"

#include <math.h>
#include <stdlib.h>

typedef struct route_answer {
    double cost;
    double length; /* told only on a map with a frame */
    bool costs_more;
    const gridray_point *turns;
    gridray_point *cells;
    size_t turn_count, cell_count;
} route_answer;

static const char *status_of(const route_job *job, gridray_outcome outcome, bool has_path) {
    static const char *const misses[] = {"found", "unreachable", "start-blocked", "goal-blocked",
                                         "too-far"};
    if (outcome == GRIDRAY_LIMIT)
        return "limit";
    return outcome == GRIDRAY_NO && has_path ? "partial" : misses[gridray_router_miss(job->router)];
}

static void print_json_points(const route_job *job, const char *key, const gridray_point *points,
                              size_t count) {
    printf(",\"%s\":[", key);
    for (size_t i = 0; i < count; i++) {
        fputs(i ? ",[" : "[", stdout);
        print_point(job->map, stdout, points[i]);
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
    json_t *object =
        json_pack("{s:s,s:o}", "status", status_of(job, outcome, answer->turn_count > 0), "cost",
                  json_number(answer->cost));
    if (in_metres(job->map))
        json_object_set_new(object, "length", json_number(answer->length));
    json_print_begin(object);
    if (given(job->s, OPTION_TURNS))
        print_json_points(job, "path", answer->turns, answer->turn_count);
    else
        print_json_points(job, "path", answer->cells, answer->cell_count);
    print_json_points(job, "turns", answer->turns, answer->turn_count);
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
    answer->length = gridray_router_length(job->router) * cell_side(job->map);
    answer->costs_more =
        answer->turn_count && fabs(answer->cost - answer->length) > 1e-12 * answer->length;
}

static void print_turns(const route_job *job, const route_answer *answer) {
    print_cost(answer);
    for (size_t i = 0; i < answer->turn_count; i++) {
        print_point(job->map, stdout, answer->turns[i]);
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
    gridray_miss miss = gridray_router_miss(job->router);
    if (miss == GRIDRAY_MISS_START_BLOCKED || miss == GRIDRAY_MISS_GOAL_BLOCKED)
        tell_blocked(job, miss == GRIDRAY_MISS_START_BLOCKED);
    if (miss == GRIDRAY_MISS_TOO_FAR)
        complain("no path costs %s or less", option(job->s, OPTION_MAX_COST)->text);
    if (!answer->turn_count)
        return;
    fputs("gridray: no goal can be reached; the path ends at the nearest cell, ", stderr);
    print_point(job->map, stderr, answer->turns[answer->turn_count - 1]);
    fputc('\n', stderr);
}

bool draw_route(const route_job *job, const gridray_field *field) {
    gridray_context *context = job->s->context;
    gridray_picture *picture = job->board ? gridray_picture_of_board(context, job->board)
                                          : gridray_picture_of_map(context, job->map);
    bool ready =
        picture && gridray_picture_set_map(context, picture, job->map) &&
        (field || gridray_picture_set_route(context, picture, job->router)) &&
        gridray_picture_set_ends(context, picture, given(job->s, OPTION_FIELD) ? NULL : &job->start,
                                 job->goals) &&
        gridray_picture_set_field(context, picture, field);
    return deliver_picture(job->s, picture, ready);
}

static gridray_outcome print_text(const route_job *job, gridray_outcome outcome,
                                  const route_answer *answer) {
    if (!answer->turn_count)
        puts(outcome == GRIDRAY_LIMIT ? "limit" : "Oh for crying out loud...");
    else if (given(job->s, OPTION_TURNS) || !(job->board || given(job->s, OPTION_SHOW)))
        print_turns(job, answer);
    else if (given(job->s, OPTION_SHOW))
        print_cost(answer);
    else
        return print_board(job, outcome, answer);
    return outcome;
}

gridray_outcome print_route(const route_job *job, gridray_outcome outcome) {
    const session *s = job->s;
    route_answer answer = {.cost = INFINITY, .length = INFINITY};
    if (outcome != GRIDRAY_LIMIT) {
        answer.cost = gridray_router_cost(job->router) * cell_side(job->map);
        answer.turns = gridray_router_turns(job->router, &answer.turn_count);
        answer.cell_count = gridray_router_cells(job->router, NULL, 0);
        answer.cells = must_allocate(answer.cell_count, sizeof *answer.cells);
        gridray_router_cells(job->router, answer.cells, answer.cell_count);
        if (in_metres(job->map))
            measure_length(job, &answer);
    }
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
