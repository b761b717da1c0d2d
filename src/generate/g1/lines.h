/* The model player's bound on the pieces that are still to be placed. A line is a stretch of a row
 * or a column between walls. A piece is put down on a line that a beam is on, so it brings one new
 * line at most, however often it is used. And no fewer lines cover a set of targets than the most
 * of them that share no line. */
#ifndef GR_GENERATE_G1_LINES_H
#define GR_GENERATE_G1_LINES_H

#include "solve/level.h"

/* Sets of targets are words. With more targets, the bound looks at the first ones. */
enum { GR_LINES_TARGETS = 64 };

typedef struct gr_lines_bound {
    size_t targets;
    uint64_t (*on_line)[2];               /* by site and axis: the targets on its line */
    uint64_t *own;                        /* by site: its own bit, if it is one of the targets */
    uint64_t beside[GR_LINES_TARGETS][2]; /* on_line, by target */
    uint64_t
        off_open_lines; /* those on no line that the level's own pieces can send a beam along */
} gr_lines_bound;

/* Free it with gr_lines_release, whether or not this succeeds. */
bool gr_lines_init(gr_budget *budget, gr_lines_bound *bound, const gr_level *level);
void gr_lines_release(gr_lines_bound *bound);

/* True if `lines` lines can cover `targets`. */
bool gr_lines_can_cover(const gr_lines_bound *bound, uint64_t targets, uint64_t lines);

#endif
