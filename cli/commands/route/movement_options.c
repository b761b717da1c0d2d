#include "movement_options.h"

/* Choices are in the order of the library's enums. */
const option_spec movement_options[] = {
    {OPTION_MOVES, "moves", CHOICE, "4|8", "neighbours of a cell (default 8)", 0},
    {OPTION_CORNERS, "corners", CHOICE, "none|one|any",
     "walls that a diagonal may pass (boards: any; maps: none)", 0},
    {OPTION_METRIC, "metric", CHOICE, "octile|steps",
     "a diagonal costs 1.414... or 1 (boards: steps; maps: octile)", 0},
    {OPTION_PRICING, "pricing", CHOICE, "entered|mean",
     "a step costs what the cell entered does, or the mean of its two", 0},
    {OPTION_FOOTPRINT, "footprint", SIZE, "WxH", "the cells that the traveller covers", 0},
    {OPTION_RADIUS, "radius", NUMBER, "R", "keep more than R from every blocked cell", 0},
    {OPTION_CLEARANCE, "clearance", POINT, "D,PENALTY",
     "pay more, the further within D of a blocked cell", 0},
    {OPTION_TURN_COST, "turn-cost", NUMBER, "C", "add C for each quarter turn", 0},
    {0},
};
