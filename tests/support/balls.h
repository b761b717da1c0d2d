/* Random cases of the ball game, as levels: one `R`, one `H`, turnable triangles and `all-used`. */
#ifndef SUPPORT_BALLS_H
#define SUPPORT_BALLS_H

#include "reference/level.h"
#include "support/rng.h"

/* Everything lies where chance puts it, so few can be solved. The board needs two cells. */
ref_level scattered_ball(test_rng *rng, grid_size size, int max_triangles);

/* A won level, laid along the ball's way; with `bounce` the ball hits a flat side on that way.
 * Returns false, and no level, if the ball ran out of room first. */
bool plant_ball(test_rng *rng, grid_size size, int max_triangles, bool bounce, ref_level *level);

/* Gives every triangle a random facing, and returns the clicks that would undo that. */
int scramble_triangles(test_rng *rng, ref_level *level);

/* Moves a triangle or turns a hole, which leaves a level that is close to solvable. */
void disturb_ball(test_rng *rng, ref_level *level);

/* The cells of the triangles in random order. The caller frees them. */
int *shuffled_triangles(test_rng *rng, const ref_level *level, int *count);

/* A file of one case in the ball format. The caller frees it. */
char *write_ball(const ref_level *level, const int *triangles, int count);

/* The ball format's number for a triangle. */
int shape_of_facing(int facing);

#endif
