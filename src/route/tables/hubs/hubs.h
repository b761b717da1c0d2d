/* Hub labels for every cell, so that a query needs no search. They know only the walls.
 *
 * A cell's label lists some subgoals, its hubs, with the length of the way to each. Any two cells
 * that no leg joins share a hub that lies on a shortest path between them. The way to a hub begins
 * with a leg to a subgoal, the via, and neighbouring cells mostly use the same vias. So a tile of
 * 8x8 cells has one label, which holds the lengths from the vias on (as in Du, Shen and Cheema,
 * "Ultrafast Euclidean Shortest Path Computation Using Hub Labeling", 2023).
 *
 * The ways themselves are a forest of turning points, with a hub at each root. Every length is
 * worked out from that forest, so no file can claim a length that its ways do not have. */
#ifndef GR_ROUTE_TABLES_HUBS_HUBS_H
#define GR_ROUTE_TABLES_HUBS_HUBS_H

#include "base/budget.h"
#include "base/bytes.h"
#include "route/path.h"
#include "route/tables/hubs/lines.h"

enum { GR_TILE_SIDE = 8, GR_TILE_CELLS = 64 };

/* An entry of a label packs a length, a via of its tile, and a hub, from the top bit down. */
enum { GR_HUB_BITS = 20, GR_VIA_BITS = 10, GR_ENTRY_SHIFT = GR_HUB_BITS + GR_VIA_BITS };
enum { GR_MOST_HUBS = 1 << GR_HUB_BITS, GR_MOST_VIAS = 1 << GR_VIA_BITS };
enum { GR_MOST_TILE_ENTRIES = 1 << 20 };
#define GR_LONGEST_ENTRY (UINT64_MAX >> GR_ENTRY_SHIFT)

static inline uint64_t gr_hub_entry(uint64_t length, size_t via, uint32_t hub) {
    return length << GR_ENTRY_SHIFT | via << GR_HUB_BITS | hub;
}

static inline uint64_t gr_entry_length(uint64_t entry) {
    return entry >> GR_ENTRY_SHIFT;
}

static inline uint32_t gr_entry_via(uint64_t entry) {
    return (uint32_t)(entry >> GR_HUB_BITS) % GR_MOST_VIAS;
}

static inline uint32_t gr_entry_hub(uint64_t entry) {
    return (uint32_t)entry % GR_MOST_HUBS;
}

/* Shorter than those of movement.c, to fit an entry. They too come from a convergent of sqrt(2),
 * and are exact for paths of under 195,025 steps: more than twice GR_LONGEST_ENTRY. */
static inline gr_step_lengths gr_hub_steps(const gr_movement *movement) {
    enum { STRAIGHT = 195025, DIAGONAL = 275807 };
    if (movement->counts_diagonals)
        return (gr_step_lengths){STRAIGHT, STRAIGHT + 1};
    return (gr_step_lengths){STRAIGHT, movement->diagonals ? DIAGONAL : 2 * STRAIGHT};
}

/* A straight line leads to the next turn, which comes earlier in the forest. */
typedef struct gr_turn {
    uint16_t x, y;
    uint32_t next; /* GR_NO_INDEX at a hub */
} gr_turn;

static inline gridray_point gr_turn_point(gr_turn turn) {
    return (gridray_point){turn.x, turn.y};
}

typedef struct gr_via {
    uint64_t cells; /* of the tile, in reading order, which a free leg from `at` reaches */
    gridray_point at;
} gr_via;

/* Its vias and its entries end where those of the next tile begin. */
typedef struct gr_tile {
    uint32_t first_via, first_entry;
} gr_tile;

typedef struct gr_hubs {
    gr_step_bits lines;
    gr_step_lengths steps;
    size_t tiles_across, tile_count, hub_count;
    gr_tile *tiles;
    GR_LIST(gr_via) vias;
    GR_LIST(uint64_t) entries; /* those of a via lie together */
    gr_indices ways;           /* by entry: the turn at its via */
    GR_LIST(gr_turn) turns;
    size_t most_turns; /* of one way */
} gr_hubs;

static inline size_t gr_tile_at(const gr_hubs *hubs, gridray_point at) {
    return (size_t)at.y / GR_TILE_SIDE * hubs->tiles_across + (size_t)at.x / GR_TILE_SIDE;
}

static inline unsigned gr_place_in_tile(gridray_point at) {
    return (unsigned)at.y % GR_TILE_SIDE * GR_TILE_SIDE + (unsigned)at.x % GR_TILE_SIDE;
}

/* Labels with tiles that are all empty. */
gr_hubs *gr_hubs_new(gridray_context *context, const gridray_traveller *traveller);
void gr_hubs_free(gr_hubs *hubs);

/* `*built` is NULL if the labels would be too large. They do not depend on `threads`, and are
 * fit only to be written: reading fills in the points of the vias, and the lengths and hubs. */
bool gr_build_hubs(gr_budget *budget, const gridray_traveller *traveller, int32_t threads,
                   gr_hubs **built);

void gr_write_hubs(gr_buffer *out, const gr_hubs *hubs);
gr_hubs *gr_read_hubs(gr_byte_reader *in, const gridray_traveller *traveller);

/* A router's working memory: a slot for each hub, empty between queries. */
typedef GR_LIST(uint64_t) gr_hub_slots;

/* Gives the steps of a path between two open cells, and not its cost. Whatever the labels hold, the
 * path is legal. GRIDRAY_NO if they have none. */
gridray_outcome gr_hubs_route(gridray_context *context, const gridray_traveller *traveller,
                              const gr_hubs *hubs, gr_hub_slots *slots, const gridray_point ends[2],
                              gr_path *path);

#endif
