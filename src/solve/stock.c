#include "solve/stock.h"

static gr_supply *supply_of(gr_inventory *inventory, gr_piece stocked) {
    for (size_t i = 0; i < inventory->supply_count; i++) {
        gr_piece piece = inventory->supplies[i].piece;
        if (piece.kind == stocked.kind && piece.marked == stocked.marked)
            return &inventory->supplies[i];
    }
    gr_supply *supply = &inventory->supplies[inventory->supply_count++];
    *supply = (gr_supply){.piece = {.kind = stocked.kind, .marked = stocked.marked}};
    return supply;
}

static void list_placements(const gr_level *level, gr_inventory *inventory, bool emitters) {
    for (size_t i = 0; i < inventory->supply_count; i++) {
        const gr_supply *supply = &inventory->supplies[i];
        gr_piece piece = supply->piece;
        if ((gr_optics_of(level, piece)->emits != 0) != emitters)
            continue;
        for (; piece.facing < level->facings[piece.kind]; piece.facing++)
            if (supply->turnable || supply->fixed[piece.facing])
                inventory->placements[inventory->placement_count++] =
                    (gr_placement){piece, (uint8_t)i};
    }
}

void gr_take_inventory(const gr_level *level, gr_inventory *inventory) {
    inventory->supply_count = inventory->placement_count = 0;
    inventory->pieces = inventory->emitters = 0;
    for (size_t i = 0; i < level->rules.stock_kinds; i++) {
        gr_stock stock = level->rules.stock[i];
        gr_supply *supply = supply_of(inventory, stock.piece);
        *(stock.piece.turnable ? &supply->turnable : &supply->fixed[stock.piece.facing]) +=
            stock.count;
        inventory->pieces += stock.count;
        inventory->emitters += gr_optics_of(level, stock.piece)->emits ? stock.count : 0;
    }
    list_placements(level, inventory, true);
    inventory->emitter_placements = inventory->placement_count;
    list_placements(level, inventory, false);
}
