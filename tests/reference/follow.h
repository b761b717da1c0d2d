/* A plain search for levels too large for ref_solve. It follows the beams, and tries every option
 * at each open cell that they reach. It prunes nothing. */
#ifndef REFERENCE_FOLLOW_H
#define REFERENCE_FOLLOW_H

#include "reference/level.h"

typedef struct ref_effort {
    long solutions;
    long steps; /* options tried */
    long steps_to_first;
} ref_effort;

/* Emitters must be fixed, and the stock may have one entry at most, of a turnable piece. It
 * stops once it has found `enough` solutions. */
ref_effort ref_follow(const ref_level *level, long enough);

/* For a maze: the cells that a breadth-first search with eight moves takes up before the goal. */
ref_effort ref_flood(const ref_level *maze);

#endif
