/* Times each pathfinder on a workload. Building maps and searchers is left out on every side. */
#ifndef BENCH_ROUTERS_H
#define BENCH_ROUTERS_H

#include "workload.h"

struct run {
    double seconds; /* for a query: the mean over the best pass */
    double *costs;  /* INFINITY for no path, NAN for an illegal one; free it with free */
};

enum mode {
    UNPREPARED,
    MOVING_WALL, /* before every query, a cell somewhere on the floor is shut and opened again */
    PREPARED
};

/* What is timed of one query: its route and its turning points. Returns its cost. */
double answer_query(gridray_context *context, gridray_router *router,
                    const struct workload *workload, size_t query);

struct run run_gridray(struct workload *workload, enum mode mode);
struct run run_libtcod(struct workload *workload);
struct run run_warthog(const struct workload *workload, const char *program, const char *algorithm,
                       const char *map_path);

/* Says how a peer's costs compare with ours. A legal path cheaper than ours is our error. */
struct label compare_costs(const struct workload *workload, const double *ours, const double *peer,
                           bool (*same)(double, double));

#endif
