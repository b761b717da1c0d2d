/* The search for a level of the wanted score. It climbs: the best solution so far gets a new end,
 * and more pieces or fewer as the last level was too easy or too hard. */
#include "generate/design/sketch.h"

#include <stdlib.h>

typedef struct level_search {
    gr_sketch sketch;
    gr_tape parent, child;
    int32_t parent_miss;
    uint32_t stale;  /* attempts since the parent got better */
    uint32_t pieces; /* that the player is to move */
    gridray_board *best;
    int32_t best_miss;
    bool best_has_difficulty;
    int32_t tolerance; /* which grows once there is a level to fall back on */
} level_search;

/* It only makes a hit likely: the score decides. */
static uint32_t usual_pieces(const gr_sketch *s) {
    uint32_t difficulty = (uint32_t)(s->aim.score / GR_POINTS_A_GRADE);
    if (s->brief.makes_stock || s->brief.stocked)
        return gr_fewest_pieces_moved(s);
    return (s->brief.end == GR_BLUE_HOLE ? 4 : 2) * difficulty;
}

/* Fewer would leave a board of this size looking empty. */
static uint32_t fewest_planted(const gr_sketch *s) {
    enum { ON_A_LARGE_BOARD = 16 };
    return s->lenient ? 0 : GR_MIN((uint32_t)(s->width + s->height) / 3, ON_A_LARGE_BOARD);
}

static uint32_t fillers_to_plant(const level_search *search) {
    const gr_sketch *s = &search->sketch;
    uint32_t planted = GR_MAX(search->pieces, fewest_planted(s));
    return planted - GR_MIN(planted, s->brief.stocked);
}

/* A long way is work for the player, even where no wrong move tempts. */
static uint32_t most_pieces(const gr_sketch *s) {
    uint32_t difficulty = (uint32_t)(s->aim.score / GR_POINTS_A_GRADE);
    return difficulty < 3 && !s->keeps_ends ? 2 * usual_pieces(s) : 4 * usual_pieces(s) + 16;
}

static void adjust_pieces(level_search *search, int32_t score) {
    gr_sketch *s = &search->sketch;
    uint32_t fewest = s->lenient ? 1 : gr_fewest_pieces_moved(s);
    uint32_t most = GR_MAX(fewest, GR_MIN(s->cells * 2 / 3, most_pieces(s)));
    /* A failure does not tell which way to go. */
    bool fewer = score ? score > s->aim.score : gr_random_below(&s->random, 2);
    if (gr_random_below(&s->random, score ? 2 : 4))
        return;
    search->pieces = fewer ? GR_MAX(search->pieces - 1, fewest) : GR_MIN(search->pieces + 1, most);
}

static bool keep_if_best(level_search *search, int32_t score) {
    const gr_sketch *s = &search->sketch;
    int32_t difficulty = score / GR_POINTS_A_GRADE;
    bool has_difficulty = difficulty == s->aim.score / GR_POINTS_A_GRADE;
    int32_t miss = abs(score - s->aim.score) + (has_difficulty ? 0 : GR_POINTS_A_GRADE / 2);
    if (difficulty < s->aim.easiest || difficulty > s->aim.hardest || miss >= search->best_miss)
        return true;
    gridray_board_free(search->best);
    search->best = gr_board_copy(s->budget->context, s->board);
    search->best_miss = miss;
    search->best_has_difficulty = has_difficulty;
    return search->best != NULL;
}

static void choose_parent(level_search *search, int32_t miss) {
    enum { MOST_STALE = 50, MOST_FAILURES = 4 };
    search->stale = miss < search->parent_miss ? 0 : search->stale + 1;
    if (miss <= search->parent_miss) {
        gr_tape older = search->parent;
        search->parent = search->child;
        search->child = older;
        search->parent_miss = miss;
    }
    if (search->stale > (search->parent_miss < GR_TOO_HARD ? MOST_STALE : MOST_FAILURES)) {
        search->parent.count = search->stale = 0;
        search->parent_miss = GR_TOO_HARD;
    }
}

static gridray_outcome attempt_level(level_search *search) {
    gr_sketch *s = &search->sketch;
    int32_t score = 0;
    gridray_outcome outcome = gr_cut_tape(s, &search->parent, &search->child)
                                  ? gr_sow(s, &search->child, fillers_to_plant(search))
                                  : GRIDRAY_FAILED;
    if (outcome == GRIDRAY_YES)
        outcome = gr_dress(s, search->pieces, &score);
    if (outcome == GRIDRAY_YES && !keep_if_best(search, score))
        return GRIDRAY_FAILED;
    choose_parent(search, outcome == GRIDRAY_YES ? abs(score - s->aim.score) : GR_TOO_HARD);
    adjust_pieces(search, score);
    return outcome;
}

