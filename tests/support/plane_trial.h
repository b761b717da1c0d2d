/* Paths at any angle on random maps, beside the reference. */
#ifndef SUPPORT_PLANE_TRIAL_H
#define SUPPORT_PLANE_TRIAL_H

#include <gridray/gridray.h>

#include "reference/plane.h"
#include "support/check.h"
#include "support/rng.h"

enum { MOST_PLANE_CELLS = 2048 };

typedef struct plane_trial {
    uint64_t seed;
    test_rng rng;
    gridray_context *context;
    gridray_map *map;
    gridray_traveller *traveller;
    gridray_any_angle *finder;
    gridray_query *query;
    bool open[MOST_PLANE_CELLS];
    ref_plane plane;
    double ground_cost;
} plane_trial;

gridray_point plane_random_cell(plane_trial *t);
/* A random map with pinches and rows of corners, a traveller, and a finder. */
void begin_plane_trial(plane_trial *t, uint64_t seed);
void end_plane_trial(plane_trial *t);
_Noreturn void fail_plane_trial(const plane_trial *t, const char *fault, gridray_point from,
                                gridray_point to, uint32_t flags);
ref_spot spot_of_cell(gridray_point cell, uint32_t flags);
bool is_near(double a, double b);
/* What is wrong with the last path, or NULL. */
const char *fault_of_line(const plane_trial *t, ref_spot start, const ref_spot *goals, int count);
bool is_open_in_plane(const plane_trial *t, gridray_point at);
/* Gives the reference the cells that are open to the traveller now. */
void copy_open_cells(plane_trial *t);
/* Routes both ways between one cell and several, by centres or by corners. */
void check_random_lines(plane_trial *t);
void edit_plane(plane_trial *t);

#endif
