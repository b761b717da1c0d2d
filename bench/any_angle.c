/* Paths at any angle, against entries of the Grid-based Path Planning Competition. */
#include "child.h"
#include "movingai.h"
#include "sections.h"

#include <glob.h>
#include <libgen.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct course {
    char map_path[PATH_MAX], scenario_path[PATH_MAX];
    struct label name;
    gridray_context *context;
    gridray_map *map;
    gridray_scenario *scenario;
    size_t queries;
};

static struct course open_course(const struct settings *settings, const char *scenario_path) {
    struct course course = {.context = new_context()};
    const char *file = strrchr(scenario_path, '/') + 1;
    snprintf(course.name.text, sizeof course.name.text, "%.*s", (int)strcspn(file, "."), file);
    static const char *const folders[] = {"anyangle", "movingai"};
    bool found = false;
    for (size_t i = 0; !found && i < COUNT_OF(folders); i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/maps/%s/%s.map", settings->shared, folders[i],
                 course.name.text);
        found = realpath(path, course.map_path) != NULL;
    }
    if (!found || !realpath(scenario_path, course.scenario_path))
        die("%s has no map", scenario_path);
    size_t size;
    char *text = read_file(course.map_path, &size);
    course.map = gridray_map_read(course.context, text, size, NULL);
    free(text);
    text = read_file(scenario_path, &size);
    course.scenario = gridray_scenario_read(course.context, text, size, course.map);
    free(text);
    if (!course.scenario)
        die_of(course.context);
    course.queries = gridray_scenario_queries(course.scenario);
    return course;
}

static void close_course(struct course *course) {
    gridray_scenario_free(course->scenario);
    gridray_map_free(course->map);
    gridray_context_free(course->context);
}

static void check_length(const struct course *course, const char *who, size_t row, double length) {
    if (!(fabs(length - gridray_scenario_lengths(course->scenario)[row]) < 1e-5))
        report_wrong_answer("%s, row %zu: %s gives %.6f", course->name.text, row + 1, who, length);
}

/* Seconds a query. Each pass has a new finder, which knows nothing of the map. */
static double time_finder(const struct course *course) {
    struct timings timings = {0};
    while (wants_another_pass(&timings)) {
        double start = now();
        gridray_any_angle *finder =
            gridray_any_angle_new(course->context, gridray_map_traveller(course->map));
        for (size_t row = 0; row < course->queries; row++) {
            gridray_any_angle_route(
                course->context, finder, gridray_scenario_starts(course->scenario)[row],
                gridray_scenario_goals(course->scenario)[row], GRIDRAY_ANY_ANGLE_TOP_LEFT);
            check_length(course, "gridray", row, gridray_any_angle_length(finder));
        }
        record_pass(&timings, now() - start);
        gridray_any_angle_free(finder);
    }
    return timings.best / (double)course->queries;
}

/* An entry reads and writes files in the folder that it runs in. */
struct entry {
    char program[PATH_MAX], folder[PATH_MAX];
};

static double run_entry(const struct entry *entry, const char *step, const struct course *course) {
    const char *const command[] = {
        "env", "-C", entry->folder, entry->program, step, course->map_path, course->scenario_path,
        NULL};
    struct child_result result = run_child(command, 0);
    if (result.status != 0)
        die("%s ended with status %d", entry->program, result.status);
    return result.cpu_seconds;
}

/* That can take minutes, so it is done once, and its CPU time is kept beside its index. */
static double prepare_entry(const struct entry *entry, const struct course *course) {
    char path[PATH_MAX + 128];
    snprintf(path, sizeof path, "%s/index_data/%s.seconds", entry->folder, course->name.text);
    if (access(path, F_OK) != 0) {
        double seconds = run_entry(entry, "-pre", course);
        FILE *file = fopen(path, "w");
        if (!file || fprintf(file, "%f\n", seconds) < 0 || fclose(file) != 0)
            die("cannot write %s", path);
    }
    size_t size;
    char *text = read_file(path, &size);
    double seconds = strtod(text, NULL);
    free(text);
    return seconds;
}

