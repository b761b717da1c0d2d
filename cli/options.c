#include "option_table.h"
#include "session.h"

#include <errno.h>
#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

command_id find_command(const char *name) {
    command_id command = 0;
    while (command < COMMANDS && strcmp(name, command_specs[command].name) != 0)
        command++;
    return command;
}

static bool parse_choice(const char *text, const char *choices, int *choice) {
    for (*choice = 0; *choices; ++*choice) {
        size_t length = strcspn(choices, "|");
        if (strlen(text) == length && strncmp(text, choices, length) == 0)
            return true;
        choices += length + (choices[length] == '|');
    }
    return false;
}

/* Reads a number that ends in `terminator`, and moves past both. */
static bool parse_number(const char **text, char terminator, double *number) {
    char *end = NULL;
    *number = strtod(*text, &end);
    bool ok = end != *text && *end == terminator && isfinite(*number);
    *text = end + (*end != '\0');
    return ok;
}

static bool parse_whole(const char *text, uint64_t *count) {
    char *end = NULL;
    errno = 0;
    *count = strtoull(text, &end, 10);
    return *text >= '0' && *text <= '9' && !*end && !errno;
}

static bool parse_size(const char *text, option_value *value) {
    char rest = '\0';
    char width[10], height[10];
    if (sscanf(text, "%9[0-9]%*1[xX]%9[0-9]%c", width, height, &rest) != 2)
        return false;
    value->x = strtod(width, NULL);
    value->y = strtod(height, NULL);
    return true;
}

static bool parse_value(const option_spec *spec, const char *text, option_value *value) {
    /* A later setting wins, but a second --to, --enter or --legend is meant to add to the first. */
    if (value->given && (spec->type == POINT || spec->type == TEXT)) {
        complain("--%s can be given only once", spec->name);
        return false;
    }
    *value = (option_value){.given = true, .text = text};
    const char *wanted = spec->argument;
    bool ok = true;
    switch (spec->type) {
    case FLAG:
    case TEXT:
        break;
    case CHOICE:
        ok = parse_choice(text, spec->argument, &value->choice);
        break;
    case COUNT:
        ok = parse_whole(text, &value->count) && value->count > 0;
        wanted = "a whole number above 0";
        break;
    case WHOLE:
        ok = parse_whole(text, &value->count);
        wanted = "a whole number from 0 to 18446744073709551615";
        break;
    case SIZE:
        ok = parse_size(text, value);
        break;
    case NUMBER:
        ok = parse_number(&text, '\0', &value->number) && value->number >= 0;
        wanted = "a number, 0 or more";
        break;
    case POINT:
        ok = parse_number(&text, ',', &value->x) && parse_number(&text, '\0', &value->y);
        break;
    }
    if (!ok)
        complain("--%s takes %s, not '%s'", spec->name, wanted, value->text);
    return ok;
}

/* getopt_long returns this plus the option's id for one that has no letter. */
enum { FIRST_OPTION_CODE = 256 };

static int option_code(size_t option) {
    return option_specs[option].letter ? option_specs[option].letter
                                       : FIRST_OPTION_CODE + (int)option;
}

static void describe_options(command_id command, struct option *longs, char *letters) {
    *letters++ = ':';
    for (size_t i = 0; i < OPTIONS; i++) {
        const option_spec *spec = &option_specs[i];
        if (!takes_option(command, i))
            continue;
        *longs++ = (struct option){spec->name, spec->type == FLAG ? no_argument : required_argument,
                                   NULL, option_code(i)};
        if (spec->letter)
            *letters++ = spec->letter;
        if (spec->letter && spec->type != FLAG)
            *letters++ = ':';
    }
}

static void complain_of_option(command_id command, int code, const char *word) {
    const char *name = command_specs[command].name;
    char letter[] = {'-', (char)optopt, '\0'};
    if (code == ':')
        complain("%s needs a value", word);
    else
        complain("%s has no option '%s'; see `gridray %s --help`", name,
                 optopt && strncmp(word, "--", 2) != 0 ? letter : word, name);
}

bool parse_arguments(command_id command, int argc, char **argv, arguments *parsed) {
    struct option longs[OPTIONS + 1] = {{0}};
    char letters[2 * OPTIONS + 2] = {0};
    describe_options(command, longs, letters);
    *parsed = (arguments){.command = command};
    for (int code; (code = getopt_long(argc, argv, letters, longs, NULL)) != -1;) {
        size_t option = 0;
        while (option < OPTIONS && option_code(option) != code)
            option++;
        if (option == OPTIONS) {
            complain_of_option(command, code, argv[optind - 1]);
            return false;
        }
        if (!parse_value(&option_specs[option], optarg, &parsed->options[option]))
            return false;
    }
    parsed->files = argv + optind;
    parsed->file_count = (size_t)(argc - optind);
    size_t most = command_specs[command].most_files;
    if (parsed->file_count > most)
        complain("%s reads %s file, so '%s' is one too many", command_specs[command].name,
                 most ? "one" : "no", parsed->files[most]);
    return parsed->file_count <= most;
}

const char *option_name(option_id id) {
    return option_specs[id].name;
}

bool refuse_together(const arguments *parsed, option_id one, option_id other) {
    bool both = parsed->options[one].given && parsed->options[other].given;
    if (both)
        complain("--%s cannot be used with --%s", option_name(one), option_name(other));
    return both;
}
