/* The beams of a board as a list of straight stretches, for those who draw them. */
#ifndef GR_TRACE_BEAMS_H
#define GR_TRACE_BEAMS_H

#include <gridray/trace.h>

#include "trace/light.h"

typedef struct gr_stretch {
    gridray_point from, to, emitter;
    uint32_t previous; /* GR_NO_INDEX for none */
    uint8_t direction, end;
} gr_stretch;

typedef GR_LIST(gr_stretch) gr_stretch_list;

/* Fills `list` as gridray_tracer_beams describes it. `extra` is NULL, or one more beam. */
bool gr_list_beams(gr_budget *budget, gr_stretch_list *list, const gridray_board *board,
                   const gr_beam *extra);

#endif
