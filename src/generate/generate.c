/* gridray_generate: makes levels on all threads, has the exact solver confirm each, replaces
 * duplicates, and puts them in order. */
#include "base/buffer.h"
#include "base/parallel.h"
#include "format/board_header.h"
#include "generate/design/design.h"
#include "generate/g1/g1.h"
#include "generate/level_id.h"
#include "generate/pack.h"

#include <string.h>

/* For a level that turns out to be in the pack already. */
enum { MOST_RETRIES = 200 };

typedef struct pack_order {
    const gridray_recipe *recipe;
    uint64_t first;
    gridray_pack *pack;
    const gridray_context *caller;
    gr_section whole; /* unless it is a campaign */
} pack_order;

/* ---- What each level is to be ---- */

typedef struct level_slot {
    const gr_section *section;
    size_t rank;     /* in the section */
    uint64_t number; /* which decides its seed */
} level_slot;

static level_slot slot_in_pack(const pack_order *order, size_t index) {
    if (order->recipe->source != GR_FROM_CAMPAIGN)
        return (level_slot){&order->whole, index, order->first + index};
    level_slot slot = {order->recipe->sections.items, (size_t)order->first - 1 + index, 0};
    for (; slot.rank >= slot.section->levels; slot.section++)
        slot.rank -= slot.section->levels;
    slot.number = slot.section->replaced + slot.rank + 1;
    return slot;
}

/* Level 1 has the recipe's own seed, so that a g1 ID gives its level. */
static uint64_t seed_of_slot(level_slot slot, uint64_t retry) {
    uint64_t seed = slot.section->recipe->seed;
    return slot.number > 1 || retry ? gr_mix(gr_mix(gr_mix(seed) + slot.number) + retry) >> 16
                                    : seed;
}

/* Scores climb evenly, so that each difficulty gets an equal share of the levels. A run of one
 * difficulty may be split, so there a level's aim must not depend on how many there are. */
static int32_t aim_of_slot(level_slot slot, uint64_t seed) {
    const gr_section *section = slot.section;
    size_t grades = (size_t)section->hardest - (size_t)section->easiest + 1;
    size_t rank = section->replaced + slot.rank;
    size_t levels = section->replaced + section->levels;
    size_t rise = (size_t)(gr_mix(seed) % GR_POINTS_A_GRADE);
    if (grades > 1 && levels >= grades)
        rise = rank * grades * GR_POINTS_A_GRADE / levels;
    else if (grades > 1)
        rise += rank * (grades - 1) / GR_MAX(levels - 1, 1) * GR_POINTS_A_GRADE;
    else if (section->chapter)
        rise = rank * GR_POINTS_A_GRADE / levels;
    return section->easiest * GR_POINTS_A_GRADE + (int32_t)rise;
}

/* ---- One level ---- */

/* A large maze is named by its recipe, as its description would run to pages. */
static bool is_named_by_recipe(const gridray_recipe *recipe) {
    enum { MOST_DESCRIBED_CELLS = 64 * 64 };
    return recipe->source == GR_FROM_G1_ID ||
           (recipe->kind == GRIDRAY_KIND_MAZE &&
            recipe->width * recipe->height > MOST_DESCRIBED_CELLS);
}

static gridray_outcome make_board(gr_budget *budget, const gridray_recipe *recipe, gr_level_aim aim,
                                  gridray_board **board) {
    if (recipe->source == GR_FROM_LEVEL_ID) {
        *board = gr_board_copy(budget->context, recipe->board);
        return *board ? GRIDRAY_YES : GRIDRAY_FAILED;
    }
    bool by_g1 = recipe->source == GR_FROM_G1_ID || recipe->kind == GRIDRAY_KIND_MAZE;
    gridray_outcome outcome =
        by_g1 ? gr_g1_make(budget, recipe, board) : gr_design_level(budget, recipe, aim, board);
    /* As it will be read, so that its solution is written as `solve` would write it. */
    if (outcome == GRIDRAY_YES)
        (*board)->spaced = gr_is_written_spaced(*board);
    return outcome;
}

static bool name_board(gridray_context *context, const gridray_recipe *recipe,
                       gridray_board *board) {
    gridray_free(board->name);
    if (is_named_by_recipe(recipe)) {
        char id[GR_G1_ID_SIZE];
        gr_g1_write_id(recipe, id);
        board->name = gr_copy_text(context, id, strlen(id));
    } else {
        board->name = gr_level_id_write(context, board);
    }
    return board->name != NULL;
}

