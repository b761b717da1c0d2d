/* Random maps. */
#ifndef SUPPORT_MAPS_H
#define SUPPORT_MAPS_H

#include "reference/map.h"
#include "support/rng.h"

/* 4 or 8 moves, three corner rules and two metrics. */
enum { RULE_SETS = 12 };
void choose_rules(ref_map *map, int rule_set);

/* Scattered walls, blocks, bars, rooms or a maze, with every floor at cost 1. */
ref_map random_map(test_rng *rng, grid_size size);
ref_map random_maze(test_rng *rng, grid_size size);
/* In these two, each corner sees many others. */
ref_map random_cave(test_rng *rng, grid_size size);
ref_map slanted_walls(test_rng *rng, grid_size size);
/* Corridors along the even rows, joined at alternate ends. */
ref_map serpentine(int width, int corridors);

/* Sums of these are exact, so that the tie between two paths is never a matter of rounding. */
double random_exact_cost(test_rng *rng);
void add_terrain(test_rng *rng, ref_map *map, double (*random_cost)(test_rng *));

/* Joins two cells, open or not, and returns the first; or returns REF_NO_TWIN if the pick fails. */
int try_adding_portal(test_rng *rng, ref_map *map);

ref_point random_point(test_rng *rng, const ref_map *map);
/* Nearly always open, if the map allows. */
ref_point random_endpoint(test_rng *rng, const ref_map *map);

#endif
