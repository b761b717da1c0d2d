/* Each reader and command on an input, and on one with ten times the cells. */
#include "child.h"
#include "sections.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

/* How a grid of floor with scattered walls is written. */
struct spelling {
    const char *header; /* a format that takes the side twice */
    const char *floor, *wall, *between_cells, *between_rows, *footer;
};

static const struct spelling compact = {"", ".", "#", "", "\n", "\n"};
static const struct spelling spaced = {"", ".", "#", " ", "\n", "\n"};
static const struct spelling string = {"\"", ".", "#", "", "\\n", "\"\n"};
static const struct spelling list = {"[\"", ".", "#", "", "\", \"", "\"]\n"};
static const struct spelling moving_ai = {
    "type octile\nheight %d\nwidth %d\nmap\n", ".", "@", "", "\n", "\n"};
static const struct spelling text_pgm = {"P2 %d %d 255\n", "254", "0", " ", "\n", "\n"};
static const struct spelling binary_pgm = {"P5 %d %d 255\n", "\xfe", "\x01", "", "", ""};
static const struct spelling csv = {"", "1.5", "0", ",", "\n", "\n"};
static const struct spelling json = {"[[", "1.5", "0", ",", "],\n[", "]]\n"};
static const struct spelling mirrors = {"", ".", "|", "", "\n", "\n"};

struct job {
    const char *name;
    void (*write)(FILE *out, const struct job *job, int side);
    const struct spelling *spelling;
    int side;
    const char *arguments; /* the input's path follows them; CORNER is the last cell */
};

static void write_grid(FILE *out, const struct job *job, int side) {
    const struct spelling *spelling = job->spelling;
    uint64_t random = 1;
    fprintf(out, spelling->header, side, side);
    for (int y = 0; y < side; y++) {
        fputs(y ? spelling->between_rows : "", out);
        for (int x = 0; x < side; x++) {
            bool near_an_end = x + y < 20 || x + y > 2 * side - 20;
            fputs(x ? spelling->between_cells : "", out);
            fputs(!near_an_end && random_below(&random, 100) < 3 ? spelling->wall : spelling->floor,
                  out);
        }
    }
    fputs(spelling->footer, out);
}

/* The beam winds through every row, by way of mirrors that are to turn if there is no spelling. */
static void write_serpent(FILE *out, const struct job *job, int side) {
    bool turnable = job->spelling == NULL;
    for (int y = 0; y < side; y++) {
        const char *mirror = y % 2 ? "/" : "\\";
        for (int x = 0; x < side; x++) {
            bool edge = x == 0 || x == side - 1;
            const char *cell = !edge ? "." : turnable ? "?" : mirror;
            if (y == 0 && x == 0)
                cell = ">";
            if (y == side - 1 && x == side / 2)
                cell = "*";
            fputs(cell, out);
        }
        fputc('\n', out);
    }
}

/* Cases whose ball goes down a staircase, with side * side triangles among them. */
static void write_staircase(FILE *out, const struct job *job, int side) {
    (void)job;
    int cases = side * side / 10000;
    fprintf(out, "%d\n", cases);
    for (int i = 0; i < cases; i++) {
        fputs("5001 5002\n0 0 0\n5000 5001 2\n10000\n", out);
        for (int step = 0; step < 5000; step++)
            fprintf(out, "%d %d 1\n%d %d 1\n", step, step + 1, step + 1, step + 1);
    }
}

static void write_scenario(FILE *out, const struct job *job, int side) {
    (void)job;
    fputs("version 1\n", out);
    for (int i = 0; i < side * side; i++)
        fputs("0\tm.map\t2\t1\t0\t0\t1\t0\t1\n", out);
    FILE *map = fopen(scratch_extra(), "w");
    if (!map || fputs("..\n", map) < 0 || fclose(map) != 0)
        die("cannot write %s", scratch_extra());
}

static void write_png(FILE *out, const struct job *job, int side) {
    (void)job;
    gridray_context *context = new_context();
    gridray_map *map = gridray_map_new(context, side, side, NULL);
    gridray_picture *picture = gridray_picture_of_map(context, map);
    size_t size = 0;
    void *png = gridray_picture_png(context, picture, 0, &size);
    if (!png)
        die_of(context);
    fwrite(png, 1, size, out);
    gridray_free(png);
    gridray_picture_free(picture);
    gridray_map_free(map);
    gridray_context_free(context);
}

#define READ "route --from 0,0 --to 0,0"
#define ROUTE "route --from 0,0 --to CORNER"

