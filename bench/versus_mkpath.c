/* Saved tables against JPS+BB+, as mkpath's example jps_plus_bb has it. That example prints each
 * path while its clock runs. Change it to keep the costs, and print them afterwards, one a line. */
#include "child.h"
#include "movingai.h"
#include "routers.h"
#include "sections.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* Both sides answer the sample this many times in a row, so both have warm caches. */
enum { SAMPLE = 1000, ROUNDS = 10 };

/* Building is in CPU time, on one thread. */
struct entrant {
    double build_seconds, load_seconds, query_seconds;
    double megabytes;
};

static double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static double time_our_queries(gridray_context *context, const struct workload *workload,
                               const gridray_map *map) {
    gridray_router *router = gridray_router_new(context, map);
    double *costs = allocate(workload->queries, sizeof *costs);
    struct timings timings = {0};
    while (wants_another_pass(&timings)) {
        double start = now();
        for (size_t round = 0; round < ROUNDS; round++) {
            for (size_t query = 0; query < workload->queries; query++) {
                costs[query] = answer_query(context, router, workload, query);
            }
        }
        record_pass(&timings, now() - start);
    }
    check_published(workload, costs);
    free(costs);
    gridray_router_free(router);
    return timings.best / (double)(ROUNDS * workload->queries);
}

static struct entrant run_saved_tables(const struct workload *workload) {
    gridray_context *context = new_context();
    gridray_map *map = workload_map(context, workload);
    gridray_traveller *traveller = gridray_map_traveller(map);
    void *bytes;
    size_t size;
    double start = cpu_seconds();
    if (gridray_tables_build(context, traveller, 0, 1, &bytes, &size) != GRIDRAY_YES)
        die_of(context);
    struct entrant ours = {.build_seconds = cpu_seconds() - start, .megabytes = (double)size / 1e6};
    struct timings loads = {0};
    while (wants_another_pass(&loads)) {
        start = now();
        if (!gridray_traveller_load_tables(context, traveller, bytes, size))
            die_of(context);
        record_pass(&loads, now() - start);
    }
    gridray_free(bytes);
    ours.load_seconds = loads.best;
    ours.query_seconds = time_our_queries(context, workload, map);
    gridray_map_free(map);
    gridray_context_free(context);
    return ours;
}

/* The peer saves its tables beside the map, so it gets a copy. */
static void write_peer_files(const struct workload *workload, const char *map_path) {
    size_t size;
    char *text = read_file(map_path, &size);
    FILE *map = fopen(scratch_extra(), "wb");
    FILE *rows = fopen(scratch_input(), "w");
    if (!map || !rows)
        die("cannot write the files for mkpath");
    fwrite(text, 1, size, map);
    free(text);
    fputs("version 1\n", rows);
    for (size_t i = 0; i < ROUNDS * workload->queries; i++) {
        gridray_point from = workload->from[i % workload->queries];
        gridray_point to = workload->to[i % workload->queries];
        fprintf(rows, "0 %s %d %d %d %d %d %d 0\n", strrchr(scratch_extra(), '/') + 1,
                workload->width, workload->height, from.x, from.y, to.x, to.y);
    }
    if (fclose(map) != 0 || fclose(rows) != 0)
        die("cannot write the files for mkpath");
}

static void expect_success(const char *program, int status) {
    size_t size;
    if (status != 0)
        die("%s ended with status %d:\n%s", program, status, read_file(scratch_errors(), &size));
}

/* It reports a time such as "Search: 1.25ms". */
static double read_search_time(void) {
    size_t size;
    char *text = read_file(scratch_errors(), &size);
    const char *figure = strstr(text, "Search:");
    if (!figure)
        die("mkpath printed no time");
    char *unit;
    double number = strtod(figure + strlen("Search:"), &unit);
    double seconds = number * (*unit == 's' ? 1 : *unit == 'm' ? 1e-3 : 1e-6);
    free(text);
    return seconds;
}

