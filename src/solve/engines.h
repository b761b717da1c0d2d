/* Picks the engines for a question, and gives them their turns. */
#ifndef GR_SOLVE_ENGINES_H
#define GR_SOLVE_ENGINES_H

#include "solve/job.h"

/* Tests hold the solver to one engine. */
typedef enum gr_engine { GR_ANY_ENGINE, GR_ONLY_SEARCH, GR_ONLY_SAT } gr_engine;

/* Counts stop here, which JSON readers and signed types can still hold. */
#define GR_LARGEST_COUNT ((uint64_t)INT64_MAX)

/* Pursues the job's goal; false if it broke off. `job->count` is then the most solutions that are
 * known to exist. */
bool gr_run_engines(gr_job *job, gr_engine engine);

/* Counts a level that has a solution. Where walls split it into parts that cannot affect each
 * other, their counts are multiplied. `job->count` is a lower bound if it breaks off. */
bool gr_count_solutions(gr_job *job, gr_engine engine);

#endif
