/* The best entry: against a plain trace from each entry, and against one trace of our own. */
#include "child.h"
#include "plain_tracer.h"
#include "sections.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SMALL = 110, SMALL_BOARDS = 8, SMALL_ROUNDS = 9 };
enum { LARGE = 2000, SAMPLED_ENTRIES = 8, ADDRESS_SPACE = 400 * 1000 * 1000 };

static const char day_16_pieces[] = "/\\|-";

struct entry {
    gridray_point at;
    gridray_direction direction;
    size_t cells;
};

struct trial {
    gridray_context *context;
    gridray_board *board;
    gridray_tracer *tracer;
    struct plain_tracer plain;
    char *text;
};

static struct trial begin_trial(int32_t side, const char *pieces, uint64_t seed) {
    struct trial trial = {new_context(), .text = scattered_board(side, pieces, 10, seed)};
    trial.plain = plain_tracer_new(trial.text, side, side);
    trial.board = gridray_board_read(trial.context, trial.text, (size_t)trial.plain.bytes, NULL);
    trial.tracer = trial.board ? gridray_tracer_new(trial.context) : NULL;
    if (!trial.tracer)
        die_of(trial.context);
    return trial;
}

static void end_trial(struct trial *trial) {
    gridray_tracer_free(trial->tracer);
    gridray_board_free(trial->board);
    gridray_context_free(trial->context);
    plain_tracer_free(&trial->plain);
    free(trial->text);
}

static struct entry nth_entry(int32_t side, int32_t index) {
    int32_t line = index / 4;
    const gridray_point cells[] = {{line, side - 1}, {0, line}, {line, 0}, {side - 1, line}};
    return (struct entry){cells[index % 4], (gridray_direction)(index % 4), 0};
}

static size_t plain_cells(struct plain_tracer *plain, struct entry entry) {
    const int32_t step[] = {-plain->stride, 1, plain->stride, -1};
    memset(plain->entered, 0, (size_t)plain->bytes);
    return plain_follow(plain, entry.at.y * plain->stride + entry.at.x - step[entry.direction],
                        (int)entry.direction);
}

static double time_best_entry(const struct trial *trial, struct entry *best) {
    struct timings timings = {0};
    while (wants_another_pass(&timings)) {
        double start = now();
        if (gridray_best_entry(trial->context, trial->tracer, trial->board, &best->at,
                               &best->direction) != GRIDRAY_YES)
            die_of(trial->context);
        record_pass(&timings, now() - start);
    }
    best->cells = gridray_tracer_cells(trial->tracer);
    return timings.best;
}

static double time_entry(const struct trial *trial, struct entry entry) {
    struct timings timings = {0};
    while (wants_another_pass(&timings)) {
        double start = now();
        if (gridray_trace_entering(trial->context, trial->tracer, trial->board, entry.at,
                                   entry.direction) == GRIDRAY_FAILED)
            die_of(trial->context);
        record_pass(&timings, now() - start);
    }
    return timings.best;
}

static void run_small(uint64_t seed) {
    struct trial trial = begin_trial(SMALL, day_16_pieces, seed);
    struct timings plain = {0};
    struct entry best = {0};
    double ours = INFINITY;
    size_t most = 0;
    /* In turns, so that a busy spell of the machine slows both alike. */
    for (int round = 0; round < SMALL_ROUNDS; round++) {
        double start = now();
        for (int32_t i = 0; i < 4 * SMALL; i++) {
            size_t cells = plain_cells(&trial.plain, nth_entry(SMALL, i));
            most = cells > most ? cells : most;
        }
        record_pass(&plain, now() - start);
        ours = fmin(ours, time_best_entry(&trial, &best));
    }
    if (best.cells != most)
        report_wrong_answer("the best entry lights %zu cells, not %zu", most, best.cells);
    printf("| %d | %zu | %s | %s | %.0f× |\n", (int)seed, best.cells, duration(ours).text,
           duration(plain.best).text, plain.best / ours);
    end_trial(&trial);
}

static bool tool_fits_in_memory(const struct trial *trial) {
    size_t bytes = (size_t)trial->plain.bytes;
    FILE *file = fopen(scratch_input(), "wb");
    if (!file || fwrite(trial->text, 1, bytes, file) != bytes || fclose(file) != 0)
        die("cannot write %s", scratch_input());
    const char *const command[] = {GRIDRAY_CLI_PATH, "trace", "--best-entry", scratch_input(),
                                   NULL};
    return run_child(command, ADDRESS_SPACE).status == 0;
}

static void run_large(const char *name, const char *pieces) {
    struct trial trial = begin_trial(LARGE, pieces, 1);
    struct entry best;
    double ours = time_best_entry(&trial, &best);
    double one = time_entry(&trial, best);
    bool agrees = plain_cells(&trial.plain, best) == best.cells;
    for (int32_t i = 0; i < SAMPLED_ENTRIES; i++)
        agrees = agrees && plain_cells(&trial.plain, nth_entry(LARGE, i * 997)) <= best.cells;
    if (!agrees)
        report_wrong_answer("the best entry differs from a plain tracer on: %s", name);
    printf("| %s | %.1f%% | %s | %s | %.1f× | %s |\n", name,
           100.0 * (double)best.cells / LARGE / LARGE, duration(ours).text, duration(one).text,
           ours / one, tool_fits_in_memory(&trial) ? "yes" : "no");
    end_trial(&trial);
}

void bench_best_entry(const struct settings *settings) {
    (void)settings;
    puts("In process, on boards with 10% pieces. Small boards are checked at every entry, and "
         "large ones at the best and a sample.\n");
    start_table("| 110×110, seed | cells | gridray | a plain trace from each entry | ratio |");
    for (uint64_t seed = 1; seed <= SMALL_BOARDS; seed++)
        run_small(seed);
    putchar('\n');
    start_table("| 2000×2000 | cells lit | best entry | that entry alone | ratio | in 400 MB |");
    run_large("mirrors and splitters", day_16_pieces);
    run_large("few splitters", "/\\/\\/\\/\\/\\/\\/\\/\\/\\/\\/\\/\\/\\/\\/\\/\\|-");
    run_large("mirrors alone", "/\\");
    run_large("walls cut the light into regions", "/\\|-/\\|-/\\|-@");
}
