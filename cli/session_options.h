/* The options for limits, JSON, threads and help. */
#ifndef CLI_SESSION_OPTIONS_H
#define CLI_SESSION_OPTIONS_H

#include "spec.h"

enum {
    OPTION_THREADS = SESSION_IDS,
    OPTION_JSON,
    OPTION_TIME_LIMIT,
    OPTION_MAX_WORK,
    OPTION_HELP,
};

extern const option_spec thread_options[];
extern const option_spec search_options[]; /* --json and the limits */
extern const option_spec help_options[];   /* every command takes these */

#endif
