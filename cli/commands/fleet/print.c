#include "print.h"
#include "json_out.h"
#include "options.h"
#include "output.h"
#include "picture.h"
#include "world.h"

#include <stdlib.h>
#include <string.h>

static void print_paths(const fleet_job *job, bool json) {
    size_t room = (size_t)gridray_fleet_makespan(job->fleet) + 1;
    gridray_point *cells = must_allocate(room, sizeof *cells);
    for (size_t member = 0; member < gridray_fleet_size(job->fleet); member++) {
        if (json)
            fputs(member ? ",[" : "[", stdout);
        else
            printf("%zu:", member + 1);
        size_t count = gridray_fleet_path(job->fleet, member, cells, room);
        for (size_t time = 0; time < count; time++) {
            fputs(!json ? " " : time ? "],[" : "[", stdout);
            print_point(job->map, stdout, cells[time]);
        }
        fputs(json ? "]]" : "\n", stdout);
    }
    free(cells);
}

static json_t *figure_if(bool known, uint64_t figure) {
    return known ? json_integer((json_int_t)figure) : json_null();
}

static void print_fleet_json(const fleet_job *job, gridray_outcome outcome) {
    bool found = outcome == GRIDRAY_YES;
    uint64_t bound = gridray_fleet_lower_bound(job->fleet);
    const char *status = found ? "found" : outcome == GRIDRAY_NO ? "impossible" : "limit";
    json_print_begin(json_pack("{s:s,s:o,s:o,s:o,s:f}", "status", status, "sum_of_costs",
                               figure_if(found, gridray_fleet_sum_of_costs(job->fleet)), "makespan",
                               figure_if(found, gridray_fleet_makespan(job->fleet)), "lower_bound",
                               figure_if(found || bound, bound), "plan_seconds", job->seconds));
    fputs(",\"paths\":[", stdout);
    if (found)
        print_paths(job, true);
    putchar(']');
    json_print_end();
}

/* The fleet only says that there is no plan. A route tells whether one alone is to blame. */
static void tell_why_impossible(const fleet_job *job) {
    const gridray_fleet *fleet = job->fleet;
    if (gridray_fleet_lower_bound(fleet)) {
        puts("impossible: each traveller has a way, but they cannot all get past each other");
        return;
    }
    gridray_router *router = gridray_router_new(NULL, job->map);
    size_t member = 0;
    while (member < gridray_fleet_size(fleet) &&
           gridray_route(NULL, router, gridray_fleet_position(fleet, member),
                         gridray_fleet_goal(fleet, member)) != GRIDRAY_NO)
        member++;
    gridray_router_free(router);
    if (member < gridray_fleet_size(fleet))
        printf("impossible: traveller %zu has no way to its goal\n", member + 1);
    else
        puts("impossible: a traveller has no way to its goal");
}

static bool animate(const fleet_job *job) {
    session *s = job->s;
    char *svg = gridray_fleet_svg(s->context, job->fleet);
    bool written = svg != NULL;
    if (!svg)
        report_error(s);
    else if (picture_is_the_answer(s))
        fputs(svg, stdout);
    else
        written = write_whole_file(option(s, OPTION_OUTPUT)->text, svg, strlen(svg));
    gridray_free(svg);
    return written;
}

gridray_outcome print_fleet(const fleet_job *job, gridray_outcome outcome) {
    session *s = job->s;
    /* The plan is printed even so, since it may have taken long. */
    bool undrawn = given(s, OPTION_OUTPUT) && outcome == GRIDRAY_YES && !animate(job);
    if (given(s, OPTION_JSON)) {
        print_fleet_json(job, outcome);
    } else if (outcome == GRIDRAY_NO && !picture_is_the_answer(s)) {
        tell_why_impossible(job);
    } else if (outcome == GRIDRAY_YES && !picture_is_the_answer(s)) {
        printf("sum of costs %llu, lower bound %llu, makespan %llu\n",
               (unsigned long long)gridray_fleet_sum_of_costs(job->fleet),
               (unsigned long long)gridray_fleet_lower_bound(job->fleet),
               (unsigned long long)gridray_fleet_makespan(job->fleet));
        print_paths(job, false);
    }
    if (given(s, OPTION_OUTPUT) && outcome != GRIDRAY_YES)
        complain("there is no plan to draw");
    return undrawn ? GRIDRAY_FAILED : outcome;
}
