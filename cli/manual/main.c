/* Copies a template, and fills in the lines @SUMMARIES@ and @COMMANDS@ from the option tables. */
#include "describe.h"

#include <stdlib.h>
#include <string.h>

typedef void (*command_writer)(FILE *out, const command_spec *command);

typedef struct style {
    const char *name;
    command_writer summary, command;
} style;

static const style styles[] = {
    {"scdoc", write_scdoc_summary, write_scdoc_command},
    {"bash", write_bash_summary, write_bash_command},
    {"zsh", write_zsh_summary, write_zsh_command},
};

static const style *find_style(const char *name) {
    for (size_t i = 0; i < COUNT_OF(styles); i++)
        if (strcmp(name, styles[i].name) == 0)
            return &styles[i];
    return NULL;
}

static void write_each(FILE *out, command_writer writer) {
    for (size_t i = 0; commands[i]; i++)
        writer(out, commands[i]);
}

static FILE *must_open(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    return file;
}

int main(int argc, char **argv) {
    const style *chosen = argc == 4 ? find_style(argv[1]) : NULL;
    if (!chosen) {
        fputs("Usage: gridray_describe scdoc|bash|zsh TEMPLATE OUTPUT\n", stderr);
        return EXIT_FAILURE;
    }
    FILE *in = must_open(argv[2], "r");
    FILE *out = must_open(argv[3], "wb");
    for (char line[256]; fgets(line, sizeof line, in);) {
        if (strcmp(line, "@SUMMARIES@\n") == 0)
            write_each(out, chosen->summary);
        else if (strcmp(line, "@COMMANDS@\n") == 0)
            write_each(out, chosen->command);
        else
            fputs(line, out);
    }
    bool failed = ferror(in) || ferror(out);
    fclose(in);
    if (fclose(out) == 0 && !failed)
        return EXIT_SUCCESS;
    perror(argv[3]);
    remove(argv[3]);
    return EXIT_FAILURE;
}
