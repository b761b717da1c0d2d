/* Works out the label of every cell from those of its vias. Ways of equal length abound on a grid,
 * so a tile then keeps as few entries as give each of its cells the hubs that it needs. */
#include "base/sort.h"
#include "route/tables/hubs/builder.h"
#include "route/tree.h"

#include <limits.h>
#include <stdatomic.h>

typedef struct tiling {
    gr_hub_builder *builder;
    gr_tile_patch *patches; /* by tile */
    uint32_t *first_patch;
    gr_keyed_list *kept; /* by tile: the via and the turn of each entry */
    atomic_size_t entries;
} tiling;

typedef struct tile_via {
    uint64_t lengths[GR_TILE_CELLS];
    gr_tile_patch *patch; /* which grows, as more legs are tried and found free */
    uint64_t tried;
    /* By the heading in which a way leaves it: the cells for which that way may be a shortest. The
     * last is for ways that end there. */
    uint64_t users[GR_HEADINGS + 1];
    bool is_kept;
} tile_via;

typedef struct tile_hub {
    uint64_t lengths[GR_TILE_CELLS];
    uint32_t hub, first_offer;
} tile_hub;

/* An entry that may give some cells their shortest way to a hub. */
typedef struct hub_offer {
    uint64_t cells, length;
    uint32_t via, turn;
    uint32_t next; /* for the same hub */
} hub_offer;

typedef struct tiler {
    const gr_hub_builder *builder;
    gridray_point corner;
    uint32_t *place_of_hub;  /* 0, which no cell reaches, for one that is not offered */
    uint64_t *cells_of_node; /* its patch in this tile */
    uint64_t *dead_ends;     /* by node: the cells for which it is one */
    GR_LIST(tile_via) vias;
    GR_LIST(tile_hub) hubs;
    GR_LIST(hub_offer) offers;
} tiler;

static void release_tiler(void *own) {
    tiler *w = own;
    if (!w)
        return;
    void *blocks[] = {w->place_of_hub,
                      w->cells_of_node,
                      w->dead_ends,
                      w->vias.items,
                      w->hubs.items,
                      w->offers.items,
                      w};
    for (size_t i = 0; i < GR_COUNT(blocks); i++)
        gridray_free(blocks[i]);
}

static gridray_point cell_of_tile(const tiler *w, unsigned cell) {
    return (gridray_point){w->corner.x + (int32_t)(cell % GR_TILE_SIDE),
                           w->corner.y + (int32_t)(cell / GR_TILE_SIDE)};
}

/* The ways on from a node that a cell of its patch may need, as a set of headings. GR_HEADINGS
 * stands for the node itself. Nothing is needed of a dead end, since a leg joins the cell to all
 * that lies beyond. */
static unsigned exits_for_cell(const gr_hub_builder *b, uint32_t index, gridray_point cell) {
    const gr_hub_node *node = &b->nodes[index];
    gridray_point at = b->points[index];
    if (gr_same_point(cell, at))
        return UINT_MAX;
    unsigned exits = node->onward[gr_heading_toward(cell, at)] | 1U << GR_HEADINGS;
    unsigned octant = gr_octant_toward(cell, at);
    gridray_point bend = gr_leg_bend(b->t, cell, at);
    /* The patch vouches for the leg from the node. If this one is free too, there are two arrivals.
     */
    if (octant == GR_HEADINGS || !gr_line_is_free(&b->hubs->lines, cell, bend) ||
        !gr_line_is_free(&b->hubs->lines, bend, at))
        return exits;
    if (gr_has_heading(node->dead_ends, octant))
        return 0;
    return exits & (node->onward[gr_heading_toward(bend, at)] | 1U << GR_HEADINGS);
}

