/* The stock of a level, sorted into the ways in which a piece can be put down. */
#ifndef GR_SOLVE_STOCK_H
#define GR_SOLVE_STOCK_H

#include "solve/level.h"

/* The stock of one kind of piece. A fixed piece is used before a turnable one, which can still do
 * all that it could; so a finished board is reached in one way only, and counted once. */
typedef struct gr_supply {
    gr_piece piece;
    uint32_t turnable, fixed[GR_DIRECTIONS];
} gr_supply;

/* A piece as it may be put down. */
typedef struct gr_placement {
    gr_piece piece;
    uint8_t supply;
} gr_placement;

typedef struct gr_inventory {
    gr_supply supplies[GR_MAX_STOCK];
    size_t supply_count;
    gr_placement placements[GR_MAX_STOCK * GR_DIRECTIONS]; /* the emitters come first */
    size_t placement_count, emitter_placements;
    uint64_t pieces, emitters;
} gr_inventory;

void gr_take_inventory(const gr_level *level, gr_inventory *inventory);

/* The count that placing `placement` lowers; NULL if no such piece is left. */
static inline uint32_t *gr_source_of(gr_supply *supplies, gr_placement placement) {
    gr_supply *supply = &supplies[placement.supply];
    uint32_t *fixed = &supply->fixed[placement.piece.facing];
    return *fixed ? fixed : supply->turnable ? &supply->turnable : NULL;
}

#endif
