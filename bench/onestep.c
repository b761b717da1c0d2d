/* Small jobs should cost the same whatever the size of the map. */
#include "sections.h"

#include <math.h>
#include <stdio.h>

enum { SMALL_SIDE = 64, LARGE_SIDE = 4096 };

/* Each job is done in the middle of open ground, with a wall to the right of the start. */
static const struct job {
    const char *name;
    gridray_point step;
    double cost; /* of the step; 0 for no query */
    bool wall, edit, range;
} jobs[] = {
    {"one step on open ground", {1, 0}, 1, false, false, false},
    {"a diagonal step round a wall", {1, 1}, 2, true, false, false},
    {"one edit", {0, 0}, 0, false, true, false},
    {"one edit, then the step round a wall", {1, 1}, 2, true, true, false},
    {"every cell within a cost of 6", {0, 0}, 0, false, false, true},
};

struct ground {
    gridray_context *context;
    gridray_map *map;
    gridray_router *router;
    gridray_field *field;
    gridray_query *query;
    gridray_point start;
    bool door_closed;
    bool wrong;
};

/* The start moves to and fro, since a field that is asked the same again has nothing to do. */
static void find_range(struct ground *ground) {
    enum { CELLS_WITHIN_6 = 105 };
    gridray_context *context = ground->context;
    ground->start.x ^= 1;
    size_t count = 0;
    if (!gridray_query_set_starts(context, ground->query, &ground->start, NULL, 1) ||
        !gridray_query_set_max_cost(context, ground->query, 6) ||
        gridray_field_from_starts(context, ground->field, ground->query) != GRIDRAY_YES ||
        !gridray_field_reached(context, ground->field, &count))
        die_of(context);
    ground->wrong = ground->wrong || count != CELLS_WITHIN_6;
}

static void do_job(struct ground *ground, const struct job *job) {
    gridray_point start = ground->start;
    if (job->range)
        find_range(ground);
    if (job->edit) {
        ground->door_closed = !ground->door_closed;
        if (!gridray_map_set_cost(ground->context, ground->map,
                                  (gridray_point){start.x - 5, start.y - 7},
                                  ground->door_closed ? INFINITY : 1))
            die_of(ground->context);
    }
    if (job->cost > 0) {
        gridray_point goal = {start.x + job->step.x, start.y + job->step.y};
        if (gridray_route(ground->context, ground->router, start, goal) != GRIDRAY_YES ||
            gridray_router_cost(ground->router) != job->cost)
            ground->wrong = true;
    }
}

static double time_repeats(struct ground *ground, const struct job *job, int repeats) {
    double start = now();
    for (int i = 0; i < repeats; i++)
        do_job(ground, job);
    return now() - start;
}

static double time_job(const struct job *job, int32_t side) {
    struct ground ground = {.context = new_context(), .start = {side / 2, side / 2}};
    ground.map = gridray_map_new(ground.context, side, side, NULL);
    ground.router = ground.map ? gridray_router_new(ground.context, ground.map) : NULL;
    ground.field = gridray_field_new(ground.context, ground.map);
    ground.query = gridray_query_new(ground.context);
    gridray_point wall = {ground.start.x + 1, ground.start.y};
    if (!ground.router || !ground.field || !ground.query ||
        (job->wall && !gridray_map_set_cost(ground.context, ground.map, wall, INFINITY)))
        die_of(ground.context);

    /* The first query may allocate; after it, repeat until the clock's own cost is lost. */
    do_job(&ground, job);
    int repeats = 2;
    while (time_repeats(&ground, job, repeats) < 0.005)
        repeats *= 2;
    struct timings timings = {0};
    while (wants_another_pass(&timings))
        record_pass(&timings, time_repeats(&ground, job, repeats));
    if (ground.wrong)
        report_wrong_answer("%s is wrong on %d×%d", job->name, side, side);
    gridray_query_free(ground.query);
    gridray_field_free(ground.field);
    gridray_router_free(ground.router);
    gridray_map_free(ground.map);
    gridray_context_free(ground.context);
    return timings.best / repeats;
}

void bench_onestep(const struct settings *settings) {
    (void)settings;
    puts("8 moves, octile, no cut corners, on a router that is already in use.\n");
    start_table("| job | 4096×4096 | 64×64 | ratio |");
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        double large = time_job(&jobs[i], LARGE_SIDE);
        double small = time_job(&jobs[i], SMALL_SIDE);
        printf("| %s | %s | %s | %.2f× |\n", jobs[i].name, duration(large).text,
               duration(small).text, large / small);
    }
}
