/* The reference tracer: one cell at a time, with each piece's rule spelled out. */
#ifndef REFERENCE_TRACE_H
#define REFERENCE_TRACE_H

#include "reference/level.h"

/* A beam as it enters a cell. */
typedef struct ref_beam {
    int x, y, direction;
} ref_beam;

/* What a piece does to a beam. */
typedef struct ref_effect {
    int exits;
    int directions[2];
    bool lights;
    bool leaks; /* it stops where `no-leaks` does not allow that */
} ref_effect;

ref_effect ref_meet(ref_cell cell, int direction);

typedef struct ref_mark {
    bool entered, lit;
    bool entered_going[4];
} ref_mark;

typedef struct ref_trace {
    bool won;
    int targets, lit, cells;
    bool leaked, hit_mine;
    ref_mark *marks; /* one for each cell */
} ref_trace;

/* Every piece must have a facing. `extra` is NULL, or one more beam. */
ref_trace ref_trace_level(const ref_level *level, const ref_beam *extra);
void ref_trace_free(ref_trace *trace);

bool ref_is_dark(const ref_level *level, const ref_trace *trace, int index);

#endif
