/* No engine is best on every level, and it is hard to tell beforehand which will be. So they share
 * the work in fixed proportions, which costs a small multiple of the best one's. Turns are measured
 * in work, not time, so the answer is the same on every run. */
#include "solve/portfolio.h"

/* The engine gets its first turn when the others have done `delay` for each share. */
static void add_seat(gr_portfolio *portfolio, const gr_engine *engine, uint64_t share,
                     uint64_t delay) {
    GR_ASSERT(portfolio->seat_count < GR_MOST_SEATS);
    if (share && engine->applies(portfolio->job))
        portfolio->seats[portfolio->seat_count++] =
            (gr_seat){.engine = engine, .share = share, .clock = delay};
}

typedef struct engine_shares {
    uint8_t depth_first, deepening, beam_search, sat;
} engine_shares;

/* By goal, for a level without a stock and with one. With a stock, beam search finds solutions
 * soonest and the searches prove most. Without, SAT does both. */
static const engine_shares usual_shares[][2] = {
    [GR_FIND_ONE] = {{2, 0, 2, 16}, {2, 1, 8, 1}},
    [GR_FIND_TWO] = {{2, 0, 2, 16}, {2, 1, 8, 1}},
    [GR_COUNT_ALL] = {{2, 0, 0, 16}, {16, 0, 0, 1}},
    [GR_FIND_CHEAPEST] = {{0, 2, 2, 16}, {0, 16, 2, 1}},
};

/* The delays let a short search settle small levels before anything else is set up. */
static void seat_engines(gr_portfolio *portfolio) {
    enum { SHORT_SEARCH = 4000, SMALL_BOARD = 100, CARD_SITES = 36, CARD_SEARCH = 1000000 };
    const gr_job *job = portfolio->job;
    bool places = job->inventory.pieces > 0;
    uint64_t sites = job->level->sites.count;
    engine_shares shares = usual_shares[job->goal][places];
    /* On a small board SAT does well with a stock too. On a card the search alone is quickest. */
    if (places && sites <= SMALL_BOARD)
        shares.sat = 3;
    bool is_card = places && sites <= CARD_SITES && job->inventory.pieces <= sites / 4;
    uint64_t delay = is_card ? CARD_SEARCH : SHORT_SEARCH + sites;
    uint64_t formula = gr_formula_size(job);
    add_seat(portfolio, &gr_depth_first, shares.depth_first, 0);
    add_seat(portfolio, &gr_deepening, shares.deepening, shares.depth_first ? delay : 0);
    add_seat(portfolio, &gr_augmenting, 8, delay);
    add_seat(portfolio, &gr_beam_search, shares.beam_search, places ? delay : 4 * delay);
    add_seat(portfolio, &gr_sat, shares.sat,
             places ? delay + 4 * formula : 2 * delay + formula / 8);
}

void gr_portfolio_open(gr_portfolio *portfolio, gr_job *job, const gr_engine *only) {
    *portfolio = (gr_portfolio){.job = job};
    if (only)
        add_seat(portfolio, only->applies(job) ? only : &gr_depth_first, 1, 0);
    else
        seat_engines(portfolio);
}

static void vacate_seat(gr_portfolio *portfolio, gr_seat *seat) {
    if (seat->state)
        seat->engine->release(seat->state);
    gridray_free(seat->state);
    *seat = portfolio->seats[--portfolio->seat_count];
}

void gr_portfolio_close(gr_portfolio *portfolio) {
    while (portfolio->seat_count)
        vacate_seat(portfolio, portfolio->seats);
}

/* Turns grow with the work done, so that changing engines stays cheap. */
static gr_progress take_turn(gr_portfolio *portfolio, uint64_t end) {
    enum { SHORTEST_TURN = 2000 };
    gr_job *job = portfolio->job;
    if (!portfolio->seat_count)
        return GR_GAVE_UP;
    gr_seat *seat = portfolio->seats;
    for (gr_seat *other = seat; other < portfolio->seats + portfolio->seat_count; other++)
        seat = other->clock < seat->clock ? other : seat;
    if (!seat->state &&
        !(seat->state = gr_zalloc(job->budget->context, 1, seat->engine->state_size)))
        return GR_BROKE_OFF;
    uint64_t start = job->budget->work;
    job->pause_at = GR_MIN(end, start + (SHORTEST_TURN + seat->clock / 4) * seat->share);
    job->count = seat->count;
    gr_progress progress = seat->engine->run(job, seat->state);
    seat->count = job->count;
    seat->clock += (job->budget->work - start) / seat->share + 1;
    if (progress != GR_GAVE_UP)
        return progress;
    vacate_seat(portfolio, seat);
    return GR_PAUSED;
}

gr_progress gr_portfolio_run(gr_portfolio *portfolio, uint64_t allowance) {
    gr_job *job = portfolio->job;
    uint64_t end = job->budget->work + GR_MIN(allowance, UINT64_MAX - job->budget->work);
    gr_progress progress = gr_job_is_satisfied(job) ? GR_FINISHED : GR_PAUSED;
    while (progress == GR_PAUSED && job->budget->work < end)
        progress = take_turn(portfolio, end);
    job->count = job->kept_count;
    for (size_t i = 0; job->goal == GR_COUNT_ALL && i < portfolio->seat_count; i++)
        job->count = GR_MAX(job->count, portfolio->seats[i].count);
    return progress;
}

bool gr_run_engines(gr_job *job, const gr_engine *only) {
    gr_portfolio portfolio;
    gr_portfolio_open(&portfolio, job, only);
    gr_progress progress = gr_portfolio_run(&portfolio, UINT64_MAX);
    gr_portfolio_close(&portfolio);
    return progress == GR_FINISHED;
}
