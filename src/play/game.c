/* What a player's clicks do, and how they are undone. */
#include "play/edit.h"
#include "trace/tracer.h"

/* What a move changed, as it was before. */
typedef struct past_move {
    gridray_point at;
    uint8_t code;
    gr_stock *stock; /* NULL if it took and returned no piece */
    uint32_t count;
} past_move;

struct gridray_game {
    gridray_board *level, *board;
    gr_spelling stock_cells[GR_MAX_STOCK];
    size_t unset;
    GR_LIST(past_move) moves;
};

gridray_game *gridray_game_new(gridray_context *context, const gridray_board *level) {
    if (!GR_GIVEN(context, level) || !gr_board_check(context, level))
        return NULL;
    gridray_game *game = gr_zalloc(context, 1, sizeof *game);
    if (!game)
        return NULL;
    game->level = gridray_board_copy(context, level);
    game->board = game->level ? gridray_board_copy(context, level) : NULL;
    if (!game->board) {
        gridray_game_free(game);
        return NULL;
    }
    for (size_t i = 0; i < level->rules.stock_kinds; i++) {
        gr_piece piece = level->rules.stock[i].piece;
        gr_cell cell;
        game->stock_cells[i] = gr_palette_find_piece(&level->palette, piece, &cell)
                                   ? cell.spelling
                                   : gr_spell(&level->palette, piece);
    }
    gr_byteset unset = gr_palette_select(&level->palette, gr_is_unset);
    for (gridray_point at = {0, 0}; gr_board_find(level, &unset, &at); at.x++)
        game->unset++;
    return game;
}

void gridray_game_free(gridray_game *game) {
    if (!game)
        return;
    gridray_board_free(game->level);
    gridray_board_free(game->board);
    gridray_free(game->moves.items);
    gridray_free(game);
}

const gridray_board *gridray_game_board(const gridray_game *game) {
    return game ? game->board : NULL;
}

size_t gridray_game_moves(const gridray_game *game) {
    return game ? game->moves.count : 0;
}

size_t gridray_game_unset(const gridray_game *game) {
    return game ? game->unset : 0;
}

/* ---- The stock ---- */

size_t gridray_game_stocks(const gridray_game *game) {
    return game ? game->board->rules.stock_kinds : 0;
}

const char *gridray_game_stock_cell(const gridray_game *game, size_t stock) {
    return stock < gridray_game_stocks(game) ? game->stock_cells[stock].text : NULL;
}

uint32_t gridray_game_stock_count(const gridray_game *game, size_t stock) {
    return stock < gridray_game_stocks(game) ? game->board->rules.stock[stock].count : 0;
}

static bool can_become(gr_piece stocked, gr_piece piece) {
    return stocked.kind == piece.kind && stocked.marked == piece.marked &&
           (stocked.turnable || stocked.facing == piece.facing);
}

size_t gridray_game_stock_for(const gridray_game *game, const char *cell) {
    size_t none = gridray_game_stocks(game);
    size_t found = none;
    gr_cell wanted;
    if (!game || !cell || !gr_board_look_up(NULL, game->board, cell, &wanted))
        return none;
    for (size_t i = 0; i < none; i++) {
        const gr_stock *stock = &game->board->rules.stock[i];
        /* A piece that cannot turn goes first, as it is of less use elsewhere. */
        if (stock->count && can_become(stock->piece, wanted.piece) &&
            (found == none || !stock->piece.turnable))
            found = i;
    }
    return found;
}

/* The entry that the piece at `at` came from; NULL if it is the level's own. */
static gr_stock *origin_of(gridray_game *game, gridray_point at) {
    gr_piece piece = gr_board_at(game->board, at)->piece;
    if (gr_board_at(game->level, at)->piece.kind != GR_EMPTY)
        return NULL;
    for (size_t i = 0; i < game->level->rules.stock_kinds; i++) {
        gr_stock *stock = &game->board->rules.stock[i];
        bool has_given = gr_is_unlimited(stock) || stock->count < game->level->rules.stock[i].count;
        if (has_given && can_become(stock->piece, piece) && stock->piece.turnable == piece.turnable)
            return stock;
    }
    return NULL;
}

