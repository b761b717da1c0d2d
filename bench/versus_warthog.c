/* The Moving AI scenarios under their own rules, against Warthog. */
#include "movingai.h"
#include "preparation.h"
#include "routers.h"
#include "sections.h"

#include <stdio.h>
#include <stdlib.h>

enum { SAMPLE = 1000 };

struct contest {
    const char *header;
    const char *algorithm;
    enum mode mode;
};

struct means {
    struct geometric_mean still, moving;
};

static void run_map(const struct settings *settings, const struct contest *contest,
                    const char *map_path, struct means *means) {
    struct workload workload = load_scenario(map_path, settings->every, SAMPLE);
    struct run ours = run_gridray(&workload, contest->mode);
    struct run peer = run_warthog(&workload, settings->warthog, contest->algorithm, map_path);
    struct label answers = compare_costs(&workload, ours.costs, peer.costs, matches_published);
    bool right = check_published(&workload, ours.costs);
    double ratio = peer.seconds / ours.seconds;
    add_to_mean(&means->still, ratio);
    printf("| %s | %zu | %s | %s | %.2f× |", workload.name.text, workload.queries,
           duration(ours.seconds).text, duration(peer.seconds).text, ratio);
    if (contest->mode == UNPREPARED) {
        struct run moving = run_gridray(&workload, MOVING_WALL);
        right = check_published(&workload, moving.costs) && right;
        add_to_mean(&means->moving, peer.seconds / moving.seconds);
        printf(" %s | %.2f× |", duration(moving.seconds).text, peer.seconds / moving.seconds);
        free(moving.costs);
    }
    printf(" %s |\n", right ? answers.text : "**not as published**");
    free(ours.costs);
    free(peer.costs);
    free_workload(&workload);
}

static void run_contest(const struct settings *settings, const struct contest *contest,
                        const glob_t *maps) {
    if (!settings->warthog) {
        puts("Skipped: the comparison needs `--warthog`.");
        return;
    }
    puts("Times are for one query, with a new router for each pass. Costs are checked against the "
         "published lengths.");
    if (contest->mode == UNPREPARED)
        puts("Under \"moving wall\", a random cell of the floor is shut and opened again before "
             "every "
             "query, so that the lengths stay as published.");
    putchar('\n');
    start_table(contest->header);
    struct means means = {0};
    for (size_t i = 0; i < maps->gl_pathc; i++)
        run_map(settings, contest, maps->gl_pathv[i], &means);
    printf("| **geometric mean** | | | | **%.2f×** |", mean_value(&means.still));
    if (contest->mode == UNPREPARED)
        printf(" | **%.2f×** |", mean_value(&means.moving));
    puts(" |");
}

static void print_preparation(const glob_t *maps) {
    puts("\nPreparation, with memory beyond that of the unprepared map:\n");
    start_table("| map | size | time | bytes a cell kept | at peak |");
    for (size_t i = 0; i < maps->gl_pathc; i++) {
        struct workload workload = load_scenario(maps->gl_pathv[i], 0, 1);
        struct preparation cost = measure_preparation(&workload);
        printf("| %s | %d×%d | %s | %.1f | %.1f |\n", workload.name.text, workload.width,
               workload.height, duration(cost.seconds).text, cost.kept, cost.peak);
        free_workload(&workload);
    }
}

void bench_octile(const struct settings *settings) {
    static const struct contest contest = {
        "| map | queries | gridray | jps2 | ratio | moving wall | ratio | answers |", "jps2",
        UNPREPARED};
    glob_t maps;
    if (!find_maps(settings, &maps))
        return;
    run_contest(settings, &contest, &maps);
    globfree(&maps);
}

void bench_prepared(const struct settings *settings) {
    static const struct contest contest = {"| map | queries | gridray | jps2+ | ratio | answers |",
                                           "jps2+", PREPARED};
    glob_t maps;
    if (!find_maps(settings, &maps))
        return;
    run_contest(settings, &contest, &maps);
    print_preparation(&maps);
    globfree(&maps);
}
