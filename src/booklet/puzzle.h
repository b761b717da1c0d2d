/* One level on the page: as a puzzle, and among the solutions. */
#ifndef GR_BOOKLET_PUZZLE_H
#define GR_BOOKLET_PUZZLE_H

#include "booklet/plan.h"

typedef struct gr_puzzle {
    const gr_booklet *booklet;
    size_t index;
    gridray_board *level; /* the caller frees it, even after a failure */
    gr_level_survey survey;
} gr_puzzle;

bool gr_open_puzzle(gr_budget *budget, const gr_booklet *booklet, size_t index, gr_puzzle *puzzle);

/* True for a level of beams with more than one solution. A maze asks only for a way. */
bool gr_has_other_solutions(const gr_puzzle *puzzle);

/* Its two blocks, once the key knows its pieces. */
bool gr_measure_puzzle(gridray_context *context, const gr_puzzle *puzzle, gr_block *as_puzzle,
                       gr_block *as_solution);

void gr_write_puzzle(gr_buffer *out, const gr_puzzle *puzzle, gr_length cell);
void gr_write_solution(gr_buffer *out, const gr_puzzle *puzzle, gr_length cell);

#endif
