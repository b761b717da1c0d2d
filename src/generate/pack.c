#include "generate/pack.h"
#include "base/buffer.h"
#include "base/plane.h"
#include "generate/level_id.h"
#include "generate/recipe.h"

#include <gridray/route.h>

#include <string.h>

gridray_pack *gridray_pack_new(gridray_context *context) {
    return gr_zalloc(context, 1, sizeof(gridray_pack));
}

void gr_packed_level_clear(gr_packed_level *packed) {
    gridray_free(packed->id);
    gridray_free(packed->level);
    gridray_free(packed->solution);
    gridray_free(packed->chapter);
    *packed = (gr_packed_level){.level = NULL};
}

void gr_pack_clear(gridray_pack *pack) {
    for (size_t i = 0; i < pack->levels.count; i++)
        gr_packed_level_clear(&pack->levels.items[i]);
    gridray_free(pack->levels.items);
    gridray_free(pack->title);
    *pack = (gridray_pack){.title = NULL};
}

void gridray_pack_free(gridray_pack *pack) {
    if (pack)
        gr_pack_clear(pack);
    gridray_free(pack);
}

static char *write_solved_level(gridray_context *context, const gridray_solver *solver,
                                const gridray_board *board) {
    gridray_board *solved = gridray_solution_board(context, solver->solutions, board);
    char *text = solved ? gridray_board_write(context, solved) : NULL;
    gridray_board_free(solved);
    return text;
}

static gridray_outcome solve_maze(gridray_context *context, const gridray_board *board,
                                  char **text) {
    gridray_point start;
    size_t count = 0;
    gridray_point *goals = gridray_board_goals(context, board, &count);
    gridray_map *map = goals ? gridray_map_from_board(context, board) : NULL;
    gridray_router *router = map ? gridray_router_new(context, map) : NULL;
    gridray_outcome outcome = router && gridray_board_start(context, board, &start)
                                  ? gridray_route_to_any(context, router, start, goals, count, 0)
                                  : GRIDRAY_FAILED;
    count = gridray_router_cells(router, NULL, 0);
    gridray_point *path = outcome == GRIDRAY_YES ? gr_alloc(context, count, sizeof *path) : NULL;
    gridray_router_cells(router, path, count);
    *text = path ? gridray_board_write_path(context, board, path, count) : NULL;
    gridray_free(path);
    gridray_router_free(router);
    gridray_map_free(map);
    gridray_free(goals);
    return outcome;
}

gridray_outcome gr_pack_board(gr_budget *budget, const gridray_board *board,
                              gr_packed_level *packed) {
    gridray_context *context = budget->context;
    packed->level = gridray_board_write(context, board);
    gridray_solver *solver = packed->level ? gridray_solver_new(context) : NULL;
    gridray_outcome outcome =
        solver ? gr_measure_board(budget, solver, board, GRIDRAY_SOLVE_UNIQUE, packed->measures)
               : GRIDRAY_FAILED;
    if (outcome == GRIDRAY_YES && gr_is_maze(board))
        outcome = solve_maze(context, board, &packed->solution);
    else if (outcome == GRIDRAY_YES)
        packed->solution = write_solved_level(context, solver, board);
    gridray_solver_free(solver);
    return outcome == GRIDRAY_YES && !packed->solution ? GRIDRAY_FAILED : outcome;
}

/* A board with no beam and no target counts as won, so a maze that lacks its goal would pass. */
static bool check_playable(gridray_context *context, const gridray_board *board) {
    bool playable = gr_is_maze(board);
    for (gr_kind_set kinds = gr_kinds_of_board(board); kinds && !playable; kinds &= kinds - 1)
        playable = gr_palette_kind(&board->palette, gr_lowest_bit(kinds))->optics.emits;
    return playable ||
           GR_BAD_INPUT(context, GR_NOWHERE, "a level needs an emitter, or as a maze S and G");
}

gridray_outcome gridray_pack_add(gridray_context *context, gridray_pack *pack,
                                 const gridray_board *board, const char *chapter) {
    if (!GR_GIVEN(context, pack) || !GR_GIVEN(context, board) || !check_playable(context, board))
        return GRIDRAY_FAILED;
    gr_budget budget = gr_budget_start(context);
    gr_packed_level packed = {.id = gr_level_id_write(context, board)};
    if (chapter && packed.id)
        packed.chapter = gr_copy_text(context, chapter, strlen(chapter));
    gridray_outcome outcome = packed.id && (packed.chapter || !chapter)
                                  ? gr_pack_board(&budget, board, &packed)
                                  : GRIDRAY_FAILED;
    if (outcome == GRIDRAY_YES && !GR_PUSH(context, pack->levels, packed))
        outcome = GRIDRAY_FAILED;
    if (outcome != GRIDRAY_YES)
        gr_packed_level_clear(&packed);
    return outcome;
}

size_t gridray_pack_size(const gridray_pack *pack) {
    return pack ? pack->levels.count : 0;
}

const char *gridray_pack_title(const gridray_pack *pack) {
    return pack ? pack->title : NULL;
}

static const gr_packed_level *packed_level_at(const gridray_pack *pack, size_t index) {
    static const gr_packed_level none = {.level = NULL};
    return index < gridray_pack_size(pack) ? &pack->levels.items[index] : &none;
}

const char *gridray_pack_id(const gridray_pack *pack, size_t index) {
    return packed_level_at(pack, index)->id;
}

const char *gridray_pack_level(const gridray_pack *pack, size_t index) {
    return packed_level_at(pack, index)->level;
}

const char *gridray_pack_solution(const gridray_pack *pack, size_t index) {
    return packed_level_at(pack, index)->solution;
}

const char *gridray_pack_chapter(const gridray_pack *pack, size_t index) {
    return packed_level_at(pack, index)->chapter;
}

uint64_t gridray_pack_measure(const gridray_pack *pack, size_t index, gridray_measure measure) {
    return (unsigned)measure < GR_MEASURES ? packed_level_at(pack, index)->measures[measure] : 0;
}
