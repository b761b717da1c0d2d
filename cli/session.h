/* What the commands share: the library's context, limits, and how a job ends. */
#ifndef CLI_SESSION_H
#define CLI_SESSION_H

#include "arguments.h"
#include "complain.h"
#include "input.h"
#include "session_options.h"
#include "signals.h"

typedef struct session {
    arguments arguments;
    gridray_context *context;
    gridray_read_options *read_options;
    const input *reading; /* the file that notes and errors are about */
    double started, deadline;
    double progress_shown; /* when; 0 if the terminal shows none */
    bool shows_progress;
    bool hides_beams; /* in pictures */
} session;

bool session_open(session *s);
void session_close(session *s);

static inline const option_value *option(const session *s, option_id id) {
    return &s->arguments.options[id];
}

static inline bool given(const session *s, option_id id) {
    return option(s, id)->given;
}

double seconds_now(void);

/* True after a signal or past the time limit. A job too short to report progress never asks. */
bool must_stop(const session *s);

/* Ends the search that catch_interrupts began, with its progress display, and tells of a failure
 * or a limit. Returns `outcome`. */
gridray_outcome conclude(session *s, gridray_outcome outcome);

/* The same, but Ctrl-C stays caught, for a loop over cases that asks must_stop. */
gridray_outcome conclude_case(session *s, gridray_outcome outcome);

/* Prints the context's error, and returns GRIDRAY_FAILED. */
gridray_outcome report_error(const session *s);

#endif
