/* Every public call that allocates, with each of its allocations failing in turn. */
#include "support/check.h"
#include "support/starve.h"

#include <math.h>
#include <string.h>

static gridray_board *read_board(starved_run *run, const char *text) {
    gridray_board *board = NULL;
    INSIST(run, board = gridray_board_read(run->context, text, strlen(text), NULL));
    return board;
}

static void answer_points(starved_run *run, const gridray_point *points, size_t count) {
    for (size_t i = 0; i < count; i++)
        fprintf(run->answers, "%d,%d ", points[i].x, points[i].y);
}

/* ---- Boards and beams ---- */

static void edit_board(starved_run *run, const void *input) {
    gridray_context *context = run->context;
    gridray_board *board = NULL;
    gridray_point start;
    gridray_point *goals = NULL;
    size_t count = 0;
    INSIST(run, board = gridray_board_new(context, 3, 2, "S1o~1G", input));
    INSIST(run, gridray_board_set_cell(context, board, (gridray_point){2, 0}, "T^!"));
    INSIST(run, answer_text(run, gridray_board_write(context, board)));
    INSIST(run, gridray_board_start(context, board, &start));
    INSIST(run, goals = gridray_board_goals(context, board, &count));
    answer_points(run, goals, count);
    INSIST(run, answer_text(run, gridray_board_write_path(context, board, &start, 1)));
    gridray_free(goals);
    gridray_board_free(board);
}

static void trace(starved_run *run, const void *input) {
    gridray_context *context = run->context;
    gridray_board *board = read_board(run, input);
    gridray_tracer *tracer = NULL;
    gridray_point at = {0, 1};
    INSIST(run, answer_outcome(run, gridray_trace_verdict(context, board)));
    INSIST(run, tracer = gridray_tracer_new(context));
    gridray_tracer_explain(tracer, 5);
    INSIST(run, answer_outcome(run, gridray_trace(context, tracer, board)));
    for (size_t i = 0; i < gridray_tracer_findings(tracer); i++)
        fputs(gridray_finding_text(tracer, i), run->answers);
    INSIST(run,
           answer_outcome(run, gridray_trace_entering(context, tracer, board, at, GRIDRAY_RIGHT)));
    fprintf(run->answers, "%zu lit\n", gridray_tracer_lit(tracer));
    INSIST(run, answer_outcome(run, gridray_best_entry(context, tracer, board, &at, NULL)));
    fprintf(run->answers, "%zu from %d,%d\n", gridray_tracer_cells(tracer), at.x, at.y);
    gridray_tracer_free(tracer);
    gridray_board_free(board);
}

static void boards_and_beams(void **state) {
    starve(edit_board, "name: Ford\nlegend: o=@\nterrain: ~=3\n");
    starve(trace, "name: Fork\r\nlegend: o=*\r\n> 1 @ 1 |\r\n. . . . o\r\n");
    starve(trace, "\"rules: no-leaks all-used\\n>.|.\\\\\\n*.-!/\\n/.\\\\.*\"");
}

/* ---- Solving ---- */

static void answer_solutions(starved_run *run, const gridray_solver *solver,
                             const gridray_board *board) {
    bool exact = false;
    unsigned long long count = gridray_solver_count(solver, &exact);
    fprintf(run->answers, "%llu solutions, exact: %d\n", count, exact);
    for (size_t i = 0; gridray_solver_solution(solver, i); i++) {
        gridray_board *solved = NULL;
        INSIST(run, solved = gridray_solution_board(run->context,
                                                    gridray_solver_solution(solver, i), board));
        INSIST(run, answer_text(run, gridray_board_write(run->context, solved)));
        gridray_board_free(solved);
    }
}

