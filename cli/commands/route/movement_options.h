/* The options that set the rules of movement. */
#ifndef CLI_ROUTE_MOVEMENT_OPTIONS_H
#define CLI_ROUTE_MOVEMENT_OPTIONS_H

#include "spec.h"

enum {
    OPTION_MOVES = MOVEMENT_IDS,
    OPTION_CORNERS,
    OPTION_METRIC,
    OPTION_PRICING,
    OPTION_FOOTPRINT,
    OPTION_RADIUS,
    OPTION_CLEARANCE,
    OPTION_TURN_COST,
};

extern const option_spec movement_options[];

#endif
