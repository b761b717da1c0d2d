/* The model player. What it counts depends on the level alone, never on how the solver is tuned or
 * built. So the generator can steer by it, and an ID keeps giving the same level. */
#ifndef GR_GENERATE_G1_PLAYER_H
#define GR_GENERATE_G1_PLAYER_H

#include <gridray/map.h>

#include "generate/recipe.h"
#include "solve/level.h"

typedef struct gr_grade {
    uint64_t solutions, wrong_turns, look_ahead, forced_moves;
    uint64_t moves; /* the fewest clicks and placements among the solutions */
    bool cut_short;
} gr_grade;

/* Past any of these the player gives up. */
typedef struct gr_patience {
    uint64_t solutions, wrong_turns, choices;
} gr_patience;

bool gr_grade_level(gr_budget *budget, const gr_level *level, gr_patience patience,
                    gr_grade *grade);

/* `solutions` is 0 if no goal can be reached. `map` is that of `board`. */
bool gr_grade_maze(gridray_context *context, const gridray_board *board, const gridray_map *map,
                   gridray_point start, const gridray_point *goals, size_t count, gr_grade *grade);

/* The fewest wrong turns at the difficulty in a g1 ID. One past the hardest gives the most that a
 * generated level has. */
uint64_t gr_least_wrong_turns(const gr_rules *rules, int32_t difficulty);
uint64_t gr_least_wrong_cells(int32_t difficulty, int32_t width, int32_t height);

#endif
