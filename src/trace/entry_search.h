/* The search for the beam from outside that enters the most cells.
 *
 * Most beams either die out soon or run into light that many others reach too. So each is followed
 * for a short while only. If it is still going, a beam that it has come to is taken as a hub, whose
 * light is traced once for all. The choice of hubs changes the time taken, and never the answer. */
#ifndef GR_TRACE_ENTRY_SEARCH_H
#define GR_TRACE_ENTRY_SEARCH_H

#include "trace/tracer.h"

typedef struct gr_entry_search {
    gr_budget *budget;
    gridray_tracer *tracer;
    gr_light *light;
    size_t cells;   /* of the light that the entries at hand share */
    int64_t credit; /* steps that may go on looking for hubs; ordinary work earns more */
    gr_beam best;
    size_t best_cells;
} gr_entry_search;

/* Steps for which a beam is followed before it is worth looking for a hub. */
static inline uint64_t gr_entry_patience(const gr_light *light) {
    return 64 + light->lanes.count / 64;
}

/* Lights what `beam` reaches in about `steps` steps. Beams are left waiting if that is not all. */
static inline bool gr_shine(gr_budget *budget, gr_light *light, gr_beam beam, gr_record record,
                            uint64_t steps) {
    light->waiting.count = 0;
    return GR_PUSH(budget->context, light->waiting, beam) &&
           gr_light_follow(budget, light, record, steps);
}

bool gr_beats_best(const gr_entry_search *search, gr_beam entry, size_t cells);
void gr_offer_entry(gr_entry_search *search, gr_beam entry, size_t cells);

/* Scores an entry whose light is the marks after `kept`, and takes that light back. */
void gr_score_entry(gr_entry_search *search, gr_beam entry, size_t kept);

/* Takes back a trace that was cut short, and looks among its waiting beams for one that would go
 * on as long again. `hub` stays 0 if there is none. */
bool gr_choose_hub(gr_entry_search *search, size_t kept, uint64_t patience, gr_beam *hub);

/* Takes out of the tracer's entries those that one hub can settle: on most boards, all of them. */
bool gr_settle_by_bounds(gr_entry_search *search);

/* Scores all the tracer's entries, whatever the board. */
bool gr_settle_by_groups(gr_entry_search *search);

#endif
