/* Boards, which every edit copies, and games. */
#include "module.h"

FUNCTION(board_facts) {
    handle *self;
    if (!PyArg_ParseTuple(args, "O&", as_board, &self))
        return NULL;
    const gridray_board *board = self->pointer;
    return Py_BuildValue("(ii)N", gridray_board_height(board), gridray_board_width(board),
                         text_of(gridray_board_name(board)));
}

FUNCTION(board_cell) {
    handle *board;
    gridray_point at;
    return PyArg_ParseTuple(args, "O&O&", as_board, &board, as_point, &at)
               ? text_of(gridray_board_cell(board->pointer, at))
               : NULL;
}

/* With a path, it gives the grid alone. */
FUNCTION(board_write) {
    handle *board;
    point_list path;
    call c;
    if (!PyArg_ParseTuple(args, "O&O&", as_board, &board, as_points, &path) ||
        !call_begin(&c, NULL, NULL, READS))
        return NULL;
    return call_end_with_text(
        &c, path.items ? gridray_board_write_path(c.context, board->pointer, path.items, path.count)
                       : gridray_board_write(c.context, board->pointer));
}

FUNCTION(board_start) {
    handle *board;
    call c;
    if (!PyArg_ParseTuple(args, "O&", as_board, &board) || !call_begin(&c, NULL, NULL, READS))
        return NULL;
    gridray_point start = {0, 0};
    bool ok = gridray_board_start(c.context, board->pointer, &start);
    return call_end(&c, call_succeeded(&c, ok) ? pair_of(start) : NULL);
}

FUNCTION(board_goals) {
    handle *board;
    call c;
    if (!PyArg_ParseTuple(args, "O&", as_board, &board) || !call_begin(&c, NULL, NULL, READS))
        return NULL;
    size_t count = 0;
    gridray_point *goals = gridray_board_goals(c.context, board->pointer, &count);
    PyObject *result = call_succeeded(&c, goals != NULL) ? cells_of(goals, count) : NULL;
    gridray_free(goals);
    return call_end(&c, result);
}

FUNCTION(board_resized) {
    handle *board;
    int height;
    int width;
    call c;
    if (!PyArg_ParseTuple(args, "O&(ii)", as_board, &board, &height, &width) ||
        !call_begin(&c, NULL, NULL, READS))
        return NULL;
    return call_end_with_handle(
        &c, BOARD, gridray_board_resized(c.context, board->pointer, width, height), NULL);
}

/* Two cells get a pair of portals. One gets `cell`, or without that a quarter turn. */
static bool edit_board(gridray_context *context, gridray_board *board, point_list at,
                       const char *cell) {
    if (at.count == 2)
        return gridray_board_paint_portals(context, board, at.items[0], at.items[1]);
    return cell ? gridray_board_paint(context, board, at.items[0], cell)
                : gridray_board_turn(context, board, at.items[0]) != GRIDRAY_FAILED;
}

FUNCTION(board_edited) {
    handle *board;
    point_list at;
    const char *cell;
    call c;
    if (!PyArg_ParseTuple(args, "O&O&z", as_board, &board, as_points, &at, &cell) ||
        !require(at.count > 0, "a point") || !call_begin(&c, NULL, NULL, READS))
        return NULL;
    gridray_board *copy = gridray_board_copy(c.context, board->pointer);
    if (copy && !edit_board(c.context, copy, at, cell)) {
        gridray_board_free(copy);
        copy = NULL;
    }
    return call_end_with_handle(&c, BOARD, copy, NULL);
}

FUNCTION(game_new) {
    handle *level;
    call c;
    if (!PyArg_ParseTuple(args, "O&", as_board, &level) || !call_begin(&c, NULL, NULL, READS))
        return NULL;
    return call_end_with_handle(&c, GAME, gridray_game_new(c.context, level->pointer), NULL);
}

FUNCTION(game_board) {
    handle *game;
    call c;
    if (!PyArg_ParseTuple(args, "O&", as_game, &game) || !call_begin(&c, NULL, game, READS))
        return NULL;
    return call_end_with_handle(
        &c, BOARD, gridray_board_copy(c.context, gridray_game_board(game->pointer)), NULL);
}

static PyObject *stock_of(const void *game, size_t stock) {
    uint32_t count = gridray_game_stock_count(game, stock);
    return Py_BuildValue("NN", text_of(gridray_game_stock_cell(game, stock)),
                         count == GRIDRAY_UNLIMITED ? Py_NewRef(Py_None)
                                                    : PyLong_FromUnsignedLong(count));
}

FUNCTION(game_facts) {
    handle *self;
    call c;
    if (!PyArg_ParseTuple(args, "O&", as_game, &self) || !call_begin(&c, NULL, self, READS))
        return NULL;
    const gridray_game *game = self->pointer;
    return call_end(&c, call_succeeded(&c, true)
                            ? Py_BuildValue("nnN", (Py_ssize_t)gridray_game_moves(game),
                                            (Py_ssize_t)gridray_game_unset(game),
                                            list_of(stock_of, game, gridray_game_stocks(game)))
                            : NULL);
}

FUNCTION(game_click) {
    handle *game;
    gridray_point at;
    Py_ssize_t stock;
    call c;
    if (!PyArg_ParseTuple(args, "O&O&n", as_game, &game, as_point, &at, &stock) ||
        !call_begin(&c, NULL, game, CHANGES))
        return NULL;
    return call_end_with_answer(&c,
                                gridray_game_click(c.context, game->pointer, at, (size_t)stock));
}

/* With no cell, it takes back the last move. */
FUNCTION(game_take_back) {
    handle *game;
    point_list at;
    call c;
    if (!PyArg_ParseTuple(args, "O&O&", as_game, &game, as_points, &at) ||
        !call_begin(&c, NULL, game, CHANGES))
        return NULL;
    return call_end_with_answer(
        &c, at.count ? gridray_game_take_back(c.context, game->pointer, *at.items)
                     : gridray_game_undo(c.context, game->pointer));
}

PyMethodDef board_functions[] = {ENTRY(board_facts),
                                 ENTRY(board_cell),
                                 ENTRY(board_write),
                                 ENTRY(board_start),
                                 ENTRY(board_goals),
                                 ENTRY(board_resized),
                                 ENTRY(board_edited),
                                 ENTRY(game_new),
                                 ENTRY(game_board),
                                 ENTRY(game_facts),
                                 ENTRY(game_click),
                                 ENTRY(game_take_back),
                                 {0}};
