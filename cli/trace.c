#include "json_out.h"
#include "session.h"

#include <stdlib.h>

static void print_trace_json(const session *s, const gridray_tracer *tracer,
                             gridray_outcome outcome) {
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
    size_t count = gridray_tracer_dark(tracer, NULL, 0);
    gridray_point *dark = must_allocate(count, sizeof *dark);
    gridray_tracer_dark(tracer, dark, count);
    json_print_with_points(result, "dark", dark, count);
    free(dark);
}

static gridray_outcome trace_board(session *s, gridray_tracer *tracer, const gridray_board *board) {
    gridray_outcome outcome = conclude(s, gridray_trace(s->context, tracer, board));
    if (outcome == GRIDRAY_FAILED)
        return outcome;
    if (given(s, OPTION_JSON)) {
        print_trace_json(s, tracer, outcome);
        return outcome;
    }
    if (s->arguments.file_count > 1)
        printf("%s: ", s->reading->name);
    puts(outcome == GRIDRAY_LIMIT ? "limit" : outcome == GRIDRAY_YES ? "True" : "False");
    return outcome;
}

static gridray_outcome trace_file(session *s, gridray_tracer *tracer, size_t index) {
    input file;
    gridray_board *board =
        open_operand(s, index, &file) ? read_board(s, &file, input_format(s, &file)) : NULL;
    gridray_outcome outcome = board ? trace_board(s, tracer, board) : GRIDRAY_FAILED;
    gridray_board_free(board);
    input_close(&file);
    s->reading = NULL;
    return outcome;
}

gridray_outcome run_trace(session *s) {
    gridray_tracer *tracer = gridray_tracer_new(s->context);
    if (!tracer)
        return report_error(s);
    gridray_outcome highest = GRIDRAY_YES;
    for (size_t i = 0; i == 0 || i < s->arguments.file_count; i++) {
        gridray_outcome outcome = trace_file(s, tracer, i);
        highest = outcome > highest ? outcome : highest;
    }
    gridray_tracer_free(tracer);
    return highest;
}
