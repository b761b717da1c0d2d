/* The options of `generate`. */
#ifndef CLI_GENERATE_OPTIONS_H
#define CLI_GENERATE_OPTIONS_H

#include "session_options.h"

enum {
    OPTION_KIND = OWN_IDS,
    OPTION_SIZE,
    OPTION_DIFFICULTY,
    OPTION_SEED,
    OPTION_PORTALS,
    OPTION_SPLITTERS,
    OPTION_WALLS,
    OPTION_EMITTERS,
    OPTION_ID,
    OPTION_LEVEL_COUNT,
    OPTION_FIRST,
    OPTION_OUT,
    OPTION_FORCE,
};

#endif
