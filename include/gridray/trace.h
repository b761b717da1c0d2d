/* trace: do the beams light every target? */
#ifndef GRIDRAY_TRACE_H
#define GRIDRAY_TRACE_H

#include "board.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Working memory and the last result. Reuse it, one for each thread. */
typedef struct gridray_tracer gridray_tracer;

GRIDRAY_API gridray_tracer *gridray_tracer_new(gridray_context *context);
GRIDRAY_API void gridray_tracer_free(gridray_tracer *tracer);

/* GRIDRAY_YES if the level is won as it stands. */
GRIDRAY_API gridray_outcome gridray_trace(gridray_context *context, gridray_tracer *tracer,
                                          const gridray_board *board);

/* The same outcome with no details, which on a large board often takes far less work. */
GRIDRAY_API gridray_outcome gridray_trace_verdict(gridray_context *context,
                                                  const gridray_board *board);

/* The way a beam travels. */
typedef enum gridray_direction {
    GRIDRAY_UP = 0,
    GRIDRAY_RIGHT = 1,
    GRIDRAY_DOWN = 2,
    GRIDRAY_LEFT = 3
} gridray_direction;

/* As gridray_trace, with one more beam, which enters the cell `at`. */
GRIDRAY_API gridray_outcome gridray_trace_entering(gridray_context *context, gridray_tracer *tracer,
                                                   const gridray_board *board, gridray_point at,
                                                   gridray_direction direction);

/* Finds the beam from outside that enters the most cells, with the board's own emitters firing.
 * Ties go to reading order, then to the lower direction. `at` and `direction` may be NULL.
 * After GRIDRAY_YES the tracer has its cells; for the targets, trace that entry. */
GRIDRAY_API gridray_outcome gridray_best_entry(gridray_context *context, gridray_tracer *tracer,
                                               const gridray_board *board, gridray_point *at,
                                               gridray_direction *direction);

/* Of the last trace: the board's targets, those that were lit, and the cells that beams entered. */
GRIDRAY_API size_t gridray_tracer_targets(const gridray_tracer *tracer);
GRIDRAY_API size_t gridray_tracer_lit(const gridray_tracer *tracer);
GRIDRAY_API size_t gridray_tracer_cells(const gridray_tracer *tracer);

/* Copies up to `capacity` dark targets in reading order, and returns how many there are. */
GRIDRAY_API size_t gridray_tracer_dark(const gridray_tracer *tracer, gridray_point *points,
                                       size_t capacity);

/* From now on, every trace lists its beams as straight stretches, each from one piece to the next.
 * They come emitter by emitter, each after the one that it follows. A way that several beams take
 * is listed once. */
GRIDRAY_API void gridray_tracer_keep_beams(gridray_tracer *tracer, bool keep);
GRIDRAY_API size_t gridray_tracer_beams(const gridray_tracer *tracer);

/* The cell that a stretch leaves: an emitter, a piece, a portal's twin, or the cell before an
 * entry, which may lie off the board. And the last cell that it enters, or the same if it enters
 * none. */
GRIDRAY_API gridray_point gridray_beam_from(const gridray_tracer *tracer, size_t index);
GRIDRAY_API gridray_point gridray_beam_to(const gridray_tracer *tracer, size_t index);
GRIDRAY_API gridray_direction gridray_beam_direction(const gridray_tracer *tracer, size_t index);

/* The cell that its beam started in, and the index of the stretch before it, or -1. */
GRIDRAY_API gridray_point gridray_beam_emitter(const gridray_tracer *tracer, size_t index);
GRIDRAY_API int64_t gridray_beam_follows(const gridray_tracer *tracer, size_t index);

typedef enum gridray_beam_ending {
    GRIDRAY_BEAM_NONE = 0,   /* the index is out of range */
    GRIDRAY_BEAM_ONWARD = 1, /* a piece turns it, splits it or lets it through */
    GRIDRAY_BEAM_PORTAL = 2, /* it goes on from the twin */
    /* No stretch follows these. */
    GRIDRAY_BEAM_EDGE = 3,
    GRIDRAY_BEAM_PIECE = 4,  /* a wall or another piece stops it */
    GRIDRAY_BEAM_TARGET = 5, /* it stops in a target, and lights it */
    GRIDRAY_BEAM_LOOP = 6,   /* it goes on where its own emitter's light has gone */
    GRIDRAY_BEAM_JOIN = 7    /* it goes on where an earlier emitter's has */
} gridray_beam_ending;

GRIDRAY_API gridray_beam_ending gridray_beam_end(const gridray_tracer *tracer, size_t index);

/* One fact about a lost level. Later versions may add kinds. */
typedef enum gridray_finding {
    GRIDRAY_FINDING_NONE = 0,         /* the index is out of range */
    GRIDRAY_FINDING_TARGET_COUNT = 1, /* the header `targets` asks for another number */
    GRIDRAY_FINDING_DARK = 2,         /* a dark target, when too few are lit */
    GRIDRAY_FINDING_MARKED = 3,       /* under `targets`, a dark target that is marked */
    GRIDRAY_FINDING_MINE = 4,
    GRIDRAY_FINDING_LEAK = 5,      /* against no-leaks */
    GRIDRAY_FINDING_UNPLACED = 6,  /* against all-used */
    GRIDRAY_FINDING_UNTOUCHED = 7, /* against all-used */
    /* Where a beam, or a branch of it, ends. These are no faults in themselves. */
    GRIDRAY_FINDING_END_EDGE = 32,
    GRIDRAY_FINDING_END_PIECE = 33,
    GRIDRAY_FINDING_END_TARGET = 34,
    GRIDRAY_FINDING_END_LOOP = 35 /* it runs into its own path */
} gridray_finding;

/* From now on, a trace that ends in GRIDRAY_NO lists findings in the order above: up to `most` of
 * each fault, and then up to `most` ends, emitter by emitter. 0, as at first, lists none. */
GRIDRAY_API void gridray_tracer_explain(gridray_tracer *tracer, size_t most);
GRIDRAY_API size_t gridray_tracer_findings(const gridray_tracer *tracer);

/* A finding's cell, and for an end the cell that the beam started in; -1,-1 for none. The text is
 * an English clause for people, and lasts until the next trace. */
GRIDRAY_API gridray_finding gridray_finding_kind(const gridray_tracer *tracer, size_t index);
GRIDRAY_API gridray_point gridray_finding_at(const gridray_tracer *tracer, size_t index);
GRIDRAY_API gridray_point gridray_finding_source(const gridray_tracer *tracer, size_t index);
GRIDRAY_API const char *gridray_finding_text(const gridray_tracer *tracer, size_t index);

#ifdef __cplusplus
}
#endif
#endif
