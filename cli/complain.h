/* Messages on standard error. */
#ifndef CLI_COMPLAIN_H
#define CLI_COMPLAIN_H

#include <stddef.h>

/* Prints "gridray: ..." on standard error. */
void complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Running out of memory in the tool's own small needs ends it with status 2. */
void *must_allocate(size_t count, size_t size);
void *must_reallocate(void *block, size_t size);

#endif