static void solve(starved_run *run, const void *input) {
    static const uint32_t flags[] = {0, GRIDRAY_SOLVE_COUNT, GRIDRAY_SOLVE_UNIQUE,
                                     GRIDRAY_SOLVE_FEWEST | GRIDRAY_SOLVE_SPARE};
    gridray_board *board = read_board(run, input);
    for (int i = 0; i < COUNT_OF(flags); i++) {
        gridray_solver *solver = NULL;
        INSIST(run, solver = gridray_solver_new(run->context));
        INSIST(run, answer_outcome(run, gridray_solve(run->context, solver, board, flags[i])));
        answer_solutions(run, solver, board);
        gridray_solver_free(solver);
    }
    gridray_board_free(board);
}

static const char level_to_play[] = "place: 2 ?\n> . .\n@ . .\n* . .\n";

static void hint(starved_run *run, const void *input) {
    gridray_board *board = read_board(run, input);
    gridray_board *level = read_board(run, level_to_play);
    gridray_solver *solver = NULL;
    INSIST(run, solver = gridray_solver_new(run->context));
    for (int i = 0; i < 2; i++) {
        INSIST(run,
               answer_outcome(run, gridray_hint(run->context, solver, board, i ? level : NULL)));
        const gridray_solution *move = gridray_solver_solution(solver, 0);
        if (gridray_solution_moves(move))
            fprintf(run->answers, "%s at %d,%d\n", gridray_move_cell(move, 0),
                    gridray_move_at(move, 0).x, gridray_move_at(move, 0).y);
    }
    gridray_solver_free(solver);
    gridray_board_free(level);
    gridray_board_free(board);
}

static void solve_ball(starved_run *run, const void *input) {
    gridray_context *context = run->context;
    gridray_ball *ball = NULL;
    gridray_solver *solver = NULL;
    INSIST(run, ball = gridray_ball_read(context, input, strlen(input)));
    INSIST(run, solver = gridray_solver_new(context));
    for (size_t i = 0; i < gridray_ball_cases(ball); i++) {
        gridray_board *board = NULL;
        INSIST(run, board = gridray_ball_board(context, ball, i));
        for (uint32_t flags = 0; flags <= GRIDRAY_SOLVE_COUNT; flags++) {
            INSIST(run, answer_outcome(run, gridray_solve_ball(context, solver, ball, i, flags)));
            answer_solutions(run, solver, board);
        }
        gridray_board_free(board);
    }
    gridray_solver_free(solver);
    gridray_ball_free(ball);
}

static void solving(void **state) {
    starve(solve, level_to_play);
    starve(solve, "rules: all-used\nR> A?\nH> A^?\n");
    starve(solve, "> ? ? .\n. ? ? *\n@ @ @ @\n> ? 1 .\n1 ? * .\n");
    starve(solve, "place: 1 B?, 1 T?!, 1 ?\ntargets: 2\nrules: all-used\n> . .\n. . *\n. . .\n");
    starve(solve, "> ? @\n. @ *\n");
    starve(hint, "place: 1 ?\n> \\ .\n@ . .\n* . .\n");
    starve(hint, "place: 1 ?\n> / .\n@ . .\n* . .\n");
    starve(solve_ball, "3\n2 4  0 0 0  0 1 0  1  0 3 1\n2 2  0 0 0  1 1 0  0\n"
                       "3 3  0 0 0  2 0 0  4  0 1 1  1 1 1  1 2 1  2 2 1\n");
}

/* ---- Generating ---- */

