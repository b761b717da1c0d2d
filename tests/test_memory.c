/* Each job, with each of its allocations failing in turn: an error, no leak and no wrong answer. */
#include "support/check.h"
#include "support/heap.h"

#include <gridray/gridray.h>

#include <string.h>

/* Each job's right answer is yes. */
typedef gridray_outcome (*job)(gridray_context *);

static gridray_board *read_board(gridray_context *context, const char *text) {
    return gridray_board_read(context, text, strlen(text), NULL);
}

static gridray_outcome trace_job(gridray_context *context) {
    gridray_board *board =
        read_board(context, "name: Fork\r\nlegend: o=*\r\n> 1 @ 1 |\r\n. . . . o\r\n");
    gridray_tracer *tracer = board ? gridray_tracer_new(context) : NULL;
    gridray_outcome outcome = tracer ? gridray_trace(context, tracer, board) : GRIDRAY_FAILED;
    gridray_tracer_free(tracer);
    gridray_board_free(board);
    return outcome;
}

static gridray_outcome solve_job(gridray_context *context) {
    gridray_board *board = read_board(context, "rules: all-used\nR> A?\nH> A^?\n");
    gridray_solver *solver = board ? gridray_solver_new(context) : NULL;
    gridray_outcome outcome = solver ? gridray_solve(context, solver, board, 0) : GRIDRAY_FAILED;
    if (outcome == GRIDRAY_YES) {
        gridray_board *solved =
            gridray_solution_board(context, gridray_solver_solution(solver, 0), board);
        char *text = solved ? gridray_board_write(context, solved) : NULL;
        outcome = text ? GRIDRAY_YES : GRIDRAY_FAILED;
        gridray_free(text);
        gridray_board_free(solved);
    }
    gridray_solver_free(solver);
    gridray_board_free(board);
    return outcome;
}

static gridray_outcome ball_job(gridray_context *context) {
    const char text[] = "1  2 4  0 0 0  0 1 0  1  0 3 1";
    gridray_ball *ball = gridray_ball_read(context, text, strlen(text));
    gridray_solver *solver = ball ? gridray_solver_new(context) : NULL;
    gridray_outcome outcome =
        solver ? gridray_solve_ball(context, solver, ball, 0, 0) : GRIDRAY_FAILED;
    gridray_solver_free(solver);
    gridray_ball_free(ball);
    return outcome;
}

static gridray_outcome route_on(gridray_context *context, const char *text) {
    gridray_map *map = gridray_map_read(context, text, strlen(text), NULL);
    bool prepared = map && gridray_map_prepare(context, map) == GRIDRAY_YES;
    gridray_router *router = prepared ? gridray_router_new(context, map) : NULL;
    gridray_outcome outcome =
        router ? gridray_route(context, router, (gridray_point){0, 0}, (gridray_point){4, 0})
               : GRIDRAY_FAILED;
    gridray_router_free(router);
    gridray_map_free(map);
    return outcome;
}

static gridray_outcome plain_route_job(gridray_context *context) {
    return route_on(context, "type octile\nheight 2\nwidth 5\nmap\n..@..\n.....\n");
}

static gridray_outcome terrain_route_job(gridray_context *context) {
    return route_on(context, "terrain: ~=3\n.~#~.\n.1#1.\n");
}

static void starve(job run) {
    for (int failing_call = 1;; failing_call++) {
        rationed_heap heap = {.failing_call = failing_call};
        gridray_context *context = gridray_context_with_allocator(rationed_allocate, &heap);
        gridray_outcome outcome = context ? run(context) : GRIDRAY_FAILED;
        bool starved = heap.calls >= failing_call;
        if (outcome != GRIDRAY_YES) {
            assert_true(starved);
            assert_int_equal(outcome, GRIDRAY_FAILED);
            assert_true(!context || gridray_error_code(context) == GRIDRAY_ERROR_MEMORY);
        }
        gridray_context_free(context);
        assert_int_equal(heap.live_blocks, 0);
        if (!starved) {
            assert_true(heap.calls > 1);
            return;
        }
    }
}

static void tracing(void **state) {
    starve(trace_job);
}

static void solving(void **state) {
    starve(solve_job);
    starve(ball_job);
}

static void routing(void **state) {
    starve(plain_route_job);
    starve(terrain_route_job);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tracing),
        cmocka_unit_test(solving),
        cmocka_unit_test(routing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
