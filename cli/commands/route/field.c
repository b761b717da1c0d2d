/* route --field and route --within */
#include "json_out.h"
#include "route.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

/* A field of steps, or else the costs at any angle, with a list of the cells that have one. */
typedef struct field_answer {
    gridray_field *steps;
    double *costs;
    gridray_point *reached;
} field_answer;

static double cost_in(const route_job *job, const field_answer *field, gridray_point at) {
    return field->costs ? field->costs[at.y * gridray_map_width(job->map) + at.x]
                        : gridray_field_cost(field->steps, at);
}

static const gridray_point *list_reached(const route_job *job, field_answer *field, size_t *count) {
    if (!field->costs)
        return gridray_field_reached(job->s->context, field->steps, count);
    int32_t width = gridray_map_width(job->map);
    int32_t area = width * gridray_map_height(job->map);
    field->reached = must_allocate((size_t)area, sizeof *field->reached);
    for (int32_t i = 0; i < area; i++)
        if (isfinite(field->costs[i]))
            field->reached[(*count)++] = (gridray_point){i % width, i / width};
    return field->reached;
}

static void print_row(const route_job *job, const field_answer *field, int32_t y,
                      const char *no_way) {
    double side = cell_side(job->map);
    int32_t width = gridray_map_width(job->map);
    for (int32_t x = 0; x < width; x++) {
        double cost = cost_in(job, field, (gridray_point){x, y});
        if (x)
            putchar(',');
        if (isfinite(cost))
            printf("%.15g", cost * side);
        else
            fputs(no_way, stdout);
    }
}

static void print_json(const route_job *job, const field_answer *field, gridray_outcome outcome) {
    const char *status = outcome == GRIDRAY_YES ? "found" : "goal-blocked";
    json_print_begin(json_pack("{s:s}", "status", outcome == GRIDRAY_LIMIT ? "limit" : status));
    fputs(",\"field\":[", stdout);
    for (int32_t y = 0; outcome != GRIDRAY_LIMIT && y < gridray_map_height(job->map); y++) {
        fputs(y ? ",[" : "[", stdout);
        print_row(job, field, y, "null");
        putchar(']');
    }
    putchar(']');
    json_print_end();
}

/* A picture takes the place of numbers that would flood a terminal. */
static bool prints_csv(const session *s) {
    return !given(s, OPTION_SHOW) && !(given(s, OPTION_OUTPUT) && isatty(STDOUT_FILENO));
}

static void print_field(const route_job *job, const field_answer *field, gridray_outcome outcome) {
    if (given(job->s, OPTION_JSON)) {
        print_json(job, field, outcome);
    } else if (outcome == GRIDRAY_LIMIT) {
        puts("limit");
    } else if (prints_csv(job->s)) {
        for (int32_t y = 0; y < gridray_map_height(job->map); y++) {
            print_row(job, field, y, "inf");
            putchar('\n');
        }
    }
}

static gridray_outcome print_range(const route_job *job, field_answer *field,
                                   gridray_outcome outcome) {
    const session *s = job->s;
    size_t count = 0;
    const gridray_point *reached =
        outcome == GRIDRAY_LIMIT ? NULL : list_reached(job, field, &count);
    if (!reached && outcome != GRIDRAY_LIMIT)
        return report_error(s);
    bool json = given(s, OPTION_JSON);
    if (json) {
        const char *status = outcome == GRIDRAY_YES ? "found" : "start-blocked";
        json_print_begin(json_pack("{s:s}", "status", outcome == GRIDRAY_LIMIT ? "limit" : status));
        fputs(",\"reached\":[", stdout);
    } else if (outcome == GRIDRAY_LIMIT) {
        puts("limit");
    }
    for (size_t i = 0; i < count && (json || prints_csv(s)); i++) {
        if (json)
            fputs(i ? ",[" : "[", stdout);
        print_point(job->map, stdout, reached[i]);
        printf(",%.15g%c", cost_in(job, field, reached[i]) * cell_side(job->map),
               json ? ']' : '\n');
    }
    if (json) {
        putchar(']');
        json_print_end();
    }
    return outcome;
}

static gridray_outcome compute_field(const route_job *job, field_answer *field, bool is_range) {
    gridray_context *context = job->s->context;
    if (job->finder) {
        size_t area = (size_t)gridray_map_width(job->map) * (size_t)gridray_map_height(job->map);
        field->costs = must_allocate(area, sizeof *field->costs);
        /* A line is the same both ways, so a range is the field of its start. */
        return !is_range || gridray_query_set_goals(context, job->query, &job->start, NULL, 1)
                   ? gridray_any_angle_field(context, job->finder, job->query, field->costs)
                   : GRIDRAY_FAILED;
    }
    field->steps = gridray_field_new(context, job->map);
    return field->steps ? (is_range ? gridray_field_from_starts
                                    : gridray_field_to_goals)(context, field->steps, job->query)
                        : GRIDRAY_FAILED;
}

gridray_outcome run_field(const route_job *job, gridray_outcome set_up) {
    session *s = job->s;
    bool is_range = given(s, OPTION_WITHIN);
    field_answer field = {0};
    gridray_outcome outcome = set_up == GRIDRAY_YES ? compute_field(job, &field, is_range) : set_up;
    if (conclude(s, outcome) == GRIDRAY_NO)
        tell_blocked(job, is_range);
    bool drawn = outcome > GRIDRAY_NO || !wants_picture(s) || draw_route(job, field.steps);
    bool prints = outcome != GRIDRAY_FAILED && !picture_is_the_answer(s);
    if (prints && is_range)
        outcome = print_range(job, &field, outcome);
    else if (prints)
        print_field(job, &field, outcome);
    gridray_field_free(field.steps);
    free(field.costs);
    free(field.reached);
    return drawn ? outcome : GRIDRAY_FAILED;
}
