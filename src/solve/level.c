#include "solve/level.h"

#include <string.h>

void gr_level_begin(gr_level *level, const gr_palette *palette, const gr_rules *rules,
                    int32_t width, int32_t height) {
    /* The rows of the built-in kinds stay from one level to the next. */
    size_t first_new = GR_MIN(level->kinds, GR_BUILTIN_KINDS);
    level->palette = palette;
    level->rules = *rules;
    level->width = width;
    level->height = height;
    level->sites.count = level->listed.count = level->order[0].count = 0;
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

static bool sort_axis(gr_budget *budget, gr_level *level, bool horizontal) {
    const gr_site *sites = level->sites.items;
    gr_keyed_list *order = &level->order[horizontal];
    if (!gr_spend(budget, level->sites.count) ||
        !GR_RESERVE(budget->context, *order, 2 * level->sites.count))
        return false;
    order->count = level->sites.count;
    for (size_t i = 0; i < order->count; i++) {
        gridray_point at = sites[i].at;
        int32_t cell = horizontal ? at.y * level->width + at.x : at.x * level->height + at.y;
        order->items[i] = gr_keyed((uint32_t)cell, i);
    }
    return gr_sort_keyed(budget->context, order);
}

bool gr_level_sort(gr_budget *budget, gr_level *level) {
    return level->order[0].count == level->sites.count ||
           (sort_axis(budget, level, true) && sort_axis(budget, level, false));
}

static void link_axis(gr_level *level, bool horizontal) {
    gr_site *sites = level->sites.items;
    const gr_keyed_list *order = &level->order[horizontal];
    uint32_t length = (uint32_t)(horizontal ? level->width : level->height);
    unsigned forward = horizontal ? GR_RIGHT : GR_DOWN;
    const uint64_t *sorted = order->items;
    for (size_t i = 0; i < order->count; i++) {
        __builtin_prefetch(sites[gr_index_ahead(order, i)].next);
        uint32_t line = gr_key_of(sorted[i]) / length;
        bool first = i == 0 || gr_key_of(sorted[i - 1]) < line * length;
        bool last = i + 1 == order->count || gr_key_of(sorted[i + 1]) >= (line + 1) * length;
        gr_site *site = &sites[gr_index_of(sorted[i])];
        site->next[gr_opposite(forward)] = first ? GR_NO_INDEX : gr_index_of(sorted[i - 1]);
        site->next[forward] = last ? GR_NO_INDEX : gr_index_of(sorted[i + 1]);
    }
}

bool gr_level_link(gr_budget *budget, gr_level *level) {
    if (!gr_level_sort(budget, level))
        return false;
    link_axis(level, true);
    link_axis(level, false);
    return true;
}

/* ---- From a board ---- */

/* One pass in reading order links each site to the last in its row and in its column. */
typedef struct board_sweep {
    gr_budget *budget;
    gr_level *level;
    const gridray_board *board;
    const gr_mesh *mesh;
    uint32_t *last_in_column;
    /* Portals wait here, twin beside twin, until links are led through them. */
    gr_site portals[2 * GR_PORTAL_DIGITS];
} board_sweep;

/* No board has so many cells. */
#define FIRST_PORTAL (UINT32_C(1) << 31)

static gr_site *swept_site(board_sweep *sweep, uint32_t index) {
    return index < FIRST_PORTAL ? &sweep->level->sites.items[index]
                                : &sweep->portals[index - FIRST_PORTAL];
}

static bool sweep_cell(board_sweep *sweep, gridray_point at, uint32_t *last_in_row) {
    gr_level *level = sweep->level;
    gr_piece piece = gr_board_at(sweep->board, at)->piece;
    uint32_t *above = &sweep->last_in_column[at.x];
    gr_site site = {at, {*above, GR_NO_INDEX, GR_NO_INDEX, *last_in_row}, piece};
    uint32_t index = (uint32_t)level->sites.count;
    if (piece.portal) {
        index = FIRST_PORTAL + 2U * piece.portal +
                gr_same_point(sweep->board->portals[piece.portal].ends[0], at);
        *swept_site(sweep, index) = site;
        level->has_portals = true;
    } else if (!GR_PUSH(sweep->budget->context, level->sites, site)) {
        return false;
    }
    if (*above != GR_NO_INDEX)
        swept_site(sweep, *above)->next[GR_DOWN] = index;
    if (*last_in_row != GR_NO_INDEX)
        swept_site(sweep, *last_in_row)->next[GR_RIGHT] = index;
    *above = *last_in_row = index;
    return true;
}

static bool is_portal_link(uint32_t link) {
    return link >= FIRST_PORTAL && link != GR_NO_INDEX;
}

static void bypass_portal(board_sweep *sweep, const gr_site *portal) {
    for (unsigned direction = 0; direction < GR_DIRECTIONS; direction++) {
        uint32_t before = portal->next[gr_opposite(direction)];
        if (before >= FIRST_PORTAL)
            continue;
        uint32_t *next = &swept_site(sweep, before)->next[direction];
        while (is_portal_link(*next))
            *next = swept_site(sweep, *next ^ 1)->next[direction];
    }
}

static bool is_piece(const gr_cell *cell, const gr_kind *kind) {
    return !kind->floor || cell->optics.lights || cell->piece.portal;
}

static bool is_piece_or_vacancy(const gr_cell *cell, const gr_kind *kind) {
    return is_piece(cell, kind) || cell->piece.kind == GR_EMPTY;
}

static bool sweep_board(board_sweep *sweep) {
    enum { CELLS_A_STEP = 16 };
    const gridray_board *board = sweep->board;
    gr_byteset pieces = gr_palette_select(&board->palette, is_piece);
    gr_byteset all = gr_stock_total(&board->rules)
                         ? gr_palette_select(&board->palette, is_piece_or_vacancy)
                         : pieces;
    memset(sweep->last_in_column, 0xff, (size_t)board->width * sizeof *sweep->last_in_column);
    for (gridray_point at = {0, 0}; at.y < board->height; at.y++) {
        const uint8_t *row = gr_board_row(board, at.y);
        size_t before = sweep->level->sites.count;
        uint32_t last = GR_NO_INDEX;
        for (at.x = 0; at.x < board->width; at.x++) {
            const gr_byteset *wanted =
                !sweep->mesh || gr_mesh_has(sweep->mesh, at) ? &all : &pieces;
            if (gr_byteset_has(wanted, row[at.x]) && !sweep_cell(sweep, at, &last))
                return false;
        }
        if (!gr_spend(sweep->budget,
                      sweep->level->sites.count - before + (size_t)board->width / CELLS_A_STEP))
            return false;
    }
    for (unsigned digit = 1; digit < GR_PORTAL_DIGITS; digit++)
        for (unsigned end = 0; end < board->portals[digit].count; end++)
            bypass_portal(sweep, &sweep->portals[2 * digit + end]);
    return true;
}

bool gr_level_from_board(gr_budget *budget, gr_level *level, const gridray_board *board,
                         const gr_mesh *mesh) {
    gr_level_begin(level, &board->palette, &board->rules, board->width, board->height);
    board_sweep sweep = {.budget = budget, .level = level, .board = board, .mesh = mesh};
    sweep.last_in_column = gr_alloc(budget->context, (size_t)board->width, sizeof(uint32_t));
    bool ok = sweep.last_in_column && sweep_board(&sweep);
    gridray_free(sweep.last_in_column);
    return ok;
}