/* Returns the seconds that all the queries took, by the entry's own report. */
static double read_entry_report(const struct entry *entry, const struct course *course) {
    enum { LENGTH_COLUMN = 4, NANOSECONDS_COLUMN = 6 };
    char path[PATH_MAX + 16];
    snprintf(path, sizeof path, "%s/result.csv", entry->folder);
    size_t size;
    char *text = read_file(path, &size);
    char *rest = text;
    double nanoseconds = 0;
    strsep(&rest, "\n");
    for (size_t row = 0; row < course->queries; row++) {
        char *line = strsep(&rest, "\n");
        double numbers[NANOSECONDS_COLUMN + 1];
        for (size_t column = 0; column < COUNT_OF(numbers); column++) {
            const char *field = strsep(&line, ",");
            if (!field)
                die("%s has only %zu whole rows", path, row);
            numbers[column] = strtod(field, NULL);
        }
        check_length(course, entry->program, row, numbers[LENGTH_COLUMN]);
        nanoseconds += numbers[NANOSECONDS_COLUMN];
    }
    free(text);
    return nanoseconds * 1e-9;
}

struct entry_times {
    double query, preparation; /* NAN without the entry */
};

static struct entry_times time_entry(const char *program, const struct course *course) {
    if (!program)
        return (struct entry_times){NAN, NAN};
    struct entry entry;
    char copy[PATH_MAX];
    if (!realpath(program, entry.program))
        die("cannot find %s", program);
    memcpy(copy, entry.program, sizeof copy);
    snprintf(entry.folder, sizeof entry.folder, "%s", dirname(copy));
    double preparation = prepare_entry(&entry, course);
    struct timings timings = {0};
    for (int pass = 0; pass < 3; pass++) {
        run_entry(&entry, "-run", course);
        record_pass(&timings, read_entry_report(&entry, course));
    }
    return (struct entry_times){timings.best / (double)course->queries, preparation};
}

static void print_time(double seconds) {
    printf(" %s |", isnan(seconds) ? "skipped" : duration(seconds).text);
}

static void print_ratio(struct geometric_mean *mean, double ratio) {
    if (isnan(ratio)) {
        fputs(" |", stdout);
        return;
    }
    if (mean)
        add_to_mean(mean, ratio);
    printf(" %.1f× |", ratio);
}

static void run_course(const struct settings *settings, const struct course *course,
                       struct geometric_mean means[3]) {
    struct entry_times polyanya = time_entry(settings->polyanya, course);
    struct entry_times eps = time_entry(settings->eps, course);
    double plain = time_finder(course);
    double start = now();
    if (gridray_any_angle_prepare(course->context, gridray_map_traveller(course->map), 1) !=
        GRIDRAY_YES)
        die_of(course->context);
    double preparation = now() - start;
    double prepared = time_finder(course);
    printf("| %s |", course->name.text);
    const double times[] = {plain, prepared, polyanya.query, eps.query};
    for (size_t i = 0; i < COUNT_OF(times); i++)
        print_time(times[i]);
    print_ratio(&means[0], polyanya.query / plain);
    print_ratio(&means[1], polyanya.query / prepared);
    print_ratio(&means[2], eps.query / prepared);
    print_time(preparation);
    print_time(eps.preparation);
    putchar('\n');
}

void bench_any_angle(const struct settings *settings) {
    glob_t scenarios;
    if (!find_shared(settings, "maps/anyangle/*.map.scen", &scenarios))
        return;
    puts("Times are for one query with its turning points, over every row, on one thread. Without "
         "tables each pass starts from nothing, while Polyanya's mesh is built beforehand. Every "
         "length is checked. The peers need `--polyanya` and `--eps`.\n");
    start_table("| map | no tables | tables | Polyanya | EPS | no tables, to Polyanya "
                "| tables, to Polyanya | tables, to EPS | building tables | building EPS |");
    struct geometric_mean means[3] = {0};
    for (size_t i = 0; i < scenarios.gl_pathc; i++) {
        struct course course = open_course(settings, scenarios.gl_pathv[i]);
        run_course(settings, &course, means);
        close_course(&course);
    }
    fputs("| **geometric mean** | | | | |", stdout);
    for (size_t i = 0; i < COUNT_OF(means); i++)
        print_ratio(NULL, means[i].count ? mean_value(&means[i]) : NAN);
    puts(" | |");
    globfree(&scenarios);
}
