#ifndef GR_TRACE_TRACER_H
#define GR_TRACE_TRACER_H

#include <gridray/trace.h>

#include "base/sort.h"
#include "board/stock.h"
#include "trace/beams.h"

typedef struct gr_finding {
    gridray_finding kind;
    gridray_point at, source;
    char text[160];
} gr_finding;

/* Entries whose beams all come to `hub`. */
typedef struct gr_entry_group {
    gr_beam hub;
    size_t first, end;   /* among the entries */
    size_t marks, cells; /* of the light that they shared before */
} gr_entry_group;

struct gridray_tracer {
    gr_light light;
    gr_plane entered; /* first the emitters, and after a trace the entered cells */
    gr_plane dark;    /* the targets that are not lit */
    gr_plane row;     /* working space */
    size_t targets, lit, cells;

    bool keeps_beams;
    gr_stretch_list beams;

    size_t most_findings; /* of each kind */
    GR_LIST(gr_finding) findings;

    gr_light spare; /* this and the rest are for the best entry */
    gr_beams entries;
    gr_keyed_list bounds;
    GR_LIST(uint64_t) covered;
    GR_LIST(gr_entry_group) groups;
};

static inline bool gr_is_emitter(const gr_cell *cell, const gr_kind *kind) {
    (void)kind;
    return cell->optics.emits != 0;
}

static inline bool gr_is_target(const gr_cell *cell, const gr_kind *kind) {
    (void)kind;
    return cell->optics.lights != 0;
}

static inline bool gr_is_unset(const gr_cell *cell, const gr_kind *kind) {
    (void)kind;
    return cell->piece.unset;
}

/* The board as it can be traced: pieces with no facing stop beams. It borrows all else from
 * `board`, so free it with gridray_free. */
gridray_board *gr_traceable_view(gridray_context *context, const gridray_board *board);

/* Forgets the last result, and refuses a board that cannot be traced. */
bool gr_trace_begin(gridray_context *context, gridray_tracer *tracer, const gridray_board *board);

/* Then follows every beam, and judges the level. `extra` is NULL, or one more beam. */
gridray_outcome gr_trace_all(gr_budget *budget, gridray_tracer *tracer, const gridray_board *board,
                             const gr_beam *extra);

/* The rules, by what breaks them. Each moves `at` to the first such cell from `at` on, in reading
 * order, and is false if there is none. `at` may lie one past the end of a row. */
bool gr_find_dark_marked(gridray_tracer *tracer, gridray_point *at);
bool gr_find_entered_mine(gridray_tracer *tracer, gridray_point *at);
bool gr_find_untouched(gridray_tracer *tracer, gridray_point *at);

static inline uint64_t gr_targets_wanted(const gridray_tracer *tracer) {
    int64_t wanted = tracer->light.board->rules.targets;
    return wanted == GR_EVERY_TARGET ? tracer->targets : (uint64_t)wanted;
}

/* Lists the findings of a lost level. `extra` is NULL, or the beam that was added. It leaves the
 * light unfit for more than another trace. */
bool gr_explain(gr_budget *budget, gridray_tracer *tracer, const gr_beam *extra);

#endif
