#include "world_options.h"

/* Choices are in the order of the library's enums. */
const option_spec world_options[] = {
    {OPTION_LAYOUT, "layout", CHOICE, "square|hex-odd-r|hex-even-r|hex-odd-q|hex-even-q",
     "the cells' shape, and which rows or columns of hexes are shifted", 0},
    {OPTION_WRAP, "wrap", CHOICE, "x|y|xy", "join opposite edges", 0},
    {OPTION_LINK, "link", ROWS, "X,Y,X,Y,COST", "add a one-way move between any two cells", 0},
    {OPTION_FORBID, "forbid", ROWS, "X,Y,X,Y", "forbid the step from a cell to its neighbour", 0},
    {0},
};
