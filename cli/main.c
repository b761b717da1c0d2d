#include "commands/list.h"
#include "help.h"
#include "json_out.h"
#include "picture.h"

#include <errno.h>
#include <string.h>

/* Its place in the list; that of the final NULL if there is no such command. */
static size_t find_command(const char *name) {
    size_t index = 0;
    while (commands[index] && strcmp(name, commands[index]->name) != 0)
        index++;
    return index;
}

static gridray_outcome run_command(session *s, size_t index, int argc, char **argv) {
#define RUNNER_OF(name) run_##name,
    static gridray_outcome (*const runners[])(session *) = {FOR_EACH_COMMAND(RUNNER_OF)};
    if (!parse_arguments(commands[index], argc, argv, &s->arguments))
        return GRIDRAY_FAILED;
    if (given(s, OPTION_HELP)) {
        print_command_help(commands[index]);
        return GRIDRAY_YES;
    }
    json_start();
    return picture_options_agree(s) && session_open(s) ? runners[index](s) : GRIDRAY_FAILED;
}

static gridray_outcome run(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return GRIDRAY_FAILED;
    }
    const char *word = argv[1];
    if (commands[find_command(word)]) {
        session s = {0};
        gridray_outcome outcome = run_command(&s, find_command(word), argc - 1, argv + 1);
        session_close(&s);
        return outcome;
    }
    if (strcmp(word, "--version") == 0) {
        printf("gridray %s\n", gridray_version());
    } else if (strcmp(word, "--help") != 0 && strcmp(word, "-h") != 0 &&
               strcmp(word, "help") != 0) {
        complain("unknown command '%s'; see `gridray --help`", word);
        return GRIDRAY_FAILED;
    } else if (argc > 2 && commands[find_command(argv[2])]) {
        print_command_help(commands[find_command(argv[2])]);
    } else {
        print_overview(stdout);
    }
    return GRIDRAY_YES;
}

int main(int argc, char **argv) {
    gridray_outcome outcome = run(argc, argv);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return (int)outcome;
    /* A reader that has seen enough, such as `head`, is no news. */
    if (errno != EPIPE)
        complain("cannot write the output: %s", strerror(errno));
    return GRIDRAY_FAILED;
}
