/* CaDiCaL's C interface, behind a guard: it throws when memory runs out, and C cannot catch that.
 * After such a failure every call does nothing, and solving gives GR_SAT_FAILED. */
#ifndef GR_SOLVE_CADICAL_H
#define GR_SOLVE_CADICAL_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gr_cadical {
    struct CCaDiCaL *solver;
    bool failed;
} gr_cadical;

enum { GR_SAT_FAILED = -1, GR_SAT_STOPPED = 0, GR_SATISFIABLE = 10, GR_UNSATISFIABLE = 20 };

/* `should_stop` is called often while solving. */
void gr_cadical_start(gr_cadical *sat, int (*should_stop)(void *user), void *user);
void gr_cadical_release(gr_cadical *sat);

/* Clauses, each ended by 0. */
void gr_cadical_add(gr_cadical *sat, const int *literals, size_t count);

/* Solves under some assumptions. With a model, fills values[1] to values[variables]. */
int gr_cadical_solve(gr_cadical *sat, const int *assumptions, size_t count, bool *values,
                     int variables);

#ifdef __cplusplus
}
#endif
#endif
