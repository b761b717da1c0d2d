/* The options of `render`. */
#ifndef CLI_RENDER_OPTIONS_H
#define CLI_RENDER_OPTIONS_H

#include "picture_options.h"
#include "reading_options.h"

enum {
    OPTION_NO_BEAMS = OWN_IDS,
};

#endif
