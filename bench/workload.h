/* A map with its rules and queries, in a form that both sides of a comparison start from. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include "harness.h"

enum { QUERIES_PER_TOGGLE = 10 };

struct workload {
    struct label name;
    int32_t width, height;
    double *costs; /* row by row; INFINITY blocks */
    bool weighted; /* some floor does not cost 1 */

    int32_t moves;
    gridray_corners corners;
    gridray_metric metric;
    gridray_point portal[2]; /* the same cell twice for none */

    size_t queries;
    gridray_point *from, *to;
    double *lengths;      /* as published, for a scenario */
    gridray_point *doors; /* NULL, or the cell to toggle before each QUERIES_PER_TOGGLE queries */
};

/* A map with no costs set and room for `queries`, under the Moving AI rules. */
struct workload new_workload(const char *name, int32_t width, int32_t height, size_t queries);
void free_workload(struct workload *workload);
gridray_map *workload_map(gridray_context *context, const struct workload *workload);

/* INFINITY off the map. */
double cost_at(const struct workload *workload, int32_t x, int32_t y);
gridray_point random_floor(const struct workload *workload, uint64_t *random);
/* Gives a cost to the floor within `radius` of a cell, and returns how many cells that changed. */
int32_t paint_disc(struct workload *workload, gridray_point centre, int32_t radius, double cost);
/* The door to toggle before a query, or NULL. */
const gridray_point *door_before(const struct workload *workload, size_t query);
/* Returns whether the cell is now open. */
bool toggle_cell(struct workload *workload, gridray_point at);
/* Undoes the toggles of a whole pass. */
void restore_doors(struct workload *workload);

/* The cost of one move, or INFINITY if the rules forbid it. */
double step_cost(const struct workload *workload, gridray_point from, gridray_point to);
bool same_point(gridray_point a, gridray_point b);
/* Equal but for the order of summing. */
bool same_cost(double a, double b);
bool matches_published(double cost, double length);

#endif
