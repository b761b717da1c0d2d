/* Prints a hash of each job's results on seeded input. Any two builds must print the same.
 * No expression here draws two random numbers, as compilers order such calls differently. */
#include <gridray/gridray.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { MOST_SIDE = 140, QUERIES = 12 };

static gridray_context *context;
static uint64_t seed, hash, bytes_hashed;

static int32_t draw(int32_t limit) {
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (int32_t)((seed >> 33) % (uint64_t)limit);
}

static gridray_point draw_point(int32_t width, int32_t height) {
    int32_t x = draw(width);
    return (gridray_point){x, draw(height)};
}

static void require(bool ok) {
    if (!ok) {
        fprintf(stderr, "%s\n", gridray_error_message(context));
        exit(EXIT_FAILURE);
    }
}

static void mix(const void *data, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)data)[i]) * 1099511628211U;
    bytes_hashed += size;
}

static void mix_count(uint64_t count) {
    mix(&count, sizeof count);
}

static void mix_cost(double cost) {
    mix(&cost, sizeof cost);
}

static void mix_outcome(gridray_outcome outcome) {
    require(outcome != GRIDRAY_FAILED);
    mix_count(outcome);
}

static void mix_and_free(char *text) {
    require(text);
    mix(text, strlen(text));
    gridray_free(text);
}

static gridray_board *draw_board(int32_t side, const char *pieces, const char *headers) {
    static char cells[MOST_SIDE * MOST_SIDE];
    gridray_point last = draw_point(side, side);
    for (int32_t i = 0; i < (last.x + 1) * (last.y + 1); i++)
        cells[i] = pieces[draw((int32_t)strlen(pieces))];
    gridray_board *board = gridray_board_new(context, last.x + 1, last.y + 1, cells, headers);
    require(board);
    return board;
}

static void digest_traces(void) {
    gridray_tracer *tracer = gridray_tracer_new(context);
    gridray_tracer_explain(tracer, 5);
    for (int round = 0; round < 200; round++) {
        gridray_board *board =
            draw_board(round % 4 ? 12 : MOST_SIDE, "....................//\\\\|-*@>v!", NULL);
        mix_outcome(gridray_trace(context, tracer, board));
        mix_count(gridray_tracer_cells(tracer));
        mix_count(gridray_tracer_lit(tracer));
        for (size_t i = 0; i < gridray_tracer_findings(tracer); i++)
            mix(gridray_finding_text(tracer, i), strlen(gridray_finding_text(tracer, i)));
        gridray_point entry;
        mix_outcome(gridray_best_entry(context, tracer, board, &entry, NULL));
        mix(&entry, sizeof entry);
        gridray_board_free(board);
    }
    gridray_tracer_free(tracer);
}

static void digest_solves(void) {
    static const uint32_t flags[] = {0, GRIDRAY_SOLVE_COUNT, GRIDRAY_SOLVE_FEWEST};
    gridray_solver *solver = gridray_solver_new(context);
    for (size_t round = 0; round < 600; round++) {
        gridray_board *board = draw_board(6, "........???*/|", round % 2 ? "place: 2 ?\n" : NULL);
        require(gridray_board_set_cell(context, board, (gridray_point){0, 0}, ">"));
        mix_outcome(gridray_solve(context, solver, board, flags[round % COUNT_OF(flags)]));
        mix_count(gridray_solver_count(solver, NULL));
        const gridray_solution *solution = gridray_solver_solution(solver, 0);
        if (solution) {
            gridray_board *solved = gridray_solution_board(context, solution, board);
            mix_and_free(gridray_board_write(context, solved));
            gridray_board_free(solved);
        }
        gridray_board_free(board);
    }
    gridray_solver_free(solver);
}

static gridray_map *draw_map(bool has_terrain) {
    static double costs[MOST_SIDE * MOST_SIDE];
    gridray_point size = draw_point(MOST_SIDE / 2, MOST_SIDE / 2);
    size = (gridray_point){size.x + 2, size.y + 2};
    int32_t walls = draw(35);
    for (int32_t i = 0; i < size.x * size.y; i++) {
        costs[i] = has_terrain ? (1 + draw(50)) / 7.0 : 1;
        if (draw(100) < walls)
            costs[i] = 0;
    }
    gridray_map *map = gridray_map_from_costs(context, size.x, size.y, costs);
    require(map);
    if (has_terrain && draw(2))
        require(gridray_map_add_portal(context, map, (gridray_point){0, 0},
                                       (gridray_point){size.x - 1, size.y - 1}));
    return map;
}

static void mix_path(const gridray_router *router) {
    size_t count = 0;
    const gridray_point *turns = gridray_router_turns(router, &count);
    mix(turns, count * sizeof *turns);
    mix_cost(gridray_router_cost(router));
}

