#include "support/check.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* cmocka's own printing cuts a message off at 1 KB, which is less than a board. */
static _Noreturn void show_and_fail(const char *input) {
    fprintf(stderr, "\n--- input ---\n%s\n-------------\n", input);
    fail();
    abort(); /* fail() jumps away, but is not declared that way. */
}

void fail_on_input(const char *input, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    show_and_fail(input);
}

void fail_on_seed(uint64_t seed, const char *input, const char *format, ...) {
    fprintf(stderr, "seed %" PRIu64 ": ", seed);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    show_and_fail(input);
}
