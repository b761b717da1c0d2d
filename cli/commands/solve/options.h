/* The options of `solve`. */
#ifndef CLI_SOLVE_OPTIONS_H
#define CLI_SOLVE_OPTIONS_H

#include "picture_options.h"
#include "reading_options.h"
#include "session_options.h"

enum {
    OPTION_COUNT = OWN_IDS,
    OPTION_UNIQUE,
    OPTION_FEWEST,
    OPTION_SPARE,
    OPTION_HINT,
    OPTION_LEVEL,
    OPTION_GRADE,
};

#endif
