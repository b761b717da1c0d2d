/* The stock of a level, sorted into the ways in which a piece can be put down. */
#ifndef GR_SOLVE_STOCK_H
#define GR_SOLVE_STOCK_H

#include "board/stock.h"
#include "solve/level.h"

/* The stock of one kind of piece. A fixed piece is used before a turnable one, which can still do
 * all that it could; so a finished board is reached in one way only, and counted once. */
typedef struct gr_supply {
    gr_piece piece;
    uint32_t turnable, fixed[GR_DIRECTIONS]; /* `any` is more than a board can hold */
    uint32_t owed;                           /* how many the rule all-used wants placed */
} gr_supply;

/* A piece as it may be put down. */
typedef struct gr_placement {
    gr_piece piece;
    uint8_t supply;
} gr_placement;

enum { GR_MAX_PLACEMENTS = GR_MAX_STOCK * GR_DIRECTIONS };

typedef struct gr_inventory {
    gr_supply supplies[GR_MAX_STOCK];
    size_t supply_count;
    gr_placement placements[GR_MAX_PLACEMENTS]; /* the emitters come first */
    size_t placement_count, emitter_placements;
    uint64_t pieces, emitters, targets;
    uint64_t owed, owed_emitters;
} gr_inventory;

void gr_take_inventory(const gr_level *level, gr_inventory *inventory);

/* The count that placing `placement` lowers; NULL if no such piece is left. */
static inline uint32_t *gr_source_of(gr_supply *supplies, gr_placement placement) {
    gr_supply *supply = &supplies[placement.supply];
    uint32_t *fixed = &supply->fixed[placement.piece.facing];
    return *fixed ? fixed : supply->turnable ? &supply->turnable : NULL;
}

/* True if the supplies that are `left` hold nothing that all-used wants placed. */
bool gr_stock_is_paid(const gr_inventory *inventory, const gr_supply *left);

/* True if the stock has all the pieces that `setting` places, and owes no more. */
bool gr_stock_allows(const gr_level *level, const gr_inventory *inventory, const gr_piece *setting);

/* Lists all that may become of a site's piece, itself first, and returns how many that is. */
size_t gr_list_options(const gr_level *level, const gr_inventory *inventory, gr_piece piece,
                       gr_piece options[1 + GR_MAX_PLACEMENTS]);

#endif
