#include "options.h"

static const option_spec own_options[] = {
    {OPTION_COUNT, "count", FLAG, NULL, "print the number of solutions", 0},
    {OPTION_UNIQUE, "unique", FLAG, NULL, "succeed only for one solution; else show two", 0},
    {OPTION_FEWEST, "fewest", FLAG, NULL, "the fewest pieces, then the fewest clicks", 0},
    {OPTION_SPARE, "spare", FLAG, NULL, "drop the rule all-used", 0},
    {OPTION_HINT, "hint", FLAG, NULL, "print one move to make, or to undo", 0},
    {OPTION_LEVEL, "level", TEXT, "FILE", "for --hint: the board before it was played", 0},
    {OPTION_GRADE, "grade", FLAG, NULL, "print how hard the level is, from 1 to 5", 0},
    {0},
};

const command_spec solve_command = {
    .name = "solve",
    .operands = "[FILE]",
    .most_files = 1,
    .summary = "turn and place pieces so that the level is won",
    .details =
        "Prints the solved board, or `no solution`. Also reads the ball game's judge format.",
    .example = "echo '1  3 3  2 0 0  0 2 3  1  2 2 4' | gridray solve",
    .tables = {own_options, picture_options, case_options, reading_options, search_options},
};
