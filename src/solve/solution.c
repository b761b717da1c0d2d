#include "solve/solution.h"
#include "board/ball.h"

gr_move gr_move_of(const gr_level *level, size_t index, gr_piece piece) {
    const gr_site *site = &level->sites.items[index];
    piece.turnable = piece.unset = false;
    bool placed = site->piece.kind != piece.kind;
    return (gr_move){site->at, gr_spell(level->palette, piece), piece,
                     (uint8_t)(placed ? 0 : gr_clicks(level, site->piece, piece.facing)), placed};
}

bool gr_solution_from_setting(gridray_context *context, const gr_level *level,
                              const gr_piece *setting, gr_walk *walk, gridray_solution *solution) {
    gridray_outcome outcome = gr_level_walk(context, level, setting, walk);
    if (outcome != GRIDRAY_YES)
        return outcome == GRIDRAY_NO && GR_FAIL(context, GRIDRAY_ERROR_INTERNAL, GR_NOWHERE,
                                                "internal error: a solution failed its trace");
    solution->moves.count = 0;
    if (!GR_RESERVE(context, solution->moves, level->listed.count))
        return false;
    for (size_t rank = 0; rank < level->sites.count; rank++) {
        /* A shuffled list misses the cache at every move, unless it is fetched ahead. */
        size_t ahead = gr_listed_site(level, GR_MIN(rank + 16, level->sites.count - 1));
        __builtin_prefetch(&level->sites.items[ahead].at);
        __builtin_prefetch(&level->sites.items[ahead].piece);
        __builtin_prefetch(&setting[ahead]);
        size_t i = gr_listed_site(level, rank);
        gr_piece start = level->sites.items[i].piece;
        if ((start.turnable || start.kind != setting[i].kind) &&
            !GR_PUSH(context, solution->moves, gr_move_of(level, i, setting[i])))
            return false;
    }
    return true;
}

size_t gridray_solution_moves(const gridray_solution *solution) {
    return solution ? solution->moves.count : 0;
}

static const gr_move *move_of(const gridray_solution *solution, size_t move) {
    static const gr_move none = {.at = {-1, -1}};
    return move < gridray_solution_moves(solution) ? &solution->moves.items[move] : &none;
}

gridray_point gridray_move_at(const gridray_solution *solution, size_t move) {
    return move_of(solution, move)->at;
}

const char *gridray_move_cell(const gridray_solution *solution, size_t move) {
    return move_of(solution, move)->spelling.text;
}

int32_t gridray_move_clicks(const gridray_solution *solution, size_t move) {
    return move_of(solution, move)->clicks;
}

bool gridray_move_is_placement(const gridray_solution *solution, size_t move) {
    return move_of(solution, move)->placed;
}

int32_t gridray_move_shape(const gridray_solution *solution, size_t move) {
    gr_piece piece = move_of(solution, move)->piece;
    return piece.kind == GR_TRIANGLE ? gr_shape_of_facing(piece.facing) : 0;
}

static bool make_move(gridray_context *context, gridray_board *board, const gr_move *move) {
    if (!gr_check_point(context, "the move", move->at, board->width, board->height))
        return false;
    if (move->piece.kind >= GR_BUILTIN_KINDS + board->palette.own_kind_count)
        return GR_BAD_ARGUMENT(context, "the solution is of another board");
    return gr_board_put(context, board, move->at, move->piece);
}

gridray_board *gridray_solution_board(gridray_context *context, const gridray_solution *solution,
                                      const gridray_board *board) {
    if (!GR_GIVEN(context, solution) || !GR_GIVEN(context, board))
        return NULL;
    gridray_board *solved = gr_board_copy(context, board);
    if (!solved)
        return NULL;
    solved->rules.stock_kinds = 0;
    solved->rules.all_used = solved->rules.all_used && !solution->spare;
    for (size_t i = 0; i < solution->moves.count; i++) {
        if (!make_move(context, solved, &solution->moves.items[i])) {
            gridray_board_free(solved);
            return NULL;
        }
    }
    return solved;
}
