#include "json_out.h"
#include "render.h"

#include <errno.h>
#include <string.h>

static gridray_outcome run_command(command_id command, int argc, char **argv) {
    static gridray_outcome (*const runners[COMMANDS])(session *) = {[TRACE] = run_trace,
                                                                    [SOLVE] = run_solve,
                                                                    [ROUTE] = run_route,
                                                                    [GENERATE] = run_generate,
                                                                    [RENDER] = run_render};
    session s = {0};
    if (!parse_arguments(command, argc, argv, &s.arguments))
        return GRIDRAY_FAILED;
    if (given(&s, OPTION_HELP)) {
        print_command_help(command);
        return GRIDRAY_YES;
    }
    if (!picture_options_agree(&s))
        return GRIDRAY_FAILED;
    json_start();
    gridray_outcome outcome = session_open(&s) ? runners[command](&s) : GRIDRAY_FAILED;
    session_close(&s);
    return outcome;
}

static gridray_outcome run(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return GRIDRAY_FAILED;
    }
    const char *word = argv[1];
    if (find_command(word) != COMMANDS)
        return run_command(find_command(word), argc - 1, argv + 1);
    if (strcmp(word, "--version") == 0) {
        printf("gridray %s\n", gridray_version());
    } else if (strcmp(word, "--help") != 0 && strcmp(word, "-h") != 0 &&
               strcmp(word, "help") != 0) {
        complain("unknown command '%s'; see `gridray --help`", word);
        return GRIDRAY_FAILED;
    } else if (argc > 2 && find_command(argv[2]) != COMMANDS) {
        print_command_help(find_command(argv[2]));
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
