/* Whole scenarios as batches, on two threads and on one. */
#include "movingai.h"
#include "sections.h"

#include <stdio.h>
#include <stdlib.h>

static double time_batch(const struct workload *workload, int32_t threads, double *costs) {
    gridray_context *context = new_context();
    gridray_map *map = workload_map(context, workload);
    struct timings timings = {0};
    while (wants_another_pass(&timings)) {
        double start = now();
        if (gridray_route_batch(context, map, workload->from, workload->to, workload->queries,
                                threads, costs) != GRIDRAY_YES)
            die_of(context);
        record_pass(&timings, now() - start);
    }
    gridray_map_free(map);
    gridray_context_free(context);
    return timings.best;
}

/* Returns the gain from the second thread. */
static double run_map(const char *map_path) {
    struct workload workload = load_scenario(map_path, 1, 0);
    double *alone_costs = allocate(workload.queries, sizeof(double));
    double *paired_costs = allocate(workload.queries, sizeof(double));
    double alone = time_batch(&workload, 1, alone_costs);
    double paired = time_batch(&workload, 2, paired_costs);
    size_t differences = 0;
    for (size_t query = 0; query < workload.queries; query++)
        differences += alone_costs[query] != paired_costs[query];
    if (differences > 0)
        report_wrong_answer("%s: threads changed %zu costs", workload.name.text, differences);
    bool right = check_published(&workload, alone_costs) && differences == 0;
    printf("| %s | %zu | %s | %s | %.2f× | %s |\n", workload.name.text, workload.queries,
           duration(paired).text, duration(alone).text, alone / paired,
           right ? "agree" : "**wrong**");
    free(alone_costs);
    free(paired_costs);
    free_workload(&workload);
    return alone / paired;
}

void bench_threads(const struct settings *settings) {
    glob_t maps;
    if (!find_maps(settings, &maps))
        return;
    puts("Elapsed time for each whole scenario, with no preparation.\n");
    start_table("| map | queries | 2 threads | 1 thread | ratio | answers |");
    struct geometric_mean mean = {0};
    for (size_t i = 0; i < maps.gl_pathc; i++)
        add_to_mean(&mean, run_map(maps.gl_pathv[i]));
    printf("| **geometric mean** | | | | **%.2f×** | |\n", mean_value(&mean));
    globfree(&maps);
}
