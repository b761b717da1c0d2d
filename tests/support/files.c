#include "support/files.h"

#include "support/check.h"
#include "support/memory.h"

char *read_case_file(const char *name, const char *suffix) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s%s", TEST_CASES_DIR, name, suffix);
    FILE *file = fopen(path, "rb");
    if (!file)
        fail_on_input(path, "cannot open the file");

    text_builder builder;
    FILE *out = text_open(&builder);
    for (int byte = fgetc(file); byte != EOF; byte = fgetc(file))
        fputc(byte, out);
    fclose(file);
    return text_close(&builder);
}
