#include "describe.h"

#include <string.h>

/* `new_line` stands in for each line end, to keep a block indented. */
static void write_text(FILE *out, const char *text, const char *new_line) {
    for (; *text; text++) {
        if (strchr("\\*_", *text))
            fputc('\\', out);
        if (*text == '\n')
            fputs(new_line, out);
        else
            fputc(*text, out);
    }
}

void write_scdoc_summary(FILE *out, const command_spec *command) {
    fprintf(out, "*gridray %s* [_OPTION_...] ", command->name);
    write_text(out, command->operands, " ");
    fputs("\n\t", out);
    write_text(out, command->summary, " ");
    fputs("\n\n", out);
}

static void write_option(FILE *out, const option_spec *spec) {
    if (spec->letter)
        fprintf(out, "*-%c*, ", spec->letter);
    fprintf(out, "*--%s*", spec->name);
    if (spec->argument) {
        fputs(" _", out);
        write_text(out, spec->argument, " ");
        fputc('_', out);
    }
    /* Without the backslash, a leading `-` or `.` would start a list. */
    fputs(strchr("-.", *spec->help) ? "\n\t\\" : "\n\t", out);
    write_text(out, spec->help, " ");
    fputs("\n\n", out);
}

void write_scdoc_command(FILE *out, const command_spec *command) {
    fprintf(out, "## %s\n\n", command->name);
    write_text(out, command->details, " ");
    fputs("\n\n\t", out);
    write_text(out, command->example, "++\n\t");
    fputs("\n\n", out);
    for (size_t i = 0; command_option(command, i); i++)
        write_option(out, command_option(command, i));
}
