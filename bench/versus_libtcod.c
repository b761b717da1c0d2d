/* The Moving AI maps under other rules and costs, against libtcod. */
#include "movingai.h"
#include "routers.h"
#include "sections.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

struct contest {
    void (*adapt)(struct workload *workload);
    size_t sample; /* queries a map, few enough for libtcod to answer in seconds */
    bool also_prepared;
};

static void use_steps(struct workload *workload) {
    workload->corners = GRIDRAY_CORNERS_ANY;
    workload->metric = GRIDRAY_METRIC_STEPS;
}

static void use_four_moves(struct workload *workload) {
    workload->moves = 4;
}

static void add_patches(struct workload *workload) {
    uint64_t random = 4;
    for (int32_t left = workload->width * workload->height / 1500; left > 0; left--) {
        int32_t x = (int32_t)random_below(&random, (uint32_t)workload->width);
        int32_t y = (int32_t)random_below(&random, (uint32_t)workload->height);
        int32_t radius = 4 + (int32_t)random_below(&random, 25);
        paint_disc(workload, (gridray_point){x, y}, radius, 2 + random_below(&random, 8));
    }
}

static void add_noise(struct workload *workload) {
    uint64_t random = 5;
    for (int32_t y = 0; y < workload->height; y++)
        for (int32_t x = 0; x < workload->width; x++)
            paint_disc(workload, (gridray_point){x, y}, 0, 1 + random_below(&random, 9));
}

static double time_prepared(struct workload *workload, const double *unprepared_costs) {
    struct run run = run_gridray(workload, PREPARED);
    for (size_t query = 0; query < workload->queries; query++)
        if (!same_cost(run.costs[query], unprepared_costs[query]))
            report_wrong_answer("%s: preparing changed cost %zu", workload->name.text, query);
    free(run.costs);
    return run.seconds;
}

static void run_contest(const struct settings *settings, struct contest contest) {
    glob_t maps;
    if (!find_maps(settings, &maps))
        return;
    start_table(contest.also_prepared
                    ? "| map | queries | gridray | libtcod | ratio | prepared | ratio | answers |"
                    : "| map | queries | gridray | libtcod | ratio | answers |");
    struct geometric_mean mean = {0};
    struct geometric_mean prepared_mean = {0};
    for (size_t i = 0; i < maps.gl_pathc; i++) {
        struct workload workload = load_scenario(maps.gl_pathv[i], settings->every, contest.sample);
        contest.adapt(&workload);
        struct run ours = run_gridray(&workload, UNPREPARED);
        struct run peer = run_libtcod(&workload);
        double prepared = contest.also_prepared ? time_prepared(&workload, ours.costs) : 0;
        struct label answers = compare_costs(&workload, ours.costs, peer.costs, same_cost);
        double ratio = peer.seconds / ours.seconds;
        add_to_mean(&mean, ratio);
        printf("| %s | %zu | %s | %s | %.1f× |", workload.name.text, workload.queries,
               duration(ours.seconds).text, duration(peer.seconds).text, ratio);
        if (contest.also_prepared) {
            add_to_mean(&prepared_mean, peer.seconds / prepared);
            printf(" %s | %.1f× |", duration(prepared).text, peer.seconds / prepared);
        }
        printf(" %s |\n", answers.text);
        free(ours.costs);
        free(peer.costs);
        free_workload(&workload);
    }
    printf("| **geometric mean** | | | | **%.1f×** |", mean_value(&mean));
    if (contest.also_prepared)
        printf(" | **%.1f×** |", mean_value(&prepared_mean));
    puts(" |");
    globfree(&maps);
}

void bench_steps(const struct settings *settings) {
    puts("Times are for one query.\n");
    run_contest(settings, (struct contest){.adapt = use_steps, .sample = 60});
}

void bench_four(const struct settings *settings) {
    puts("Times are for one query.\n");
    run_contest(settings, (struct contest){use_four_moves, 40, true});
}

void bench_terrain(const struct settings *settings) {
    puts("8 moves, octile, no cut corners. Times are for one query.\n");
    puts("Round patches that cost 2 to 9, on floor that costs 1:\n");
    run_contest(settings, (struct contest){add_patches, 16, true});
    puts("\nEvery cell costs 1 to 9, at random:\n");
    run_contest(settings, (struct contest){add_noise, 16, true});
}
