/* Runs a Warthog program on a workload, and reads its own report of times and costs. */
#include "child.h"
#include "routers.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void write_scenario(const struct workload *workload) {
    FILE *file = fopen(scratch_input(), "w");
    if (!file)
        die("cannot write %s", scratch_input());
    fputs("version 1\n", file);
    for (size_t query = 0; query < workload->queries; query++) {
        gridray_point from = workload->from[query];
        gridray_point to = workload->to[query];
        double length = workload->lengths[query];
        fprintf(file, "0\t%s.map\t%d\t%d\t%d\t%d\t%d\t%d\t%.8f\n", workload->name.text,
                workload->width, workload->height, from.x, from.y, to.x, to.y,
                isfinite(length) ? length : 0);
    }
    if (fclose(file) != 0)
        die("cannot write %s", scratch_input());
}

static const char *next_field(const char *field) {
    field += strcspn(field, "\t");
    return *field ? field + 1 : field;
}

static int column_named(const char *header, const char *name) {
    int column = 0;
    for (const char *field = header; *field; field = next_field(field), column++)
        if (strcspn(field, "\t") == strlen(name) && strncmp(field, name, strlen(name)) == 0)
            return column;
    die("Warthog printed no column '%s'", name);
}

static double number_in(const char *line, int column) {
    while (column-- > 0)
        line = next_field(line);
    return strtod(line, NULL);
}

/* Returns the seconds that all the queries took. */
static double read_report(const struct workload *workload, double *costs) {
    size_t size;
    char *text = read_file(scratch_output(), &size);
    char *rest = text;
    const char *header = strsep(&rest, "\n");
    int time_column = column_named(header, "nanos");
    int cost_column = column_named(header, "pcost");
    double nanoseconds = 0;
    for (size_t query = 0; query < workload->queries; query++) {
        const char *line = strsep(&rest, "\n");
        if (!line || !*line)
            die("Warthog answered %zu of %zu queries", query, workload->queries);
        nanoseconds += number_in(line, time_column);
        /* It prints a huge number for no path. */
        double cost = number_in(line, cost_column);
        costs[query] = cost < 2.0 * workload->width * workload->height ? cost : INFINITY;
    }
    free(text);
    return nanoseconds * 1e-9;
}

struct run run_warthog(const struct workload *workload, const char *program, const char *algorithm,
                       const char *map_path) {
    write_scenario(workload);
    const char *const command[] = {program,  "--alg",  algorithm,       "--map",
                                   map_path, "--scen", scratch_input(), NULL};
    double *costs = allocate(workload->queries, sizeof *costs);
    struct timings timings = {0};
    while (wants_another_pass(&timings)) {
        int status = run_child(command, 0).status;
        size_t size;
        if (status != 0)
            die("%s ended with status %d:\n%s", program, status,
                read_file(scratch_errors(), &size));
        record_pass(&timings, read_report(workload, costs));
    }
    return (struct run){timings.best / (double)workload->queries, costs};
}
