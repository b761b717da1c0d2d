/* Running other programs, and the temporary files that they read and write. */
#ifndef BENCH_CHILD_H
#define BENCH_CHILD_H

#include <stddef.h>

/* Paths in a temporary directory that is removed at exit. */
const char *scratch_input(void);
const char *scratch_extra(void); /* for a second input */
const char *scratch_output(void);
const char *scratch_errors(void);

struct child_result {
    int status;            /* as a shell reports it */
    double cpu_seconds;    /* user and system */
    double peak_megabytes; /* resident; never less than this program holds */
};

/* Runs a NULL-ended command into scratch_output() and scratch_errors(). An `address_space` of
 * 0 bytes sets no cap. */
struct child_result run_child(const char *const *command, size_t address_space);

#endif