static void generate(starved_run *run, const void *input) {
    gridray_context *context = run->context;
    gridray_recipe *recipe = NULL;
    gridray_pack *pack = NULL;
    INSIST(run, recipe = gridray_recipe_new(context, *(const gridray_level_kind *)input, 5, 5, 1));
    INSIST(run, gridray_recipe_set(context, recipe, GRIDRAY_SETTING_DIFFICULTY, 1));
    INSIST(run, pack = gridray_pack_new(context));
    INSIST(run, answer_outcome(run, gridray_generate(context, pack, recipe, 1, 2, 1)));
    fprintf(run->answers, "%s%s", gridray_pack_level(pack, 1), gridray_pack_solution(pack, 1));
    gridray_recipe_free(recipe);
    INSIST(run, recipe = gridray_recipe_from_id(context, gridray_pack_id(pack, 1)));

    gridray_board *level = read_board(run, gridray_pack_level(pack, 0));
    uint64_t measures[GRIDRAY_MEASURE_CUT_SHORT + 1];
    INSIST(run, answer_outcome(run, gridray_grade(context, level, measures, COUNT_OF(measures))));
    for (int i = 0; i < COUNT_OF(measures); i++)
        fprintf(run->answers, "%llu ", (unsigned long long)measures[i]);
    gridray_board_free(level);
    gridray_recipe_free(recipe);
    gridray_pack_free(pack);
}

static void make_campaign(starved_run *run, const void *input) {
    gridray_context *context = run->context;
    gridray_recipe *recipe = NULL;
    gridray_pack *pack = NULL;
    INSIST(run, recipe = gridray_recipe_from_campaign(context, input, strlen(input)));
    size_t count = gridray_recipe_levels(recipe);
    INSIST(run, pack = gridray_pack_new(context));
    INSIST(run, answer_outcome(run, gridray_generate(context, pack, recipe, 1, count, 1)));
    gridray_board *level = read_board(run, gridray_pack_level(pack, count - 1));
    INSIST(run, answer_outcome(run, gridray_pack_add(context, pack, level, "Again")));
    fprintf(run->answers, "%s %s %s", gridray_pack_title(pack), gridray_pack_chapter(pack, count),
            gridray_pack_id(pack, count));
    gridray_board_free(level);
    gridray_recipe_free(recipe);
    gridray_pack_free(pack);
}

static void generating_and_grading(void **state) {
    starve(make_campaign, "title: T\nchapter: C\nlevels: 3\ndifficulty: 1\ntemplate:\n"
                          "piece: W right=down down=right up=up left=left\n....\n....\n....\n");
    for (gridray_level_kind kind = GRIDRAY_KIND_TURN; kind <= GRIDRAY_KIND_MAZE; kind++)
        starve(generate, &kind);
}

/* ---- Routes ---- */

static const gridray_point corner = {0, 0};
static const gridray_point goals[] = {{4, 2}, {4, 0}};

static void answer_routes(starved_run *run, const gridray_map *map, gridray_router *router) {
    gridray_context *context = run->context;
    size_t count = 0;
    INSIST(run, answer_outcome(run, gridray_route(context, router, corner, goals[0])));
    fprintf(run->answers, "cost %g\n", gridray_router_cost(router));
    INSIST(run, answer_outcome(run, gridray_route_to_any(context, router, corner, goals, 2,
                                                         GRIDRAY_ROUTE_NEAREST)));
    INSIST(run, answer_outcome(run, gridray_router_smooth(context, router)));
    const gridray_point *turns = gridray_router_turns(router, &count);
    answer_points(run, turns, count);
    const gridray_point starts[] = {corner, corner};
    double costs[2];
    INSIST(run, answer_outcome(run, gridray_route_batch(context, map, starts, goals, 2, 1, costs)));
    fprintf(run->answers, "costs %g %g\n", costs[0], costs[1]);
}

