/* A kind of traveller: how it moves, how large it is, and what each kind of ground costs it. */
#ifndef GRIDRAY_TRAVELLER_H
#define GRIDRAY_TRAVELLER_H

#include "map.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Make one for each kind of unit, not for each unit: it keeps its own view of the map, which every
 * edit of the map brings up to date. Making, changing or freeing one counts as changing the map. */
typedef struct gridray_traveller gridray_traveller;

/* It starts as one cell, with 8 moves, no cut corners and the octile metric. The map must outlive
 * its use. */
GRIDRAY_API gridray_traveller *gridray_traveller_new(gridray_context *context, gridray_map *map);
GRIDRAY_API void gridray_traveller_free(gridray_traveller *traveller);

/* The one that the map comes with, and frees. */
GRIDRAY_API gridray_traveller *gridray_map_traveller(gridray_map *map);

/* Each setter goes over the whole map, so call them once and not every frame. */

/* `moves` is 4 or 8. On hexes these three rules have no effect. */
GRIDRAY_API bool gridray_traveller_set_rules(gridray_context *context, gridray_traveller *traveller,
                                             int32_t moves, gridray_corners corners,
                                             gridray_metric metric);

/* It covers this many square cells, which must all be open and have no thin wall between them. Its
 * position is the top left one, and a step costs what the dearest of them does. */
GRIDRAY_API bool gridray_traveller_set_footprint(gridray_context *context,
                                                 gridray_traveller *traveller, int32_t width,
                                                 int32_t height);

/* It keeps its cells more than `radius` cells from blocked ones, centre to centre. The map's edge
 * does not count. */
GRIDRAY_API bool gridray_traveller_set_radius(gridray_context *context,
                                              gridray_traveller *traveller, double radius);

/* It prefers to keep `clearance` cells from blocked ones. At a distance d below that, a step costs
 * 1 + penalty * (1 - d / clearance) times as much. The penalty is from 0 to 1e9. */
GRIDRAY_API bool gridray_traveller_set_clearance(gridray_context *context,
                                                 gridray_traveller *traveller, double clearance,
                                                 double penalty);

/* On this kind of ground it pays `factor` times the cell's cost: from 1e-9 to 1e9, at first 1. For
 * 0 and INFINITY, such cells are blocked to it. */
GRIDRAY_API bool gridray_traveller_set_ground_cost(gridray_context *context,
                                                   gridray_traveller *traveller, uint8_t ground,
                                                   double factor);

/* Each quarter turn adds `cost`, and other turns in proportion. A link keeps the heading. */
GRIDRAY_API bool gridray_traveller_set_turn_cost(gridray_context *context,
                                                 gridray_traveller *traveller, double cost);

/* What a step costs for each unit of its length. Links keep their own costs. */
typedef enum gridray_pricing {
    GRIDRAY_PRICING_ENTERED = 0, /* the cost of the cell that it enters, as at first */
    GRIDRAY_PRICING_MEAN = 1     /* the mean of its two cells, so both ways cost the same */
} gridray_pricing;

GRIDRAY_API bool gridray_traveller_set_pricing(gridray_context *context,
                                               gridray_traveller *traveller,
                                               gridray_pricing pricing);

GRIDRAY_API int32_t gridray_traveller_moves(const gridray_traveller *traveller);
GRIDRAY_API gridray_corners gridray_traveller_corners(const gridray_traveller *traveller);
GRIDRAY_API gridray_metric gridray_traveller_metric(const gridray_traveller *traveller);
/* The cells that it covers at position 0,0. */
GRIDRAY_API gridray_rectangle gridray_traveller_footprint(const gridray_traveller *traveller);
GRIDRAY_API double gridray_traveller_radius(const gridray_traveller *traveller);
/* `penalty` may be NULL. */
GRIDRAY_API double gridray_traveller_clearance(const gridray_traveller *traveller, double *penalty);
GRIDRAY_API double gridray_traveller_ground_cost(const gridray_traveller *traveller,
                                                 uint8_t ground);
GRIDRAY_API double gridray_traveller_turn_cost(const gridray_traveller *traveller);
GRIDRAY_API gridray_pricing gridray_traveller_pricing(const gridray_traveller *traveller);

/* What this position costs it; INFINITY if it cannot step there. */
GRIDRAY_API double gridray_traveller_cost(const gridray_traveller *traveller, gridray_point at);

/* Could it go from the centre of one cell to the other in a straight line? The ends themselves may
 * be blocked, so a wall is in sight. For eyes, use a traveller that only opaque cells block. */
GRIDRAY_API bool gridray_in_sight(const gridray_traveller *traveller, gridray_point from,
                                  gridray_point to);

/* Builds tables that make its queries much faster and leave their costs as they are. After a change
 * to the map, tables that no longer hold go unused until this is called again. */
GRIDRAY_API gridray_outcome gridray_traveller_prepare(gridray_context *context,
                                                      gridray_traveller *traveller);

#ifdef __cplusplus
}
#endif
#endif
