/* The benchmark's command line. */
#include "sections.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct section {
    const char *name;
    void (*run)(const struct settings *settings);
    const char *title;
} sections[] = {
    /* First, since memory that other sections leave behind would count in its children's peaks. */
    {"growth", bench_growth, "each reader and command, against ten times the input"},
    {"trace", bench_trace, "a large board, against wc -l"},
    {"bestentry", bench_best_entry, "the best beam from outside, against one trace and many"},
    {"ball", bench_ball, "long and crowded cases"},
    {"levels", bench_levels, "mirrors to turn and to place, against clingo"},
    {"drafts", bench_drafts,
     "levels as designers draft them, against the tool in GRIDRAY_BASELINE"},
    {"cards", bench_cards, "every solution of real 5×5 challenge cards"},
    {"generate", bench_generate, "packs, and their difficulty against a plain search"},
    {"steps", bench_steps, "8 moves, any corners, fewest steps, against libtcod A*"},
    {"octile", bench_octile, "no preparation, against Warthog jps2"},
    {"prepared", bench_prepared, "octile with tables, against Warthog jps2+"},
    {"tables", bench_saved_tables, "octile with saved tables, against JPS+BB+"},
    {"anyangle", bench_any_angle, "paths at any angle, against Polyanya and EPS"},
    {"four", bench_four, "4 moves, against libtcod A*"},
    {"terrain", bench_terrain, "costs on cells, against libtcod A*"},
    {"fleet", bench_fleet, "the first plan of a fleet, against lacam0"},
    {"improve", bench_improve, "a fleet's plan after 5 s, against lacam3"},
    {"features", bench_features, "mud, a road, a portal or ponds, against the map without them"},
    {"matrix", bench_matrix, "100×100 distances on terrain as a batch, against 100 fields"},
    {"colony", bench_colony, "the example of 200 units, with 2 ms a frame"},
    {"threads", bench_threads, "a batch on 2 threads, against 1"},
    {"living", bench_living, "a cave with doors, against libtcod A*"},
    {"onestep", bench_onestep, "short queries and edits on a large map, against a small one"},
};

static void print_usage(FILE *stream) {
    fputs("usage: gridray_bench [--shared DIR] [--warthog PATH] [--every N] [--time-out N]\n"
          "                     [SECTION...]\n\n"
          "  --shared DIR    holds maps/movingai, levels and baselines (default ../shared)\n"
          "  --warthog PATH  a warthog-jps program; its rows are skipped without one\n"
          "  --polyanya PATH, --eps PATH\n"
          "                  the `run` programs of those any-angle entries; likewise\n"
          "  --mkpath PATH   mkpath's example jps_plus_bb; likewise\n"
          "  --peer-time N   seconds that it has to prepare a map (default 300)\n"
          "  --lacam0 PATH, --lacam3 PATH\n"
          "                  the `main` programs of those fleet planners; likewise\n"
          "  --every N       give both sides each Nth scenario row (default: an even sample)\n"
          "  --time-out N    stop clingo and gridray after N seconds on a level (default 20)\n\n"
          "Sections (default: all):\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        fprintf(stream, "  %-9s %s\n", sections[i].name, sections[i].title);
    fputs("\nExit status: 1 for a wrong answer, 2 for an error, else 0.\n", stream);
}

static size_t section_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        if (strcmp(name, sections[i].name) == 0)
            return i;
    die("no section or option is called '%s'; see --help", name);
}

static long whole_number(const char *name, const char *value) {
    char *end;
    long number = strtol(value, &end, 10);
    if (*end || number < 1)
        die("%s needs a whole number from 1, not '%s'", name, value);
    return number;
}

static void set_option(struct settings *settings, const char *name, const char *value) {
    if (!value)
        die("%s needs a value; see --help", name);
    if (strcmp(name, "--shared") == 0) {
        settings->shared = value;
    } else if (strcmp(name, "--warthog") == 0) {
        if (access(value, X_OK) != 0)
            die("%s is not a program", value);
        settings->warthog = value;
    } else if (strcmp(name, "--polyanya") == 0) {
        settings->polyanya = value;
    } else if (strcmp(name, "--eps") == 0) {
        settings->eps = value;
    } else if (strcmp(name, "--mkpath") == 0) {
        settings->mkpath = value;
    } else if (strcmp(name, "--peer-time") == 0) {
        settings->peer_time = whole_number(name, value);
    } else if (strcmp(name, "--lacam0") == 0) {
        settings->lacam0 = value;
    } else if (strcmp(name, "--lacam3") == 0) {
        settings->lacam3 = value;
    } else if (strcmp(name, "--every") == 0) {
        settings->every = (size_t)whole_number(name, value);
    } else if (strcmp(name, "--time-out") == 0) {
        settings->time_out = whole_number(name, value);
    } else {
        die("no option is called %s; see --help", name);
    }
}

int main(int argc, char **argv) {
    struct settings settings = {.shared = "../shared", .peer_time = 300, .time_out = 20};
    bool chosen[COUNT_OF(sections)] = {false};
    bool all = true;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0) {
            print_usage(stdout);
            return 0;
        }
        if (strncmp(argv[i], "--", 2) == 0) {
            set_option(&settings, argv[i], argv[i + 1]);
            i++;
        } else {
            chosen[section_named(argv[i])] = true;
            all = false;
        }
    }

    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("# gridray %s benchmark\n", gridray_version());
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        if (!all && !chosen[i])
            continue;
        printf("\n## %s: %s\n\n", sections[i].name, sections[i].title);
        double start = now();
        sections[i].run(&settings);
        fprintf(stderr, "(%s took %.1f s)\n", sections[i].name, now() - start);
    }
    return any_wrong_answer() ? 1 : 0;
}
