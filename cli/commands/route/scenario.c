/* route --scen */
#include "json_out.h"
#include "route.h"

#include <math.h>
#include <stdlib.h>

static bool is_mismatch(double cost, double length) {
    if (isinf(cost) || isinf(length))
        return !isnan(cost) && cost != length;
    return fabs(cost - length) > fmax(0.01, length * 1e-5);
}

static void print_length(const char *before, double length) {
    if (isinf(length))
        printf("%s no path", before);
    else
        printf("%s %.8g", before, length);
}

static void print_mismatch(const gridray_scenario *scenario, size_t index, double cost) {
    gridray_point from = gridray_scenario_starts(scenario)[index];
    gridray_point to = gridray_scenario_goals(scenario)[index];
    printf("query %zu, from %d,%d to %d,%d:", index + 1, from.x, from.y, to.x, to.y);
    print_length(" found", cost);
    print_length(", but the scenario says", gridray_scenario_lengths(scenario)[index]);
    putchar('\n');
}

gridray_outcome report_scenario(session *s, const gridray_scenario *scenario,
                                gridray_outcome outcome, const double *costs,
                                double prepare_seconds, double query_seconds) {
    if (conclude(s, outcome) == GRIDRAY_FAILED)
        return outcome;
    size_t count = gridray_scenario_queries(scenario);
    json_t *listed = json_array();
    size_t mismatches = 0;
    size_t unanswered = 0;
    for (size_t i = 0; i < count; i++) {
        bool wrong = is_mismatch(costs[i], gridray_scenario_lengths(scenario)[i]);
        mismatches += wrong;
        unanswered += isnan(costs[i]) != 0;
        if (given(s, OPTION_JSON))
            json_array_append_new(listed,
                                  isnan(costs[i]) ? json_string("limit") : json_number(costs[i]));
        else if (wrong)
            print_mismatch(scenario, i, costs[i]);
    }
    if (given(s, OPTION_JSON))
        json_print(json_pack("{s:I,s:I,s:I,s:f,s:f,s:O}", "queries", (json_int_t)count,
                             "mismatches", (json_int_t)mismatches, "unanswered",
                             (json_int_t)unanswered, "prepare_seconds", prepare_seconds,
                             "query_seconds", query_seconds, "costs", listed));
    else if (unanswered)
        printf("%zu queries, %zu mismatches, %zu unanswered at the limit\n", count, mismatches,
               unanswered);
    else
        printf("%zu queries, %zu mismatches\n", count, mismatches);
    json_decref(listed);
    return outcome == GRIDRAY_YES && mismatches ? GRIDRAY_NO : outcome;
}

static gridray_outcome answer_scenario(session *s, gridray_map *map,
                                       const gridray_scenario *scenario, double prepare_seconds) {
    size_t count = gridray_scenario_queries(scenario);
    double *costs = must_allocate(count, sizeof *costs);
    const gridray_point *starts = gridray_scenario_starts(scenario);
    const gridray_point *goals = gridray_scenario_goals(scenario);
    catch_interrupts();
    double began = seconds_now();
    gridray_outcome outcome =
        given(s, OPTION_ANY_ANGLE)
            ? gridray_any_angle_batch(s->context, gridray_map_traveller(map), starts, goals, count,
                                      threads_wanted(s), GRIDRAY_ANY_ANGLE_TOP_LEFT, costs)
            : gridray_route_batch(s->context, map, starts, goals, count, threads_wanted(s), costs);
    outcome = report_scenario(s, scenario, outcome, costs, prepare_seconds, seconds_now() - began);
    free(costs);
    return outcome;
}

gridray_outcome run_scenario(session *s, gridray_map *map, double prepare_seconds) {
    input file;
    if (!input_open(&file, option(s, OPTION_SCEN)->text))
        return GRIDRAY_FAILED;
    s->reading = &file;
    gridray_scenario *scenario = gridray_scenario_read(s->context, file.data, file.size, map);
    gridray_outcome outcome =
        scenario ? answer_scenario(s, map, scenario, prepare_seconds) : report_error(s);
    gridray_scenario_free(scenario);
    input_close(&file);
    s->reading = NULL;
    return outcome;
}
