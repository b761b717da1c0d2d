#include "session.h"
#include "reading_options.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool must_stop(const session *s) {
    return pending_signal() || (!isinf(s->deadline) && seconds_now() >= s->deadline);
}

static bool on_progress(void *user, uint64_t work) {
    session *s = user;
    double now = s->shows_progress ? seconds_now() : 0;
    if (s->shows_progress && now > s->started + 1 && now > s->progress_shown + 0.2) {
        fprintf(stderr, "\r%.0f s, %llu steps; Ctrl-C stops\033[K", now - s->started,
                (unsigned long long)work);
        s->progress_shown = now;
    }
    return !must_stop(s);
}

static void on_note(void *user, uint32_t line, const char *message) {
    const session *s = user;
    fprintf(stderr, "%s:%u: note: %s\n", s->reading ? s->reading->name : "gridray", line, message);
}

bool session_open(session *s) {
    s->started = seconds_now();
    s->deadline =
        given(s, OPTION_TIME_LIMIT) ? s->started + option(s, OPTION_TIME_LIMIT)->number : INFINITY;
    s->shows_progress = isatty(STDERR_FILENO);
    s->context = gridray_context_new();
    s->read_options = gridray_read_options_new(s->context);
    if (!s->context || !s->read_options ||
        (given(s, OPTION_LEGEND) &&
         !gridray_read_options_set_legend(s->context, s->read_options,
                                          option(s, OPTION_LEGEND)->text))) {
        complain("out of memory");
        return false;
    }
    gridray_context_set_max_work(s->context, option(s, OPTION_MAX_WORK)->count);
    gridray_context_on_progress(s->context, on_progress, s);
    gridray_context_on_note(s->context, on_note, s);
    return true;
}

void session_close(session *s) {
    stop_catching();
    gridray_read_options_free(s->read_options);
    gridray_context_free(s->context);
    free_arguments(&s->arguments);
}

gridray_outcome conclude_case(session *s, gridray_outcome outcome) {
    if (s->progress_shown > 0)
        fputs("\r\033[K", stderr);
    s->progress_shown = 0;
    if (outcome == GRIDRAY_FAILED)
        report_error(s);
    if (outcome == GRIDRAY_LIMIT && heed_interrupt())
        complain("stopped by Ctrl-C before the answer was known");
    else if (outcome == GRIDRAY_LIMIT && !pending_signal())
        complain("stopped at the %s limit before the answer was known",
                 seconds_now() >= s->deadline ? "time" : "work");
    return outcome;
}

gridray_outcome conclude(session *s, gridray_outcome outcome) {
    conclude_case(s, outcome);
    stop_catching();
    return outcome;
}

/* Shows the line with a caret, if it is short and plain enough for that to help. */
static void show_line(const input *file, uint32_t line, uint32_t column) {
    enum { LONGEST = 160 };
    const char *start = file->data;
    const char *end = start + file->size;
    for (; line > 1 && start < end; start++)
        line -= *start == '\n' || (*start == '\r' && (start + 1 == end || start[1] != '\n'));
    size_t length = 0;
    for (; start + length < end && start[length] != '\n' && start[length] != '\r'; length++)
        if (length == LONGEST || start[length] < ' ' || start[length] > '~')
            return;
    if (length && column <= length + 1)
        fprintf(stderr, "  %.*s\n  %*s\n", (int)length, start, (int)column, "^");
}

gridray_outcome report_error(const session *s) {
    const char *message = gridray_error_message(s->context);
    uint32_t line = gridray_error_line(s->context);
    uint32_t column = gridray_error_column(s->context);
    gridray_error code = gridray_error_code(s->context);
    if (s->reading && line) {
        fprintf(stderr, "%s:%u:%u: %s\n", s->reading->name, line, column, message);
        show_line(s->reading, line, column);
    } else if (s->reading && (code == GRIDRAY_ERROR_INPUT || code == GRIDRAY_ERROR_TOO_LARGE)) {
        fprintf(stderr, "%s: %s\n", s->reading->name, message);
    } else {
        complain("%s", message);
    }
    return GRIDRAY_FAILED;
}
