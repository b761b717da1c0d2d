/* What the commands share: the library's context, limits, input files and messages. */
#ifndef CLI_SESSION_H
#define CLI_SESSION_H

#include "options.h"

typedef struct input {
    const char *name; /* as messages call it */
    const char *path; /* NULL for standard input */
    char *data;
    size_t size;
    bool mapped;
} input;

typedef struct session {
    arguments arguments;
    gridray_context *context;
    gridray_read_options *read_options;
    const input *reading; /* the file that notes and errors are about */
    double started, deadline;
    double progress_shown; /* when; 0 if the terminal shows none */
    bool shows_progress;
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

/* Makes Ctrl-C end the job as a limit does. It is for once the input has been read. */
void catch_interrupts(void);

/* True after Ctrl-C or past the time limit. A job too short to report progress never asks. */
bool must_stop(const session *s);

/* Prints "gridray: ..." on standard error. */
void complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Ends a job's progress display, and tells of a failure or a limit. Returns `outcome`. */
gridray_outcome conclude(session *s, gridray_outcome outcome);

/* Prints the context's error, and returns GRIDRAY_FAILED. */
gridray_outcome report_error(const session *s);

/* Running out of memory in the tool's own small needs ends it with status 2. */
void *must_allocate(size_t count, size_t size);

/* `path` may be NULL or "-". On failure errno has the cause, and input_open also says it. */
bool input_try_open(input *file, const char *path);
bool input_open(input *file, const char *path);
void input_close(input *file);
/* As strerror, for the errno of input_try_open. */
const char *input_failure(int error);

/* Opens file `index` of the command line, or standard input, as the one being read. */
bool open_operand(session *s, size_t index, input *file);

/* From --format, or else from the content; GRIDRAY_FORMAT_AUTO after reporting an error. */
gridray_format input_format(session *s, const input *file);

/* Reads a board, or reports why not. `format` is that of the input. */
gridray_board *read_board(session *s, const input *file, gridray_format format);

/* The commands. An outcome is also the exit status. */
gridray_outcome run_trace(session *s);
gridray_outcome run_solve(session *s);
gridray_outcome run_route(session *s);
gridray_outcome run_generate(session *s);
gridray_outcome run_render(session *s);
gridray_outcome run_scenario(session *s, const gridray_map *map, double prepare_seconds);

#endif
