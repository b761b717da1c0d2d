/* How a command and its options are described. The same tables drive parsing, --help, the manual
 * page and the completions. They live in files named *options.c, which hold no code, so that
 * manual/ can be built from them alone. */
#ifndef CLI_SPEC_H
#define CLI_SPEC_H

#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Each family of options numbers its own from one of these. Two commands may use the same id. */
typedef int option_id;
enum {
    SESSION_IDS = 0,
    READING_IDS = 32,
    PICTURE_IDS = 64,
    WORLD_IDS = 80,
    MOVEMENT_IDS = 96,
    OWN_IDS = 128,
    OPTION_IDS = 192
};

typedef enum option_type {
    FLAG,
    TEXT,
    CHOICE, /* `argument` has the choices, with `|` between them */
    COUNT,  /* a whole number above 0 */
    WHOLE,  /* a whole number, 0 or more */
    NUMBER, /* 0 or more */
    SIGNED_NUMBER,
    POINT,
    SIZE,
    /* As many numbers between commas as `argument` names. Each use of the option adds a row. */
    ROWS,
    HEADINGS /* each use gives a text for the files that follow it */
} option_type;

/* A table of these ends with {0}. The fields are in the order that reads best there.
 * NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding) */
typedef struct option_spec {
    option_id id;
    const char *name;
    option_type type;
    const char *argument;
    const char *help;
    char letter;
} option_spec;

enum { MOST_TABLES = 10 };

typedef struct command_spec {
    const char *name;
    const char *operands;
    size_t most_files;
    const char *summary;
    const char *details;
    const char *example;
    const option_spec *tables[MOST_TABLES]; /* in the order of the help */
} command_spec;

/* The command's options from 0, with --help last, and then NULL. */
const option_spec *command_option(const command_spec *command, size_t index);

#endif
