/* Fleets: the first plan against lacam0, and the improved plan against lacam3. */
#include "child.h"
#include "movingai.h"
#include "sections.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PATH_SIZE = 1024, LARGE_FLEET = 10000 };

struct fleet_case {
    const char *scenario;
    char map[PATH_SIZE];
    struct label name, count;
    size_t travellers;
};

/* The cost is NAN without a plan. */
struct fleet_result {
    double seconds, cost, bound, megabytes;
};

static struct fleet_case load_case(const char *scenario) {
    struct fleet_case found = {.scenario = scenario};
    size_t size = 0;
    char *text = read_file(scenario, &size);
    char named[PATH_SIZE];
    if (sscanf(text, "version %*s %*s %1023s", named) != 1)
        die("%s names no map", scenario);
    for (const char *row = text; (row = strstr(row + 1, named));)
        found.travellers++;
    free(text);
    /* The map lies beside the scenario, wherever it once was. */
    const char *slash = strrchr(named, '/');
    snprintf(found.name.text, sizeof found.name.text, "%.63s", slash ? slash + 1 : named);
    snprintf(found.map, sizeof found.map, "%.*s%s", (int)(strrchr(scenario, '/') + 1 - scenario),
             scenario, found.name.text);
    snprintf(found.count.text, sizeof found.count.text, "%zu", found.travellers);
    found.name.text[strcspn(found.name.text, ".")] = '\0';
    return found;
}

static double figure_after(const char *text, const char *key) {
    const char *found = strstr(text, key);
    return found ? strtod(found + strlen(key), NULL) : NAN;
}

static struct fleet_result run_gridray(const struct fleet_case *job, const char *improve) {
    const char *command[] = {
        GRIDRAY_CLI_PATH, "fleet", job->map,    "--scen", job->scenario, "--json",
        "--time-limit",   "60",    "--improve", improve,  NULL};
    struct child_result run = run_child(command, 0);
    if (run.status != 0 && run.status != GRIDRAY_LIMIT)
        report_wrong_answer("%s: gridray ended with %d", job->name.text, run.status);
    size_t size = 0;
    char *text = read_file(scratch_output(), &size);
    struct fleet_result result = {figure_after(text, "\"plan_seconds\":"),
                                  run.status ? NAN : figure_after(text, "\"sum_of_costs\":"),
                                  figure_after(text, "\"lower_bound\":"), run.peak_megabytes};
    free(text);
    return result;
}

/* Both peers take the same options, and time themselves from when the files are read. */
static struct fleet_result run_lacam(const char *program, const struct fleet_case *job,
                                     const char *seconds, const char *flag) {
    const char *command[] = {
        program, "-m",    job->map, "-i", job->scenario,   "-N", job->count.text,
        "-t",    seconds, "-l",     "-o", scratch_extra(), flag, NULL};
    struct fleet_result result = {NAN, NAN, NAN, NAN};
    if (!program)
        return result;
    struct child_result run = run_child(command, 0);
    if (run.status != 0)
        return result;
    size_t size = 0;
    char *text = read_file(scratch_extra(), &size);
    if (figure_after(text, "\nsolved=") == 1)
        result = (struct fleet_result){figure_after(text, "\ncomp_time=") / 1000,
                                       figure_after(text, "\nsoc="),
                                       figure_after(text, "\nsoc_lb="), run.peak_megabytes};
    free(text);
    return result;
}

static void print_cell(double value, int decimals, const char *unit) {
    if (isnan(value))
        fputs(" - |", stdout);
    else
        printf(" %.*f%s |", decimals, value, unit);
}

static void add_ratio(struct geometric_mean *mean, double ratio) {
    if (!isnan(ratio))
        add_to_mean(mean, ratio);
}

static void compare_first_plans(const struct settings *settings, const glob_t *scenarios) {
    struct geometric_mean speed = {0};
    struct geometric_mean cost = {0};
    puts("The first plan, on one thread. lacam0 has --no_dist_table_init.\n");
    start_table("| map | travellers | gridray | lacam0 | speed | sum of costs, of lacam0's "
                "| memory | lacam0's |");
    for (size_t i = 0; i < scenarios->gl_pathc; i++) {
        struct fleet_case job = load_case(scenarios->gl_pathv[i]);
        struct fleet_result ours = run_gridray(&job, "0");
        struct fleet_result peer = run_lacam(settings->lacam0, &job, "120", "--no_dist_table_init");
        if (!isnan(peer.bound) && peer.bound != ours.bound)
            report_wrong_answer("%s: the lower bounds differ", job.name.text);
        printf("| %s | %zu |", job.name.text, job.travellers);
        print_cell(ours.seconds * 1000, 0, " ms");
        print_cell(peer.seconds * 1000, 0, " ms");
        print_cell(peer.seconds / ours.seconds, 1, "×");
        print_cell(ours.cost / peer.cost, 3, "");
        print_cell(ours.megabytes, 0, " MB");
        print_cell(peer.megabytes, 0, " MB");
        putchar('\n');
        if (job.travellers < LARGE_FLEET) {
            add_ratio(&speed, peer.seconds / ours.seconds);
            add_ratio(&cost, ours.cost / peer.cost);
        }
    }
    if (cost.count)
        printf("\nGeometric mean, below %d travellers: %.1f× as fast, at %.3f of the cost.\n",
               LARGE_FLEET, mean_value(&speed), mean_value(&cost));
}

static void compare_improved_plans(const struct settings *settings, const glob_t *scenarios) {
    static const char *const seconds[] = {"0.5", "5"};
    struct geometric_mean means[COUNT_OF(seconds)] = {{0}};
    puts("The sum of costs over its lower bound, on all cores.\n");
    start_table("| map | lacam3, 5 s | gridray, 0.5 s | gridray, 5 s |");
    for (size_t i = 0; i < scenarios->gl_pathc; i++) {
        struct fleet_case job = load_case(scenarios->gl_pathv[i]);
        if (job.travellers >= LARGE_FLEET)
            continue;
        struct fleet_result peer = run_lacam(settings->lacam3, &job, "5", NULL);
        printf("| %s |", job.name.text);
        print_cell(peer.cost / peer.bound, 4, "");
        for (size_t k = 0; k < COUNT_OF(seconds); k++) {
            struct fleet_result ours = run_gridray(&job, seconds[k]);
            print_cell(ours.cost / ours.bound, 4, "");
            add_ratio(&means[k], ours.cost / peer.cost);
        }
        putchar('\n');
    }
    if (means[1].count)
        printf("\nGeometric mean where lacam3 has a plan: %.3f of its cost after 0.5 s, and %.3f "
               "after 5 s.\n",
               mean_value(&means[0]), mean_value(&means[1]));
}

static void with_scenarios(const struct settings *settings, const char *peer, const char *option,
                           void (*compare)(const struct settings *, const glob_t *)) {
    glob_t scenarios;
    if (!find_shared(settings, "maps/fleet/*.scen", &scenarios))
        return;
    if (!peer)
        printf("The peer is skipped: give %s PATH.\n\n", option);
    compare(settings, &scenarios);
    globfree(&scenarios);
}

void bench_fleet(const struct settings *settings) {
    with_scenarios(settings, settings->lacam0, "--lacam0", compare_first_plans);
}

void bench_improve(const struct settings *settings) {
    with_scenarios(settings, settings->lacam3, "--lacam3", compare_improved_plans);
}
