/* Many units at once: the distances between all of them, and a colony on a budget. */
#include "child.h"
#include "sections.h"
#include "workload.h"

#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 256, PLACES = 100, PAIRS = PLACES * PLACES };

static struct workload make_matrix(void) {
    uint64_t random = 9;
    struct workload terrain = new_workload("terrain", SIDE, SIDE, PAIRS);
    for (int cell = 0; cell < SIDE * SIDE; cell++)
        terrain.costs[cell] = 1 + random_below(&random, 9);
    gridray_point places[PLACES];
    for (int place = 0; place < PLACES; place++)
        places[place] = random_floor(&terrain, &random);
    for (int pair = 0; pair < PAIRS; pair++) {
        terrain.from[pair] = places[pair / PLACES];
        terrain.to[pair] = places[pair % PLACES];
    }
    return terrain;
}

void bench_matrix(const struct settings *settings) {
    (void)settings;
    struct workload terrain = make_matrix();
    gridray_context *context = new_context();
    gridray_map *map = workload_map(context, &terrain);
    gridray_field *field = gridray_field_new(context, map);
    double *costs = allocate(PAIRS, sizeof *costs);
    double start = now();
    if (gridray_route_batch(context, map, terrain.from, terrain.to, PAIRS, 1, costs) != GRIDRAY_YES)
        die_of(context);
    double batch = now() - start;

    start = now();
    for (int goal = 0; goal < PLACES; goal++) {
        if (gridray_field_compute(context, field, &terrain.to[goal], 1) != GRIDRAY_YES)
            die_of(context);
        for (int pair = goal; pair < PAIRS; pair += PLACES)
            if (!same_cost(costs[pair], gridray_field_cost(field, terrain.from[pair])))
                report_wrong_answer("distance %d is not the field's", pair);
    }
    double fields = now() - start;
    start_table("| map | batch | fields | ratio of times |");
    printf("| %d×%d, costs of 1 to 9 | %s | %s | %.2f× |\n", SIDE, SIDE, duration(batch).text,
           duration(fields).text, batch / fields);
    free(costs);
    gridray_field_free(field);
    gridray_map_free(map);
    gridray_context_free(context);
    free_workload(&terrain);
}

void bench_colony(const struct settings *settings) {
    (void)settings;
    size_t size;
    if (run_child((const char *const[]){COLONY_PATH, "2", NULL}, 0).status != 0)
        die("the colony failed:\n%s", read_file(scratch_errors(), &size));
    char *report = read_file(scratch_output(), &size);
    fputs(report, stdout);
    free(report);
}
