#include "reading_options.h"

/* Choices are in the order of the library's enums. */
const option_spec reading_options[] = {
    {OPTION_FORMAT, "format", CHOICE, "board|compact|spaced|ball|movingai|image|ros|csv|json|esri",
     "the input's format (default: told from its content)", 0},
    {OPTION_LEGEND, "legend", TEXT, "LIST", "read characters as cells: 'x=*, o=@'", 0},
    {0},
};

const option_spec map_reading_options[] = {
    {OPTION_CELLS, "cells", CHOICE, "walls|costs", "in a table, non-zero blocks, or is the cost",
     0},
    {OPTION_FLOOR, "floor", SIGNED_NUMBER, "N",
     "under --cells walls, the number that is floor (default 0)", 0},
    {OPTION_LABELS, "labels", CHOICE, "none|columns|rows|both",
     "what a CSV table has labels for (default: told from it)", 0},
    {OPTION_UNKNOWN, "unknown", CHOICE, "blocked|free",
     "a ROS map's unknown cells (default blocked)", 0},
    {0},
};
