/* A bound on the pieces that are still to be placed. A line is a stretch of a row or a column
 * between walls. A piece is put down on a line that a beam is on, so it brings one new line at
 * most, however often it is used. And no fewer lines cover a set of targets than the most of them
 * that share no line. */
#ifndef GR_SOLVE_COVER_H
#define GR_SOLVE_COVER_H

#include "solve/job.h"

/* Sets of targets are words. With more targets, the bound looks at the first ones. */
enum { GR_COVER_TARGETS = 64 };

typedef struct gr_cover {
    size_t targets;
    uint64_t (*on_line)[2];               /* by site and axis: the targets on its line */
    uint64_t *own;                        /* by site: its own bit, if it is one of the targets */
    uint64_t beside[GR_COVER_TARGETS][2]; /* on_line, by target */
    uint64_t
        off_open_lines; /* those on no line that the level's own pieces can send a beam along */
} gr_cover;

/* Free it with gr_cover_release, whether or not this succeeds. */
bool gr_cover_init(gridray_context *context, gr_cover *cover, const gr_level *level);
void gr_cover_release(gr_cover *cover);

/* The fewest lines that cover `targets`. It stops counting above `enough`. */
unsigned gr_lines_needed(const gr_cover *cover, uint64_t targets, unsigned enough);

#endif
