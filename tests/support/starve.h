/* Runs a job once for each of its allocations, with that one failing. */
#ifndef SUPPORT_STARVE_H
#define SUPPORT_STARVE_H

#include "support/heap.h"

#include <gridray/gridray.h>

#include <stdio.h>

typedef struct starved_run {
    gridray_context *context;
    FILE *answers; /* whatever the job writes here must be the same in every run */
    rationed_heap heap;
    bool has_failed;
} starved_run;

/* Fails the test on a leak, or on an answer that differs from the one with all memory granted. */
void starve(void (*job)(starved_run *run, const void *input), const void *input);

/* Fails the test unless this is the run's one failure, and is reported as lack of memory. */
void expect_starved(starved_run *run, const char *call);

/* A call that ran out of memory leaves every handle valid, so it must succeed the second time. */
#define INSIST(run, succeeds)                                                                      \
    while (!(succeeds))                                                                            \
    expect_starved(run, #succeeds)

/* Writes `text` as an answer, and frees it. False if it is NULL. */
bool answer_text(starved_run *run, char *text);

/* Writes `outcome` as an answer. False if it is GRIDRAY_FAILED. */
bool answer_outcome(starved_run *run, gridray_outcome outcome);

#endif
