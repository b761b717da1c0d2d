/* The options of `prepare`. */
#ifndef CLI_PREPARE_OPTIONS_H
#define CLI_PREPARE_OPTIONS_H

#include "commands/route/movement_options.h"
#include "reading_options.h"
#include "session_options.h"
#include "world_options.h"

enum {
    OPTION_SAVE_AS = OWN_IDS,
    OPTION_FOR_ANY_ANGLE,
};

#endif
