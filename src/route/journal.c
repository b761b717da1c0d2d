#include "route/journal.h"

static gr_box tiles_under(gr_box box) {
    return (gr_box){box.left >> GR_TILE_BITS, box.top >> GR_TILE_BITS, box.right >> GR_TILE_BITS,
                    box.bottom >> GR_TILE_BITS};
}

static size_t tile_index(const gr_journal *journal, gridray_point tile) {
    return (size_t)tile.y * journal->tiles_across + (size_t)tile.x;
}

bool gr_journal_init(gridray_context *context, gr_journal *journal, const gr_grid *grid) {
    gr_box tiles = tiles_under(gr_whole_box(grid));
    journal->tiles_across = (size_t)tiles.right + 1;
    journal->tile_count = journal->tiles_across * ((size_t)tiles.bottom + 1);
    journal->tiles = gr_zalloc(context, journal->tile_count, sizeof *journal->tiles);
    return journal->tiles != NULL;
}

void gr_journal_note(gr_journal *journal, gr_box box) {
    journal->recent[journal->edits++ % GR_RECENT_EDITS] = box;
    gr_box tiles = tiles_under(box);
    GR_EACH_CELL (tile, tiles)
        journal->tiles[tile_index(journal, tile)] = journal->edits;
}

static bool boxes_meet(gr_box a, gr_box b) {
    return (a.left <= b.right) & (b.left <= a.right) & (a.top <= b.bottom) & (b.top <= a.bottom);
}

/* A few edits are quicker to go through than the tiles, and say more exactly where they were. */
bool gr_journal_touches(const gr_journal *journal, uint64_t seen, gr_box box) {
    enum { FEW_EDITS = 4 };
    GR_ASSERT(seen >= journal->rebuilt);
    uint64_t last = journal->edits;
    if (last - seen > FEW_EDITS) {
        gr_box tiles = tiles_under(box);
        last = 0;
        GR_EACH_CELL (tile, tiles)
            last = GR_MAX(last, journal->tiles[tile_index(journal, tile)]);
        if (journal->edits - seen > GR_RECENT_EDITS)
            return last > seen;
    }
    for (; last > seen; last--)
        if (boxes_meet(box, journal->recent[(last - 1) % GR_RECENT_EDITS]))
            return true;
    return false;
}

bool gr_journal_next(const gr_journal *journal, const gr_grid *grid, uint64_t seen, size_t *cursor,
                     gr_box *box) {
    enum { SIDE = 1 << GR_TILE_BITS };
    GR_ASSERT(seen >= journal->rebuilt);
    if (journal->edits - seen <= GR_RECENT_EDITS) {
        *box = journal->recent[(seen + *cursor) % GR_RECENT_EDITS];
        return seen + (*cursor)++ < journal->edits;
    }
    while (*cursor < journal->tile_count && journal->tiles[*cursor] <= seen)
        ++*cursor;
    int32_t left = (int32_t)(*cursor % journal->tiles_across) * SIDE;
    int32_t top = (int32_t)(*cursor / journal->tiles_across) * SIDE;
    *box = gr_clipped(grid, (gr_box){left, top, left + SIDE - 1, top + SIDE - 1});
    return (*cursor)++ < journal->tile_count;
}
