/* One map held twice, by the library and by the reference, to put the same queries to both. */
#ifndef SUPPORT_ROUTE_TRIAL_H
#define SUPPORT_ROUTE_TRIAL_H

#include "reference/map.h"
#include "support/rng.h"

#include <gridray/gridray.h>

typedef struct route_trial {
    uint64_t seed;
    ref_map reference;
    gridray_context *context;
    gridray_map *map;
    gridray_router *router;
    bool ties_are_exact; /* clear it for costs whose sums are rounded */
} route_trial;

/* Takes over `reference`. */
route_trial trial_new(uint64_t seed, ref_map reference);
/* Up to `side` cells a side, under the rules that `seed` picks; some have terrain or portals. */
route_trial random_trial(uint64_t seed, test_rng *rng, int side);
void trial_free(route_trial *trial);

/* Fails the test with the seed and the map, unless `claim` holds. */
#define EXPECT(trial, claim) trial_expect(trial, claim, #claim)
void trial_expect(const route_trial *trial, bool holds, const char *claim);

/* Each of these changes both maps. */
void trial_set_cost(route_trial *trial, ref_point at, double cost);
void trial_set_rules(route_trial *trial, int rule_set);
void trial_add_random_portal(route_trial *trial, test_rng *rng);

void trial_prepare(route_trial *trial);

/* Checks `queries` routes from one random start, each to at most `max_goals` random goals. */
void trial_check_routes(route_trial *trial, test_rng *rng, int queries, int max_goals);

/* Every cell of the router's last path. The caller frees it. */
ref_point *trial_path(const route_trial *trial, int *count);

bool costs_agree(double one, double other);
bool is_same_point(ref_point one, ref_point other);
gridray_point to_library(ref_point at);

#endif
