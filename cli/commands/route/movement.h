/* Gives the map's traveller the rules that the options ask for. */
#ifndef CLI_ROUTE_MOVEMENT_H
#define CLI_ROUTE_MOVEMENT_H

#include "movement_options.h"
#include "world.h"

/* Refuses, with the reason, rules that have no meaning on this map. */
bool movement_suits(const session *s, const gridray_map *map);

/* After GRIDRAY_FAILED, the context has the error. */
gridray_outcome set_movement(const session *s, gridray_map *map);

#endif
