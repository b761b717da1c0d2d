/* The options that say how to read the input. */
#ifndef CLI_READING_OPTIONS_H
#define CLI_READING_OPTIONS_H

#include "spec.h"

enum {
    OPTION_FORMAT = READING_IDS,
    OPTION_LEGEND,
    OPTION_CELLS,
    OPTION_FLOOR,
    OPTION_LABELS,
    OPTION_UNKNOWN,
};

extern const option_spec reading_options[];
extern const option_spec map_reading_options[]; /* for commands that also read maps */

#endif
