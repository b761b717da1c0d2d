#include "game.h"

#include "format/board_header.h"
#include "solve/job.h"
#include "trace/light.h"

gridray_board *web_position_new(gridray_context *context, const gridray_board *level) {
    return gr_board_copy(context, level);
}

static gridray_outcome change_to(gridray_context *context, gridray_board *position,
                                 gridray_point at, gr_piece piece) {
    return gr_board_put(context, position, at, piece) ? GRIDRAY_YES : GRIDRAY_FAILED;
}

static bool can_become(gr_piece stocked, gr_piece piece) {
    return stocked.kind == piece.kind && stocked.marked == piece.marked &&
           (stocked.turnable || stocked.facing == piece.facing);
}

/* The entry that the piece at `at` came from; NULL if it is the level's own. */
static gr_stock *origin_of(const gridray_board *level, gridray_board *position, gridray_point at) {
    gr_piece piece = gr_board_at(position, at)->piece;
    if (!gr_is_vacancy(gr_board_at(level, at)->piece))
        return NULL;
    for (size_t i = 0; i < level->rules.stock_kinds; i++) {
        gr_stock *stock = &position->rules.stock[i];
        if (stock->count < level->rules.stock[i].count && can_become(stock->piece, piece) &&
            stock->piece.turnable == piece.turnable)
            return stock;
    }
    return NULL;
}

gridray_outcome web_take_back(gridray_context *context, const gridray_board *level,
                              gridray_board *position, gridray_point at) {
    gr_stock *origin =
        gr_inside(at, level->width, level->height) ? origin_of(level, position, at) : NULL;
    if (!origin)
        return GRIDRAY_NO;
    origin->count++;
    return change_to(context, position, at, gr_board_at(level, at)->piece);
}

static gridray_outcome place_from(gridray_context *context, gridray_board *position,
                                  gridray_point at, size_t stock) {
    if (!web_stock_count(position, stock))
        return GRIDRAY_NO;
    gr_piece piece = position->rules.stock[stock].piece;
    piece.unset = false;
    position->rules.stock[stock].count--;
    return change_to(context, position, at, piece);
}

gridray_outcome web_click(gridray_context *context, const gridray_board *level,
                          gridray_board *position, gridray_point at, size_t stock) {
    if (!gr_inside(at, level->width, level->height))
        return GRIDRAY_NO;
    gr_piece piece = gr_board_at(position, at)->piece;
    if (gr_is_vacancy(piece))
        return place_from(context, position, at, stock);
    unsigned facings = gr_kind_facings(gr_palette_kind(&position->palette, piece.kind));
    piece.facing = piece.unset ? 0 : (uint8_t)((piece.facing + 1U) % facings);
    piece.unset = false;
    const gr_stock *origin = origin_of(level, position, at);
    if (origin && (!piece.turnable || piece.facing == origin->piece.facing))
        return web_take_back(context, level, position, at);
    return piece.turnable ? change_to(context, position, at, piece) : GRIDRAY_NO;
}

size_t web_stock_kinds(const gridray_board *board) {
    return board->rules.stock_kinds;
}

uint32_t web_stock_count(const gridray_board *board, size_t stock) {
    return stock < board->rules.stock_kinds ? board->rules.stock[stock].count : 0;
}

const char *web_stock_cell(gridray_context *context, gridray_board *board, size_t stock) {
    uint8_t code = gr_palette_add_piece(context, &board->palette, board->rules.stock[stock].piece);
    return code == GR_NO_CODE ? NULL : board->palette.cells[code].spelling.text;
}

size_t web_stock_for(const gridray_board *board, const char *cell) {
    size_t found = board->rules.stock_kinds;
    gr_cell wanted;
    if (!gr_lookup_word(&board->palette, gr_span_of(cell), &wanted))
        return found;
    for (size_t i = 0; i < board->rules.stock_kinds; i++) {
        const gr_stock *stock = &board->rules.stock[i];
        /* A piece that cannot turn goes first, as it is of less use elsewhere. */
        if (stock->count && can_become(stock->piece, wanted.piece) &&
            (found == board->rules.stock_kinds || !stock->piece.turnable))
            found = i;
    }
    return found;
}

static bool has_no_facing(const gr_cell *cell, const gr_kind *kind) {
    (void)kind;
    return cell->piece.unset;
}

bool web_lacks_a_facing(const gridray_board *board) {
    gr_byteset unset = gr_palette_select(&board->palette, has_no_facing);
    return gr_board_find(board, &unset, &(gridray_point){0, 0});
}

size_t web_roll_ball(const gridray_board *board, gridray_point *cells, size_t capacity) {
    gr_byteset red_holes = gr_palette_select_kind(&board->palette, GR_RED_HOLE);
    gridray_point at = {0, 0};
    if (!capacity || !gr_board_find(board, &red_holes, &at))
        return 0;
    size_t count = 0;
    cells[count++] = at;
    const gr_cell *cell = gr_board_at(board, at);
    for (unsigned ways = cell->optics.emits; ways && !cell->piece.unset && count + 2 <= capacity;) {
        unsigned direction = gr_lowest_bit(ways);
        cells[count++] = at = gr_neighbour(at, direction);
        if (!gr_inside(at, board->width, board->height))
            break;
        cell = gr_board_at(board, at);
        ways = cell->optics.out[direction];
        if (cell->piece.portal)
            cells[count++] = at = gr_portal_twin(&board->portals[cell->piece.portal], at);
    }
    return count;
}
