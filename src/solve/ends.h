/* Counts the targets that end a beam, against the beams that there can be. */
#ifndef GR_SOLVE_ENDS_H
#define GR_SOLVE_ENDS_H

#include "solve/reach.h"

/* Of the pieces that beams can reach, and the stock. */
typedef struct gr_piece_census {
    uint64_t beams, branches; /* that emitters start, and that splitting can add */
    uint64_t half_mirrors;
    bool only_conduits;     /* and plain emitters */
    bool only_half_mirrors; /* beside those */
    bool has_reflector;     /* a side that sends a beam straight back */
    bool has_safe_end;      /* a side that stops a beam with no leak, and is no muzzle */
} gr_piece_census;

/* `in_play` tells how many there are of each kind. */
gr_piece_census gr_take_census(const gr_level *level, const uint64_t in_play[GR_MAX_KINDS]);

/* Targets of which no two can be on one branch of a beam. */
typedef struct gr_beam_ends {
    uint64_t required, all; /* the stock's are among them */
    uint64_t on_board, required_on_board;
    uint64_t most; /* that the beams can light */
} gr_beam_ends;

/* Adds the cells of those on the board to `cells`, the required ones first. */
bool gr_count_ends(gr_job *job, const gr_prospect *reach, const gr_piece_census *census,
                   gr_beam_ends *ends, gr_points *cells);

#endif
