/* What the engines share: the question, the stock, and the solutions found so far. */
#ifndef GR_SOLVE_JOB_H
#define GR_SOLVE_JOB_H

#include "solve/stock.h"

enum { GR_KEPT_SOLUTIONS = 2 };

/* Counts stop here, which JSON readers and signed types can still hold. */
#define GR_LARGEST_COUNT ((uint64_t)INT64_MAX)

/* Pieces placed in the high half and clicks in the low, so that lower is better. */
typedef uint64_t gr_price;

#define GR_PRICE_OF_PIECE (UINT64_C(1) << 32)

typedef enum gr_goal {
    GR_FIND_ONE,
    GR_FIND_TWO,
    GR_COUNT_ALL,
    GR_FIND_CHEAPEST /* one solution is known already */
} gr_goal;

typedef struct gr_job {
    gr_budget *budget;
    const gr_level *level;
    gr_walk *walk;
    gr_inventory inventory;
    gr_goal goal;
    uint64_t pause_at; /* the work at which the running engine must make way for another */
    gr_setting *kept;  /* different solutions, the cheapest first */
    size_t kept_count;
    gr_price best_price;
    uint64_t count; /* the solutions that the running engine has offered */
} gr_job;

typedef enum gr_progress {
    GR_FINISHED, /* the goal is reached, or there are no further solutions */
    GR_PAUSED,   /* its turn is over */
    GR_GAVE_UP,  /* further turns would not help */
    GR_BROKE_OFF /* for want of budget or memory */
} gr_progress;

/* A way to pursue a job's goal. Its state starts as zeros, and lasts from turn to turn. */
typedef struct gr_engine {
    size_t state_size;
    bool (*applies)(const gr_job *job);
    gr_progress (*run)(gr_job *job, void *state);
    void (*release)(void *state);
} gr_engine;

/* These three solve any level, and prove their answers. */
extern const gr_engine gr_depth_first, gr_deepening, gr_sat;

/* These find solutions, often far sooner, but prove nothing. */
extern const gr_engine gr_beam_search, gr_augmenting;

/* False in a build without CaDiCaL, where gr_sat never applies. */
bool gr_has_sat(void);

/* About the work of writing the job's formula. */
uint64_t gr_formula_size(const gr_job *job);

gr_price gr_price_of(const gr_level *level, const gr_piece *setting);

/* Records a solution, in which untouched pieces are as the level has them. */
bool gr_job_offer(gr_job *job, const gr_piece *setting, gr_price price);

/* Traces a guess, puts its untouched pieces back, and offers it if it is a solution. */
gridray_outcome gr_job_try(gr_job *job, gr_piece *setting);

/* True once further solutions are of no use. */
bool gr_job_is_satisfied(const gr_job *job);

/* Puts the pieces that `walk` has not touched back as the level has them. */
void gr_reset_untouched(const gr_level *level, const gr_walk *walk, gr_piece *setting);

/* Spends work. False, with `*why` set, if the engine must stop. */
static inline bool gr_job_may_go_on(gr_job *job, uint64_t work, gr_progress *why) {
    bool within_budget = gr_spend(job->budget, work);
    if (within_budget && job->budget->work < job->pause_at)
        return true;
    *why = within_budget ? GR_PAUSED : GR_BROKE_OFF;
    return false;
}

/* A budget for work that is given up after `allowance`. End it with gr_end_attempt. */
static inline gr_budget gr_begin_attempt(const gr_budget *budget, uint64_t allowance) {
    gr_budget attempt = *budget;
    attempt.limit = GR_MIN(budget->limit, budget->work + allowance);
    attempt.checkpoint = GR_MIN(attempt.checkpoint, attempt.limit);
    return attempt;
}

/* Charges the attempt to the whole. False if that must stop too. */
static inline bool gr_end_attempt(gr_budget *budget, const gr_budget *attempt) {
    bool cancelled = attempt->spent && attempt->work <= attempt->limit;
    budget->work = attempt->work;
    budget->spent = cancelled || budget->work > budget->limit;
    budget->checkpoint = 0;
    return !budget->spent;
}

#endif
