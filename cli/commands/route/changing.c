/* route --scen, for a scenario whose map changes between its queries. */
#include "route.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Without an operand, an ordinary scenario has its map on standard input, so the file must tell. A
 * pipe cannot be read twice, so it is taken for an ordinary one unless it is standard input. */
bool wants_changing_scenario(const session *s) {
    if (!given(s, OPTION_SCEN) || s->arguments.file_count)
        return false;
    const char *path = option(s, OPTION_SCEN)->text;
    struct stat status;
    input file;
    if (strcmp(path, "-") == 0 || isatty(STDIN_FILENO))
        return true;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || !input_try_open(&file, path))
        return false;
    bool changes = gridray_scenario_is_changing(file.data, file.size);
    input_close(&file);
    return changes;
}

static gridray_outcome answer_in_order(session *s, const gridray_scenario *scenario,
                                       gridray_map *map, double *costs) {
    size_t count = gridray_scenario_queries(scenario);
    gridray_router *router = gridray_router_new(s->context, map);
    gridray_outcome outcome = router ? GRIDRAY_YES : GRIDRAY_FAILED;
    for (size_t i = 0; i < count && outcome != GRIDRAY_FAILED; i++) {
        if (must_stop(s)) {
            outcome = GRIDRAY_LIMIT;
            break;
        }
        gridray_outcome own =
            gridray_scenario_change(s->context, scenario, i, map)
                ? gridray_route(s->context, router, gridray_scenario_starts(scenario)[i],
                                gridray_scenario_goals(scenario)[i])
                : GRIDRAY_FAILED;
        if (own == GRIDRAY_YES || own == GRIDRAY_NO)
            costs[i] = gridray_router_cost(router);
        else
            outcome = own;
    }
    gridray_router_free(router);
    return outcome;
}

static gridray_outcome run_on_new_map(session *s, const gridray_scenario *scenario) {
    size_t count = gridray_scenario_queries(scenario);
    double *costs = must_allocate(count, sizeof *costs);
    for (size_t i = 0; i < count; i++)
        costs[i] = NAN;
    gridray_map *map = gridray_scenario_map(s->context, scenario);
    gridray_outcome outcome = GRIDRAY_FAILED;
    if (make_world(s, NULL, &map) && movement_suits(s, map)) {
        catch_interrupts();
        double began = seconds_now();
        outcome = set_movement(s, map);
        double ready = seconds_now();
        if (outcome == GRIDRAY_YES)
            outcome = answer_in_order(s, scenario, map, costs);
        outcome =
            report_scenario(s, scenario, outcome, costs, ready - began, seconds_now() - ready);
    }
    gridray_map_free(map);
    free(costs);
    return outcome;
}

gridray_outcome run_changing_scenario(session *s) {
    if (given(s, OPTION_PREPARE) || given(s, OPTION_TABLES)) {
        complain("--%s is for a map that stays, and this scenario's changes",
                 given(s, OPTION_PREPARE) ? "prepare" : "tables");
        return GRIDRAY_FAILED;
    }
    input file;
    if (!input_open(&file, option(s, OPTION_SCEN)->text))
        return GRIDRAY_FAILED;
    s->reading = &file;
    gridray_scenario *scenario = read_changing_scenario(s, &file);
    gridray_outcome outcome = scenario ? run_on_new_map(s, scenario) : GRIDRAY_FAILED;
    gridray_scenario_free(scenario);
    input_close(&file);
    s->reading = NULL;
    return outcome;
}
