/* Hub labels as bytes. These hold only the forest and which ways each tile uses. */
#include "route/tables/hubs/hubs.h"

void gr_write_hubs(gr_buffer *out, const gr_hubs *hubs) {
    gr_write_array(out, hubs->turns.items, hubs->turns.count, sizeof *hubs->turns.items);
    gr_write_array(out, hubs->ways.items, hubs->ways.count, sizeof *hubs->ways.items);
    for (const gr_tile *tile = hubs->tiles; tile < hubs->tiles + hubs->tile_count; tile++) {
        uint32_t vias = tile[1].first_via - tile->first_via;
        gr_write_u32(out, vias);
        for (uint32_t via = 0, entry = tile->first_entry; via < vias; via++) {
            uint32_t first = entry;
            while (entry < tile[1].first_entry && gr_entry_via(hubs->entries.items[entry]) == via)
                entry++;
            gr_write_u64(out, hubs->vias.items[tile->first_via + via].cells);
            gr_write_u32(out, entry - first);
        }
    }
}

static bool is_one_line(gridray_point a, gridray_point b) {
    return (a.x == b.x) != (a.y == b.y) || (a.x != b.x && abs(a.x - b.x) == abs(a.y - b.y));
}

/* Gives each turn the entry for its way, with no via. */
static bool measure_turns(gr_byte_reader *in, gr_hubs *hubs, const gridray_traveller *t,
                          uint64_t *entries, uint32_t *depths) {
    const gr_turn *turns = hubs->turns.items;
    for (size_t i = 0; i < hubs->turns.count; i++) {
        gridray_point at = gr_turn_point(turns[i]);
        uint32_t next = turns[i].next;
        if (!gr_on_grid(&t->grid, at) ||
            (next == GR_NO_INDEX ? hubs->hub_count == GR_MOST_HUBS : next >= i))
            return gr_require(in, false);
        if (next == GR_NO_INDEX) {
            entries[i] = gr_hub_entry(0, 0, (uint32_t)hubs->hub_count++);
            depths[i] = 1;
        } else {
            gridray_point to = gr_turn_point(turns[next]);
            uint64_t length = gr_entry_length(entries[next]) + gr_free_length(hubs->steps, at, to);
            if (length > GR_LONGEST_ENTRY || !is_one_line(at, to) ||
                !gr_line_is_free(&hubs->lines, at, to))
                return gr_require(in, false);
            entries[i] = gr_hub_entry(length, 0, gr_entry_hub(entries[next]));
            depths[i] = depths[next] + 1;
        }
        hubs->most_turns = GR_MAX(hubs->most_turns, depths[i]);
    }
    return true;
}

static bool measure_tile(gr_byte_reader *in, gr_hubs *hubs, const gr_tile *tile,
                         const uint64_t *entry_of_turn) {
    uint32_t last_via = GR_NO_INDEX;
    for (size_t i = tile->first_entry; i < tile[1].first_entry; i++) {
        uint32_t way = hubs->ways.items[i];
        uint32_t via = gr_entry_via(hubs->entries.items[i]);
        if (way >= hubs->turns.count)
            return gr_require(in, false);
        if (via != last_via)
            hubs->vias.items[tile->first_via + via].at = gr_turn_point(hubs->turns.items[way]);
        last_via = via;
        hubs->entries.items[i] |= entry_of_turn[way];
    }
    return true;
}

static bool measure_entries(gr_byte_reader *in, gr_hubs *hubs, const gridray_traveller *t) {
    uint64_t *entries = gr_alloc(in->context, hubs->turns.count, sizeof *entries);
    uint32_t *depths = gr_alloc(in->context, hubs->turns.count, sizeof *depths);
    bool ok = entries && depths && measure_turns(in, hubs, t, entries, depths);
    for (size_t tile = 0; ok && tile < hubs->tile_count; tile++)
        ok = measure_tile(in, hubs, &hubs->tiles[tile], entries);
    gridray_free(entries);
    gridray_free(depths);
    return ok;
}

static bool read_tile(gr_byte_reader *in, gr_hubs *hubs, gr_tile *tile) {
    uint32_t vias = gr_read_u32(in);
    if (!gr_require(in, vias <= GR_MOST_VIAS) ||
        !GR_RESERVE(in->context, hubs->vias, hubs->vias.count + vias + 1))
        return false;
    for (uint32_t via = 0; via < vias; via++) {
        hubs->vias.items[hubs->vias.count++] = (gr_via){.cells = gr_read_u64(in)};
        uint32_t entries = gr_read_u32(in);
        if (!gr_require(in, entries && entries <= hubs->ways.count - hubs->entries.count))
            return false;
        while (entries--)
            hubs->entries.items[hubs->entries.count++] = gr_hub_entry(0, via, 0);
    }
    tile[1] = (gr_tile){(uint32_t)hubs->vias.count, (uint32_t)hubs->entries.count};
    return gr_require(in, tile[1].first_entry - tile->first_entry <= GR_MOST_TILE_ENTRIES);
}

static bool read_labels(gr_byte_reader *in, gr_hubs *hubs, const gridray_traveller *t) {
    hubs->turns.items = gr_read_array(in, &hubs->turns.count, sizeof *hubs->turns.items);
    hubs->ways.items = gr_read_array(in, &hubs->ways.count, sizeof *hubs->ways.items);
    bool ok = gr_require(in, hubs->ways.count < UINT32_MAX && hubs->turns.count < UINT32_MAX) &&
              GR_RESERVE(in->context, hubs->entries, hubs->ways.count + 1);
    for (size_t tile = 0; ok && tile < hubs->tile_count; tile++)
        ok = read_tile(in, hubs, &hubs->tiles[tile]);
    return ok && gr_require(in, hubs->entries.count == hubs->ways.count) &&
           measure_entries(in, hubs, t);
}

gr_hubs *gr_read_hubs(gr_byte_reader *in, const gridray_traveller *t) {
    gr_hubs *hubs = gr_require(in, GR_MAX(t->grid.width, t->grid.height) <= UINT16_MAX)
                        ? gr_hubs_new(in->context, t)
                        : NULL;
    if (hubs && read_labels(in, hubs, t))
        return hubs;
    gr_hubs_free(hubs);
    return NULL;
}
