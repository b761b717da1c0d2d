/* A program written for release 1.0. It must go on compiling unchanged, and printing client.out. */
#include <gridray/gridray.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* These numbers get compiled into programs, and abidiff does not see them. */
static void use_constants(void) {
    printf("flags: %u, %u %u %u %u, %u %u %u\n", GRIDRAY_ROUTE_NEAREST, GRIDRAY_SOLVE_COUNT,
           GRIDRAY_SOLVE_UNIQUE, GRIDRAY_SOLVE_FEWEST, GRIDRAY_SOLVE_SPARE, GRIDRAY_RENDER_BEAMS,
           GRIDRAY_RENDER_UNTITLED, GRIDRAY_RENDER_COLOUR);
    printf("measures: %d %d %d %d %d\n", GRIDRAY_MEASURE_DIFFICULTY, GRIDRAY_MEASURE_WRONG_TURNS,
           GRIDRAY_MEASURE_LOOK_AHEAD, GRIDRAY_MEASURE_FORCED_MOVES, GRIDRAY_MEASURE_CUT_SHORT);
    printf("svg cell: %d\n", GRIDRAY_SVG_CELL);
}

static void *count_blocks(void *user, void *block, size_t size) {
    *(int *)user += (size != 0) - (block != NULL);
    if (size)
        return realloc(block, size);
    free(block);
    return NULL;
}

static void print_note(void *user, uint32_t line, const char *message) {
    printf("%s on line %u: %s\n", (const char *)user, (unsigned)line, *message ? "yes" : "empty");
}

static gridray_board *read_board(gridray_context *context, const char *text) {
    return gridray_board_read(context, text, strlen(text), NULL);
}

static void use_errors(gridray_context *context) {
    gridray_board *board = read_board(context, ">.*\n.q.\n");
    printf("refused: %d, code %d at %u:%u\n", board == NULL, gridray_error_code(context),
           (unsigned)gridray_error_line(context), (unsigned)gridray_error_column(context));
    gridray_context_on_note(context, print_note, "note");
    gridray_board_free(read_board(context, "My first level\n>.*\n"));
}

static void use_tracer(gridray_context *context) {
    gridray_board *board = gridray_board_new(context, 3, 2, ">...*.", NULL);
    gridray_tracer *tracer = gridray_tracer_new(context);
    gridray_tracer_explain(tracer, 1);
    gridray_outcome outcome = gridray_trace(context, tracer, board);
    gridray_point dark = gridray_finding_at(tracer, 0);
    printf("trace: %d, finding %d at %d,%d\n", outcome, gridray_finding_kind(tracer, 0), dark.x,
           dark.y);

    gridray_board_set_cell(context, board, (gridray_point){1, 0}, "\\");
    outcome = gridray_trace(context, tracer, board);
    printf("trace: %d, %zu of %zu lit, %zu cells\n", outcome, gridray_tracer_lit(tracer),
           gridray_tracer_targets(tracer), gridray_tracer_cells(tracer));

    char *svg = gridray_render_svg(context, board, NULL, 0, GRIDRAY_RENDER_BEAMS);
    printf("picture: %.4s\n", svg);
    gridray_free(svg);
    gridray_tracer_free(tracer);
    gridray_board_free(board);
}

static void use_solver(gridray_context *context) {
    gridray_board *board = read_board(context, "place: 1 ?\n> . /?\n* _ .\n");
    gridray_solver *solver = gridray_solver_new(context);
    gridray_outcome outcome = gridray_solve(context, solver, board, GRIDRAY_SOLVE_UNIQUE);
    bool exact = false;
    int count = (int)gridray_solver_count(solver, &exact);
    printf("solve: %d, %d solution, exact %d\n", outcome, count, exact);
    const gridray_solution *solution = gridray_solver_solution(solver, 0);
    for (size_t i = 0; i < gridray_solution_moves(solution); i++) {
        gridray_point at = gridray_move_at(solution, i);
        printf("move: %s at %d,%d, %d clicks, placed %d\n", gridray_move_cell(solution, i), at.x,
               at.y, gridray_move_clicks(solution, i), gridray_move_is_placement(solution, i));
    }

    const char judge[] = "1  3 3  2 0 0  0 2 3  1  2 2 4";
    gridray_ball *ball = gridray_ball_read(context, judge, strlen(judge));
    outcome = gridray_solve_ball(context, solver, ball, 0, 0);
    printf("ball: %d, shape %d\n", outcome,
           gridray_move_shape(gridray_solver_solution(solver, 0), 0));
    gridray_ball_free(ball);
    gridray_solver_free(solver);
    gridray_board_free(board);
}

