/* Version 1 of the generator. Its IDs name recipes, not levels, so every random number that this
 * folder draws and every tree that it walks is frozen; tests/compat/ids.txt guards that.
 *
 * It asks the rest of the library only for facts that have one right answer: a board's sites and
 * stock, and the costs of shortest paths. So the solver and the router are free to change. */
#ifndef GR_GENERATE_G1_G1_H
#define GR_GENERATE_G1_G1_H

#include "base/budget.h"
#include "base/random.h"
#include "base/span.h"
#include "generate/recipe.h"

#define GR_G1_LAST_SETTING GRIDRAY_SETTING_EMITTERS

enum { GR_G1_ID_SIZE = 64 };

/* A recipe with a difficulty stands for one level, and its ID is that recipe in writing. */
void gr_g1_write_id(const gridray_recipe *recipe, char id[GR_G1_ID_SIZE]);
gridray_recipe *gr_g1_read_id(gridray_context *context, gr_span id);

/* Makes the level of a recipe that has a difficulty. */
gridray_outcome gr_g1_make(gr_budget *budget, const gridray_recipe *recipe, gridray_board **board);

/* One attempt of it. GRIDRAY_NO if that did not work out. */
gridray_outcome gr_make_beam_level(gr_budget *budget, const gridray_recipe *recipe,
                                   gr_random *random, gridray_board **level);
gridray_outcome gr_make_maze(gr_budget *budget, const gridray_recipe *recipe, gr_random *random,
                             gridray_board **level);

#endif