static void begin_via(tiler *w, tile_via *via, gr_tile_patch *patch) {
    const gr_hub_builder *b = w->builder;
    via->patch = patch;
    via->tried = w->cells_of_node[patch->node] = patch->cells;
    via->is_kept = false;
    memset(via->users, 0, sizeof via->users);
    for (uint64_t cells = patch->cells; cells; cells &= cells - 1) {
        unsigned cell = gr_lowest_bit(cells);
        uint64_t exits = exits_for_cell(b, patch->node, cell_of_tile(w, cell));
        for (unsigned heading = 0; heading <= GR_HEADINGS; heading++)
            via->users[heading] |= (exits >> heading & 1) << cell;
    }
    w->dead_ends[patch->node] = patch->cells & ~via->users[GR_HEADINGS];
    for (unsigned cell = 0; via->users[GR_HEADINGS] && cell < GR_TILE_CELLS; cell++)
        via->lengths[cell] =
            gr_free_length(b->hubs->steps, cell_of_tile(w, cell), b->points[patch->node]);
}

static bool begin_hub(gridray_context *context, tiler *w, uint32_t hub) {
    if (!GR_RESERVE(context, w->hubs, w->hubs.count + 1))
        return false;
    tile_hub *added = &w->hubs.items[w->hubs.count];
    w->place_of_hub[hub] = (uint32_t)w->hubs.count++;
    added->hub = hub;
    added->first_offer = GR_NO_INDEX;
    for (size_t cell = 0; cell < GR_TILE_CELLS; cell++)
        added->lengths[cell] = GR_UNREACHED;
    return true;
}

static bool offer_label(gridray_context *context, tiler *w, uint32_t index) {
    const tile_via *via = &w->vias.items[index];
    const gr_hub_node *node = &w->builder->nodes[via->patch->node];
    if (!via->users[GR_HEADINGS])
        return true;
    if (!GR_RESERVE(context, w->offers, w->offers.count + node->label.count))
        return false;
    for (size_t i = 0; i < node->label.count; i++) {
        gr_way way = node->ways.items[i];
        uint64_t entry = node->label.items[i];
        /* A cell that has a leg to the way's next node is as well off by that. */
        uint64_t cells = via->users[way.heading];
        if (way.heading != GR_HEADINGS)
            cells &= ~w->cells_of_node[way.next_node];
        if (!cells)
            continue;
        if (!w->place_of_hub[gr_entry_hub(entry)] && !begin_hub(context, w, gr_entry_hub(entry)))
            return false;
        tile_hub *hub = &w->hubs.items[w->place_of_hub[gr_entry_hub(entry)]];
        hub_offer offer = {cells, gr_entry_length(entry), index, way.turn, hub->first_offer};
        bool counts = false;
        for (; cells; cells &= cells - 1) {
            unsigned cell = gr_lowest_bit(cells);
            uint64_t length = via->lengths[cell] + offer.length;
            counts |= length <= hub->lengths[cell];
            hub->lengths[cell] = GR_MIN(hub->lengths[cell], length);
        }
        w->offers.items[w->offers.count] = offer;
        hub->first_offer = counts ? (uint32_t)w->offers.count++ : hub->first_offer;
    }
    return true;
}

static bool serves_cell(const tiler *w, uint64_t entry, unsigned cell, uint64_t length) {
    const tile_hub *earlier = &w->hubs.items[w->place_of_hub[gr_entry_hub(entry)]];
    return earlier->lengths[cell] + gr_entry_length(entry) <= length;
}

/* A cell does not need a hub to which it is as near by way of an earlier one. This drops such cells
 * up to the first that does need it. The hub that served the last cell is tried first. */
static uint64_t skip_served_cells(const tiler *w, const tile_hub *hub, uint64_t cells) {
    const gr_hub_node *node = &w->builder->nodes[w->builder->node_of_hub.items[hub->hub]];
    const uint64_t *own = &node->label.items[node->label.count - 1];
    for (const uint64_t *entry = own; cells; cells &= cells - 1) {
        unsigned cell = gr_lowest_bit(cells);
        if (entry < own && serves_cell(w, *entry, cell, hub->lengths[cell]))
            continue;
        for (entry = node->label.items;
             entry < own && !serves_cell(w, *entry, cell, hub->lengths[cell]);)
            entry++;
        if (entry == own)
            break;
    }
    return cells;
}

/* Those of `cells` to which the offer would give a shortest way, were their legs free. */
static uint64_t cells_at_best(const tiler *w, const tile_hub *hub, const hub_offer *offer,
                              uint64_t cells) {
    const uint64_t *legs = w->vias.items[offer->via].lengths;
    uint64_t best = 0;
    for (; cells; cells &= cells - 1) {
        unsigned cell = gr_lowest_bit(cells);
        best |= (uint64_t)(legs[cell] + offer->length == hub->lengths[cell]) << cell;
    }
    return best;
}

