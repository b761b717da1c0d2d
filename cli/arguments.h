/* Parses a command line by the tables of spec.h. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "spec.h"

#include <gridray/gridray.h>

#include <stdio.h>

typedef struct heading {
    const char *text;
    size_t first_file;
} heading;

/* An option's argument, in whichever fields its type fills. */
typedef struct option_value {
    bool given;
    const char *text;
    int choice;     /* its place among the choices */
    uint64_t count; /* a whole number, or the number of rows or headings */
    double number;
    double x, y;  /* a point, or a size */
    double *rows; /* all their numbers, one row after the other */
    heading *headings;
} option_value;

typedef struct arguments {
    const command_spec *command;
    option_value options[OPTION_IDS];
    char **files;
    size_t file_count;
} arguments;

/* `argv[0]` is the command's name. On bad usage, says why and returns false. */
bool parse_arguments(const command_spec *command, int argc, char **argv, arguments *parsed);
void free_arguments(arguments *parsed);

const char *option_name(const arguments *parsed, option_id id);

/* Refuses two options that were both given. */
bool refuse_together(const arguments *parsed, option_id one, option_id other);

#endif
