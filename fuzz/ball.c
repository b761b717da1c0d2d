/* The ball format. A case must have the same answer as the board that it stands for. */
#include "checks.h"

static void check_case(gridray_context *context, gridray_solver *solver, const gridray_ball *ball,
                       size_t index) {
    gridray_outcome outcome = checked(context, gridray_solve_ball(context, solver, ball, index, 0));
    int32_t width = 0;
    int32_t height = 0;
    gridray_ball_size(ball, index, &width, &height);
    if (outcome > GRIDRAY_NO || width * height > SMALL_GRID)
        return;
    gridray_board *board = gridray_ball_board(context, ball, index);
    REQUIRE(board);
    gridray_outcome on_board = gridray_solve(context, solver, board, 0);
    REQUIRE(on_board == outcome || on_board == GRIDRAY_LIMIT);
    gridray_board_free(board);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    gridray_context *context = fuzz_context();
    gridray_ball *ball = gridray_ball_read(context, data, size);
    gridray_solver *solver = gridray_solver_new(context);
    if (!ball)
        check_refusal(context);
    for (size_t i = 0; i < gridray_ball_cases(ball); i++)
        check_case(context, solver, ball, i);
    gridray_solver_free(solver);
    gridray_ball_free(ball);
    gridray_context_free(context);
    return 0;
}
