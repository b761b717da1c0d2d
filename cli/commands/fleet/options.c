#include "options.h"

static const option_spec own_options[] = {
    {OPTION_TRAVELLERS, "scen", TEXT, "FILE", "starts and goals: a Moving AI scenario, or a CSV",
     0},
    {OPTION_AGENTS, "agents", COUNT, "N", "take only its first N rows", 0},
    {OPTION_IMPROVE, "improve", NUMBER, "SECONDS", "then lower the sum of costs for this long", 0},
    {OPTION_THREADS, "threads", COUNT, "N", "threads for --improve (default: all cores)", 0},
    {OPTION_OUTPUT, "output", TEXT, "FILE", "animate the plan in a .svg file; - prints only that",
     'o'},
    {0},
};

/* Those of `route`, so that a rule which a fleet cannot keep is refused with the reason. */
static const option_spec rule_options[] = {
    {OPTION_RADIUS, "radius", NUMBER, "R", "keep more than R from every blocked cell", 0},
    {OPTION_MOVES, "moves", CHOICE, "4|8", "a fleet keeps only 4", 0},
    {OPTION_FOOTPRINT, "footprint", SIZE, "WxH", "a fleet keeps only 1x1", 0},
    {OPTION_TURN_COST, "turn-cost", NUMBER, "C", "a fleet keeps only 0", 0},
    {0},
};

const command_spec fleet_command = {
    .name = "fleet",
    .operands = "[FILE]",
    .most_files = 1,
    .summary = "plan for many travellers that never collide",
    .details =
        "In each time step each traveller waits or moves to a neighbour, and no two share a\n"
        "cell or swap cells. Prints the sum of costs, and each one's cell at every time.\n"
        "A row of the CSV is start_x,start_y,goal_x,goal_y.",
    .example = "printf '...\\nX.X\\n' >bay.txt; printf '0,0,2,0\\n2,0,0,0\\n' | gridray fleet "
               "bay.txt --scen -",
    .tables = {own_options, world_options, rule_options, reading_options, map_reading_options,
               search_options},
};
