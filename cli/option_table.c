#include "option_table.h"

enum { T = 1 << TRACE, S = 1 << SOLVE, R = 1 << ROUTE, ALL = (1 << COMMANDS) - 1 };

const command_spec command_specs[COMMANDS] = {
    [TRACE] = {"trace", "[FILE...]", SIZE_MAX, "do the beams light every target?",
               "Follows every beam, and prints True if the level is won, else False.",
               "printf '>.\\\\\\n..*\\n' | gridray trace"},
    [SOLVE] =
        {"solve", "[FILE]", 1, "turn and place pieces so that the level is won",
         "Prints the solved board, or `no solution`. Also reads the ball game's judge format.",
         "echo '1  3 3  2 0 0  0 2 3  1  2 2 4' | gridray solve"},
    [ROUTE] =
        {"route", "[FILE]", 1, "find a shortest path",
         "Prints a text board with P on the path from S to the nearest G. For any other map,\n"
         "prints the cost and the turning points. On a ROS map, points and lengths are in metres.",
         "printf 'S.X\\nXX.\\nG..\\n' | gridray route"},
};

/* Choices are in the order of the library's enums. */
const option_spec option_specs[OPTIONS] = {
    [OPTION_ENTER] = {"enter", T, TEXT, "X,Y,DIR",
                      "add a beam going up, right, down or left; print the cells lit", 0},
    [OPTION_BEST_ENTRY] = {"best-entry", T, FLAG, NULL,
                           "print the most cells that a beam from outside can light", 0},
    [OPTION_EXPLAIN] = {"explain", T, FLAG, NULL, "tell why a level is lost", 0},
    [OPTION_COUNT] = {"count", S, FLAG, NULL, "print the number of solutions", 0},
    [OPTION_UNIQUE] = {"unique", S, FLAG, NULL, "succeed only for one solution; else show two", 0},
    [OPTION_FEWEST] = {"fewest", S, FLAG, NULL, "the fewest pieces, then the fewest clicks", 0},
    [OPTION_SPARE] = {"spare", S, FLAG, NULL, "drop the rule all-used", 0},
    [OPTION_HINT] = {"hint", S, FLAG, NULL, "print one move to make, or to undo", 0},
    [OPTION_LEVEL] = {"level", S, TEXT, "FILE", "for --hint: the board before it was played", 0},
    [OPTION_FROM] = {"from", R, POINT, "X,Y", "the start, in place of S", 0},
    [OPTION_TO] = {"to", R, POINT, "X,Y", "the goal, in place of every G", 0},
    [OPTION_MOVES] = {"moves", R, CHOICE, "4|8", "neighbours of a cell (default 8)", 0},
    [OPTION_CORNERS] = {"corners", R, CHOICE, "none|one|any",
                        "walls that a diagonal may pass (boards: any; maps: none)", 0},
    [OPTION_METRIC] = {"metric", R, CHOICE, "octile|steps",
                       "a diagonal costs 1.414... or 1 (boards: steps; maps: octile)", 0},
    [OPTION_RADIUS] = {"radius", R, NUMBER, "R", "keep more than R from every blocked cell", 0},
    [OPTION_NEAREST] = {"nearest", R, FLAG, NULL, "if the goal is out of reach, get closest to it",
                        0},
    [OPTION_TURNS] = {"turns", R, FLAG, NULL, "give the turning points, not every cell", 0},
    [OPTION_SMOOTH] = {"smooth", R, FLAG, NULL, "take shortcuts at any angle", 0},
    [OPTION_FIELD] = {"field", R, FLAG, NULL, "print every cell's cost to the goal, as CSV", 0},
    [OPTION_CELLS] = {"cells", R, CHOICE, "walls|costs",
                      "in a table, non-zero blocks, or is the cost", 0},
    [OPTION_UNKNOWN] = {"unknown", R, CHOICE, "blocked|free",
                        "a ROS map's unknown cells (default blocked)", 0},
    [OPTION_SCEN] = {"scen", R, TEXT, "FILE", "answer a Moving AI scenario, and check its lengths",
                     0},
    [OPTION_PREPARE] = {"prepare", R, FLAG, NULL, "build tables first, for faster queries", 0},
    [OPTION_THREADS] = {"threads", R, COUNT, "N", "threads for --scen (default: all cores)", 0},
    [OPTION_FORMAT] = {"format", T | S | R, CHOICE,
                       "board|compact|spaced|ball|movingai|image|ros|csv|json",
                       "the input's format (default: told from its content)", 0},
    [OPTION_LEGEND] = {"legend", T | S | R, TEXT, "LIST", "read characters as cells: 'x=*, o=@'",
                       0},
    [OPTION_JSON] = {"json", ALL, FLAG, NULL, "print one JSON object", 0},
    [OPTION_TIME_LIMIT] = {"time-limit", ALL, NUMBER, "SECONDS",
                           "stop with status 3 after this long", 0},
    [OPTION_MAX_WORK] = {"max-work", ALL, COUNT, "N", "stop with status 3 after N steps of search",
                         0},
    [OPTION_HELP] = {"help", ALL, FLAG, NULL, "print this help", 'h'},
};
