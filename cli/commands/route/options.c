#include "options.h"

static const option_spec own_options[] = {
    {OPTION_FROM, "from", POINT, "X,Y", "the start, in place of S", 0},
    {OPTION_TO, "to", POINT, "X,Y", "the goal, in place of every G", 0},
    {OPTION_FACING, "facing", CHOICE, "up|right|down|left", "the heading at the start", 0},
    {OPTION_AVOID, "avoid", ROWS, "X,Y", "take this cell for a wall, unless the start covers it",
     0},
    {OPTION_REACH, "reach", NUMBER, "R", "stop within R of the goal", 0},
    {OPTION_MAX_COST, "max-cost", NUMBER, "COST", "give no path that costs more", 0},
    {OPTION_ESCAPE, "escape", FLAG, NULL, "from a blocked start, hop to the closest open cell", 0},
    {OPTION_NEAREST, "nearest", FLAG, NULL, "if the goal is out of reach, get closest to it", 0},
    {OPTION_TURNS, "turns", FLAG, NULL, "give the turning points, not every cell", 0},
    {OPTION_SMOOTH, "smooth", FLAG, NULL, "take shortcuts at any angle", 0},
    {OPTION_ANY_ANGLE, "any-angle", FLAG, NULL, "find the shortest path in the plane", 0},
    {OPTION_FIELD, "field", FLAG, NULL, "print every cell's cost to the goal, as CSV", 0},
    {OPTION_WITHIN, "within", NUMBER, "COST", "print the cells that the start reaches for so much",
     0},
    {OPTION_SCEN, "scen", TEXT, "FILE", "answer a Moving AI scenario, and check its lengths", 0},
    {OPTION_PREPARE, "prepare", FLAG, NULL, "build tables first, for faster queries", 0},
    {OPTION_TABLES, "tables", TEXT, "FILE", "use the tables that gridray prepare saved", 0},
    {0},
};

const command_spec route_command = {
    .name = "route",
    .operands = "[FILE]",
    .most_files = 1,
    .summary = "find a shortest path",
    .details =
        "Prints a text board with P on the path from S to the nearest G. For any other map,\n"
        "prints the cost and the turning points. On a ROS map, points and lengths are in metres.",
    .example = "printf 'S.X\\nXX.\\nG..\\n' | gridray route",
    .tables = {own_options, world_options, movement_options, thread_options, picture_options,
               reading_options, map_reading_options, search_options},
};
