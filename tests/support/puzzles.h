/* Random levels with pieces to turn and to place. Most are made from a won board. */
#ifndef SUPPORT_PUZZLES_H
#define SUPPORT_PUZZLES_H

#include "reference/level.h"
#include "support/rng.h"

/* These are small enough for ref_solve. */

/* Every piece and rule. */
ref_level random_puzzle(test_rng *rng);
/* Turnable mirrors, walls, targets, mines, portals and fixed emitters, with no stock. */
ref_level random_mirror_puzzle(test_rng *rng);
/* One emitter, and a stock of turnable mirrors. */
ref_level random_placement_puzzle(test_rng *rng);

/* These are square, and have a solution. */

ref_level planted_turn_level(test_rng *rng, int side);
/* With fixed mirrors, portals, walls and mines among the turnable mirrors. */
ref_level cluttered_turn_level(test_rng *rng, int side);
ref_level planted_placement_level(test_rng *rng, int side, int mirrors);

#endif
