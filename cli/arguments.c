#include "arguments.h"
#include "complain.h"

#include <assert.h>
#include <errno.h>
#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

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

static bool parse_row(const char *text, const char *names, option_value *value) {
    size_t width = 1;
    for (; *names; names++)
        width += *names == ',';
    size_t row = (size_t)value->count++;
    /* The room doubles whenever the rows number a power of two. */
    if ((row & (row - 1)) == 0)
        value->rows = must_reallocate(value->rows, (2 * row + 1) * width * sizeof *value->rows);
    for (size_t i = 0; i < width; i++)
        if (!parse_number(&text, i + 1 < width ? ',' : '\0', &value->rows[row * width + i]))
            return false;
    return true;
}

static void add_heading(option_value *value, heading next) {
    size_t index = (size_t)value->count++;
    value->headings = must_reallocate(value->headings, (index + 1) * sizeof next);
    value->headings[index] = next;
}

static bool parse_value(const option_spec *spec, const char *text, arguments *parsed) {
    option_value *value = &parsed->options[spec->id];
    /* A later setting wins, but a second --to, --enter or --legend is meant to add to the first. */
    if (value->given && (spec->type == POINT || spec->type == TEXT)) {
        complain("--%s can be given only once", spec->name);
        return false;
    }
    value->given = true;
    value->text = text;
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
    case SIGNED_NUMBER:
        ok = parse_number(&text, '\0', &value->number);
        wanted = "a number";
        break;
    case ROWS:
        ok = parse_row(text, spec->argument, value);
        break;
    case HEADINGS:
        add_heading(value, (heading){text, parsed->file_count});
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
enum { FILE_CODE = 1 };

static int option_code(const option_spec *spec) {
    return spec->letter ? spec->letter : FIRST_OPTION_CODE + spec->id;
}

static const option_spec *find_option(const command_spec *command, int code) {
    const option_spec *spec = NULL;
    for (size_t i = 0; (spec = command_option(command, i)); i++)
        if (code == option_code(spec) || code == FIRST_OPTION_CODE + spec->id)
            break;
    return spec;
}

const char *option_name(const arguments *parsed, option_id id) {
    return find_option(parsed->command, FIRST_OPTION_CODE + id)->name;
}

static void describe_options(const command_spec *command, struct option *longs, char *letters) {
    /* Files are returned in their place among the options, as FILE_CODE. */
    *letters++ = '-';
    *letters++ = ':';
    const option_spec *spec = NULL;
    for (size_t i = 0; (spec = command_option(command, i)); i++) {
        assert(spec->id < OPTION_IDS && find_option(command, FIRST_OPTION_CODE + spec->id) == spec);
        *longs++ = (struct option){spec->name, spec->type == FLAG ? no_argument : required_argument,
                                   NULL, option_code(spec)};
        if (spec->letter)
            *letters++ = spec->letter;
        if (spec->letter && spec->type != FLAG)
            *letters++ = ':';
    }
}

static void complain_of_option(const char *name, int code, const char *word) {
    char letter[] = {'-', (char)optopt, '\0'};
    if (code == ':')
        complain("%s needs a value", word);
    else
        complain("%s has no option '%s'; see `gridray %s --help`", name,
                 optopt && strncmp(word, "--", 2) != 0 ? letter : word, name);
}

bool parse_arguments(const command_spec *command, int argc, char **argv, arguments *parsed) {
    struct option longs[OPTION_IDS + 1] = {{0}};
    char letters[2 * OPTION_IDS + 3] = {0};
    describe_options(command, longs, letters);
    *parsed = (arguments){.command = command,
                          .files = (char **)must_allocate((size_t)argc, sizeof *argv)};
    for (int code; (code = getopt_long(argc, argv, letters, longs, NULL)) != -1;) {
        if (code == FILE_CODE) {
            parsed->files[parsed->file_count++] = optarg;
            continue;
        }
        const option_spec *spec = find_option(command, code);
        if (!spec) {
            complain_of_option(command->name, code, argv[optind - 1]);
            return false;
        }
        if (!parse_value(spec, optarg, parsed))
            return false;
    }
    while (optind < argc)
        parsed->files[parsed->file_count++] = argv[optind++];
    size_t most = command->most_files;
    if (parsed->file_count > most)
        complain("%s reads %s file, so '%s' is one too many", command->name, most ? "one" : "no",
                 parsed->files[most]);
    return parsed->file_count <= most;
}

void free_arguments(arguments *parsed) {
    for (size_t i = 0; i < OPTION_IDS; i++) {
        free(parsed->options[i].rows);
        free(parsed->options[i].headings);
    }
    free((void *)parsed->files);
}

bool refuse_together(const arguments *parsed, option_id one, option_id other) {
    bool both = parsed->options[one].given && parsed->options[other].given;
    if (both)
        complain("--%s cannot be used with --%s", option_name(parsed, one),
                 option_name(parsed, other));
    return both;
}
