/* The options of `route`. */
#ifndef CLI_ROUTE_OPTIONS_H
#define CLI_ROUTE_OPTIONS_H

#include "movement_options.h"
#include "picture_options.h"
#include "reading_options.h"
#include "session_options.h"

enum {
    OPTION_FROM = OWN_IDS,
    OPTION_TO,
    OPTION_NEAREST,
    OPTION_TURNS,
    OPTION_SMOOTH,
    OPTION_FIELD,
    OPTION_SCEN,
    OPTION_PREPARE,
};

#endif