static const struct job jobs[] = {
    {"read a compact board", write_grid, &compact, 2000, "trace"},
    {"read a spaced board", write_grid, &spaced, 1000, "trace"},
    {"read a quoted board", write_grid, &string, 1000, "trace"},
    {"read a list of rows", write_grid, &list, 1000, "trace"},
    {"read a Moving AI map", write_grid, &moving_ai, 2000, READ},
    {"read a text PGM", write_grid, &text_pgm, 1000, READ},
    {"read a binary PGM", write_grid, &binary_pgm, 2000, READ},
    {"read a PNG", write_png, NULL, 1200, READ},
    {"read CSV", write_grid, &csv, 500, READ " --cells costs"},
    {"read JSON", write_grid, &json, 500, READ " --cells costs"},
    {"trace", write_serpent, &compact, 2000, "trace"},
    {"trace --best-entry", write_grid, &mirrors, 1000, "trace --best-entry"},
    {"solve", write_serpent, NULL, 1000, "solve"},
    {"solve, ball format", write_staircase, NULL, 317, "solve"},
    {"route", write_grid, &compact, 1000, ROUTE},
    {"route --smooth", write_grid, &moving_ai, 1000, ROUTE " --smooth"},
    {"route --radius", write_grid, &moving_ai, 1000, ROUTE " --radius 1"},
    {"route --prepare", write_grid, &moving_ai, 200, ROUTE " --prepare"},
    {"route --field", write_grid, &moving_ai, 300, "route --to 0,0 --field"},
    {"route --scen", write_scenario, NULL, 300, "route MAP --threads 1 --scen"},
    {"render, SVG", write_serpent, &compact, 80, "render -o -"},
    {"render, text", write_serpent, &compact, 1000, "render --show"},
    {"generate, 8 mazes", NULL, NULL, 200,
     "generate --kind maze --size SIZE --count 8 --threads 1 --json"},
    {"generate, pack", NULL, NULL, 10, "generate --threads 1 --json --count CELLS"},
};

static void write_input(const struct job *job, int side) {
    FILE *out = fopen(scratch_input(), "wb");
    if (out)
        job->write(out, job, side);
    if (!out || fclose(out) != 0)
        die("cannot write %s", scratch_input());
}

static struct child_result run_job(const struct job *job, int side) {
    enum { MOST_WORDS = 16 };
    char words[128], corner[32], size[32], cells[32];
    snprintf(words, sizeof words, "%s", job->arguments);
    snprintf(corner, sizeof corner, "%d,%d", side - 1, side - 1);
    snprintf(size, sizeof size, "%dx%d", side, side);
    snprintf(cells, sizeof cells, "%d", side * side);
    const char *const stand_ins[][2] = {
        {"CORNER", corner}, {"SIZE", size}, {"CELLS", cells}, {"MAP", scratch_extra()}};
    const char *command[MOST_WORDS] = {GRIDRAY_CLI_PATH};
    size_t count = 1;
    for (const char *word = strtok(words, " "); word; word = strtok(NULL, " "), count++) {
        command[count] = word;
        for (size_t i = 0; i < COUNT_OF(stand_ins); i++)
            if (strcmp(word, stand_ins[i][0]) == 0)
                command[count] = stand_ins[i][1];
    }
    if (job->write) {
        write_input(job, side);
        command[count] = scratch_input();
    }
#ifdef __GLIBC__
    /* A child's peak starts from what this program holds. */
    malloc_trim(0);
#endif
    struct timings timings = {0};
    struct child_result result = {0};
    while (wants_another_pass(&timings)) {
        result = run_child(command, 0);
        record_pass(&timings, result.cpu_seconds);
    }
    if (result.status != GRIDRAY_YES)
        report_wrong_answer("%s, at %d cells a side: exit status %d", job->name, side,
                            result.status);
    result.cpu_seconds = timings.best;
    return result;
}

void bench_growth(const struct settings *settings) {
    (void)settings;
    /* Caches make a larger input somewhat dearer by the cell. Quadratic growth would be 100×. */
    puts("CPU time and peak memory of the whole tool, and how they grow at ten times the size.\n");
    start_table("| job | size | time | growth | memory | growth |");
    for (const struct job *job = jobs; job < jobs + COUNT_OF(jobs); job++) {
        struct child_result usual = run_job(job, job->side);
        struct child_result large = run_job(job, (int)lround(job->side * sqrt(10)));
        double time = large.cpu_seconds / usual.cpu_seconds;
        double memory = large.peak_megabytes / usual.peak_megabytes;
        printf("| %s | %d | %s | %.1f× | %.0f MB | %.1f× |\n", job->name, job->side * job->side,
               duration(usual.cpu_seconds).text, time, usual.peak_megabytes, memory);
    }
}