/* An ID may describe any level at all; the others were made to have one solution. */
static gridray_outcome confirm_level(gr_budget *budget, const gridray_recipe *recipe,
                                     const gridray_board *board, gr_packed_level *packed) {
    gridray_outcome outcome = gr_pack_board(budget, board, packed);
    bool described = recipe->source == GR_FROM_LEVEL_ID;
    if (outcome > GRIDRAY_NO ||
        (outcome == GRIDRAY_YES && (described || packed->measures[GRIDRAY_MEASURE_UNIQUE])))
        return outcome;
    gr_set_error(budget->context, described ? GRIDRAY_ERROR_INPUT : GRIDRAY_ERROR_INTERNAL,
                 GR_NOWHERE, "%s",
                 described ? "the level of this ID has no solution"
                           : "internal error: a generated level failed its check");
    return GRIDRAY_FAILED;
}

static void blame_chapter(gridray_context *context, const gr_section *section) {
    if (!context || !section->chapter || context->error != GRIDRAY_ERROR_ARGUMENT)
        return;
    gridray_context cause = *context;
    gr_set_error(context, GRIDRAY_ERROR_INPUT, section->place, "%s%s",
                 section->is_lesson ? "for this chapter's lesson, " : "", cause.message);
}

static gridray_outcome make_level(gridray_context *context, const pack_order *order, size_t index,
                                  uint64_t retry) {
    level_slot slot = slot_in_pack(order, index);
    const char *chapter = slot.section->chapter;
    gridray_recipe recipe = *slot.section->recipe;
    recipe.seed = seed_of_slot(slot, retry);
    gr_level_aim aim = {aim_of_slot(slot, recipe.seed), slot.section->easiest,
                        slot.section->hardest, .lenient = retry > MOST_RETRIES / 2};
    /* A template may not reach every difficulty. It is held to those that were asked for. */
    if (recipe.source != GR_FROM_TEMPLATE)
        aim.easiest = aim.hardest = aim.score / GR_POINTS_A_GRADE;
    recipe.settings[GRIDRAY_SETTING_DIFFICULTY] = aim.score / GR_POINTS_A_GRADE;

    gr_packed_level *packed = &order->pack->levels.items[index];
    gr_packed_level_clear(packed);
    gr_budget budget = gr_budget_start(context);
    gridray_board *board = NULL;
    gridray_outcome outcome = make_board(&budget, &recipe, aim, &board);
    if (outcome == GRIDRAY_YES) {
        packed->shape = gr_shape_hash(board) | 1;
        bool ok = name_board(context, &recipe, board) &&
                  (packed->id = gr_copy_text(context, board->name, strlen(board->name))) &&
                  (!chapter || (packed->chapter = gr_copy_text(context, chapter, strlen(chapter))));
        outcome = ok ? confirm_level(&budget, &recipe, board, packed) : GRIDRAY_FAILED;
    }
    gridray_board_free(board);
    if (outcome == GRIDRAY_FAILED)
        blame_chapter(context, slot.section);
    return outcome;
}

/* ---- The pack ---- */

