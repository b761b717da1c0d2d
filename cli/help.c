#include "help.h"
#include "commands/list.h"

static const char exit_statuses[] =
    "Exit status: 0 yes, 1 no, 2 bad input or usage, 3 stopped at a limit.\n";

void print_overview(FILE *out) {
    fputs("Usage: gridray COMMAND [OPTION...] [FILE]\n"
          "Beams, puzzles and shortest paths on a 2D grid.\n\nCommands:\n",
          out);
    for (size_t i = 0; commands[i]; i++)
        fprintf(out, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\nExamples:\n", out);
    for (size_t i = 0; commands[i]; i++)
        fprintf(out, "  %s\n", commands[i]->example);
    fprintf(
        out,
        "\nWith no FILE, or with -, standard input is read.\n%s"
        "`gridray COMMAND --help` lists a command's options; `gridray --version` the version.\n",
        exit_statuses);
}

static void print_option_help(const option_spec *spec) {
    enum { HELP_COLUMN = 26 };
    int width = spec->letter ? printf("  -%c, --%s", spec->letter, spec->name)
                             : printf("  --%s", spec->name);
    if (spec->argument)
        width += printf(" %s", spec->argument);
    if (width >= HELP_COLUMN) {
        putchar('\n');
        width = 0;
    }
    printf("%*s%s\n", HELP_COLUMN - width, "", spec->help);
}

void print_command_help(const command_spec *command) {
    printf("Usage: gridray %s [OPTION...]%s%s\n%s\n\nOptions:\n", command->name,
           *command->operands ? " " : "", command->operands, command->details);
    for (size_t i = 0; command_option(command, i); i++)
        print_option_help(command_option(command, i));
    printf("\nExample:\n  %s\n\n%s", command->example, exit_statuses);
}
