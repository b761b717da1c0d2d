/* Where a traveller's view has changed. Whoever keeps results about it remembers how many edits it
 * has seen, and asks what has happened since. */
#ifndef GR_ROUTE_JOURNAL_H
#define GR_ROUTE_JOURNAL_H

#include "grid/grid.h"

enum { GR_RECENT_EDITS = 256, GR_TILE_BITS = 4 };

typedef struct gr_journal {
    uint64_t edits;
    uint64_t rebuilt; /* who has seen fewer edits than this must start afresh */
    gr_box recent[GR_RECENT_EDITS];
    uint64_t *tiles; /* the last edit of each square of 16x16 cells */
    size_t tiles_across, tile_count;
} gr_journal;

bool gr_journal_init(gridray_context *context, gr_journal *journal, const gr_grid *grid);
void gr_journal_note(gr_journal *journal, gr_box box);

/* May an edit after the first `seen` have touched the box? */
bool gr_journal_touches(const gr_journal *journal, uint64_t seen, gr_box box);

/* Gives boxes that cover the edits after the first `seen`, and then false. `*cursor` starts at 0.
 */
bool gr_journal_next(const gr_journal *journal, const gr_grid *grid, uint64_t seen, size_t *cursor,
                     gr_box *box);

#endif
