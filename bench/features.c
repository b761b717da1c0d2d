/* What a game adds to a map should slow only the queries that meet it. */
#include "movingai.h"
#include "routers.h"
#include "sections.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SAMPLE = 200 };

static void add_mud(struct workload *workload, uint64_t *random) {
    paint_disc(workload, random_floor(workload, random), 0, 3);
}

static void add_road(struct workload *workload, uint64_t *random) {
    paint_disc(workload, random_floor(workload, random), 0, 0.5);
}

static void add_portal(struct workload *workload, uint64_t *random) {
    workload->portal[0] = random_floor(workload, random);
    workload->portal[1] = random_floor(workload, random);
}

static void add_ponds(struct workload *workload, uint64_t *random) {
    int32_t floor = 0;
    for (int32_t cell = 0; cell < workload->width * workload->height; cell++)
        floor += isfinite(workload->costs[cell]) != 0;
    for (int32_t wet = 0; wet < floor / 20;) {
        gridray_point centre = random_floor(workload, random);
        wet += paint_disc(workload, centre, 4 + (int32_t)random_below(random, 25), 3);
    }
}

static void (*const features[])(struct workload *workload,
                                uint64_t *random) = {add_mud, add_road, add_portal, add_ponds};

/* A field's search shares nothing with the jumps that are being timed. */
static void check_by_field(const struct workload *workload, const double *costs) {
    gridray_context *context = new_context();
    gridray_map *map = workload_map(context, workload);
    gridray_field *field = gridray_field_new(context, map);
    for (size_t query = 0; query < workload->queries; query += 1 + workload->queries / 5) {
        if (gridray_field_compute(context, field, &workload->to[query], 1) == GRIDRAY_FAILED)
            die_of(context);
        if (!same_cost(costs[query], gridray_field_cost(field, workload->from[query])))
            report_wrong_answer("%s: cost %zu is not the field's", workload->name.text, query);
    }
    gridray_field_free(field);
    gridray_map_free(map);
    gridray_context_free(context);
}

static double time_workload(struct workload *workload) {
    struct run run = run_gridray(workload, UNPREPARED);
    check_by_field(workload, run.costs);
    free(run.costs);
    free_workload(workload);
    return run.seconds;
}

void bench_features(const struct settings *settings) {
    glob_t maps;
    if (!find_maps(settings, &maps))
        return;
    puts("The time of a query, as a multiple of that on the plain map. Ponds cost 3, have a radius "
         "of 4 to 28, and cover a twentieth of the floor.\n");
    start_table("| map | plain | a cell that costs 3 | one that costs 0.5 | a portal | ponds |");
    struct geometric_mean means[COUNT_OF(features)] = {{0}};
    for (size_t i = 0; i < maps.gl_pathc; i++) {
        struct workload workload = load_scenario(maps.gl_pathv[i], settings->every, SAMPLE);
        double plain = time_workload(&workload);
        printf("| %s | %s |", workload.name.text, duration(plain).text);
        for (size_t feature = 0; feature < COUNT_OF(features); feature++) {
            uint64_t random = 8;
            workload = load_scenario(maps.gl_pathv[i], settings->every, SAMPLE);
            features[feature](&workload, &random);
            double ratio = time_workload(&workload) / plain;
            add_to_mean(&means[feature], ratio);
            printf(" %.2f× |", ratio);
        }
        putchar('\n');
    }
    printf("| **geometric mean** | |");
    for (size_t feature = 0; feature < COUNT_OF(features); feature++)
        printf(" **%.2f×** |", mean_value(&means[feature]));
    putchar('\n');
    globfree(&maps);
}
