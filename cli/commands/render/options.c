#include "options.h"
#include "world_options.h"

static const option_spec own_options[] = {
    {OPTION_NO_BEAMS, "no-beams", FLAG, NULL, "draw the pieces alone, as for a puzzle", 0},
    {0},
};

const command_spec render_command = {
    .name = "render",
    .operands = "[FILE]",
    .most_files = 1,
    .summary = "draw a board or a map",
    .details = "Draws a board with its beams, a map, or a case of the ball format. Without -o, it\n"
               "shows the picture on a terminal, and writes SVG into a pipe or a file.",
    .example = "gridray generate --kind ball | gridray render -o level.svg",
    .tables = {own_options, world_options, picture_options, case_options, reading_options,
               map_reading_options},
};
