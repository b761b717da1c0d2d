/* Solving: the tool against clingo, the largest levels, and counting the cards. */
#include "child.h"
#include "sections.h"
#include "turn_levels.h"

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SPEEDUP_TARGET = 30, SECONDS_TARGET = 3 };

struct path {
    char text[PATH_MAX];
};

static struct path shared_path(const struct settings *settings, const char *name) {
    struct path path;
    snprintf(path.text, sizeof path.text, "%s/%s", settings->shared, name);
    return path;
}

static const char *name_of(const char *path) {
    return strrchr(path, '/') + 1;
}

/* False, with a remark, if there are none. */
static bool find_levels(const struct settings *settings, const char *pattern, glob_t *found) {
    struct path path = shared_path(settings, pattern);
    if (glob(path.text, GLOB_BRACE, NULL, found) == 0)
        return true;
    globfree(found);
    printf("Skipped: there is no %s.\n\n", path.text);
    return false;
}

static gridray_board *read_board(gridray_context *context, const char *path) {
    size_t size;
    char *text = read_file(path, &size);
    gridray_board *board = gridray_board_read(context, text, size, NULL);
    if (!board)
        die_of(context);
    free(text);
    return board;
}

static bool output_is_won(void) {
    gridray_context *context = new_context();
    gridray_board *board = read_board(context, scratch_output());
    gridray_tracer *tracer = gridray_tracer_new(context);
    bool won = tracer && gridray_trace(context, tracer, board) == GRIDRAY_YES;
    gridray_tracer_free(tracer);
    gridray_board_free(board);
    gridray_context_free(context);
    return won;
}

/* A run that was stopped counts as its limit. */
struct run {
    double seconds;
    bool stopped;
};

static struct label run_label(struct run run) {
    struct label label;
    snprintf(label.text, sizeof label.text, "%s%.32s", run.stopped ? "stopped at " : "",
             duration(run.seconds).text);
    return label;
}

static struct run time_gridray(const char *level, long limit) {
    char seconds[32];
    snprintf(seconds, sizeof seconds, "%ld", limit);
    const char *const command[] = {GRIDRAY_CLI_PATH, "solve", "--time-limit", seconds, level, NULL};
    struct timings timings = {0};
    while (wants_another_pass(&timings)) {
        double start = now();
        int status = run_child(command, 0).status;
        record_pass(&timings, now() - start);
        if (status == GRIDRAY_LIMIT)
            return (struct run){(double)limit, true};
        if (status != GRIDRAY_YES || !output_is_won()) {
            report_wrong_answer("no winning board for %s, which has one", level);
            break;
        }
    }
    return (struct run){timings.best, false};
}

/* Turning the level into facts is not charged to clingo. */
static struct run time_clingo(const struct settings *settings, const char *level) {
    enum { SATISFIABLE = 10, EXHAUSTED = 30 };
    struct path converter = shared_path(settings, "baselines/level_to_facts.py");
    struct path program = shared_path(settings, "baselines/mirrors.lp");
    const char *const convert[] = {"python3", converter.text, level, NULL};
    if (run_child(convert, 0).status != 0 || rename(scratch_output(), scratch_input()) != 0)
        die("%s fails on %s", converter.text, level);
    char limit[48];
    snprintf(limit, sizeof limit, "--time-limit=%ld", settings->time_out);
    const char *const command[] = {"clingo", limit, program.text, scratch_input(), NULL};
    struct timings timings = {0};
    while (wants_another_pass(&timings)) {
        double start = now();
        int status = run_child(command, 0).status;
        double seconds = now() - start;
        if (seconds >= (double)settings->time_out)
            return (struct run){(double)settings->time_out, true};
        if (status != SATISFIABLE && status != EXHAUSTED)
            die("clingo ends with status %d on %s", status, level);
        record_pass(&timings, seconds);
    }
    return (struct run){timings.best, false};
}

