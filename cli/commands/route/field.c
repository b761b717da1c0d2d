/* route --field */
#include "json_out.h"
#include "route.h"

#include <math.h>
#include <unistd.h>

static void print_row(const route_job *job, const gridray_field *field, int32_t y,
                      const char *no_way) {
    double side = cell_side(job);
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

gridray_outcome run_field(const route_job *job, gridray_outcome set_up) {
    session *s = job->s;
    gridray_field *field = NULL;
    gridray_outcome outcome = set_up;
    if (outcome == GRIDRAY_YES) {
        field = gridray_field_new(s->context, job->map);
        outcome = field ? gridray_field_compute(s->context, field, job->goals, job->goal_count)
                        : GRIDRAY_FAILED;
    }
    if (conclude(s, outcome) == GRIDRAY_NO)
        tell_blocked(job, false);
    bool drawn = outcome > GRIDRAY_NO || !wants_picture(s) || draw_route(job, field);
    if (outcome != GRIDRAY_FAILED && !picture_is_the_answer(s))
        print_field(job, field, outcome);
    gridray_field_free(field);
    return drawn ? outcome : GRIDRAY_FAILED;
}
