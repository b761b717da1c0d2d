#include "options.h"

static const option_spec own_options[] = {
    {OPTION_SAVE_AS, "output", TEXT, "FILE", "where to save the tables; - prints them", 'o'},
    {OPTION_FOR_ANY_ANGLE, "any-angle", FLAG, NULL, "add tables for paths at any angle", 0},
    {0},
};

const command_spec prepare_command = {
    .name = "prepare",
    .operands = "[FILE]",
    .most_files = 1,
    .summary = "save tables that make routes fast",
    .details = "Builds the fastest tables for one map and one set of rules. Pass them to\n"
               "route --tables, with the same map and rules.",
    .example = "printf 'S.X\\nXX.\\nG..\\n' | gridray prepare -o level.tables",
    .tables = {own_options, world_options, movement_options, thread_options, reading_options,
               map_reading_options, search_options},
};
