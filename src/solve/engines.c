/* No engine is best on every level, and it is hard to tell beforehand which will be. So they take
 * turns of growing length, which costs a small multiple of the best one's work. Turns are measured
 * in work, not time, so the answer is the same on every run. */
#include "solve/engines.h"

static gr_progress take_turn(gr_job *job, gr_progress (*engine)(gr_job *job), uint64_t allowance,
                             uint64_t *most_counted) {
    job->count = 0;
    job->pause_at = job->budget->work + GR_MIN(allowance, UINT64_MAX - job->budget->work);
    gr_progress progress = engine(job);
    *most_counted = GR_MAX(*most_counted, job->count);
    return progress;
}

static gr_progress take_turns(gr_job *job, uint64_t *most_counted) {
    enum { FIRST_TURN = 20000, GROWTH = 4, WORTH_ENCODING = 8000000, AUGMENTING_A_SITE = 1000 };
    uint64_t sites = job->level->sites.count;
    bool finding = job->goal == GR_FIND_ONE || job->goal == GR_FIND_TWO;
    bool plans = job->goal != GR_COUNT_ALL && gr_beam_search_applies(job);
    bool augments = finding && gr_augmenting_applies(job);
    bool encodes = !plans && gr_has_sat();
    if (!plans && !augments && !encodes)
        return take_turn(job, gr_solve_by_search, UINT64_MAX, most_counted);
    /* A stock makes a large formula, which only a long search is worth. */
    uint64_t first = job->inventory.pieces && !plans ? WORTH_ENCODING : FIRST_TURN;
    for (uint64_t turn = first + 8 * sites;; turn *= GROWTH) {
        gr_progress progress = take_turn(job, gr_solve_by_search, turn, most_counted);
        if (progress == GR_PAUSED && plans)
            progress = take_turn(job, gr_solve_by_beam_search, 4 * turn, most_counted);
        if (progress == GR_PAUSED && augments)
            progress = take_turn(job, gr_solve_by_augmenting,
                                 GR_MAX(turn, AUGMENTING_A_SITE * sites), most_counted);
        if (progress == GR_PAUSED && encodes)
            progress =
                take_turn(job, gr_solve_by_sat,
                          finding && !job->inventory.pieces ? UINT64_MAX : turn, most_counted);
        if (progress != GR_PAUSED)
            return progress;
    }
}

bool gr_run_engines(gr_job *job, gr_engine engine) {
    if (gr_job_is_satisfied(job))
        return true;
    uint64_t most_counted = 0;
    gr_progress progress =
        engine == GR_ANY_ENGINE
            ? take_turns(job, &most_counted)
            : take_turn(job, engine == GR_ONLY_SAT ? gr_solve_by_sat : gr_solve_by_search,
                        UINT64_MAX, &most_counted);
    job->count =
        job->goal == GR_COUNT_ALL ? GR_MAX(most_counted, job->kept_count) : job->kept_count;
    return progress == GR_FINISHED;
}
