/* Writes files so that they appear whole or not at all. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>

/* Replaces the file at `path`, or the one that a link there leads to. A device or a pipe is written
 * as it is. A failure, which it reports, or a signal leaves any older file alone. */
bool write_whole_file(const char *path, const void *data, size_t size);

#endif
