/* The generator of beam and ball levels. Unlike g1/, it is free to change: no ID depends on it. */
#ifndef GR_GENERATE_DESIGN_DESIGN_H
#define GR_GENERATE_DESIGN_DESIGN_H

#include "base/budget.h"
#include "generate/recipe.h"

/* A level comes near this score, and has one of these difficulties. */
typedef struct gr_level_aim {
    int32_t score;
    int32_t easiest, hardest;
    bool lenient; /* from the start, as good levels have run out; see gr_sketch */
} gr_level_aim;

/* Fails, saying why, if it finds no such level. */
gridray_outcome gr_design_level(gr_budget *budget, const gridray_recipe *recipe, gr_level_aim aim,
                                gridray_board **board);

#endif
