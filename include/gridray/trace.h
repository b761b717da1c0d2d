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

/* Of the last trace: the board's targets, those that were lit, and the cells that beams entered. */
GRIDRAY_API size_t gridray_tracer_targets(const gridray_tracer *tracer);
GRIDRAY_API size_t gridray_tracer_lit(const gridray_tracer *tracer);
GRIDRAY_API size_t gridray_tracer_cells(const gridray_tracer *tracer);

/* Copies up to `capacity` dark targets in reading order, and returns how many there are. */
GRIDRAY_API size_t gridray_tracer_dark(const gridray_tracer *tracer, gridray_point *points,
                                       size_t capacity);

#ifdef __cplusplus
}
#endif
#endif
