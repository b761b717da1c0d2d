/* Random levels, and levels as the library holds them. */
#ifndef SUPPORT_LEVELS_H
#define SUPPORT_LEVELS_H

#include "reference/level.h"
#include "support/rng.h"

#include <gridray/gridray.h>

/* Of any kind but a portal, which cannot stand alone. It has a facing. */
ref_cell random_piece(test_rng *rng);

/* Any pieces and rules, with every facing given. A good share of them are won. */
ref_level random_level(test_rng *rng, grid_size size);

/* Fails the test if the library refuses `text`. */
gridray_board *must_read_board(const char *text);

/* The library's cells, with the rules of `rules_from`. */
ref_level level_of_board(const gridray_board *board, const ref_level *rules_from);

#endif
