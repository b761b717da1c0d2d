#ifndef GR_TRACE_TRACER_H
#define GR_TRACE_TRACER_H

#include <gridray/trace.h>

#include "base/budget.h"
#include "board/board.h"

/* A beam that is about to leave `from`. */
typedef struct gr_beam {
    gridray_point from;
    unsigned direction;
} gr_beam;

/* Horizontal beams run along planes kept by rows, and vertical ones along their transposes, so
 * that either finds its next piece with one scan. Both arrays are indexed by gr_is_horizontal. */
struct gridray_tracer {
    gr_plane pieces[2];
    gr_plane entered[2]; /* after a trace, the plane by rows has every entered cell */
    gr_plane left;       /* four bits a cell: the ways that beams have left a merging piece */
    gr_plane dark;       /* the targets that are not lit */
    gr_plane scratch;
    GR_LIST(gr_beam) waiting;
    bool leaked;
    size_t targets, lit, cells;
};

static inline gr_plane *gr_entered_cells(gridray_tracer *tracer) {
    return &tracer->entered[true];
}

/* Follows every beam, and fills `entered`, `dark` and `leaked`. */
bool gr_follow_beams(gr_budget *budget, gridray_tracer *tracer, const gridray_board *board);

#endif