/* A patch ends at the first subgoal in each direction, but legs may well go on past it. */
static uint64_t cells_with_legs(const tiler *w, tile_via *via, uint64_t cells) {
    const gr_hub_builder *b = w->builder;
    for (uint64_t untried = cells & ~via->tried; untried; untried &= untried - 1) {
        unsigned cell = gr_lowest_bit(untried);
        gridray_point bend;
        if (gr_find_free_bend(b->t, &b->hubs->lines, b->points[via->patch->node],
                              cell_of_tile(w, cell), &bend))
            via->patch->cells |= UINT64_C(1) << cell;
    }
    via->tried |= cells;
    return cells & via->patch->cells;
}

/* Of the offers for the first of these cells, the one that suits most of them. A via that the tile
 * has already costs a query less than a new one. */
static const hub_offer *widest_offer(tiler *w, const tile_hub *hub, uint64_t *cells) {
    const hub_offer *widest = NULL;
    uint64_t first = *cells & -*cells;
    uint64_t suited = 0;
    unsigned most = 0;
    for (uint32_t i = hub->first_offer; i != GR_NO_INDEX; i = w->offers.items[i].next) {
        const hub_offer *offer = &w->offers.items[i];
        tile_via *via = &w->vias.items[offer->via];
        unsigned weight = via->is_kept ? 3 : 2;
        if (!cells_with_legs(w, via, cells_at_best(w, hub, offer, first)))
            continue;
        uint64_t own = cells_at_best(w, hub, offer, *cells);
        if (gr_count_bits(own) * weight <= most)
            continue;
        own = cells_with_legs(w, via, own);
        if (gr_count_bits(own) * weight > most) {
            most = gr_count_bits(own) * weight;
            widest = offer;
            suited = own;
        }
    }
    GR_ASSERT(widest);
    *cells &= ~suited;
    return widest;
}

static bool keep_offers(gridray_context *context, tiler *w, const tile_hub *hub,
                        gr_keyed_list *kept) {
    uint64_t cells = 0;
    for (uint32_t i = hub->first_offer; i != GR_NO_INDEX; i = w->offers.items[i].next)
        cells |= w->offers.items[i].cells;
    cells &= ~w->dead_ends[w->builder->node_of_hub.items[hub->hub]];
    while ((cells = skip_served_cells(w, hub, cells))) {
        const hub_offer *offer = widest_offer(w, hub, &cells);
        w->vias.items[offer->via].is_kept = true;
        if (!GR_PUSH(context, *kept, gr_keyed(offer->via, offer->turn)))
            return false;
    }
    return true;
}

static bool choose_entries(gridray_context *context, const tiling *all, tiler *w, size_t tile) {
    const gr_hub_builder *b = w->builder = all->builder;
    gr_tile_patch *patches = all->patches + all->first_patch[tile];
    uint32_t count = all->first_patch[tile + 1] - all->first_patch[tile];
    if (!count)
        return true;
    w->corner = (gridray_point){(int32_t)(tile % b->hubs->tiles_across) * GR_TILE_SIDE,
                                (int32_t)(tile / b->hubs->tiles_across) * GR_TILE_SIDE};
    w->hubs.count = w->offers.count = 0;
    if (!begin_hub(context, w, 0) || !GR_RESERVE(context, w->vias, count))
        return false;
    for (size_t i = 0; i < count; i++)
        begin_via(w, &w->vias.items[i], &patches[i]);
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++)
        ok = offer_label(context, w, i);
    for (size_t i = 1; ok && i < w->hubs.count; i++)
        ok = keep_offers(context, w, &w->hubs.items[i], &all->kept[tile]);
    for (size_t i = 0; i < count; i++)
        w->cells_of_node[patches[i].node] = w->dead_ends[patches[i].node] = 0;
    for (size_t i = 0; i < w->hubs.count; i++)
        w->place_of_hub[w->hubs.items[i].hub] = 0;
    return ok && gr_sort_keyed(context, &all->kept[tile]);
}

