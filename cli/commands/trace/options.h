/* The options of `trace`. */
#ifndef CLI_TRACE_OPTIONS_H
#define CLI_TRACE_OPTIONS_H

#include "picture_options.h"
#include "reading_options.h"
#include "session_options.h"

enum {
    OPTION_ENTER = OWN_IDS,
    OPTION_BEST_ENTRY,
    OPTION_EXPLAIN,
    OPTION_BEAMS,
};

#endif
