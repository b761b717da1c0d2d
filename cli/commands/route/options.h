/* The options of `route`. */
#ifndef CLI_ROUTE_OPTIONS_H
#define CLI_ROUTE_OPTIONS_H

#include "movement_options.h"
#include "picture_options.h"
#include "reading_options.h"
#include "session_options.h"
#include "world_options.h"

enum {
    OPTION_FROM = OWN_IDS,
    OPTION_TO,
    OPTION_FACING,
    OPTION_AVOID,
    OPTION_REACH,
    OPTION_MAX_COST,
    OPTION_ESCAPE,
    OPTION_NEAREST,
    OPTION_TURNS,
    OPTION_SMOOTH,
    OPTION_ANY_ANGLE,
    OPTION_FIELD,
    OPTION_WITHIN,
    OPTION_SCEN,
    OPTION_PREPARE,
    OPTION_TABLES,
};

#endif