static void check_peer_costs(const struct workload *workload) {
    size_t size;
    char *text = read_file(scratch_output(), &size);
    if (strchr(text, '['))
        die("mkpath prints its paths while it is timed; see bench/versus_mkpath.c");
    char *rest = text;
    for (size_t query = 0; query < workload->queries; query++)
        if (!matches_published(strtod(rest, &rest), workload->lengths[query]))
            die("mkpath's cost %zu on %s is not as published", query, workload->name.text);
    free(text);
}

/* False if it does not prepare in the time allowed. */
static bool run_mkpath(const struct settings *settings, const struct workload *workload,
                       const char *map_path, struct entrant *peer) {
    enum { TIMED_OUT = 124 };
    char allowance[32];
    char tables_path[PATH_MAX];
    snprintf(allowance, sizeof allowance, "%ld", settings->peer_time);
    snprintf(tables_path, sizeof tables_path, "%s.bb+", scratch_extra());
    write_peer_files(workload, map_path);
    const char *const prepare[] = {"timeout",    "--foreground",        allowance,
                                   "env",        "RAYON_NUM_THREADS=1", settings->mkpath,
                                   "--generate", scratch_extra(),       NULL};
    struct child_result built = run_child(prepare, 0);
    if (built.status != TIMED_OUT) {
        expect_success(settings->mkpath, built.status);
        struct timings timings = {0};
        while (wants_another_pass(&timings)) {
            expect_success(
                settings->mkpath,
                run_child((const char *const[]){settings->mkpath, scratch_input(), NULL}, 0)
                    .status);
            record_pass(&timings, read_search_time());
        }
        check_peer_costs(workload);
        struct stat file;
        *peer = (struct entrant){
            .build_seconds = built.cpu_seconds,
            .query_seconds = timings.best / (double)(ROUNDS * workload->queries),
            .megabytes = stat(tables_path, &file) == 0 ? (double)file.st_size / 1e6 : NAN};
    }
    unlink(tables_path);
    return built.status != TIMED_OUT;
}

void bench_saved_tables(const struct settings *settings) {
    glob_t maps;
    if (!find_maps(settings, &maps))
        return;
    if (settings->mkpath)
        printf("The peer has %ld s to prepare each map.\n\n", settings->peer_time);
    else
        puts("The comparison is skipped: it needs `--mkpath`.\n");
    start_table("| map | file | build | load | query | peer's file | peer's build | peer's query | "
                "build ratio | query ratio |");
    struct geometric_mean builds = {0};
    struct geometric_mean queries = {0};
    for (size_t i = 0; i < maps.gl_pathc; i++) {
        struct workload workload = load_scenario(maps.gl_pathv[i], settings->every, SAMPLE);
        struct entrant peer;
        bool compared =
            settings->mkpath && run_mkpath(settings, &workload, maps.gl_pathv[i], &peer);
        struct entrant ours = run_saved_tables(&workload);
        printf("| %s | %.1f MB | %s | %s | %s |", workload.name.text, ours.megabytes,
               duration(ours.build_seconds).text, duration(ours.load_seconds).text,
               duration(ours.query_seconds).text);
        if (compared) {
            add_to_mean(&builds, peer.build_seconds / ours.build_seconds);
            add_to_mean(&queries, peer.query_seconds / ours.query_seconds);
            printf(" %.1f MB | %s | %s | %.0f× | %.2f× |\n", peer.megabytes,
                   duration(peer.build_seconds).text, duration(peer.query_seconds).text,
                   peer.build_seconds / ours.build_seconds,
                   peer.query_seconds / ours.query_seconds);
        } else {
            puts(settings->mkpath ? " | out of time | | | |" : " | | | | |");
        }
        free_workload(&workload);
    }
    if (queries.count)
        printf("| **geometric mean** | | | | | | | | **%.0f×** | **%.2f×** |\n",
               mean_value(&builds), mean_value(&queries));
    globfree(&maps);
}
