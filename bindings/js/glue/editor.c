#include "editor.h"

#include "format/board_header.h"
#include "trace/tracer.h"

#include <string.h>

static const gr_piece no_piece = {.kind = GR_EMPTY};

static bool look_up(const gridray_board *board, const char *cell, gr_cell *found) {
    return gr_lookup_word(&board->palette, gr_span_of(cell), found);
}

const char *web_board_name(const gridray_board *board) {
    return board->name;
}

const char *web_terrain(const gridray_board *board, size_t index) {
    for (size_t i = 0; i < board->palette.aliases.count; i++) {
        const gr_cell *alias = &board->palette.aliases.items[i];
        if (alias->piece.kind == GR_TERRAIN && index-- == 0)
            return alias->spelling.text;
    }
    return NULL;
}

const char *web_cell_name(const gridray_board *board, const char *cell) {
    gr_cell found;
    return look_up(board, cell, &found) ? gr_palette_kind(&board->palette, found.piece.kind)->name
                                        : NULL;
}

double web_cell_cost(const gridray_board *board, const char *cell) {
    gr_cell found;
    return look_up(board, cell, &found) ? found.cost : 1;
}

char *web_cell_svg(gridray_context *context, const gridray_board *board, const char *cell) {
    gridray_board *tile = gridray_board_new(context, 1, 1, NULL, board->definitions);
    char *svg = tile && gridray_board_set_cell(context, tile, (gridray_point){0, 0}, cell)
                    ? gridray_render_svg(context, tile, NULL, 0, GRIDRAY_RENDER_UNTITLED)
                    : NULL;
    gridray_board_free(tile);
    return svg;
}

bool web_find_like(const gridray_board *board, const char *cell, gridray_point *at) {
    gr_cell found;
    if (!look_up(board, cell, &found))
        return false;
    gr_byteset alike = gr_palette_select_kind(&board->palette, (gr_kind_id)found.piece.kind);
    *at = (gridray_point){0, 0};
    return gr_board_find(board, &alike, at);
}

bool web_has_emitter(const gridray_board *board) {
    gr_byteset emitters = gr_palette_select(&board->palette, gr_is_emitter);
    return gr_board_find(board, &emitters, &(gridray_point){0, 0});
}

bool web_is_ground(const gridray_board *board, gridray_point at) {
    if (!gr_inside(at, board->width, board->height))
        return false;
    unsigned kind = gr_board_at(board, at)->piece.kind;
    return kind == GR_EMPTY || kind == GR_RESERVED || kind == GR_PATH || kind == GR_TERRAIN;
}

static bool erase(gridray_context *context, gridray_board *board, gridray_point at) {
    if (!gr_check_point(context, "the cell", at, board->width, board->height))
        return false;
    unsigned digit = gr_board_at(board, at)->piece.portal;
    gridray_point twin = digit ? gr_portal_twin(&board->portals[digit], at) : at;
    return gr_board_put(context, board, at, no_piece) &&
           gr_board_put(context, board, twin, no_piece);
}

bool web_paint(gridray_context *context, gridray_board *board, gridray_point at, const char *cell,
               bool may_turn) {
    gr_cell brush;
    if (may_turn && gr_inside(at, board->width, board->height) && look_up(board, cell, &brush)) {
        gr_piece piece = gr_board_at(board, at)->piece;
        unsigned facings = gr_kind_facings(gr_palette_kind(&board->palette, piece.kind));
        if (facings > 1 && piece.kind == brush.piece.kind && !piece.unset &&
            piece.turnable == brush.piece.turnable) {
            piece.facing = (uint8_t)((piece.facing + 1U) % facings);
            return gr_board_put(context, board, at, piece);
        }
    }
    return erase(context, board, at) && gridray_board_set_cell(context, board, at, cell);
}

bool web_paint_portals(gridray_context *context, gridray_board *board, gridray_point a,
                       gridray_point b) {
    if (gr_same_point(a, b))
        return GR_BAD_ARGUMENT(context, "a portal cannot be its own twin");
    if (!erase(context, board, a) || !erase(context, board, b))
        return false;
    for (unsigned digit = 1; digit < GR_PORTAL_DIGITS; digit++) {
        gr_piece portal = {.kind = GR_PORTAL, .portal = (uint8_t)digit};
        gr_cell cell;
        if (!board->portals[digit].count && gr_palette_find_piece(&board->palette, portal, &cell))
            return gr_board_put(context, board, a, portal) &&
                   gr_board_put(context, board, b, portal);
    }
    return GR_BAD_ARGUMENT(context, "no digit is left for another pair of portals");
}

static bool erase_cut_portals(gridray_context *context, gridray_board *board, int32_t width,
                              int32_t height) {
    for (unsigned digit = 1; digit < GR_PORTAL_DIGITS; digit++) {
        gr_portal portal = board->portals[digit];
        bool fits =
            gr_inside(portal.ends[0], width, height) && gr_inside(portal.ends[1], width, height);
        if (portal.count && !fits && !erase(context, board, portal.ends[0]))
            return false;
    }
    return true;
}

static bool resize(gridray_context *context, gridray_board *board, int32_t width, int32_t height) {
    uint8_t empty = gr_palette_add_piece(context, &board->palette, no_piece);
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

gridray_board *web_resized(gridray_context *context, const gridray_board *board, int32_t width,
                           int32_t height) {
    gridray_board *copy = gr_board_copy(context, board);
    if (copy && resize(context, copy, width, height))
        return copy;
    gridray_board_free(copy);
    return NULL;
}

char *web_rewrite(gridray_context *context, const gridray_board *board, const char *old_text) {
    gr_text text = {0};
    gr_buffer out = {.context = context};
    out.failed = !gr_text_decode(context, &text, gr_span_of(old_text));
    if (!out.failed) {
        gr_lines lines = gr_lines_of(&text);
        for (gr_span line; gr_next_line(&lines, &line);) {
            if (line.text[0] == ';') {
                gr_append(&out, line.text, line.length);
                gr_append_char(&out, '\n');
            }
        }
    }
    gr_text_close(&text);
    char *written = gridray_board_write(context, board);
    out.failed = out.failed || !written;
    gr_append_text(&out, written ? written : "");
    gridray_free(written);
    return gr_buffer_finish(&out);
}
