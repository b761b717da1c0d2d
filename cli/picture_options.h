/* The options that ask for a picture. */
#ifndef CLI_PICTURE_OPTIONS_H
#define CLI_PICTURE_OPTIONS_H

#include "spec.h"

enum {
    OPTION_OUTPUT = PICTURE_IDS,
    OPTION_SHOW,
    OPTION_CASE,
};

extern const option_spec picture_options[];
extern const option_spec case_options[]; /* for commands that read the ball format */

#endif