/* ---- Moves ---- */

/* No move involves a portal, so a cell's code is all that changes. */
static void set_code(gridray_game *game, gridray_point at, uint8_t code) {
    game->unset -= gr_board_at(game->board, at)->piece.unset;
    gr_board_row(game->board, at.y)[at.x] = code;
    game->unset += gr_board_at(game->board, at)->piece.unset;
}

/* A piece is taken from `stock` if it goes on an empty cell, and else returned to it. */
static gridray_outcome play_move(gridray_context *context, gridray_game *game, gridray_point at,
                                 gr_piece piece, gr_stock *stock) {
    past_move past = {at, gr_board_row(game->board, at.y)[at.x], stock, stock ? stock->count : 0};
    uint8_t code = piece.kind == GR_EMPTY
                       ? gr_board_row(game->level, at.y)[at.x]
                       : gr_palette_add_piece(context, &game->board->palette, piece);
    if (code == GR_NO_CODE || !GR_PUSH(context, game->moves, past))
        return GRIDRAY_FAILED;
    set_code(game, at, code);
    if (stock && !gr_is_unlimited(stock))
        stock->count = piece.kind == GR_EMPTY ? stock->count + 1 : stock->count - 1;
    return GRIDRAY_YES;
}

gridray_outcome gridray_game_take_back(gridray_context *context, gridray_game *game,
                                       gridray_point at) {
    if (!GR_GIVEN(context, game))
        return GRIDRAY_FAILED;
    gr_stock *origin = gridray_board_cell(game->board, at) ? origin_of(game, at) : NULL;
    return origin ? play_move(context, game, at, (gr_piece){.kind = GR_EMPTY}, origin) : GRIDRAY_NO;
}

gridray_outcome gridray_game_click(gridray_context *context, gridray_game *game, gridray_point at,
                                   size_t stock) {
    if (!GR_GIVEN(context, game))
        return GRIDRAY_FAILED;
    if (!gridray_board_cell(game->board, at))
        return GRIDRAY_NO;
    gr_piece piece = gr_board_at(game->board, at)->piece;
    if (piece.kind == GR_EMPTY) {
        if (!gridray_game_stock_count(game, stock))
            return GRIDRAY_NO;
        gr_stock *source = &game->board->rules.stock[stock];
        piece = source->piece;
        piece.unset = false;
        return play_move(context, game, at, piece, source);
    }
    unsigned facings = gr_kind_facings(gr_palette_kind(&game->board->palette, piece.kind));
    piece.facing = (uint8_t)(piece.unset ? 0 : (piece.facing + 1U) % facings);
    piece.unset = false;
    const gr_stock *origin = origin_of(game, at);
    if (origin && (!piece.turnable || piece.facing == origin->piece.facing))
        return gridray_game_take_back(context, game, at);
    return piece.turnable ? play_move(context, game, at, piece, NULL) : GRIDRAY_NO;
}

gridray_outcome gridray_game_undo(gridray_context *context, gridray_game *game) {
    if (!GR_GIVEN(context, game))
        return GRIDRAY_FAILED;
    if (!game->moves.count)
        return GRIDRAY_NO;
    past_move past = game->moves.items[--game->moves.count];
    set_code(game, past.at, past.code);
    if (past.stock)
        past.stock->count = past.count;
    return GRIDRAY_YES;
}

gridray_outcome gridray_game_trace(gridray_context *context, const gridray_game *game,
                                   gridray_tracer *tracer) {
    if (!GR_GIVEN(context, game) || !GR_GIVEN(context, tracer))
        return GRIDRAY_FAILED;
    if (!game->unset)
        return gridray_trace(context, tracer, game->board);
    gridray_board *view = gr_traceable_view(context, game->board);
    gridray_outcome outcome = view ? gridray_trace(context, tracer, view) : GRIDRAY_FAILED;
    gridray_free(view);
    return outcome == GRIDRAY_YES ? GRIDRAY_NO : outcome;
}