static gridray_outcome make_first_try(gridray_context *context, void *shared, void **own,
                                      size_t index) {
    enum { TRIES_ON_A_TEMPLATE = 5 };
    (void)own;
    level_slot slot = slot_in_pack(shared, index);
    /* A template that has few levels may give none for one seed. Its first level tells of one that
     * has none at all. */
    bool tries_again = slot.section->recipe->source == GR_FROM_TEMPLATE && slot.rank;
    gridray_outcome outcome = make_level(context, shared, index, 0);
    for (uint64_t retry = 1; outcome == GRIDRAY_FAILED && tries_again &&
                             retry < TRIES_ON_A_TEMPLATE && context->error != GRIDRAY_ERROR_MEMORY;
         retry++)
        outcome = make_level(context, shared, index, retry);
    return outcome;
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

static gridray_outcome run_out_of_levels(gridray_context *context, const pack_order *order,
                                         size_t index) {
    level_slot slot = slot_in_pack(order, index);
    gr_set_error(context, GRIDRAY_ERROR_ARGUMENT, GR_NOWHERE,
                 "found only %zu different levels: a board of %dx%d has too few; try a "
                 "larger size or a smaller count",
                 slot.rank, slot.section->recipe->width, slot.section->recipe->height);
    blame_chapter(context, slot.section);
    return GRIDRAY_FAILED;
}

static gridray_outcome replace_duplicates(gridray_context *context, const pack_order *order) {
    const gr_packed_level *levels = order->pack->levels.items;
    size_t slots = 2 * order->pack->levels.count;
    uint64_t *shapes = gr_zalloc(context, slots, sizeof *shapes);
    gridray_outcome outcome = shapes ? GRIDRAY_YES : GRIDRAY_FAILED;
    for (size_t i = 0; outcome == GRIDRAY_YES && i < order->pack->levels.count; i++)
        for (uint64_t retry = 1;
             outcome == GRIDRAY_YES && !add_shape(shapes, slots, levels[i].shape); retry++)
            outcome = retry <= MOST_RETRIES ? make_level(context, order, i, retry)
                                            : run_out_of_levels(context, order, i);
    gridray_free(shapes);
    return outcome;
}

static bool report_all_made(void *user, uint64_t work) {
    (void)work;
    const pack_order *order = user;
    return order->caller->progress(order->caller->progress_user, order->pack->levels.count);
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

/* Sorts each section by score. */
static bool sort_levels(gridray_context *context, const pack_order *order) {
    enum { SCORES = (GR_HARDEST + 1) * GR_POINTS_A_GRADE };
    gridray_pack *pack = order->pack;
    gr_keyed_list keys = {0};
    gr_packed_level *sorted = gr_alloc(context, pack->levels.count, sizeof *sorted);
    bool ok = sorted && GR_RESIZE(context, keys, pack->levels.count);
    for (size_t i = 0, base = 0; ok && i < keys.count; i++) {
        base += slot_in_pack(order, i).rank ? 0 : SCORES;
        keys.items[i] =
            gr_keyed((uint32_t)(base + pack->levels.items[i].measures[GRIDRAY_MEASURE_SCORE]), i);
    }
    ok = ok && gr_sort_keyed(context, &keys);
    for (size_t i = 0; ok && i < keys.count; i++)
        sorted[i] = pack->levels.items[gr_index_of(keys.items[i])];
    if (ok)
        memcpy(pack->levels.items, sorted, keys.count * sizeof *sorted);
    gridray_free(keys.items);
    gridray_free(sorted);
    return ok;
}

static bool check_level_numbers(gridray_context *context, const gridray_recipe *recipe,
                                uint64_t first, size_t count) {
    if (!first || first > INT64_MAX || !count || count > GR_MOST_LEVELS)
        return GR_FAIL(
            context, count > GR_MOST_LEVELS ? GRIDRAY_ERROR_TOO_LARGE : GRIDRAY_ERROR_ARGUMENT,
            GR_NOWHERE, "a pack has 1 to %d levels, and the first has a number from 1 to 2^63 - 1",
            GR_MOST_LEVELS);
    if (recipe->source == GR_FROM_LEVEL_ID && first + count > 2)
        return GR_BAD_ARGUMENT(context, "this ID describes just one level");
    return recipe->source != GR_FROM_CAMPAIGN ||
           first + count - 1 <= gridray_recipe_levels(recipe) ||
           GR_BAD_ARGUMENT(context, "the campaign has %zu levels", gridray_recipe_levels(recipe));
}

static bool open_pack(gridray_context *context, gridray_pack *pack, const char *title,
                      size_t count) {
    pack->levels.items = gr_zalloc(context, count, sizeof *pack->levels.items);
    if (!pack->levels.items)
        return false;
    pack->levels.count = pack->levels.capacity = count;
    return !title || (pack->title = gr_copy_text(context, title, strlen(title)));
}

gridray_outcome gridray_generate(gridray_context *context, gridray_pack *pack,
                                 const gridray_recipe *recipe, uint64_t first, size_t count,
                                 int32_t threads) {
    if (!GR_GIVEN(context, pack) || !GR_GIVEN(context, recipe))
        return GRIDRAY_FAILED;
    gr_pack_clear(pack);
    gridray_recipe own = *recipe;
    int32_t difficulty = recipe->settings[GRIDRAY_SETTING_DIFFICULTY];
    pack_order order = {recipe, first, pack, context,
                        .whole = {NULL, &own, count, difficulty ? difficulty : 1,
                                  difficulty ? difficulty : GR_HARDEST, .place = GR_NOWHERE}};
    gr_tasks tasks = {count, 1, &order, make_first_try, gridray_free};
    gridray_outcome outcome = check_level_numbers(context, recipe, first, count) &&
                                      open_pack(context, pack, recipe->title, count)
                                  ? gr_run_tasks(context, &tasks, threads)
                                  : GRIDRAY_FAILED;
    if (outcome == GRIDRAY_YES)
        outcome = replace_duplicates_quietly(context, &order);
    /* A pack of the first generator keeps the order in which it was released. */
    if (outcome == GRIDRAY_YES && recipe->source != GR_FROM_G1_ID && !sort_levels(context, &order))
        outcome = GRIDRAY_FAILED;
    if (outcome != GRIDRAY_YES)
        gr_pack_clear(pack);
    return outcome;
}
