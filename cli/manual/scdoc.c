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

void write_scdoc_summary(FILE *out, command_id command) {
    const command_spec *spec = &command_specs[command];
    fprintf(out, "*gridray %s* [_OPTION_...] ", spec->name);
    write_text(out, spec->operands, " ");
    fputs("\n\t", out);
    write_text(out, spec->summary, " ");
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

void write_scdoc_command(FILE *out, command_id command) {
    const command_spec *spec = &command_specs[command];
    fprintf(out, "## %s\n\n", spec->name);
    write_text(out, spec->details, " ");
    fputs("\n\n\t", out);
    write_text(out, spec->example, "++\n\t");
    fputs("\n\n", out);
    for (size_t i = 0; i < OPTIONS; i++)
        if (takes_option(command, i))
            write_option(out, &option_specs[i]);
}
