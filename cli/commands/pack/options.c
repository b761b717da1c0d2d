#include "options.h"

static const option_spec own_options[] = {
    {OPTION_OUT, "out", TEXT, "DIR", "write the pack into this folder", 0},
    {OPTION_TITLE, "title", TEXT, "TEXT", "the title of the pack and its booklet", 0},
    {OPTION_CHAPTER, "chapter", HEADINGS, "TEXT", "start a chapter with the levels that follow", 0},
    {OPTION_FORCE, "force", FLAG, NULL, "replace a pack that is there", 0},
    {0},
};

const command_spec pack_command = {
    .name = "pack",
    .operands = "LEVEL...",
    .most_files = SIZE_MAX,
    .summary = "make a pack and its booklet from levels that you choose",
    .details = "Makes the same folder as `generate --out`, with the levels in the order given.\n"
               "Each is solved and graded, and its file is copied as it is.",
    .example = "gridray pack levels/007.txt mine.txt --out book --title 'First light'",
    .tables = {own_options, reading_options, search_options},
};