static void mix_queries(const gridray_map *map) {
    gridray_router *router = gridray_router_new(context, map);
    gridray_field *field = gridray_field_new(context, map);
    gridray_point from[QUERIES];
    gridray_point to[QUERIES];
    for (size_t i = 0; i < QUERIES; i++) {
        from[i] = draw_point(gridray_map_width(map), gridray_map_height(map));
        to[i] = draw_point(gridray_map_width(map), gridray_map_height(map));
        mix_outcome(
            gridray_route_to_any(context, router, from[i], &to[i], 1, GRIDRAY_ROUTE_NEAREST));
        mix_path(router);
        mix_outcome(gridray_router_smooth(context, router));
        mix_path(router);
    }
    double costs[QUERIES];
    mix_outcome(gridray_route_batch(context, map, from, to, QUERIES, 2, costs));
    mix(costs, sizeof costs);
    mix_outcome(gridray_field_compute(context, field, to, 2));
    for (size_t i = 0; i < QUERIES; i++)
        mix_cost(gridray_field_cost(field, from[i]));
    gridray_field_free(field);
    gridray_router_free(router);
}

static void digest_routes(void) {
    enum { RULE_SETS = 12 };
    for (int round = 0; round < 6 * RULE_SETS; round++) {
        gridray_map *map = draw_map(round / RULE_SETS % 2);
        require(gridray_map_set_rules(context, map, round % 2 ? 4 : 8, (gridray_corners)(round % 3),
                                      (gridray_metric)(round / 6 % 2)));
        require(gridray_map_set_radius(context, map, round < 4 * RULE_SETS ? 0 : 1.1));
        mix_queries(map);
        mix_outcome(gridray_map_prepare(context, map));
        mix_queries(map);
        void *tables = NULL;
        size_t size = 0;
        gridray_traveller *traveller = gridray_map_traveller(map);
        mix_outcome(gridray_tables_build(context, traveller, 0, 2, &tables, &size));
        mix(tables, size);
        require(gridray_traveller_load_tables(context, traveller, tables, size));
        gridray_free(tables);
        mix_queries(map);
        gridray_map_free(map);
    }
}

static void digest_levels(void) {
    gridray_pack *pack = gridray_pack_new(context);
    for (int kind = GRIDRAY_KIND_TURN; kind <= GRIDRAY_KIND_MAZE; kind++) {
        int32_t side = kind == GRIDRAY_KIND_MAZE ? 41 : 12;
        gridray_recipe *recipe =
            gridray_recipe_new(context, (gridray_level_kind)kind, side, side, UINT64_MAX - 7);
        require(gridray_generate(context, pack, recipe, 1, 5, 2) == GRIDRAY_YES);
        for (size_t i = 0; i < gridray_pack_size(pack); i++) {
            mix(gridray_pack_id(pack, i), strlen(gridray_pack_id(pack, i)));
            mix(gridray_pack_level(pack, i), strlen(gridray_pack_level(pack, i)));
            mix(gridray_pack_solution(pack, i), strlen(gridray_pack_solution(pack, i)));
        }
        gridray_recipe_free(recipe);
    }
    gridray_pack_free(pack);
}

static void mix_map_picture(const gridray_map *map) {
    gridray_point path[2];
    for (size_t i = 0; i < COUNT_OF(path); i++)
        path[i] = draw_point(gridray_map_width(map), gridray_map_height(map));
    gridray_field *field = gridray_field_new(context, map);
    mix_outcome(gridray_field_compute(context, field, path, 1));
    gridray_picture *picture = gridray_picture_of_map(context, map);
    require(gridray_picture_set_path(context, picture, path, COUNT_OF(path)) &&
            gridray_picture_set_field(context, picture, field));
    mix_and_free(gridray_picture_svg(context, picture, 0));
    mix_and_free(gridray_picture_text(context, picture, GRIDRAY_RENDER_COLOUR, 60));
    gridray_picture_free(picture);
    gridray_field_free(field);
}

static void digest_pictures(void) {
    for (int round = 0; round < 10; round++) {
        gridray_map *map = draw_map(round % 2);
        mix_map_picture(map);
        gridray_map_free(map);
    }
    for (int round = 0; round < 40; round++) {
        gridray_board *board = draw_board(14, "..........~_/\\|-*@>v!?SGP",
                                          "name: <A & B>\nterrain: ~=2.5\nplace: 2 ?\n");
        mix_and_free(gridray_render_svg(context, board, NULL, 0, GRIDRAY_RENDER_BEAMS));
        gridray_board_free(board);
    }
}

static void report(const char *name, void (*digest)(void)) {
    seed = 1;
    hash = 14695981039346656037U;
    bytes_hashed = 0;
    digest();
    printf("%-9s %016" PRIx64 " of %" PRIu64 " bytes\n", name, hash, bytes_hashed);
}

int main(void) {
    context = gridray_context_new();
    report("traces", digest_traces);
    report("solves", digest_solves);
    report("routes", digest_routes);
    report("levels", digest_levels);
    report("pictures", digest_pictures);
    gridray_context_free(context);
}
