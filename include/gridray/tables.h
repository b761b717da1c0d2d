/* Saved tables: the fastest kind, as bytes that a game ships with its level. */
#ifndef GRIDRAY_TABLES_H
#define GRIDRAY_TABLES_H

#include "traveller.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Add the tables for paths at any angle. */
#define GRIDRAY_TABLES_ANY_ANGLE 1U

/* Builds the tables that suit this traveller on its map, on up to `threads` threads; 0 means all
 * cores. With GRIDRAY_YES, `*bytes` is for gridray_free; otherwise it is NULL.
 *
 * The bytes are the same on every platform and thread count. Progress is reported on the calling
 * thread, and the context's allocator is called from every thread. */
GRIDRAY_API gridray_outcome gridray_tables_build(gridray_context *context,
                                                 const gridray_traveller *traveller, uint32_t flags,
                                                 int32_t threads, void **bytes, size_t *size);

/* Gives the traveller these tables in place of any that it had, and keeps no pointer to the bytes.
 * Like gridray_traveller_prepare, it counts as changing the map, and comes after the setters.
 *
 * Bytes that are damaged, or were built for another map or other rules, are GRIDRAY_ERROR_INPUT,
 * and change nothing. Not even forged ones lead to a crash or an illegal path. */
GRIDRAY_API bool gridray_traveller_load_tables(gridray_context *context,
                                               gridray_traveller *traveller, const void *bytes,
                                               size_t size);

#ifdef __cplusplus
}
#endif
#endif
