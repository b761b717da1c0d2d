/* Solving: the tool against clingo, the largest levels, and counting the cards. */
#include "child.h"
#include "planted_levels.h"
#include "sections.h"

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

static struct run solve_once(const char *level, long limit) {
    char seconds[32];
    snprintf(seconds, sizeof seconds, "%ld", limit);
    const char *const command[] = {GRIDRAY_CLI_PATH, "solve", "--time-limit", seconds, level, NULL};
    double start = now();
    int status = run_child(command, 0).status;
    struct run run = {now() - start, false};
    if (status == GRIDRAY_LIMIT)
        return (struct run){(double)limit, true};
    if (status != GRIDRAY_YES || !output_is_won())
        report_wrong_answer("no winning board for %s, which has one", level);
    return run;
}

static struct run time_gridray(const char *level, long limit) {
    struct timings timings = {0};
    while (wants_another_pass(&timings)) {
        struct run run = solve_once(level, limit);
        if (run.stopped)
            return run;
        record_pass(&timings, run.seconds);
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
    size_t size;
    char *about = read_file(scratch_output(), &size);
    printf("Against %.*s, with its default settings.\n\n", (int)strcspn(about, "\n"), about);
    free(about);
    if (!find_levels(settings, "levels/{turn,place}/*.txt", &levels))
        return;
    struct geometric_mean mean = {0};
    start_table("| level | gridray | clingo | speed-up |");
    for (size_t i = 0; i < levels.gl_pathc; i++) {
        struct run ours = time_gridray(levels.gl_pathv[i], settings->time_out);
        struct run theirs = time_clingo(settings, levels.gl_pathv[i]);
        add_to_mean(&mean, theirs.seconds / ours.seconds);
        printf("| %s | %s | %s | %.1f× |\n", name_of(levels.gl_pathv[i]), run_label(ours).text,
               run_label(theirs).text, theirs.seconds / ours.seconds);
    }
    printf("| geometric mean | | | %.1f× |\n\n", mean_value(&mean));
    globfree(&levels);
}

static void print_large_level(const char *name, struct run run) {
    printf("| %s | %s |\n", name, run_label(run).text);
}

static void time_shared_levels(const struct settings *settings, const char *pattern) {
    glob_t levels;
    if (glob(shared_path(settings, pattern).text, 0, NULL, &levels) != 0)
        printf("| %s | skipped, as it is absent |\n", pattern);
    for (size_t i = 0; i < levels.gl_pathc; i++)
        print_large_level(name_of(levels.gl_pathv[i]),
                          time_gridray(levels.gl_pathv[i], settings->time_out));
    globfree(&levels);
}

/* The slowest of many, since the time to find a solution has a long tail. */
static void time_planted_levels(const struct settings *settings) {
    static const struct {
        const char *kind;
        void (*write)(const char *path, int32_t side, uint64_t seed);
        int32_t side, seeds;
    } families[] = {
        {"turn", write_turn_level, 96, 50},
        {"place", write_place_level, 16, 50},
        {"turn", write_turn_level, 512, 10},
        {"place", write_place_level, 24, 50},
    };
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        struct run slowest = {0};
        for (int32_t seed = 1; seed <= families[i].seeds && !slowest.stopped; seed++) {
            families[i].write(scratch_input(), families[i].side, (uint64_t)seed);
            struct run run = solve_once(scratch_input(), settings->time_out);
            slowest = run.stopped || run.seconds > slowest.seconds ? run : slowest;
        }
        char name[64];
        snprintf(name, sizeof name, "slowest of %d planted %s levels of size %d", families[i].seeds,
                 families[i].kind, families[i].side);
        print_large_level(name, slowest);
    }
}

void bench_levels(const struct settings *settings) {
    printf("Wall time of whole processes. A run is stopped after %ld s, and then counts as that. "
           "Each of gridray's solutions is traced.\n\n",
           settings->time_out);
    compare_with_clingo(settings);
    start_table("| large level | gridray |");
    time_shared_levels(settings, "levels/turn/turn-96-*.txt");
    time_shared_levels(settings, "levels/place/place-16-*.txt");
    time_shared_levels(settings, "levels/place/place-24-*.txt");
    time_planted_levels(settings);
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
    start_table("| card | counting all solutions |");
    for (size_t i = 0; i < cards.gl_pathc; i++) {
        double seconds = time_card(context, cards.gl_pathv[i]);
        printf("| %s | %s |\n", name_of(cards.gl_pathv[i]), duration(seconds).text);
    }
    gridray_context_free(context);
    globfree(&cards);
}
