#include "solve/stock.h"

#include <string.h>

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
    inventory->pieces = inventory->emitters = inventory->targets = 0;
    inventory->owed = inventory->owed_emitters = 0;
    for (size_t i = 0; i < level->rules.stock_kinds; i++) {
        gr_stock stock = level->rules.stock[i];
        const gr_optics *optics = gr_optics_of(level, stock.piece);
        gr_supply *supply = supply_of(inventory, stock.piece);
        uint32_t *count =
            stock.piece.turnable ? &supply->turnable : &supply->fixed[stock.piece.facing];
        uint32_t owed = level->rules.all_used && !gr_is_unlimited(&stock) ? stock.count : 0;
        *count += GR_MIN(stock.count, GRIDRAY_UNLIMITED - *count);
        supply->owed += owed;
        inventory->pieces += stock.count;
        inventory->emitters += optics->emits ? stock.count : 0;
        inventory->targets += optics->lights ? stock.count : 0;
        inventory->owed += owed;
        inventory->owed_emitters += optics->emits ? owed : 0;
    }
    /* No more than this can be placed, and prices then cannot overflow. */
    inventory->pieces = GR_MIN(inventory->pieces, GR_MAX(inventory->owed, GRIDRAY_MAX_CELLS));
    list_placements(level, inventory, true);
    inventory->emitter_placements = inventory->placement_count;
    list_placements(level, inventory, false);
}

/* Each counted fixed piece must be gone. For a turnable one, any other of its kind will do. */
bool gr_stock_is_paid(const gr_inventory *inventory, const gr_supply *left) {
    for (size_t i = 0; inventory->owed && i < inventory->supply_count; i++) {
        const gr_supply *supply = &inventory->supplies[i];
        uint64_t taken = supply->turnable - left[i].turnable;
        for (size_t facing = 0; facing < GR_DIRECTIONS; facing++) {
            if (left[i].fixed[facing] && supply->fixed[facing] != GRIDRAY_UNLIMITED)
                return false;
            taken += supply->fixed[facing] - left[i].fixed[facing];
        }
        if (taken < supply->owed)
            return false;
    }
    return true;
}

bool gr_stock_allows(const gr_level *level, const gr_inventory *inventory,
                     const gr_piece *setting) {
    gr_supply left[GR_MAX_STOCK];
    memcpy(left, inventory->supplies, inventory->supply_count * sizeof *left);
    for (size_t site = 0; site < level->sites.count; site++) {
        gr_piece piece = setting[site];
        if (piece.kind == level->sites.items[site].piece.kind)
            continue;
        uint8_t supply = 0;
        while (left[supply].piece.kind != piece.kind || left[supply].piece.marked != piece.marked)
            supply++;
        GR_ASSERT(supply < inventory->supply_count);
        uint32_t *source = gr_source_of(left, (gr_placement){piece, supply});
        if (!source)
            return false;
        --*source;
    }
    return gr_stock_is_paid(inventory, left);
}

size_t gr_list_options(const gr_level *level, const gr_inventory *inventory, gr_piece piece,
                       gr_piece options[1 + GR_MAX_PLACEMENTS]) {
    size_t count = 1;
    options[0] = piece;
    for (size_t i = 0; gr_is_vacancy(piece) && i < inventory->placement_count; i++)
        options[count++] = inventory->placements[i].piece;
    for (; piece.turnable && count < level->facings[piece.kind]; count++) {
        options[count] = piece;
        options[count].facing = (uint8_t)((piece.facing + count) % level->facings[piece.kind]);
    }
    return count;
}
