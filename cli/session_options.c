#include "session_options.h"

const option_spec thread_options[] = {
    {OPTION_THREADS, "threads", COUNT, "N",
     "threads for many routes or levels (default: all cores)", 0},
    {0},
};

const option_spec search_options[] = {
    {OPTION_JSON, "json", FLAG, NULL, "print one JSON object", 0},
    {OPTION_TIME_LIMIT, "time-limit", NUMBER, "SECONDS", "stop with status 3 after this long", 0},
    {OPTION_MAX_WORK, "max-work", COUNT, "N", "stop with status 3 after N steps of search", 0},
    {0},
};

const option_spec help_options[] = {
    {OPTION_HELP, "help", FLAG, NULL, "print this help", 'h'},
    {0},
};
