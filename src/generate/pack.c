/* Makes levels on all threads, has the exact solver confirm each, and replaces duplicates. */
#include <gridray/route.h>

#include "base/buffer.h"
#include "base/parallel.h"
#include "generate/g1/g1.h"
#include "solve/solver.h"

#include <string.h>

typedef struct packed_level {
    char id[GR_ID_SIZE];
    char *level, *solution;
    uint64_t shape;
} packed_level;

struct gridray_pack {
    packed_level *levels;
    size_t count;
};

typedef struct pack_order {
    const gridray_recipe *recipe;
    uint64_t first;
    gridray_pack *pack;
    const gridray_context *caller;
} pack_order;

gridray_pack *gridray_pack_new(gridray_context *context) {
    return gr_zalloc(context, 1, sizeof(gridray_pack));
}

static void clear_level(packed_level *level) {
    gridray_free(level->level);
    gridray_free(level->solution);
    *level = (packed_level){.level = NULL};
}

static void empty_pack(gridray_pack *pack) {
    for (size_t i = 0; i < pack->count; i++)
        clear_level(&pack->levels[i]);
    gridray_free(pack->levels);
    *pack = (gridray_pack){0};
}

void gridray_pack_free(gridray_pack *pack) {
    if (pack)
        empty_pack(pack);
    gridray_free(pack);
}

/* ---- One level ---- */

static gridray_outcome failed_confirmation(gridray_context *context) {
    gr_set_error(context, GRIDRAY_ERROR_INTERNAL, GR_NOWHERE,
                 "internal error: a generated level failed its check");
    return GRIDRAY_FAILED;
}

static gridray_outcome solve_beam_level(gr_budget *budget, const gridray_board *board,
                                        char **text) {
    gridray_context *context = budget->context;
    gridray_solver *solver = gridray_solver_new(context);
    gridray_outcome outcome =
        solver ? gr_solve_board(budget, solver, board, GRIDRAY_SOLVE_UNIQUE) : GRIDRAY_FAILED;
    if (outcome <= GRIDRAY_NO && !(solver->exact && solver->count == 1))
        outcome = failed_confirmation(context);
    gridray_board *solved =
        outcome == GRIDRAY_YES ? gridray_solution_board(context, solver->solutions, board) : NULL;
    *text = solved ? gridray_board_write(context, solved) : NULL;
    gridray_board_free(solved);
    gridray_solver_free(solver);
    return outcome;
}

static gridray_outcome solve_maze(gridray_context *context, const gridray_board *board,
                                  char **text) {
    gridray_point start;
    size_t count = 0;
    gridray_point *goals = gridray_board_goals(context, board, &count);
    gridray_map *map = goals ? gridray_map_from_board(context, board) : NULL;
    gridray_router *router = map ? gridray_router_new(context, map) : NULL;
    gridray_outcome outcome = router && gridray_board_start(context, board, &start)
                                  ? gridray_route(context, router, start, goals[0])
                                  : GRIDRAY_FAILED;
    count = gridray_router_cells(router, NULL, 0);
    gridray_point *path = outcome == GRIDRAY_YES ? gr_alloc(context, count, sizeof *path) : NULL;
    gridray_router_cells(router, path, count);
    *text = path ? gridray_board_write_path(context, board, path, count) : NULL;
    gridray_free(path);
    gridray_router_free(router);
    gridray_map_free(map);
    gridray_free(goals);
    return outcome == GRIDRAY_NO ? failed_confirmation(context) : outcome;
}

/* Level 1 has the pack's own seed, so that its ID shows the seed that was asked for. */
static gridray_recipe recipe_of_level(const pack_order *order, size_t index, uint64_t retry) {
    gridray_recipe recipe = *order->recipe;
    uint64_t number = order->first + index;
    if (number > 1 || retry)
        recipe.seed = gr_mix(gr_mix(gr_mix(recipe.seed) + number) + retry) >> 16;
    size_t count = order->pack->count;
    size_t rise = count >= GR_HARDEST ? index * GR_HARDEST / count
                                      : index * (GR_HARDEST - 1) / GR_MAX(count - 1, 1);
    if (!recipe.settings[GRIDRAY_SETTING_DIFFICULTY])
        recipe.settings[GRIDRAY_SETTING_DIFFICULTY] = 1 + (int32_t)rise;
    return recipe;
}

static gridray_outcome make_level(gridray_context *context, const pack_order *order, size_t index,
                                  uint64_t retry) {
    gridray_recipe recipe = recipe_of_level(order, index, retry);
    packed_level *packed = &order->pack->levels[index];
    gr_budget budget = gr_budget_start(context);
    gridray_board *board = NULL;
    clear_level(packed);
    gr_write_id(&recipe, packed->id);
    gridray_outcome outcome = gr_g1_make(&budget, &recipe, &board);
    if (outcome != GRIDRAY_YES)
        return outcome;
    /* As it will be read, so that its solution is written as `solve` would write it. */
    board->spaced = recipe.kind == GRIDRAY_KIND_TURN || recipe.kind == GRIDRAY_KIND_BALL;
    packed->shape = gr_shape_hash(board) | 1;
    board->name = gr_copy_text(context, packed->id, strlen(packed->id));
    packed->level = board->name ? gridray_board_write(context, board) : NULL;
    if (packed->level)
        outcome = recipe.kind == GRIDRAY_KIND_MAZE
                      ? solve_maze(context, board, &packed->solution)
                      : solve_beam_level(&budget, board, &packed->solution);
    gridray_board_free(board);
    return outcome == GRIDRAY_YES && !packed->solution ? GRIDRAY_FAILED : outcome;
}