static void route(starved_run *run, const void *input) {
    static const uint8_t walls[15] = {0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0};
    static const double costs[15] = {1, 2, 0, 1, 1, 1, 3, 1, 1, 2, 1, 0, 1, 0, 1};
    gridray_context *context = run->context;
    int32_t moves = *(const int32_t *)input;
    for (int weighted = 0; weighted < 2; weighted++) {
        gridray_map *map = NULL;
        gridray_router *router = NULL;
        INSIST(run, map = weighted ? gridray_map_from_costs(context, 5, 3, costs)
                                   : gridray_map_new(context, 5, 3, walls));
        INSIST(run, gridray_map_set_rules(context, map, moves, GRIDRAY_CORNERS_NONE,
                                          GRIDRAY_METRIC_OCTILE));
        INSIST(run, router = gridray_router_new(context, map));
        answer_routes(run, map, router);
        INSIST(run, answer_outcome(run, gridray_map_prepare(context, map)));
        answer_routes(run, map, router);
        INSIST(run, gridray_map_set_cost(context, map, (gridray_point){2, 1}, 5));
        INSIST(run, gridray_map_add_portal(context, map, (gridray_point){0, 1}, goals[1]));
        INSIST(run, answer_outcome(run, gridray_map_prepare(context, map)));
        answer_routes(run, map, router);
        INSIST(run, gridray_map_set_radius(context, map, 1));
        answer_routes(run, map, router);
        gridray_router_free(router);
        gridray_map_free(map);
    }
}

static void answer_query(starved_run *run, const gridray_traveller *traveller,
                         const gridray_query *query) {
    gridray_context *context = run->context;
    gridray_router *router = NULL;
    gridray_field *field = NULL;
    gridray_batch *batch = NULL;
    const gridray_point *reached = NULL;
    size_t count = 0;
    INSIST(run, router = gridray_router_for(context, traveller));
    INSIST(run, answer_outcome(run, gridray_route_query(context, router, query)));
    fprintf(run->answers, "cost %.9g\n", gridray_router_cost(router));
    INSIST(run, field = gridray_field_for(context, traveller));
    INSIST(run, answer_outcome(run, gridray_field_to_goals(context, field, query)));
    fprintf(run->answers, "cost %.9g\n", gridray_field_cost(field, corner));
    INSIST(run, answer_outcome(run, gridray_field_from_starts(context, field, query)));
    INSIST(run, reached = gridray_field_reached(context, field, &count));
    answer_points(run, reached, count);
    const gridray_point starts[] = {corner, corner};
    INSIST(run, batch = gridray_batch_new(context, traveller));
    INSIST(run, answer_outcome(run, gridray_batch_route(context, batch, starts, goals, 2, 1,
                                                        GRIDRAY_BATCH_PATHS)));
    fprintf(run->answers, "cost %.9g\n", gridray_batch_costs(batch)[0]);
    gridray_batch_free(batch);
    gridray_field_free(field);
    gridray_router_free(router);
}

static void route_in_world(starved_run *run, const void *input) {
    gridray_context *context = run->context;
    gridray_map *map = NULL;
    gridray_traveller *t = NULL;
    gridray_query *query = NULL;
    const gridray_point wall = {2, 0};
    const gridray_point pond = {3, 3};
    INSIST(run, map = gridray_map_new(context, 8, 6, NULL));
    INSIST(run, t = gridray_traveller_new(context, map));
    INSIST(run, query = gridray_query_new(context));
    INSIST(run, gridray_query_set_starts(context, query, &corner, (double[]){1}, 1));
    INSIST(run, gridray_query_set_goals(context, query, goals, (double[]){0, -1}, 2));
    INSIST(run, gridray_map_set_costs(context, map, (gridray_rectangle){2, 0, 1, 2},
                                      (double[]){INFINITY, 3}));
    INSIST(run, gridray_map_set_ground(context, map, pond, 1));
    INSIST(run, gridray_traveller_set_ground_cost(context, t, 1, 0.5));
    INSIST(run, gridray_map_add_link(context, map, (gridray_point){0, 3}, goals[0], 0.25));
    INSIST(run,
           gridray_map_forbid_step(context, map, (gridray_point){1, 1}, (gridray_point){2, 1}));
    answer_query(run, t, query);
    INSIST(run, gridray_query_set_avoided(context, query, (gridray_point[]){{0, 2}}, 1));
    INSIST(run, gridray_query_set_reach(context, query, 1));
    INSIST(run, gridray_traveller_set_footprint(context, t, 2, 1));
    INSIST(run, gridray_traveller_set_clearance(context, t, 2, 1));
    answer_query(run, t, query);
    INSIST(run, gridray_traveller_set_footprint(context, t, 1, 1));
    INSIST(run, gridray_traveller_set_turn_cost(context, t, 1));
    INSIST(run,
           gridray_map_set_layout(context, map, *(const gridray_layout *)input, GRIDRAY_WRAP_XY));
    INSIST(run, gridray_query_set_starts(context, query, &wall, NULL, 1));
    INSIST(run, gridray_query_set_flags(context, query, GRIDRAY_ROUTE_ESCAPE));
    answer_query(run, t, query);
    gridray_query_free(query);
    gridray_traveller_free(t);
    gridray_map_free(map);
}

