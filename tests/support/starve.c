#include "support/starve.h"
#include "support/check.h"
#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

void expect_starved(starved_run *run, const char *call) {
    bool refused = run->heap.failing_call && run->heap.calls >= run->heap.failing_call;
    if (!refused || run->has_failed || gridray_error_code(run->context) != GRIDRAY_ERROR_MEMORY)
        fail_on_input(call, "%s with allocation %d failing: %s",
                      run->has_failed ? "failed again" : "failed", run->heap.failing_call,
                      gridray_error_message(run->context));
    run->has_failed = true;
}

bool answer_text(starved_run *run, char *text) {
    bool given = text != NULL;
    if (given)
        fputs(text, run->answers);
    gridray_free(text);
    return given;
}

bool answer_outcome(starved_run *run, gridray_outcome outcome) {
    if (outcome != GRIDRAY_FAILED)
        fprintf(run->answers, "outcome %d\n", (int)outcome);
    return outcome != GRIDRAY_FAILED;
}

/* Returns the answers, which the caller frees. */
static char *run_once(starved_run *run, void (*job)(starved_run *, const void *),
                      const void *input) {
    text_builder builder;
    run->answers = text_open(&builder);
    run->context = gridray_context_with_allocator(rationed_allocate, &run->heap);
    assert_int_equal(run->context == NULL, run->heap.failing_call == 1);
    if (!run->context)
        run->context = gridray_context_with_allocator(rationed_allocate, &run->heap);
    job(run, input);
    gridray_context_free(run->context);
    char *answers = text_close(&builder);
    if (run->heap.live_blocks)
        fail_on_input(answers, "%d blocks leaked with allocation %d failing", run->heap.live_blocks,
                      run->heap.failing_call);
    return answers;
}

void starve(void (*job)(starved_run *run, const void *input), const void *input) {
    starved_run granted = {0};
    char *expected = run_once(&granted, job, input);
    int failures = 0;
    for (int call = 1; call <= granted.heap.calls; call++) {
        starved_run run = {.heap.failing_call = call};
        char *answers = run_once(&run, job, input);
        if (strcmp(answers, expected) != 0)
            fail_on_input(expected, "with allocation %d failing, the answers became\n%s", call,
                          answers);
        failures += run.has_failed;
        free(answers);
    }
    assert_true(expected[0] && failures > 0);
    free(expected);
}