static gridray_outcome search_for_level(level_search *search) {
    enum { WORK_ON_ANY_BOARD = 150000000, WORK_A_CELL = 100000, ATTEMPTS_A_CELL = 1000 };
    enum { FEW_BEAMS = 3, LESSON_CELLS = 36 };
    gr_sketch *s = &search->sketch;
    uint64_t most_work = WORK_ON_ANY_BOARD + (uint64_t)s->cells * WORK_A_CELL;
    uint64_t most_attempts = (uint64_t)s->cells * ATTEMPTS_A_CELL;
    uint64_t start = s->budget->work;
    for (uint64_t attempts = 0; search->best_miss > search->tolerance; attempts++) {
        uint64_t work = s->budget->work - start - s->solver_work;
        if (work > most_work || attempts > most_attempts)
            break;
        s->lenient = s->aim.lenient ||
                     (!search->best && (work > most_work / 2 || attempts > most_attempts / 2));
        s->keeps_ends = s->lenient || (s->brief.beams > FEW_BEAMS && work > most_work / 64);
        /* It holds out longer on a lesson's small board, where a hazard is the whole point. */
        s->needs_hazard = !s->lenient && work < most_work / (s->cells > LESSON_CELLS ? 256 : 32);
        s->counts_on_few_moves = s->brief.stocked && !search->best && work > most_work / 16;
        gridray_outcome outcome = attempt_level(search);
        if (outcome > GRIDRAY_NO)
            return outcome;
        /* It holds out longer for the right difficulty than for the right score. */
        search->tolerance += search->best && (search->best_has_difficulty || attempts % 8 == 0);
    }
    return search->best ? GRIDRAY_YES : GRIDRAY_NO;
}

static void explain_failure(gridray_context *context, const gridray_recipe *recipe,
                            gr_level_aim aim) {
    if (recipe->source != GR_FROM_TEMPLATE)
        gr_set_error(context, GRIDRAY_ERROR_ARGUMENT, GR_NOWHERE,
                     "found no %s level of difficulty %d on %dx%d: the board has too little room "
                     "for that; try a larger size, another difficulty or fewer extra pieces",
                     gr_kind_name(recipe->kind), aim.easiest, recipe->width, recipe->height);
    else if (aim.hardest - aim.easiest + 1 < GR_HARDEST)
        gr_set_error(context, GRIDRAY_ERROR_ARGUMENT, GR_NOWHERE,
                     "found no level of difficulty %d that keeps this template; try another "
                     "difficulty, more empty cells or another stock",
                     aim.score / GR_POINTS_A_GRADE);
    else
        gr_set_error(context, GRIDRAY_ERROR_ARGUMENT, GR_NOWHERE,
                     "found no level with one solution that keeps this template: a beam may be "
                     "unable to reach one of its pieces, its empty cells may be too few for what "
                     "is asked, or its stock may always fit in two ways");
}

gridray_outcome gr_design_level(gr_budget *budget, const gridray_recipe *recipe, gr_level_aim aim,
                                gridray_board **board) {
    enum { CLOSE_ENOUGH = 6, TOP = GR_HARDEST * GR_POINTS_A_GRADE };
    /* The upper half of difficulty 5 is for levels that few would finish. */
    aim.score = GR_MIN(aim.score, (aim.score + TOP) / 2);
    level_search search = {
        {budget, {gr_mix(recipe->seed) + (uint64_t)aim.score}, .aim = aim},
        .parent_miss = GR_TOO_HARD,
        .best_miss = INT32_MAX,
        .tolerance = CLOSE_ENOUGH,
    };
    gridray_outcome outcome = GRIDRAY_FAILED;
    if (gr_sketch_open(&search.sketch, recipe)) {
        search.pieces = usual_pieces(&search.sketch);
        outcome = search_for_level(&search);
    }
    gr_sketch_release(&search.sketch);
    gridray_free(search.parent.items);
    gridray_free(search.child.items);
    *board = outcome == GRIDRAY_YES ? search.best : NULL;
    if (!*board)
        gridray_board_free(search.best);
    if (outcome == GRIDRAY_NO)
        explain_failure(budget->context, recipe, aim);
    return outcome == GRIDRAY_NO ? GRIDRAY_FAILED : outcome;
}
