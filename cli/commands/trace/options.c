#include "options.h"

static const option_spec own_options[] = {
    {OPTION_ENTER, "enter", TEXT, "X,Y,DIR",
     "add a beam going up, right, down or left; print the cells lit", 0},
    {OPTION_BEST_ENTRY, "best-entry", FLAG, NULL,
     "print the most cells that a beam from outside can light", 0},
    {OPTION_EXPLAIN, "explain", FLAG, NULL, "tell why a level is lost", 0},
    {OPTION_BEAMS, "beams", FLAG, NULL, "list the straight stretches of every beam", 0},
    {0},
};

const command_spec trace_command = {
    .name = "trace",
    .operands = "[FILE...]",
    .most_files = SIZE_MAX,
    .summary = "do the beams light every target?",
    .details = "Follows every beam, and prints True if the level is won, else False.",
    .example = "printf '>.\\\\\\n..*\\n' | gridray trace",
    .tables = {own_options, picture_options, reading_options, search_options},
};
