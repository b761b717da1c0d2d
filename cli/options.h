/* One table of commands and one of options drive both parsing and --help. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include <gridray/gridray.h>

#include <stdio.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef enum command_id { TRACE, SOLVE, ROUTE, GENERATE, RENDER, COMMANDS } command_id;

typedef enum option_id {
    OPTION_ENTER,
    OPTION_BEST_ENTRY,
    OPTION_EXPLAIN,
    OPTION_COUNT,
    OPTION_UNIQUE,
    OPTION_FEWEST,
    OPTION_SPARE,
    OPTION_HINT,
    OPTION_LEVEL,
    OPTION_GRADE,
    OPTION_FROM,
    OPTION_TO,
    OPTION_MOVES,
    OPTION_CORNERS,
    OPTION_METRIC,
    OPTION_RADIUS,
    OPTION_NEAREST,
    OPTION_TURNS,
    OPTION_SMOOTH,
    OPTION_FIELD,
    OPTION_CELLS,
    OPTION_UNKNOWN,
    OPTION_SCEN,
    OPTION_PREPARE,
    OPTION_KIND,
    OPTION_SIZE,
    OPTION_DIFFICULTY,
    OPTION_SEED,
    OPTION_PORTALS,
    OPTION_SPLITTERS,
    OPTION_WALLS,
    OPTION_EMITTERS,
    OPTION_ID,
    OPTION_LEVEL_COUNT,
    OPTION_FIRST,
    OPTION_OUT,
    OPTION_FORCE,
    OPTION_THREADS,
    OPTION_OUTPUT,
    OPTION_SHOW,
    OPTION_NO_BEAMS,
    OPTION_CASE,
    OPTION_FORMAT,
    OPTION_LEGEND,
    OPTION_JSON,
    OPTION_TIME_LIMIT,
    OPTION_MAX_WORK,
    OPTION_HELP,
    OPTIONS
} option_id;

/* An option's argument, in whichever fields its type fills. */
typedef struct option_value {
    bool given;
    const char *text;
    int choice; /* its place among the choices */
    uint64_t count;
    double number;
    double x, y; /* a point, or a size */
} option_value;

typedef struct arguments {
    command_id command;
    option_value options[OPTIONS];
    char **files;
    size_t file_count;
} arguments;

/* COMMANDS if there is no such command. */
command_id find_command(const char *name);

/* `argv[0]` is the command's name. On bad usage, says why and returns false. */
bool parse_arguments(command_id command, int argc, char **argv, arguments *parsed);

const char *option_name(option_id id);

/* Refuses two options that were both given. */
bool refuse_together(const arguments *parsed, option_id one, option_id other);

void print_overview(FILE *out);
void print_command_help(command_id command);

#endif
