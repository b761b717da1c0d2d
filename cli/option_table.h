#ifndef CLI_OPTION_TABLE_H
#define CLI_OPTION_TABLE_H

#include "options.h"

typedef enum option_type { FLAG, TEXT, CHOICE, COUNT, WHOLE, NUMBER, POINT, SIZE } option_type;

typedef struct option_spec {
    const char *name;
    unsigned commands; /* a bit for each that takes it */
    option_type type;
    const char *argument; /* for a CHOICE, the choices with `|` between them */
    const char *help;
    char letter;
} option_spec;

typedef struct command_spec {
    const char *name;
    const char *operands;
    size_t most_files;
    const char *summary;
    const char *details;
    const char *example;
} command_spec;

extern const option_spec option_specs[OPTIONS];
extern const command_spec command_specs[COMMANDS];

static inline bool takes_option(command_id command, size_t option) {
    return (option_specs[option].commands >> command) & 1;
}

#endif
