/* One run of gr_dress. A board passes if it has one solution, and is not too hard. */
#ifndef GR_GENERATE_DESIGN_DRESSER_H
#define GR_GENERATE_DESIGN_DRESSER_H

#include "generate/design/sketch.h"

typedef struct gr_dresser {
    gr_sketch *sketch;
    gr_grade grade; /* of the last board that passed */
    gr_scale scale;
    uint32_t movable; /* pieces on the beams' way that the player turns or places */
    bool too_hard;    /* the last board that failed */
} gr_dresser;

static const gr_piece gr_bare_cell = {.kind = GR_EMPTY};

static inline bool gr_show_piece(gr_sketch *s, uint32_t cell, gr_piece piece) {
    return gr_board_put(s->budget->context, s->board, gr_point_of_cell(s, cell), piece);
}

/* Changes the solution and the board alike. */
static inline bool gr_set_sketch_piece(gr_sketch *s, uint32_t cell, gr_piece piece) {
    s->solution[cell] = piece;
    s->roles[cell] = gr_is_vacancy(piece) ? GR_ROLE_FREE : GR_ROLE_PLANTED;
    return gr_show_piece(s, cell, piece);
}

/* Changes a cell, and changes it back unless the board passes. */
gridray_outcome gr_try_piece_on(gr_dresser *d, uint32_t cell, gr_piece piece);

/* Puts targets on every leg of the solution, and walls and mines beside it. */
bool gr_show_clues(gr_sketch *s);

/* Takes away the targets or marks that the board passes without. GRIDRAY_NO if that spoils it. */
gridray_outcome gr_thin_out_clues(gr_dresser *d);

#endif
