#include "solve/sat/cadical.h"

/* The names in gridray's own copy: see cmake/Cadical.cmake. */
#define ccadical_init gr_ccadical_init
#define ccadical_release gr_ccadical_release
#define ccadical_set_option gr_ccadical_set_option
#define ccadical_set_terminate gr_ccadical_set_terminate
#define ccadical_add gr_ccadical_add
#define ccadical_assume gr_ccadical_assume
#define ccadical_solve gr_ccadical_solve
#define ccadical_val gr_ccadical_val
#include <ccadical.h>

/* That copy calls this for getenv. */
extern "C" char *gr_cadical_getenv(const char * /*name*/) {
    return nullptr;
}

namespace {

template <typename Call> void guarded(gr_cadical *sat, Call call) noexcept {
    if (sat->failed)
        return;
    try {
        call();
    } catch (...) {
        sat->failed = true;
    }
}

} // namespace

void gr_cadical_start(gr_cadical *sat, int (*should_stop)(void *user), void *user) {
    *sat = gr_cadical{nullptr, false};
    guarded(sat, [=] {
        sat->solver = ccadical_init();
        ccadical_set_option(sat->solver, "quiet", 1);
        ccadical_set_option(sat->solver, "profile", 0); /* its timers are system calls */
        /* Its guesses at trivial models never fit, and it would repeat them for every model. */
        ccadical_set_option(sat->solver, "lucky", 0);
        ccadical_set_terminate(sat->solver, user, should_stop);
    });
}

void gr_cadical_release(gr_cadical *sat) {
    /* A solver that threw half-way through an update may free a block twice, so it is left. */
    guarded(sat, [=] { ccadical_release(sat->solver); });
}

void gr_cadical_add(gr_cadical *sat, const int *literals, size_t count) {
    guarded(sat, [=] {
        for (size_t i = 0; i < count; i++)
            ccadical_add(sat->solver, literals[i]);
    });
}

int gr_cadical_solve(gr_cadical *sat, const int *assumptions, size_t count, bool *values,
                     int variables) {
    int result = GR_SAT_FAILED;
    guarded(sat, [&] {
        for (size_t i = 0; i < count; i++)
            ccadical_assume(sat->solver, assumptions[i]);
        result = ccadical_solve(sat->solver);
        for (int variable = 1; result == GR_SATISFIABLE && variable <= variables; variable++)
            values[variable] = ccadical_val(sat->solver, variable) > 0;
    });
    return sat->failed ? GR_SAT_FAILED : result;
}
