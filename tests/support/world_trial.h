/* One world with two travellers, held by the library and by the reference, and random edits to it.
 */
#ifndef SUPPORT_WORLD_TRIAL_H
#define SUPPORT_WORLD_TRIAL_H

#include "reference/world.h"
#include "support/rng.h"

#include <gridray/gridray.h>

typedef enum feature {
    /* of the world */
    FEW_COSTS,
    PATCHES,
    NOISE,
    LINKS,
    FORBIDDEN_STEPS,
    HEXES,
    WRAP,
    GROUNDS,
    DEEP_WATER,
    /* of a traveller */
    FOOTPRINT,
    RADIUS,
    CLEARANCE,
    TURN_COST,
    MEAN_PRICING,
    PREPARED,
    /* of a query */
    MANY_ENDS,
    END_COSTS,
    AVOIDED,
    MAX_COST,
    REACH,
    NEAREST,
    SLICES,
    FEATURES
} feature;

enum { TRAVELLERS = 2, FEATURE_PAIRS = FEATURES * (FEATURES + 1) / 2 };

typedef struct world_trial {
    uint64_t seed;
    test_rng rng;
    bool has[FEATURES];
    ref_world world;
    ref_rules rules[TRAVELLERS];
    gridray_context *context;
    gridray_map *map;
    gridray_traveller *travellers[TRAVELLERS]; /* the first is the map's own */
    int current;                               /* the one that a failure is about */
} world_trial;

/* Any FEATURE_PAIRS seeds in a row have every pair of features. Later seeds add more at random. */
world_trial world_trial_new(uint64_t seed, int side);
void world_trial_free(world_trial *trial);

/* Changes cells, links or steps, as far as the trial's features go. */
void edit_world(world_trial *trial);
/* Gives the current traveller other rules. */
void change_rules(world_trial *trial);
void prepare_travellers(world_trial *trial);

#define EXPECT_OF(trial, claim) world_expect(trial, claim, #claim, __LINE__)
void world_expect(const world_trial *trial, bool holds, const char *claim, int line);

int world_area(const world_trial *trial);
gridray_point point_of(const world_trial *trial, int cell);
int cell_of(const world_trial *trial, gridray_point at);

/* True if all sums of costs are exact, so that ties go to the fewest diagonals. */
bool counts_diagonals(const world_trial *trial);

/* A query, as both sides know it. */
enum { MOST_ENDS = 5 };

typedef struct trial_ends {
    int count;
    gridray_point cells[MOST_ENDS];
    double costs[MOST_ENDS];
} trial_ends;

typedef struct trial_query {
    gridray_query *query;
    trial_ends starts, goals;
    bool *avoided;
    double max_cost, reach;
    int facing; /* as the reference has it */
    bool nearest;
} trial_query;

trial_query random_query(world_trial *trial);
void move_avoided(world_trial *trial, trial_query *asked);
void trial_query_free(trial_query *asked);

/* The current traveller's graph, in which the starts `spare` the avoided cells that they cover. */
ref_graph graph_for(const world_trial *trial, const trial_query *asked, bool spare);
/* What it costs to begin at each position. The caller frees it. */
double *start_costs_of(const world_trial *trial, const trial_query *asked);
/* What it costs to end at a position; INFINITY if that is no goal. */
double goal_cost_at(const ref_graph *graph, const trial_query *asked, int position);
/* INFINITY for a cost that is past the query's limit. */
double within_limit(const trial_query *asked, double cost);
bool same_cost(double one, double other);

/* The reference's length of a path that the library gave, with no costs for its ends. */
ref_length follow_cells(const world_trial *trial, const ref_graph *graph,
                        const gridray_point *cells, size_t count, int facing);

#endif
