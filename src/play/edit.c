/* A designer's edits. Each leaves a board that can be written and read back. */
#include "play/edit.h"

#include <string.h>

static const gr_piece bare_ground = {.kind = GR_EMPTY};

gridray_board *gridray_board_copy(gridray_context *context, const gridray_board *board) {
    return GR_GIVEN(context, board) ? gr_board_copy(context, board) : NULL;
}

const char *gridray_board_name(const gridray_board *board) {
    return board ? board->name : NULL;
}

bool gr_board_look_up(gridray_context *context, const gridray_board *board, const char *text,
                      gr_cell *cell) {
    gr_spelling spelling;
    return (gr_spelling_from(text, strlen(text), &spelling) &&
            gr_palette_lookup(&board->palette, spelling, cell)) ||
           GR_BAD_INPUT(context, GR_NOWHERE, "unknown cell '%.16s'", text);
}

static bool can_edit(gridray_context *context, const gridray_board *board, gridray_point at) {
    return GR_GIVEN(context, board) &&
           gr_check_point(context, "the cell", at, board->width, board->height);
}

static bool erase_portals_at(gridray_context *context, gridray_board *board, gridray_point at) {
    gr_portal portal = board->portals[gr_board_at(board, at)->piece.portal];
    for (unsigned end = 0; end < portal.count; end++)
        if (!gr_board_put(context, board, portal.ends[end], bare_ground))
            return false;
    return true;
}

bool gridray_board_paint(gridray_context *context, gridray_board *board, gridray_point at,
                         const char *cell) {
    gr_cell brush;
    if (!can_edit(context, board, at) || !GR_GIVEN(context, cell) ||
        !gr_board_look_up(context, board, cell, &brush))
        return false;
    if (brush.piece.portal)
        return GR_BAD_ARGUMENT(context, "portals are painted in pairs");
    return gr_palette_add(context, &board->palette, &brush, GR_NOWHERE) != GR_NO_CODE &&
           erase_portals_at(context, board, at) && gridray_board_set_cell(context, board, at, cell);
}

bool gridray_board_paint_portals(gridray_context *context, gridray_board *board, gridray_point a,
                                 gridray_point b) {
    if (!can_edit(context, board, a) || !can_edit(context, board, b))
        return false;
    if (gr_same_point(a, b))
        return GR_BAD_ARGUMENT(context, "a portal cannot be its own twin");
    for (unsigned digit = 1; digit < GR_PORTAL_DIGITS; digit++) {
        gr_piece portal = {.kind = GR_PORTAL, .portal = (uint8_t)digit};
        bool is_free = !board->portals[digit].count ||
                       gr_board_at(board, a)->piece.portal == digit ||
                       gr_board_at(board, b)->piece.portal == digit;
        gr_cell cell;
        if (is_free && gr_palette_find_piece(&board->palette, portal, &cell))
            return erase_portals_at(context, board, a) && erase_portals_at(context, board, b) &&
                   gr_board_put(context, board, a, portal) &&
                   gr_board_put(context, board, b, portal);
    }
    return GR_BAD_ARGUMENT(context, "no digit is left for another pair of portals");
}

gridray_outcome gridray_board_turn(gridray_context *context, gridray_board *board,
                                   gridray_point at) {
    if (!can_edit(context, board, at))
        return GRIDRAY_FAILED;
    gr_piece piece = gr_board_at(board, at)->piece;
    unsigned facings = gr_kind_facings(gr_palette_kind(&board->palette, piece.kind));
    if (facings == 1 || piece.unset)
        return GRIDRAY_NO;
    piece.facing = (uint8_t)((piece.facing + 1U) % facings);
    return gr_board_put(context, board, at, piece) ? GRIDRAY_YES : GRIDRAY_FAILED;
}

static bool erase_cut_portals(gridray_context *context, gridray_board *board, int32_t width,
                              int32_t height) {
    for (unsigned digit = 1; digit < GR_PORTAL_DIGITS; digit++) {
        const gr_portal *portal = &board->portals[digit];
        for (unsigned end = 0; end < portal->count; end++)
            if (!gr_inside(portal->ends[end], width, height) &&
                !erase_portals_at(context, board, portal->ends[end]))
                return false;
    }
    return true;
}

static bool resize_board(gridray_context *context, gridray_board *board, int32_t width,
                         int32_t height) {
    uint8_t empty = gr_palette_add_piece(context, &board->palette, bare_ground);
    if (empty == GR_NO_CODE || !erase_cut_portals(context, board, width, height))
        return false;
    uint8_t *old_codes = board->codes;
    size_t old_width = (size_t)board->width;
    int32_t kept_rows = GR_MIN(height, board->height);
    board->codes = NULL;
    bool ok = gr_board_allocate(context, board, GR_NOWHERE, width, height);
    for (int32_t y = 0; ok && y < height; y++) {
        memset(gr_board_row(board, y), empty, (size_t)width);
        if (y < kept_rows)
            memcpy(gr_board_row(board, y), old_codes + (size_t)y * old_width,
                   GR_MIN(old_width, (size_t)width));
    }
    gridray_free(old_codes);
    return ok;
}

gridray_board *gridray_board_resized(gridray_context *context, const gridray_board *board,
                                     int32_t width, int32_t height) {
    gridray_board *copy = gridray_board_copy(context, board);
    if (copy && resize_board(context, copy, width, height))
        return copy;
    gridray_board_free(copy);
    return NULL;
}
