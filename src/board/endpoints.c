/* Finds the start and the goals of a route on a board. */
#include "board/board.h"

bool gridray_board_start(gridray_context *context, const gridray_board *board,
                         gridray_point *start) {
    if (!GR_GIVEN(context, board) || !GR_GIVEN(context, start))
        return false;
    gr_byteset starts = gr_palette_select_kind(&board->palette, GR_START);
    gridray_point first = {0, 0};
    if (!gr_board_find(board, &starts, &first))
        return GR_BAD_INPUT(context, board->grid_place, "the board has no start 'S'");
    gridray_point second = {first.x + 1, first.y};
    if (gr_board_find(board, &starts, &second)) {
        const gr_cell *cell = gr_board_at(board, second);
        return GR_BAD_INPUT(context, cell->seen[cell == gr_board_at(board, first)],
                            "a second start 'S'; the first is at %d,%d", first.x, first.y);
    }
    *start = first;
    return true;
}

gridray_point *gridray_board_goals(gridray_context *context, const gridray_board *board,
                                   size_t *count) {
    if (!GR_GIVEN(context, board) || !GR_GIVEN(context, count))
        return NULL;
    gr_byteset set = gr_palette_select_kind(&board->palette, GR_GOAL);
    gr_points goals = {0};
    for (gridray_point at = {0, 0}; gr_board_find(board, &set, &at); at.x++) {
        if (!GR_PUSH(context, goals, at)) {
            gridray_free(goals.items);
            return NULL;
        }
    }
    if (!goals.count)
        gr_set_error(context, GRIDRAY_ERROR_INPUT, board->grid_place, "the board has no goal 'G'");
    *count = goals.count;
    return goals.items;
}
