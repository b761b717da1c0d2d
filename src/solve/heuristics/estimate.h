/* A guess at how much a plan has left to do, kept up to date as its light changes.
 *
 * A dark target costs less the more dark targets share its row or its column, since one piece may
 * then light them all. */
#ifndef GR_SOLVE_ESTIMATE_H
#define GR_SOLVE_ESTIMATE_H

#include "solve/job.h"

/* An event is what a beam does at a site: it meets an aim, given by its index, or it is one of
 * these. */
#define GR_NO_EVENT UINT32_MAX
#define GR_FAULT (UINT32_MAX - 1)
#define GR_PLACED_TARGET (UINT32_MAX - 2)

/* More aims in a line than this make no difference. */
enum { GR_FULLEST_LINE = 8 };

/* In place of a company: the aim lies on the way into a dark target's face, and will be lit with
 * it. Lighting it sooner gains nothing. */
enum { GR_ON_THE_WAY = GR_FULLEST_LINE + 1, GR_COMPANIES };

/* A target, or a piece that must be touched. */
typedef struct gr_aim {
    uint32_t beams; /* that meet it */
    uint32_t lines[2];
    gridray_point at;
    uint8_t company; /* the dark aims in its fuller line; 0 if it is lit */
    bool required, is_target;
} gr_aim;

typedef struct gr_aim_line {
    uint32_t first, end; /* among the members */
    uint32_t dark;
    uint32_t end_aim; /* 1 + the required aim whose face it runs into, or 0 */
} gr_aim_line;

typedef struct gr_plan_estimate {
    const gr_level *level;
    uint32_t *aim_at;       /* by site: 1 + its index, or 0 */
    uint32_t (*line_at)[2]; /* by site and axis: the same for its line, if that has an aim */
    GR_LIST(gr_aim) aims;
    GR_LIST(gr_aim_line) lines;
    gr_indices members;
    bool splits[GR_MAX_KINDS];
    bool steers;        /* the stock is so generous that it matters more to get near an aim */
    uint64_t splitters; /* in the stock */

    uint32_t dark[2][GR_COMPANIES]; /* by whether required, and by company */
    int64_t promised;               /* the targets that are lit, or required */
    uint32_t faults;
    uint64_t hash; /* of the aims that are lit */

    uint32_t costs[GR_COMPANIES]; /* of a dark aim, by company */

    uint32_t splitter_cost, stuck_cost, detour_cost;
    uint64_t work; /* done, and not yet paid for */
} gr_plan_estimate;

/* All is dark at first. Release it whether or not this succeeds. */
bool gr_estimate_init(gr_job *job, gr_plan_estimate *estimate);
void gr_estimate_release(gr_plan_estimate *estimate);

/* Picks the weights for a run. No one set suits every level. */
void gr_estimate_vary(gr_plan_estimate *estimate, unsigned run);

static inline uint32_t gr_event_of(const gr_plan_estimate *estimate, uint32_t site, gr_piece piece,
                                   unsigned way) {
    const gr_optics *optics = gr_optics_of(estimate->level, piece);
    if (piece.kind == GR_MINE || (estimate->level->rules.no_leaks && (optics->leaks >> way & 1)))
        return GR_FAULT;
    uint32_t aim = estimate->aim_at[site];
    if (!(optics->lights >> way & 1))
        return aim && !optics->lights ? aim - 1 : GR_NO_EVENT;
    return aim ? aim - 1 : GR_PLACED_TARGET;
}

/* True for an event that has been counted, if it alone meets its aim. */
static inline bool gr_is_sole_light(const gr_plan_estimate *estimate, uint32_t event) {
    return event < estimate->aims.count && estimate->aims.items[event].beams == 1;
}

/* True if a piece on the site could turn a beam into a line with a dark aim. */
static inline bool gr_crosses_dark_line(const gr_plan_estimate *estimate, uint32_t site,
                                        unsigned way) {
    uint32_t line = estimate->line_at[site][!gr_is_horizontal(way)];
    return line && estimate->lines.items[line - 1].dark;
}

/* Counts an event, or takes it back. */
void gr_count_event(gr_plan_estimate *estimate, uint32_t event, bool happens);

/* 0 if the plan seems to win. */
uint32_t gr_estimate_rest(const gr_plan_estimate *estimate);

/* Less than a lone aim costs, and less the nearer a dark one is. */
uint32_t gr_estimate_remoteness(gr_plan_estimate *estimate, gridray_point at);

#endif
