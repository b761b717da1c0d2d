/* The options of `fleet`. */
#ifndef CLI_FLEET_OPTIONS_H
#define CLI_FLEET_OPTIONS_H

#include "commands/list.h"
#include "commands/route/movement_options.h"
#include "picture_options.h"
#include "reading_options.h"
#include "session_options.h"
#include "world_options.h"

enum {
    OPTION_TRAVELLERS = OWN_IDS,
    OPTION_AGENTS,
    OPTION_IMPROVE,
};

#endif
