#include "describe.h"

#include <string.h>

/* What a shell can offer as an option's value. The table's placeholder tells. */
typedef enum offer { OFFER_NOTHING, OFFER_CHOICES, OFFER_FILES, OFFER_FOLDERS } offer;

static offer offer_for(const option_spec *spec) {
    if (spec->type == CHOICE)
        return OFFER_CHOICES;
    if (strcmp(spec->argument, "DIR") == 0)
        return OFFER_FOLDERS;
    bool is_file = strstr(spec->argument, "FILE") || strstr(spec->argument, "OUT");
    return is_file ? OFFER_FILES : OFFER_NOTHING;
}

static void write_choices(FILE *out, const char *choices) {
    for (; *choices; choices++)
        fputc(*choices == '|' ? ' ' : *choices, out);
}

void write_bash_summary(FILE *out, const command_spec *command) {
    fprintf(out, "        %s\n", command->name);
}

static void write_bash_value(FILE *out, const option_spec *spec) {
    fprintf(out, "        --%s", spec->name);
    if (spec->letter)
        fprintf(out, " | -%c", spec->letter);
    switch (offer_for(spec)) {
    case OFFER_NOTHING:
        fputs(") offer=() ;;\n", out);
        break;
    case OFFER_CHOICES:
        fputs(") offer=(-W '", out);
        write_choices(out, spec->argument);
        fputs("') ;;\n", out);
        break;
    case OFFER_FILES:
        fputs(") offer=(-f) ;;\n", out);
        break;
    case OFFER_FOLDERS:
        fputs(") offer=(-d) ;;\n", out);
        break;
    }
}

void write_bash_command(FILE *out, const command_spec *command) {
    fprintf(out, "    %s)\n        offer=(-W '", command->name);
    for (size_t i = 0; command_option(command, i); i++)
        fprintf(out, " --%s", command_option(command, i)->name);
    fputs("')\n", out);
    if (command->most_files)
        fputs("        [[ $word == -* ]] || offer=(-f)\n", out);
    fputs("        case $previous in\n", out);
    for (size_t i = 0; command_option(command, i); i++)
        if (command_option(command, i)->type != FLAG)
            write_bash_value(out, command_option(command, i));
    fputs("        esac\n        ;;\n", out);
}

/* For the inside of single quotes, with a backslash before each of `special`. */
static void write_zsh_text(FILE *out, const char *text, const char *special) {
    for (; *text; text++) {
        if (strchr(special, *text))
            fputc('\\', out);
        if (*text == '\'')
            fputs("'\\''", out);
        else
            fputc(*text == '\n' ? ' ' : *text, out);
    }
}

void write_zsh_summary(FILE *out, const command_spec *command) {
    fprintf(out, "    '%s:", command->name);
    write_zsh_text(out, command->summary, "\\");
    fputs("'\n", out);
}

static void write_zsh_value(FILE *out, const option_spec *spec) {
    fputc(':', out);
    write_zsh_text(out, spec->argument, "\\:");
    switch (offer_for(spec)) {
    case OFFER_NOTHING:
        fputs(": ", out);
        break;
    case OFFER_CHOICES:
        fputs(":(", out);
        write_choices(out, spec->argument);
        fputc(')', out);
        break;
    case OFFER_FILES:
        fputs(":_files", out);
        break;
    case OFFER_FOLDERS:
        fputs(":_files -/", out);
        break;
    }
}

static void write_zsh_option(FILE *out, const option_spec *spec) {
    bool has_value = spec->type != FLAG;
    fputs(" \\\n        ", out);
    if (spec->letter)
        fprintf(out, "{-%c%s,--%s%s}'[", spec->letter, has_value ? "+" : "", spec->name,
                has_value ? "=" : "");
    else
        fprintf(out, "'%s--%s%s[", spec->type == ROWS || spec->type == HEADINGS ? "*" : "",
                spec->name, has_value ? "=" : "");
    write_zsh_text(out, spec->help, "\\[]:");
    fputc(']', out);
    if (has_value)
        write_zsh_value(out, spec);
    fputc('\'', out);
}

void write_zsh_command(FILE *out, const command_spec *command) {
    fprintf(out, "%s)\n    _arguments -S", command->name);
    for (size_t i = 0; command_option(command, i); i++)
        write_zsh_option(out, command_option(command, i));
    if (command->most_files)
        fprintf(out, " \\\n        '%s:file:_files'", command->most_files > 1 ? "*" : ":");
    fputs("\n    ;;\n", out);
}
