/* The engines that suit a job, taking turns at it. */
#ifndef GR_SOLVE_PORTFOLIO_H
#define GR_SOLVE_PORTFOLIO_H

#include "solve/job.h"

enum { GR_MOST_SEATS = 5 };

typedef struct gr_seat {
    const gr_engine *engine;
    void *state;    /* NULL before its first turn */
    uint64_t share; /* of the work, against the others' */
    uint64_t clock; /* its work so far, over its share. The seat with the least goes next */
    uint64_t count; /* the solutions that it has offered */
} gr_seat;

typedef struct gr_portfolio {
    gr_job *job;
    gr_seat seats[GR_MOST_SEATS];
    size_t seat_count;
} gr_portfolio;

/* `only` is NULL, or the one engine to use wherever it applies. */
void gr_portfolio_open(gr_portfolio *portfolio, gr_job *job, const gr_engine *only);
void gr_portfolio_close(gr_portfolio *portfolio);

/* Pursues the job's goal for about `allowance`, from where the last call left off. `job->count` is
 * then the most solutions that are known to exist. */
gr_progress gr_portfolio_run(gr_portfolio *portfolio, uint64_t allowance);

/* Opens one, runs it to the end and closes it. False if it broke off. */
bool gr_run_engines(gr_job *job, const gr_engine *only);

#endif
