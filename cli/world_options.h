/* The options that describe a map's world, beyond what its file says. */
#ifndef CLI_WORLD_OPTIONS_H
#define CLI_WORLD_OPTIONS_H

#include "spec.h"

enum {
    OPTION_LAYOUT = WORLD_IDS,
    OPTION_WRAP,
    OPTION_LINK,
    OPTION_FORBID,
};

extern const option_spec world_options[];

#endif
