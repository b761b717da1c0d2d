/* The reference for fleets: the rules, checked pair by pair, and a search over all joint positions.
 * A traveller may take any arc of the graph, so on squares give it one of 4 moves. */
#ifndef REFERENCE_FLEET_H
#define REFERENCE_FLEET_H

#include "reference/world.h"

enum { REF_MOST_SEARCHED = 6 };

/* What is wrong with going from one set of positions to the other in a time step, or NULL. */
const char *ref_step_fault(const ref_graph *graph, const int *before, const int *after, int count);

/* Can all stand on their goals at once? It takes memory of the area to the power of `count`. */
bool ref_fleet_can_arrive(const ref_graph *graph, const int *starts, const int *goals, int count);

/* The fewest moves for one alone; -1 if it has no way. */
int ref_fewest_moves(const ref_graph *graph, int start, int goal);

#endif