static void compare_with_clingo(const struct settings *settings) {
    const char *const version[] = {"clingo", "--version", NULL};
    glob_t levels;
    if (run_child(version, 0).status != 0) {
        puts("Skipped the comparison: clingo is not installed.\n");
        return;
    }
    if (!find_levels(settings, "levels/{turn,place}/*.txt", &levels))
        return;
    struct geometric_mean mean = {0};
    start_table("| level | gridray | clingo | speed-up | target |");
    for (size_t i = 0; i < levels.gl_pathc; i++) {
        struct run ours = time_gridray(levels.gl_pathv[i], settings->time_out);
        struct run theirs = time_clingo(settings, levels.gl_pathv[i]);
        add_to_mean(&mean, theirs.seconds / ours.seconds);
        printf("| %s | %s | %s | %.1f× | |\n", name_of(levels.gl_pathv[i]), run_label(ours).text,
               run_label(theirs).text, theirs.seconds / ours.seconds);
    }
    printf("| geometric mean | | | %.1f× | %s |\n\n", mean_value(&mean),
           at_least(mean_value(&mean), SPEEDUP_TARGET).text);
    globfree(&levels);
}

static void print_large_level(const struct settings *settings, const char *name, const char *path,
                              const char *goal) {
    struct run run = time_gridray(path, settings->time_out);
    printf("| %s | %s | %s ≤ %d s: %s |\n", name, run_label(run).text, goal, SECONDS_TARGET,
           verdict(!run.stopped && run.seconds <= SECONDS_TARGET));
}

static void time_shared_levels(const struct settings *settings, const char *pattern,
                               const char *goal) {
    glob_t levels;
    if (glob(shared_path(settings, pattern).text, 0, NULL, &levels) != 0)
        printf("| %s | skipped, as it is absent | |\n", pattern);
    for (size_t i = 0; i < levels.gl_pathc; i++)
        print_large_level(settings, name_of(levels.gl_pathv[i]), levels.gl_pathv[i], goal);
    globfree(&levels);
}

static void time_generated_levels(const struct settings *settings, int32_t side) {
    for (int seed = 1; seed <= 2; seed++) {
        char name[64];
        snprintf(name, sizeof name, "generated turn level, %d×%d, seed %d", side, side, seed);
        write_turn_level(scratch_input(), side, (uint64_t)seed);
        print_large_level(settings, name, scratch_input(), "aim");
    }
}

void bench_levels(const struct settings *settings) {
    printf("Wall time of whole processes. A run is stopped after %ld s, and then counts as that. "
           "Each of gridray's solutions is traced.\n\n",
           settings->time_out);
    compare_with_clingo(settings);
    start_table("| large level | gridray | goal |");
    time_shared_levels(settings, "levels/turn/turn-96-*.txt", "target");
    time_shared_levels(settings, "levels/place/place-16-*.txt", "target");
    time_generated_levels(settings, 192);
    time_generated_levels(settings, 512);
    time_shared_levels(settings, "levels/place/place-24-*.txt", "aim");
}

static double time_card(gridray_context *context, const char *path) {
    gridray_board *board = read_board(context, path);
    struct timings timings = {0};
    while (wants_another_pass(&timings)) {
        double start = now();
        gridray_solver *solver = gridray_solver_new(context);
        if (!solver || gridray_solve(context, solver, board, GRIDRAY_SOLVE_COUNT) == GRIDRAY_FAILED)
            die_of(context);
        record_pass(&timings, now() - start);
        bool exact = false;
        if ((gridray_solver_count(solver, &exact) != 1 || !exact) && timings.passes == 1)
            report_wrong_answer("the count of %s is not exactly 1", path);
        gridray_solver_free(solver);
    }
    gridray_board_free(board);
    return timings.best;
}

void bench_cards(const struct settings *settings) {
    glob_t cards;
    if (!find_levels(settings, "levels/cards/*.txt", &cards))
        return;
    gridray_context *context = new_context();
    start_table("| card | counting all solutions | target |");
    for (size_t i = 0; i < cards.gl_pathc; i++) {
        double seconds = time_card(context, cards.gl_pathv[i]);
        printf("| %s | %s | ≤ 50 ms: %s |\n", name_of(cards.gl_pathv[i]), duration(seconds).text,
               verdict(seconds <= 0.05));
    }
    gridray_context_free(context);
    globfree(&cards);
}