static gridray_outcome label_tile(gridray_context *context, void *shared, void **own, size_t tile) {
    tiling *all = shared;
    const gr_hub_builder *b = all->builder;
    if (atomic_load(&all->entries) > b->room)
        return GRIDRAY_YES;
    tiler *w = *own;
    if (!w) {
        w = *own = gr_zalloc(context, 1, sizeof *w);
        if (!w || !(w->place_of_hub = gr_zalloc(context, b->node_count, sizeof *w->place_of_hub)) ||
            !(w->cells_of_node = gr_zalloc(context, b->node_count, sizeof *w->cells_of_node)) ||
            !(w->dead_ends = gr_zalloc(context, b->node_count, sizeof *w->dead_ends)))
            return GRIDRAY_FAILED;
    }
    if (!choose_entries(context, all, w, tile))
        return GRIDRAY_FAILED;
    atomic_fetch_add(&all->entries, all->kept[tile].count);
    return GRIDRAY_YES;
}

static bool sort_patches(gridray_context *context, tiling *all) {
    const gr_hub_builder *b = all->builder;
    size_t tiles = b->hubs->tile_count;
    uint32_t *first = all->first_patch = gr_zalloc(context, tiles + 1, sizeof *first);
    if (!first)
        return false;
    for (size_t node = 0; node < b->node_count; node++)
        for (size_t i = 0; i < b->nodes[node].patch_count; i++)
            first[b->nodes[node].patches[i].tile]++;
    for (size_t tile = 0; tile < tiles; tile++)
        first[tile + 1] += first[tile];
    all->patches = gr_alloc(context, first[tiles], sizeof *all->patches);
    for (size_t node = 0; all->patches && node < b->node_count; node++)
        for (size_t i = 0; i < b->nodes[node].patch_count; i++)
            all->patches[--first[b->nodes[node].patches[i].tile]] = b->nodes[node].patches[i];
    return all->patches != NULL;
}

static bool pack_tiles(gridray_context *context, tiling *all) {
    gr_hub_builder *b = all->builder;
    gr_hubs *hubs = b->hubs;
    size_t total = atomic_load(&all->entries);
    if (!gr_has_room(b, total <= b->room) || !GR_RESERVE(context, hubs->entries, total + 1) ||
        !GR_RESERVE(context, hubs->ways, total + 1))
        return false;
    for (size_t tile = 0; tile < hubs->tile_count; tile++) {
        const gr_keyed_list *kept = &all->kept[tile];
        const gr_tile_patch *patches = all->patches + all->first_patch[tile];
        size_t vias = 0;
        for (size_t i = 0; i < kept->count; i++) {
            uint32_t patch = gr_key_of(kept->items[i]);
            if (i == 0 || patch != gr_key_of(kept->items[i - 1])) {
                if (!GR_PUSH(context, hubs->vias, (gr_via){.cells = patches[patch].cells}))
                    return false;
                vias++;
            }
            hubs->entries.items[hubs->entries.count++] = gr_hub_entry(0, vias - 1, 0);
            hubs->ways.items[hubs->ways.count++] = gr_index_of(kept->items[i]);
        }
        if (!gr_has_room(b, vias <= GR_MOST_VIAS && kept->count <= GR_MOST_TILE_ENTRIES))
            return false;
        hubs->tiles[tile + 1] =
            (gr_tile){(uint32_t)hubs->vias.count, (uint32_t)hubs->entries.count};
    }
    return true;
}

bool gr_label_tiles(gr_hub_builder *b) {
    enum { CHUNK = 8, UNITS_A_TILE = 512 };
    gridray_context *context = b->budget->context;
    size_t tiles = b->hubs->tile_count;
    tiling all = {b, .kept = gr_zalloc(context, tiles, sizeof *all.kept)};
    gr_tasks tasks = {tiles, CHUNK, &all, label_tile, release_tiler};
    bool ok = all.kept && sort_patches(context, &all) && gr_share_out(b, &tasks, UNITS_A_TILE) &&
              pack_tiles(context, &all);
    for (size_t tile = 0; all.kept && tile < tiles; tile++)
        gridray_free(all.kept[tile].items);
    gridray_free(all.kept);
    gridray_free(all.patches);
    gridray_free(all.first_patch);
    return ok;
}
