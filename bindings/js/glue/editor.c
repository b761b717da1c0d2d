#include "editor.h"

#include "format/board_header.h"
#include "play/edit.h"
#include "trace/tracer.h"

static bool look_up(const gridray_board *board, const char *cell, gr_cell *found) {
    return gr_board_look_up(NULL, board, cell, found);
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

static bool is_marked(const gr_cell *cell, const gr_kind *kind) {
    (void)kind;
    return cell->piece.marked;
}

bool web_has(const gridray_board *board, unsigned role) {
    bool (*const tests[])(const gr_cell *, const gr_kind *) = {gr_is_emitter, gr_is_target,
                                                               is_marked};
    for (size_t i = 0; i < board->rules.stock_kinds; i++) {
        gr_spelling spelling = gr_spell(&board->palette, board->rules.stock[i].piece);
        gr_cell cell;
        if (look_up(board, spelling.text, &cell) && tests[role](&cell, NULL))
            return true;
    }
    gr_byteset codes = gr_palette_select(&board->palette, tests[role]);
    return gr_board_find(board, &codes, &(gridray_point){0, 0});
}

bool web_is_ground(const gridray_board *board, gridray_point at) {
    if (!gr_inside(at, board->width, board->height))
        return false;
    unsigned kind = gr_board_at(board, at)->piece.kind;
    return kind == GR_EMPTY || kind == GR_RESERVED || kind == GR_PATH || kind == GR_TERRAIN;
}

bool web_is_like(const gridray_board *board, gridray_point at, const char *cell) {
    gr_cell brush;
    if (!gr_inside(at, board->width, board->height) || !look_up(board, cell, &brush))
        return false;
    gr_piece piece = gr_board_at(board, at)->piece;
    return piece.kind == brush.piece.kind && piece.turnable == brush.piece.turnable;
}

bool web_faces_like(const gridray_board *board, gridray_point at, const char *cell) {
    gr_cell wanted;
    if (!gr_inside(at, board->width, board->height) || !look_up(board, cell, &wanted))
        return false;
    gr_piece piece = gr_board_at(board, at)->piece;
    return piece.kind == wanted.piece.kind && piece.facing == wanted.piece.facing && !piece.unset;
}
