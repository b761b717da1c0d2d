/* A level in the making: first a solution, which gr_sow plants, and then the board that the player
 * gets, which gr_dress makes of it. Cells are numbered in reading order. */
#ifndef GR_GENERATE_DESIGN_SKETCH_H
#define GR_GENERATE_DESIGN_SKETCH_H

#include "base/random.h"
#include "generate/design/brief.h"
#include "generate/design/design.h"
#include "generate/grade.h"

typedef enum gr_role {
    GR_ROLE_FREE,    /* an empty cell of the frame */
    GR_ROLE_GIVEN,   /* any other cell of the frame */
    GR_ROLE_PLANTED, /* the generator's own piece */
    GR_ROLE_STOCKED  /* where the player has to place one */
} gr_role;

typedef struct gr_sketch {
    gr_budget *budget;
    gr_random random;
    gr_brief brief;
    gr_level_aim aim;
    /* Set once the search is short of hope. A level may then keep to a part of its board, leave
     * pieces of the template idle, or be won by one move. */
    bool lenient;
    /* With that, or with more beams than can each have a piece to move: a beam's last target may
     * stay just to make the beam matter. */
    bool keeps_ends;
    /* While there is hope of that: a mine, or else a wall, must rule out a second solution. */
    bool needs_hazard;
    /* Once a given stock seems always to leave too much to try: a level may have the difficulty
     * because it takes no more moves than that. */
    bool counts_on_few_moves;
    int32_t width, height;
    uint32_t cells;

    gr_piece *solution;
    uint8_t *roles;
    uint8_t *arrivals; /* the directions in which the solution's beams arrive */
    uint32_t twins[GR_PORTAL_DIGITS][2];
    gr_indices planted;                 /* in the order in which the beams meet them */
    gr_indices waypoints;               /* cells on each leg of the beams, where a target may go */
    gr_indices ends;                    /* one such cell on the last leg of each beam */
    gr_indices beams, last_legs, spots; /* working memory */

    gridray_board *board;
    gridray_solver *solver;
    uint64_t solver_work; /* which differs between builds, so no choice may depend on it */
    gr_level level;       /* of `board` as it was last judged. Its optics hold throughout */
} gr_sketch;

/* Release it whether or not this succeeds. */
bool gr_sketch_open(gr_sketch *sketch, const gridray_recipe *recipe);
void gr_sketch_release(gr_sketch *sketch);

/* Makes the solution the bare frame. */
void gr_sketch_clear(gr_sketch *sketch);

static inline gridray_point gr_point_of_cell(const gr_sketch *sketch, uint32_t cell) {
    return (gridray_point){(int32_t)cell % sketch->width, (int32_t)cell / sketch->width};
}

static inline const gr_optics *gr_optics_at(const gr_sketch *sketch, uint32_t cell) {
    return gr_optics_of(&sketch->level, sketch->solution[cell]);
}

/* The cell that a beam enters when it leaves this one; GR_NO_INDEX off the board. */
static inline uint32_t gr_next_cell(const gr_sketch *sketch, uint32_t cell, unsigned direction) {
    unsigned digit = sketch->solution[cell].portal;
    if (digit)
        cell = sketch->twins[digit][sketch->twins[digit][0] == cell];
    gridray_point at = gr_neighbour(gr_point_of_cell(sketch, cell), direction);
    return gr_inside(at, sketch->width, sketch->height) ? (uint32_t)(at.y * sketch->width + at.x)
                                                        : GR_NO_INDEX;
}

/* Follows the solution's beams into `arrivals`, and counts the breaches of the rules. */
typedef struct gr_tally {
    uint32_t breaches; /* the number of lit targets aside */
    int64_t lit;
} gr_tally;

gr_tally gr_sketch_trace(gr_sketch *sketch);

/* True if the solution fails when an emitter is walled up, a splitter becomes a mirror, or a pair
 * of portals or any fixed piece that turns a beam is taken away. */
bool gr_every_piece_matters(gr_sketch *sketch);

/* 0 if the pieces that the beams meet span three quarters of the board each way, and on a large
 * board stand in each quarter of it. Otherwise, how far they are from that. */
uint32_t gr_lack_of_spread(const gr_sketch *sketch);

/* A free cell that no beam of the solution crosses. */
static inline bool gr_is_spot(const gr_sketch *sketch, uint32_t cell) {
    return sketch->roles[cell] == GR_ROLE_FREE && !sketch->arrivals[cell];
}

/* A spot that a wrong move at a planted piece would light; GR_NO_INDEX if this try found none. */
uint32_t gr_draw_cell_astray(gr_sketch *sketch);

/* The random numbers that a solution was planted with. To cut a tape short and plant again keeps
 * the start of the solution, and gives it a new end. */
typedef gr_indices gr_tape;

/* Copies the start of a tape, up to a random place. */
bool gr_cut_tape(gr_sketch *sketch, const gr_tape *tape, gr_tape *start);

/* Plants a solution with about so many fillers, starting from the tape, which it leaves as that of
 * the result. GRIDRAY_NO if it found none. */
gridray_outcome gr_sow(gr_sketch *sketch, gr_tape *tape, uint32_t fillers);

/* Makes `board` a level whose one solution is the planted one; `to_stock` is for a brief that makes
 * its stock. GRIDRAY_NO if that did not work out; then `score` is GR_TOO_HARD or 0. */
gridray_outcome gr_dress(gr_sketch *sketch, uint32_t to_stock, int32_t *score);

enum { GR_TOO_HARD = (GR_HARDEST + 1) * GR_POINTS_A_GRADE };

/* The fewest pieces that the player must have to turn or place. */
static inline uint32_t gr_fewest_pieces_moved(const gr_sketch *sketch) {
    return (uint32_t)GR_MAX(sketch->aim.score / GR_POINTS_A_GRADE, 2);
}

#endif
