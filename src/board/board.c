#include "board/board.h"
#include "base/buffer.h"

#include <string.h>

gridray_board *gr_board_create(gridray_context *context) {
    gridray_board *board = gr_zalloc(context, 1, sizeof *board);
    if (board)
        board->rules.targets = GR_EVERY_TARGET;
    return board;
}

void gridray_board_free(gridray_board *board) {
    if (!board)
        return;
    gridray_free(board->codes);
    gridray_free(board->palette.aliases.items);
    gridray_free(board->world.moves.items);
    gridray_free(board->name);
    gridray_free(board->definitions);
    gridray_free(board);
}

static size_t board_area(const gridray_board *board) {
    return (size_t)board->width * (size_t)board->height;
}

bool gr_board_allocate(gridray_context *context, gridray_board *board, gr_place place,
                       int64_t width, int64_t height) {
    GR_ASSERT(!board->codes);
    if (!gr_check_size(context, place, width, height))
        return false;
    board->width = (int32_t)width;
    board->height = (int32_t)height;
    board->codes = gr_alloc(context, board_area(board), 1);
    return board->codes != NULL;
}

gridray_board *gr_board_blank(gridray_context *context, int32_t width, int32_t height) {
    gridray_board *board = gr_board_create(context);
    if (!board || !gr_board_allocate(context, board, GR_NOWHERE, width, height)) {
        gridray_board_free(board);
        return NULL;
    }
    uint8_t empty = gr_palette_add_piece(context, &board->palette, (gr_piece){.kind = GR_EMPTY});
    memset(board->codes, empty, board_area(board));
    return board;
}

/* Copies a block that may be absent. Once `ok` is false it copies nothing more. */
static void *copy_block(gridray_context *context, const void *block, size_t size, bool *ok) {
    if (!block || !*ok)
        return NULL;
    void *copy = gr_copy_text(context, block, size);
    *ok = copy != NULL;
    return copy;
}

gridray_board *gr_board_copy(gridray_context *context, const gridray_board *board) {
    gridray_board *copy = gr_alloc(context, 1, sizeof *copy);
    if (!copy)
        return NULL;
    *copy = *board;
    bool ok = true;
    const gr_palette *palette = &board->palette;
    copy->codes = copy_block(context, board->codes, board_area(board), &ok);
    copy->name = copy_block(context, board->name, board->name ? strlen(board->name) : 0, &ok);
    copy->definitions = copy_block(context, board->definitions,
                                   board->definitions ? strlen(board->definitions) : 0, &ok);
    copy->palette.aliases.items =
        copy_block(context, palette->aliases.items, palette->aliases.count * sizeof(gr_cell), &ok);
    copy->palette.aliases.capacity = palette->aliases.count;
    copy->world.moves.items = copy_block(context, board->world.moves.items,
                                         board->world.moves.count * sizeof(gr_board_move), &ok);
    copy->world.moves.capacity = board->world.moves.count;
    if (ok)
        return copy;
    gridray_board_free(copy);
    return NULL;
}

int32_t gridray_board_width(const gridray_board *board) {
    return board ? board->width : 0;
}

int32_t gridray_board_height(const gridray_board *board) {
    return board ? board->height : 0;
}

const char *gridray_board_cell(const gridray_board *board, gridray_point at) {
    if (!board || !gr_inside(at, board->width, board->height))
        return NULL;
    return gr_board_at(board, at)->spelling.text;
}

bool gr_board_add_portal(gridray_context *context, gridray_board *board, unsigned digit,
                         gridray_point at, gr_place place) {
    GR_ASSERT(digit > 0 && digit < GR_PORTAL_DIGITS);
    gr_portal *portal = &board->portals[digit];
    if (portal->count == 2)
        return GR_BAD_INPUT(context, place,
                            "portal %u appears a third time; it needs exactly one twin", digit);
    portal->ends[portal->count++] = at;
    return true;
}

/* Each recorded end of a portal is a cell that shows its digit. */
static bool portal_is_on_board(const gridray_board *board, unsigned digit) {
    const gr_portal *portal = &board->portals[digit];
    for (unsigned i = 0; i < portal->count; i++)
        if (!gr_inside(portal->ends[i], board->width, board->height) ||
            gr_board_at(board, portal->ends[i])->piece.portal != digit)
            return false;
    return portal->count < 2 || !gr_same_point(portal->ends[0], portal->ends[1]);
}

