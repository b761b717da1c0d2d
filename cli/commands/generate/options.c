#include "options.h"

/* Choices are in the order of the library's enums. */
static const option_spec own_options[] = {
    {OPTION_KIND, "kind", CHOICE, "turn|place|ball|maze", "what the player does (default turn)", 0},
    {OPTION_SIZE, "size", SIZE, "WIDTHxHEIGHT", "the board's size (default 9x9)", 0},
    {OPTION_DIFFICULTY, "difficulty", CHOICE, "1|2|3|4|5", "default: 1, and a pack rises to 5", 0},
    {OPTION_SEED, "seed", WHOLE, "S", "any 64-bit number (default 1)", 0},
    {OPTION_PORTALS, "portals", WHOLE, "N", "pairs of portals on the beam's way", 0},
    {OPTION_SPLITTERS, "splitters", WHOLE, "N", "splitters on the beam's way", 0},
    {OPTION_WALLS, "walls", WHOLE, "N", "walls where a wrong turn would lead", 0},
    {OPTION_EMITTERS, "emitters", COUNT, "N", "emitters (default 1)", 0},
    {OPTION_MINES, "mines", WHOLE, "N", "mines where a wrong turn would lead", 0},
    {OPTION_FROM, "from", TEXT, "TEMPLATE", "keep this board's cells, rules and stock", 0},
    {OPTION_CAMPAIGN, "campaign", TEXT, "FILE", "make the chapters that this file describes", 0},
    {OPTION_ID, "id", TEXT, "ID", "make the level that has this ID again", 0},
    {OPTION_LEVEL_COUNT, "count", COUNT, "N", "levels in the pack (default 1)", 0},
    {OPTION_FIRST, "first", COUNT, "N", "the number of the first level (default 1)", 0},
    {OPTION_TITLE, "title", TEXT, "TEXT", "the title of the pack and its booklet", 0},
    {OPTION_OUT, "out", TEXT, "DIR", "write a pack into this folder", 0},
    {OPTION_FORCE, "force", FLAG, NULL, "replace a pack that is there", 0},
    {0},
};

const command_spec generate_command = {
    .name = "generate",
    .operands = "",
    .most_files = 0,
    .summary = "make levels that have exactly one solution",
    .details = "Prints one level, or writes a pack with pictures and a booklet to print. Within\n"
               "a release the same options give the same levels, so change --seed for others.",
    .example = "gridray generate --kind turn --size 9x9 --difficulty 3 --seed 7",
    .tables = {own_options, thread_options, search_options},
};
