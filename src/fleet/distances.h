/* The distance from every vertex to each goal. Agents with one goal share its table.
 *
 * Planners only ask how a move changes the distance. Where every arc can be taken both ways that is
 * by 1 at most, so the lowest byte of each distance is enough. Other roadmaps get wide tables, of
 * four bytes a vertex. Tables are interleaved in blocks, of 16 bytes a vertex. */
#ifndef GR_FLEET_DISTANCES_H
#define GR_FLEET_DISTANCES_H

#include "base/budget.h"
#include "fleet/roadmap.h"

enum { GR_BLOCK_BYTES = 16, GR_NO_WAY = 1 << 30 };

typedef struct gr_goal_table {
    uint8_t *bytes;
    bool wide;
} gr_goal_table;

/* A table may count tolls in place of steps, where no vertex has over four arcs (traffic.h). */
enum { GR_TOLLED_ARCS = 4, GR_PLAIN_TOLL = 8, GR_HIGHEST_TOLL = 127 };

typedef struct gr_tolls {
    uint8_t of[GR_TOLLED_ARCS]; /* a vertex's arcs */
} gr_tolls;

/* A member of a fleet as the planners see it. */
typedef struct gr_agent {
    uint32_t start, goal;
    uint32_t distance; /* from the start; GR_NO_WAY if there is no way */
    uint32_t member;
    gr_goal_table table;
    uint8_t *guide; /* the bytes of a table of tolls, or NULL */
} gr_agent;

typedef struct gr_table_slot {
    gr_goal_table table;
    uint32_t goal;           /* GR_NO_INDEX while the slot is empty */
    uint32_t from, distance; /* one distance in full */
    uint64_t last_used;
} gr_table_slot;

/* All zeros is an empty store. Release it when the roadmap changes. */
typedef struct gr_distances {
    uint32_t *slot_of; /* by goal vertex, from 1 */
    GR_LIST(gr_table_slot) slots;
    GR_LIST(uint8_t *) allocations;
    uint8_t *level;
    uint64_t clock;
} gr_distances;

/* Gives each agent its table, and the distance 0 or GR_NO_WAY. Tables from earlier calls may be
 * overwritten. */
bool gr_distances_provide(gr_budget *budget, gr_distances *store, const gr_roadmap *roadmap,
                          gr_agent *agents, size_t count);
/* After that, gives them their true distances, which single steps have no need of. */
void gr_distances_measure(const gr_distances *store, const gr_roadmap *roadmap, gr_agent *agents,
                          size_t count);
void gr_distances_release(gr_distances *store);

/* A table in which no move rises or falls. */
bool gr_level_table(gridray_context *context, gr_distances *store, const gr_roadmap *roadmap,
                    gr_goal_table *table);

static inline uint8_t *gr_table_entry(gr_goal_table table, uint32_t vertex) {
    return table.bytes + (size_t)vertex * GR_BLOCK_BYTES;
}

static inline int32_t gr_wide_distance(gr_goal_table table, uint32_t vertex) {
    int32_t distance;
    memcpy(&distance, gr_table_entry(table, vertex), sizeof distance);
    return distance;
}

/* How much farther from the goal `to` is than `from`, which is a few moves from it. */
static inline int32_t gr_rise(gr_goal_table table, uint32_t from, uint32_t to) {
    return table.wide ? gr_wide_distance(table, to) - gr_wide_distance(table, from)
                      : (int8_t)(*gr_table_entry(table, to) - *gr_table_entry(table, from));
}

/* Does a move with this rise lead to where the goal cannot be reached from? */
static inline bool gr_is_trap(int32_t rise) {
    return rise > GR_NO_WAY / 2;
}

#endif