bool gr_board_check_portals(gridray_context *context, const gridray_board *board) {
    for (unsigned digit = 1; digit < GR_PORTAL_DIGITS; digit++) {
        const gr_portal *portal = &board->portals[digit];
        GR_ASSERT(portal_is_on_board(board, digit));
        if (portal->count == 1)
            return GR_BAD_INPUT(context, gr_board_at(board, portal->ends[0])->seen[0],
                                "portal %u has no twin; a digit must appear exactly twice", digit);
    }
    return true;
}

bool gr_board_check(gridray_context *context, const gridray_board *board) {
    return gr_board_check_portals(context, board) &&
           (!gr_board_has_world(board) ||
            GR_BAD_INPUT(context, board->world.place,
                         "the headers layout, wrap, link, forbid, moves, corners, metric and "
                         "footprint are only for routes"));
}

static bool put_code(gridray_context *context, gridray_board *board, gridray_point at,
                     uint8_t code) {
    GR_ASSERT(gr_inside(at, board->width, board->height));
    if (code == GR_NO_CODE)
        return false;
    unsigned old_digit = gr_board_at(board, at)->piece.portal;
    unsigned new_digit = board->palette.cells[code].piece.portal;
    if (new_digit != old_digit) {
        if (new_digit && !gr_board_add_portal(context, board, new_digit, at, GR_NOWHERE))
            return false;
        if (old_digit) {
            gr_portal *portal = &board->portals[old_digit];
            GR_ASSERT(portal->count > 0);
            portal->ends[0] = gr_portal_twin(portal, at);
            portal->count--;
        }
    }
    gr_board_row(board, at.y)[at.x] = code;
    return true;
}

bool gr_board_put(gridray_context *context, gridray_board *board, gridray_point at,
                  gr_piece piece) {
    return put_code(context, board, at, gr_palette_add_piece(context, &board->palette, piece));
}

bool gridray_board_set_cell(gridray_context *context, gridray_board *board, gridray_point at,
                            const char *cell) {
    if (!GR_GIVEN(context, board) || !GR_GIVEN(context, cell) ||
        !gr_check_point(context, "the cell", at, board->width, board->height))
        return false;
    gr_spelling spelling;
    gr_cell parsed;
    if (!gr_spelling_from(cell, strlen(cell), &spelling) ||
        !gr_palette_lookup(&board->palette, spelling, &parsed))
        return GR_BAD_INPUT(context, GR_NOWHERE, "unknown cell '%.16s'", cell);
    return put_code(context, board, at,
                    gr_palette_add(context, &board->palette, &parsed, GR_NOWHERE));
}

bool gr_board_plane(gridray_context *context, const gridray_board *board, const gr_byteset *set,
                    gr_plane *plane) {
    if (!gr_plane_reset(context, plane, (size_t)board->width, (size_t)board->height))
        return false;
    if (!gr_byteset_is_empty(set))
        for (int32_t y = 0; y < board->height; y++)
            gr_byteset_match(set, gr_board_row(board, y), plane->length,
                             gr_plane_line(plane, (size_t)y));
    return true;
}

bool gr_board_find(const gridray_board *board, const gr_byteset *set, gridray_point *at) {
    if (gr_byteset_is_empty(set))
        return false;
    gr_byteset others = gr_byteset_complement(*set);
    size_t width = (size_t)board->width;
    size_t index = (size_t)at->y * width + (size_t)at->x;
    GR_ASSERT(index <= board_area(board));
    index += gr_byteset_span(&others, board->codes + index, board_area(board) - index);
    *at = (gridray_point){(int32_t)(index % width), (int32_t)(index / width)};
    return index < board_area(board);
}

uint64_t gr_stock_total(const gr_rules *rules) {
    GR_ASSERT(rules->stock_kinds <= GR_MAX_STOCK);
    uint64_t total = 0;
    for (size_t i = 0; i < rules->stock_kinds; i++)
        total += rules->stock[i].count;
    return total;
}