/* ---- The pack ---- */

static gridray_outcome make_first_try(gridray_context *context, void *shared, void **own,
                                      size_t index) {
    (void)own;
    return make_level(context, shared, index, 0);
}

/* Adds to a hash set, in which 0 is a free slot; false if it was there. */
static bool add_shape(uint64_t *shapes, size_t slots, uint64_t shape) {
    size_t slot = (size_t)((shape >> 1) % slots);
    while (shapes[slot] && shapes[slot] != shape)
        slot = (slot + 1) % slots;
    bool is_new = !shapes[slot];
    shapes[slot] = shape;
    return is_new;
}

static gridray_outcome replace_duplicates(gridray_context *context, const pack_order *order) {
    enum { MOST_RETRIES = 200 };
    size_t slots = 2 * order->pack->count;
    uint64_t *shapes = gr_zalloc(context, slots, sizeof *shapes);
    gridray_outcome outcome = shapes ? GRIDRAY_YES : GRIDRAY_FAILED;
    for (size_t i = 0; outcome == GRIDRAY_YES && i < order->pack->count; i++) {
        for (uint64_t retry = 1;
             outcome == GRIDRAY_YES && !add_shape(shapes, slots, order->pack->levels[i].shape);
             retry++) {
            if (retry <= MOST_RETRIES) {
                outcome = make_level(context, order, i, retry);
                continue;
            }
            gr_set_error(context, GRIDRAY_ERROR_ARGUMENT, GR_NOWHERE,
                         "found only %zu different levels: a board of %dx%d has too few; try a "
                         "larger size or a smaller count",
                         i, order->recipe->width, order->recipe->height);
            outcome = GRIDRAY_FAILED;
        }
    }
    gridray_free(shapes);
    return outcome;
}

static bool report_all_made(void *user, uint64_t work) {
    (void)work;
    const pack_order *order = user;
    return order->caller->progress(order->caller->progress_user, order->pack->count);
}

/* Progress is counted in levels, so the work of a replacement is not passed on as such. */
static gridray_outcome replace_duplicates_quietly(gridray_context *context, pack_order *order) {
    gridray_context quiet = context ? *context : (gridray_context){0};
    if (quiet.progress)
        gridray_context_on_progress(&quiet, report_all_made, order);
    gridray_outcome outcome = replace_duplicates(&quiet, order);
    if (outcome == GRIDRAY_FAILED)
        gr_copy_error(context, &quiet);
    return outcome;
}

gridray_outcome gridray_generate(gridray_context *context, gridray_pack *pack,
                                 const gridray_recipe *recipe, uint64_t first, size_t count,
                                 int32_t threads) {
    enum { MOST_LEVELS = 1000000 };
    if (!GR_GIVEN(context, pack) || !GR_GIVEN(context, recipe))
        return GRIDRAY_FAILED;
    empty_pack(pack);
    if (!first || first > INT64_MAX || !count || count > MOST_LEVELS) {
        gr_set_error(
            context, count > MOST_LEVELS ? GRIDRAY_ERROR_TOO_LARGE : GRIDRAY_ERROR_ARGUMENT,
            GR_NOWHERE, "a pack has 1 to %d levels, and the first has a number from 1 to 2^63 - 1",
            MOST_LEVELS);
        return GRIDRAY_FAILED;
    }
    pack->levels = gr_zalloc(context, count, sizeof *pack->levels);
    if (!pack->levels)
        return GRIDRAY_FAILED;
    pack->count = count;
    pack_order order = {recipe, first, pack, context};
    gr_tasks tasks = {count, 1, &order, make_first_try, gridray_free};
    gridray_outcome outcome = gr_run_tasks(context, &tasks, threads);
    if (outcome == GRIDRAY_YES)
        outcome = replace_duplicates_quietly(context, &order);
    if (outcome != GRIDRAY_YES)
        empty_pack(pack);
    return outcome;
}

size_t gridray_pack_size(const gridray_pack *pack) {
    return pack ? pack->count : 0;
}

const char *gridray_pack_id(const gridray_pack *pack, size_t index) {
    return index < gridray_pack_size(pack) ? pack->levels[index].id : NULL;
}

const char *gridray_pack_level(const gridray_pack *pack, size_t index) {
    return index < gridray_pack_size(pack) ? pack->levels[index].level : NULL;
}

const char *gridray_pack_solution(const gridray_pack *pack, size_t index) {
    return index < gridray_pack_size(pack) ? pack->levels[index].solution : NULL;
}
