#include "complain.h"

#include <gridray/gridray.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void complain(const char *format, ...) {
    va_list values;
    va_start(values, format);
    fputs("gridray: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
}

static void *or_exit(void *block) {
    if (!block) {
        complain("out of memory");
        exit(GRIDRAY_FAILED);
    }
    return block;
}

void *must_allocate(size_t count, size_t size) {
    return or_exit(calloc(count ? count : 1, size));
}

void *must_reallocate(void *block, size_t size) {
    return or_exit(realloc(block, size));
}