static void routing(void **state) {
    starve(route_in_world, &(gridray_layout){GRIDRAY_LAYOUT_SQUARE});
    starve(route_in_world, &(gridray_layout){GRIDRAY_LAYOUT_HEX_ODD_R});
    starve(route, &(int32_t){8});
    starve(route, &(int32_t){4});
}

/* ---- Pictures ---- */

static bool answer_png(starved_run *run, const gridray_picture *picture) {
    size_t size = 0;
    uint8_t *png = gridray_picture_png(run->context, picture, GRIDRAY_RENDER_BEAMS, &size);
    bool drawn = png != NULL;
    for (size_t i = 0; drawn && i < size; i++)
        fprintf(run->answers, "%02x", png[i]);
    gridray_free(png);
    return drawn || gridray_error_code(run->context) == GRIDRAY_ERROR_UNSUPPORTED;
}

/* Frees the picture. */
static void answer_picture(starved_run *run, gridray_picture *picture) {
    const uint32_t flags = GRIDRAY_RENDER_BEAMS;
    INSIST(run, gridray_picture_set_path(run->context, picture, goals, 2));
    INSIST(run, gridray_picture_set_ends(run->context, picture, &goals[0], &goals[1]));
    INSIST(run, answer_text(run, gridray_picture_svg(run->context, picture, flags)));
    INSIST(run, answer_text(run, gridray_picture_text(run->context, picture, flags, 80)));
    INSIST(run, answer_text(run, gridray_picture_text(run->context, picture, flags, 4)));
    INSIST(run, answer_png(run, picture));
    gridray_picture_free(picture);
}

static void draw(starved_run *run, const void *input) {
    gridray_context *context = run->context;
    gridray_board *board = read_board(run, input);
    gridray_picture *picture = NULL;
    INSIST(run,
           answer_text(run, gridray_render_svg(context, board, NULL, 0, GRIDRAY_RENDER_BEAMS)));
    INSIST(run, picture = gridray_picture_of_board(context, board));
    INSIST(run, gridray_picture_set_entry(context, picture, corner, GRIDRAY_DOWN));
    answer_picture(run, picture);

    gridray_map *map = NULL;
    gridray_field *field = NULL;
    INSIST(run, map = gridray_map_from_board(context, board));
    INSIST(run, field = gridray_field_new(context, map));
    INSIST(run, answer_outcome(run, gridray_field_compute(context, field, goals, 2)));
    INSIST(run, picture = gridray_picture_of_map(context, map));
    INSIST(run, gridray_picture_set_field(context, picture, field));
    answer_picture(run, picture);
    gridray_field_free(field);
    gridray_map_free(map);
    gridray_board_free(board);
}

static void drawing(void **state) {
    starve(draw, "name: All\nplace: 1 ?\nterrain: ~=3\n. > 1 ? G\nS P ~ # .\n1 | * T^! .\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boards_and_beams),
        cmocka_unit_test(solving),
        cmocka_unit_test(generating_and_grading),
        cmocka_unit_test(routing),
        cmocka_unit_test(drawing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
