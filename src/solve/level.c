#include "solve/level.h"

void gr_level_begin(gr_level *level, const gr_palette *palette, const gr_rules *rules) {
    /* The rows of the built-in kinds stay from one level to the next. */
    size_t first_new = GR_MIN(level->kinds, GR_BUILTIN_KINDS);
    level->palette = palette;
    level->rules = *rules;
    level->sites.count = level->listed.count = 0;
    level->has_portals = false;
    level->kinds = GR_BUILTIN_KINDS + palette->own_kind_count;
    for (size_t id = first_new; id < level->kinds; id++) {
        const gr_kind *kind = gr_palette_kind(palette, (unsigned)id);
        level->facings[id] = (uint8_t)gr_kind_facings(kind);
        for (unsigned facing = 0; facing < GR_DIRECTIONS; facing++)
            level->optics[id][facing] = gr_kind_optics(kind, facing);
    }
}

void gr_level_release(gr_level *level) {
    gridray_free(level->sites.items);
    gridray_free(level->listed.items);
    gridray_free(level->order[0].items);
    gridray_free(level->order[1].items);
}

static bool link_axis(gridray_context *context, gr_level *level, bool horizontal, int32_t length) {
    gr_site *sites = level->sites.items;
    gr_keyed_list *order = &level->order[horizontal];
    if (!GR_RESERVE(context, *order, 2 * level->sites.count))
        return false;
    order->count = level->sites.count;
    for (size_t i = 0; i < order->count; i++) {
        gridray_point at = sites[i].at;
        int32_t cell = horizontal ? at.y * length + at.x : at.x * length + at.y;
        order->items[i] = gr_keyed((uint32_t)cell, i);
    }
    if (!gr_sort_keyed(context, order))
        return false;
    unsigned forward = horizontal ? GR_RIGHT : GR_DOWN;
    const uint64_t *sorted = order->items;
    for (size_t i = 0; i < order->count; i++) {
        __builtin_prefetch(sites[gr_index_ahead(order, i)].next);
        uint32_t line = gr_key_of(sorted[i]) / (uint32_t)length;
        bool first = i == 0 || gr_key_of(sorted[i - 1]) < line * (uint32_t)length;
        bool last =
            i + 1 == order->count || gr_key_of(sorted[i + 1]) >= (line + 1) * (uint32_t)length;
        gr_site *site = &sites[gr_index_of(sorted[i])];
        site->next[gr_opposite(forward)] = first ? GR_NO_INDEX : gr_index_of(sorted[i - 1]);
        site->next[forward] = last ? GR_NO_INDEX : gr_index_of(sorted[i + 1]);
    }
    return true;
}

bool gr_level_link(gridray_context *context, gr_level *level, int32_t width, int32_t height) {
    return link_axis(context, level, true, width) && link_axis(context, level, false, height);
}

/* The portals are the last sites, twin beside twin. Links are led through them, and they go. */
static void bypass_portals(gr_level *level, size_t first_portal) {
    gr_site *sites = level->sites.items;
    level->has_portals = first_portal < level->sites.count;
    for (size_t i = 0; level->has_portals && i < first_portal; i++) {
        for (unsigned direction = 0; direction < GR_DIRECTIONS; direction++) {
            uint32_t *next = &sites[i].next[direction];
            while (*next != GR_NO_INDEX && *next >= first_portal)
                *next = sites[first_portal + ((*next - first_portal) ^ 1)].next[direction];
        }
    }
    level->sites.count = first_portal;
}

static bool is_piece(const gr_cell *cell, const gr_kind *kind) {
    return !kind->floor || cell->optics.lights;
}

static bool is_piece_or_vacancy(const gr_cell *cell, const gr_kind *kind) {
    return is_piece(cell, kind) || cell->piece.kind == GR_EMPTY;
}

bool gr_level_from_board(gridray_context *context, gr_level *level, const gridray_board *board) {
    gr_level_begin(level, &board->palette, &board->rules);
    gr_byteset wanted = gr_palette_select(
        &board->palette, gr_stock_total(&board->rules) ? is_piece_or_vacancy : is_piece);
    for (gridray_point at = {0, 0}; at.y < board->height; at.y++) {
        const uint8_t *row = gr_board_row(board, at.y);
        for (at.x = 0; at.x < board->width; at.x++)
            if (gr_byteset_has(&wanted, row[at.x]) &&
                !GR_PUSH(context, level->sites,
                         (gr_site){.at = at, .piece = board->palette.cells[row[at.x]].piece}))
                return false;
    }
    size_t first_portal = level->sites.count;
    for (unsigned digit = 1; digit < GR_PORTAL_DIGITS; digit++)
        for (unsigned end = 0; end < board->portals[digit].count; end++)
            if (!GR_PUSH(context, level->sites, (gr_site){.at = board->portals[digit].ends[end]}))
                return false;
    if (!gr_level_link(context, level, board->width, board->height))
        return false;
    bypass_portals(level, first_portal);
    return true;
}
