#include "trace.h"
#include "commands/list.h"
#include "options.h"
#include "picture.h"
#include "reading.h"

#include <stdlib.h>
#include <string.h>

typedef struct trace_job {
    session *s;
    gridray_tracer *tracer;
    bool adds_beam; /* the answer is then a number of cells */
    gridray_point at;
    gridray_direction direction;
} trace_job;

/* Reads a whole number and its comma, and moves past both. */
static bool parse_coordinate(const char **text, int32_t *value) {
    char *end = NULL;
    long long number = strtoll(*text, &end, 10);
    if (end == *text || *end != ',' || number < INT32_MIN || number > INT32_MAX)
        return false;
    *value = (int32_t)number;
    *text = end + 1;
    return true;
}

static bool parse_entry(const char *text, trace_job *job) {
    const char *rest = text;
    if (parse_coordinate(&rest, &job->at.x) && parse_coordinate(&rest, &job->at.y)) {
        for (size_t i = 0; i < COUNT_OF(direction_names); i++) {
            job->direction = (gridray_direction)i;
            if (strcmp(rest + strspn(rest, " "), direction_names[i]) == 0)
                return true;
        }
    }
    complain("--enter takes X,Y,up|right|down|left, not '%s'", text);
    return false;
}

static void print_trace_json(const trace_job *job, gridray_outcome outcome) {
    const session *s = job->s;
    const gridray_tracer *tracer = job->tracer;
    json_t *result = json_object();
    if (s->arguments.file_count > 1)
        json_object_set_new(result, "file", json_file_name(s->reading->name));
    if (outcome == GRIDRAY_LIMIT) {
        json_object_update_new(result, json_pack("{s:s,s:n}", "status", "limit", "result"));
        json_print(result);
        return;
    }
    json_object_update_new(result, json_pack("{s:b,s:I,s:I,s:I}", "result", outcome == GRIDRAY_YES,
                                             "targets", (json_int_t)gridray_tracer_targets(tracer),
                                             "lit", (json_int_t)gridray_tracer_lit(tracer), "cells",
                                             (json_int_t)gridray_tracer_cells(tracer)));
    if (job->adds_beam)
        json_object_set_new(result, "entry",
                            json_pack("{s:i,s:i,s:s}", "x", job->at.x, "y", job->at.y, "direction",
                                      direction_names[job->direction]));
    if (given(s, OPTION_EXPLAIN))
        add_findings_json(result, tracer);
    size_t count = gridray_tracer_dark(tracer, NULL, 0);
    gridray_point *dark = must_allocate(count, sizeof *dark);
    gridray_tracer_dark(tracer, dark, count);
    json_print_begin(result);
    fputs(",\"dark\":[", stdout);
    for (size_t i = 0; i < count; i++)
        printf("%s[%d,%d]", i ? "," : "", dark[i].x, dark[i].y);
    putchar(']');
    if (given(s, OPTION_BEAMS))
        print_beams_json(tracer);
    json_print_end();
    free(dark);
}

static void print_trace_text(const trace_job *job, gridray_outcome outcome) {
    if (job->s->arguments.file_count > 1)
        printf("%s: ", job->s->reading->name);
    if (outcome == GRIDRAY_LIMIT)
        puts("limit");
    else if (job->adds_beam)
        printf("%zu\n", gridray_tracer_cells(job->tracer));
    else
        puts(outcome == GRIDRAY_YES ? "True" : "False");
    print_findings(job->tracer);
    print_beams(job->tracer);
}

static gridray_outcome follow_beams(trace_job *job, const gridray_board *board) {
    const session *s = job->s;
    bool wants_details =
        given(s, OPTION_JSON) || given(s, OPTION_EXPLAIN) || given(s, OPTION_BEAMS);
    if (!job->adds_beam)
        return wants_details ? gridray_trace(s->context, job->tracer, board)
                             : gridray_trace_verdict(s->context, board);
    if (given(s, OPTION_BEST_ENTRY)) {
        gridray_outcome outcome =
            gridray_best_entry(s->context, job->tracer, board, &job->at, &job->direction);
        if (outcome != GRIDRAY_YES || !wants_details)
            return outcome;
    }
    return gridray_trace_entering(s->context, job->tracer, board, job->at, job->direction);
}

static bool draw_trace(const trace_job *job, const gridray_board *board) {
    gridray_context *context = job->s->context;
    gridray_picture *picture = gridray_picture_of_board(context, board);
    return deliver_picture(
        job->s, picture,
        picture && (!job->adds_beam ||
                    gridray_picture_set_entry(context, picture, job->at, job->direction)));
}

static gridray_outcome trace_board(trace_job *job, const gridray_board *board) {
    if (!picture_fits_board(job->s, board))
        return GRIDRAY_FAILED;
    gridray_outcome outcome = conclude(job->s, follow_beams(job, board));
    if (outcome == GRIDRAY_FAILED)
        return outcome;
    bool drawn = outcome == GRIDRAY_LIMIT || !wants_picture(job->s) || draw_trace(job, board);
    if (given(job->s, OPTION_JSON))
        print_trace_json(job, outcome);
    else if (!picture_is_the_answer(job->s))
        print_trace_text(job, outcome);
    if (!drawn)
        return GRIDRAY_FAILED;
    return job->adds_beam && outcome == GRIDRAY_NO ? GRIDRAY_YES : outcome;
}

static gridray_outcome trace_file(trace_job *job, size_t index) {
    session *s = job->s;
    input file;
    gridray_board *board = open_operand(s, index, &file) ? read_board(s, &file) : NULL;
    gridray_outcome outcome = board ? trace_board(job, board) : GRIDRAY_FAILED;
    gridray_board_free(board);
    input_close(&file);
    s->reading = NULL;
    return outcome;
}

gridray_outcome run_trace(session *s) {
    trace_job job = {.s = s, .adds_beam = given(s, OPTION_ENTER) || given(s, OPTION_BEST_ENTRY)};
    if (refuse_beside_svg(s, OPTION_EXPLAIN) ||
        refuse_together(&s->arguments, OPTION_ENTER, OPTION_BEST_ENTRY) ||
        (given(s, OPTION_ENTER) && !parse_entry(option(s, OPTION_ENTER)->text, &job)))
        return GRIDRAY_FAILED;
    job.tracer = gridray_tracer_new(s->context);
    if (!job.tracer)
        return report_error(s);
    if (given(s, OPTION_EXPLAIN))
        gridray_tracer_explain(job.tracer, FINDINGS_SHOWN + 1);
    gridray_tracer_keep_beams(job.tracer, given(s, OPTION_BEAMS));
    gridray_outcome highest = GRIDRAY_YES;
    for (size_t i = 0; i == 0 || i < s->arguments.file_count; i++) {
        gridray_outcome outcome = trace_file(&job, i);
        highest = outcome > highest ? outcome : highest;
    }
    gridray_tracer_free(job.tracer);
    return highest;
}
