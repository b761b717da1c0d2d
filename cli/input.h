/* A file's bytes, whole. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include <stdbool.h>
#include <stddef.h>

typedef struct input {
    const char *name; /* as messages call it */
    const char *path; /* NULL for standard input */
    char *data;
    size_t size;
    bool mapped;
} input;

/* `path` may be NULL or "-". On failure errno has the cause, and input_open also says it. */
bool input_try_open(input *file, const char *path);
bool input_open(input *file, const char *path);
void input_close(input *file);
/* As strerror, for the errno of input_try_open. */
const char *input_failure(int error);

#endif