static void use_router(gridray_context *context) {
    const uint8_t walls[] = {0, 1, 0, 0, 0, 0};
    const gridray_point from = {0, 0};
    const gridray_point to = {2, 0};
    gridray_map *map = gridray_map_new(context, 3, 2, walls);
    gridray_router *router = gridray_router_new(context, map);
    gridray_outcome outcome = gridray_route(context, router, from, to);
    printf("route: %d, cost %g, %zu cells\n", outcome, gridray_router_cost(router),
           gridray_router_cells(router, NULL, 0));

    gridray_map_set_rules(context, map, 8, GRIDRAY_CORNERS_ANY, GRIDRAY_METRIC_OCTILE);
    gridray_map_prepare(context, map);
    double cost = 0;
    outcome = gridray_route_batch(context, map, &from, &to, 1, 1, &cost);
    printf("batch: %d, cost %.4f\n", outcome, cost);

    gridray_field *field = gridray_field_new(context, map);
    gridray_field_compute(context, field, &to, 1);
    gridray_point next = gridray_field_next(field, from);
    printf("field: go to %d,%d\n", next.x, next.y);

    gridray_map_set_cost(context, map, next, INFINITY);
    outcome = gridray_route_to_any(context, router, from, &to, 1, GRIDRAY_ROUTE_NEAREST);
    printf("shut: %d, miss %d\n", outcome, gridray_router_miss(router));
    gridray_field_free(field);
    gridray_router_free(router);
    gridray_map_free(map);
}

static void use_map_reader(gridray_context *context) {
    const char table[] = "1,9,1\n1,1,2\n";
    gridray_read_options *options = gridray_read_options_new(context);
    gridray_read_options_set_cells(options, GRIDRAY_CELLS_COSTS);
    gridray_map *map = gridray_map_read(context, table, strlen(table), options);
    printf("table: format %d, %d by %d, cost %g\n",
           gridray_detect_format(context, table, strlen(table)), gridray_map_width(map),
           gridray_map_height(map), gridray_map_cost(map, (gridray_point){1, 0}));
    gridray_map_free(map);
    gridray_read_options_free(options);
}

static void use_generator(gridray_context *context) {
    gridray_recipe *recipe = gridray_recipe_new(context, GRIDRAY_KIND_TURN, 7, 7, 1);
    gridray_recipe_set(context, recipe, GRIDRAY_SETTING_DIFFICULTY, 2);
    gridray_pack *pack = gridray_pack_new(context);
    gridray_outcome outcome = gridray_generate(context, pack, recipe, 1, 2, 1);
    gridray_board *board = read_board(context, gridray_pack_level(pack, 1));
    uint64_t difficulty = 0;
    gridray_grade(context, board, &difficulty, 1);
    printf("generate: %d, %zu levels, %d wide, difficulty %d\n", outcome, gridray_pack_size(pack),
           gridray_board_width(board), (int)difficulty);
    gridray_board_free(board);
    gridray_pack_free(pack);
    gridray_recipe_free(recipe);
}

int main(void) {
    int live_blocks = 0;
    gridray_context *context = gridray_context_with_allocator(count_blocks, &live_blocks);
    use_constants();
    use_errors(context);
    use_tracer(context);
    use_solver(context);
    use_router(context);
    use_map_reader(context);
    use_generator(context);
    gridray_context_free(context);
    printf("blocks left: %d\n", live_blocks);
    return 0;
}
