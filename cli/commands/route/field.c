/* route --field and route --within */
#include "json_out.h"
#include "route.h"

#include <math.h>
#include <unistd.h>

static void print_row(const route_job *job, const gridray_field *field, int32_t y,
                      const char *no_way) {
    double side = cell_side(job->map);
    int32_t width = gridray_map_width(job->map);
    for (int32_t x = 0; x < width; x++) {
        double cost = gridray_field_cost(field, (gridray_point){x, y});
        if (x)
            putchar(',');
        if (isfinite(cost))
            printf("%.15g", cost * side);
        else
            fputs(no_way, stdout);
    }
}

static void print_json(const route_job *job, const gridray_field *field, gridray_outcome outcome) {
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

static void print_field(const route_job *job, const gridray_field *field, gridray_outcome outcome) {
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

static gridray_outcome print_range(const route_job *job, gridray_field *field,
                                   gridray_outcome outcome) {
    const session *s = job->s;
    size_t count = 0;
    const gridray_point *reached =
        outcome == GRIDRAY_LIMIT ? NULL : gridray_field_reached(s->context, field, &count);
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
        printf(",%.15g%c", gridray_field_cost(field, reached[i]) * cell_side(job->map),
               json ? ']' : '\n');
    }
    if (json) {
        putchar(']');
        json_print_end();
    }
    return outcome;
}

gridray_outcome run_field(const route_job *job, gridray_outcome set_up) {
    session *s = job->s;
    bool is_range = given(s, OPTION_WITHIN);
    gridray_field *field = NULL;
    gridray_outcome outcome = set_up;
    if (outcome == GRIDRAY_YES) {
        field = gridray_field_new(s->context, job->map);
        outcome = field ? (is_range ? gridray_field_from_starts
                                    : gridray_field_to_goals)(s->context, field, job->query)
                        : GRIDRAY_FAILED;
    }
    if (conclude(s, outcome) == GRIDRAY_NO)
        tell_blocked(job, is_range);
    bool drawn = outcome > GRIDRAY_NO || !wants_picture(s) || draw_route(job, field);
    bool prints = outcome != GRIDRAY_FAILED && !picture_is_the_answer(s);
    if (prints && is_range)
        outcome = print_range(job, field, outcome);
    else if (prints)
        print_field(job, field, outcome);
    gridray_field_free(field);
    return drawn ? outcome : GRIDRAY_FAILED;
}
