/* Hashes that tie saved tables to their map and their rules. They depend on what a user has set,
 * and not on how or in which order. Saved files hold them, so they must never change. */
#ifndef GR_ROUTE_TABLES_FINGERPRINT_H
#define GR_ROUTE_TABLES_FINGERPRINT_H

#include "route/traveller.h"

uint64_t gr_map_fingerprint(const gridray_map *map);
uint64_t gr_rules_fingerprint(const gridray_traveller *traveller);

#endif
