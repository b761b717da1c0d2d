#include "generate.h"
#include "commands/list.h"

#include <inttypes.h>
#include <string.h>

enum { USUAL_SIDE = 9, USUAL_SEED = 1 };

static const struct {
    option_id option;
    gridray_setting setting;
} extra_pieces[] = {{OPTION_PORTALS, GRIDRAY_SETTING_PORTALS},
                    {OPTION_SPLITTERS, GRIDRAY_SETTING_SPLITTERS},
                    {OPTION_WALLS, GRIDRAY_SETTING_WALLS},
                    {OPTION_EMITTERS, GRIDRAY_SETTING_EMITTERS}};

static uint64_t count_or(const session *s, option_id id, uint64_t usual) {
    return given(s, id) ? option(s, id)->count : usual;
}

static int32_t small_count(const session *s, option_id id) {
    return option(s, id)->count < INT32_MAX ? (int32_t)option(s, id)->count : INT32_MAX;
}

gridray_level_kind kind_wanted(const session *s) {
    return (gridray_level_kind)option(s, OPTION_KIND)->choice;
}

gridray_point size_wanted(const session *s) {
    const option_value *size = option(s, OPTION_SIZE);
    return size->given ? (gridray_point){(int32_t)size->x, (int32_t)size->y}
                       : (gridray_point){USUAL_SIDE, USUAL_SIDE};
}

static gridray_recipe *recipe_of_options(session *s) {
    if (given(s, OPTION_ID))
        return gridray_recipe_from_id(s->context, option(s, OPTION_ID)->text);
    gridray_recipe *recipe =
        gridray_recipe_new(s->context, kind_wanted(s), size_wanted(s).x, size_wanted(s).y,
                           count_or(s, OPTION_SEED, USUAL_SEED));
    bool ok = recipe && (!given(s, OPTION_DIFFICULTY) ||
                         gridray_recipe_set(s->context, recipe, GRIDRAY_SETTING_DIFFICULTY,
                                            option(s, OPTION_DIFFICULTY)->choice + 1));
    for (size_t i = 0; ok && i < COUNT_OF(extra_pieces); i++)
        ok = !given(s, extra_pieces[i].option) ||
             gridray_recipe_set(s->context, recipe, extra_pieces[i].setting,
                                small_count(s, extra_pieces[i].option));
    if (ok)
        return recipe;
    gridray_recipe_free(recipe);
    return NULL;
}

static bool generate_options_agree(const session *s) {
    for (option_id other = OPTION_KIND; other <= OPTION_OUT; other++)
        if (other != OPTION_ID && refuse_together(&s->arguments, OPTION_ID, other))
            return false;
    const char *fault = NULL;
    if (given(s, OPTION_FORCE) && !given(s, OPTION_OUT))
        fault = "--force is for --out";
    else if (count_or(s, OPTION_LEVEL_COUNT, 1) > 1 && !given(s, OPTION_OUT) &&
             !given(s, OPTION_JSON))
        fault = "several levels need --out DIR, or --json";
    else if (given(s, OPTION_OUT) &&
             (int64_t)size_wanted(s).x * size_wanted(s).y > GRIDRAY_SVG_MAX_CELLS)
        fault = "a pack's pictures take up to 65536 cells; leave out --out to print a larger level";
    if (fault)
        complain("%s", fault);
    return !fault;
}

bool show_progress(const generation *g, const char *activity, uint64_t done) {
    static const char bar[] = "##############################";
    enum { BAR_WIDTH = sizeof bar - 1 };
    session *s = g->session;
    double now = s->shows_progress ? seconds_now() : 0;
    if (now > s->started + 0.5 && now > s->progress_shown + 0.1) {
        fprintf(stderr, "\r%s [%-*.*s] %" PRIu64 "/%zu\033[K", activity, BAR_WIDTH,
                (int)(done * BAR_WIDTH / g->count), bar, done, g->count);
        s->progress_shown = now;
    }
    return !must_stop(s);
}

static bool on_levels_made(void *user, uint64_t done) {
    return show_progress(user, "making", done);
}

gridray_board *board_of_text(session *s, const char *text) {
    gridray_board *board = gridray_board_read(s->context, text, strlen(text), NULL);
    if (!board)
        conclude(s, GRIDRAY_FAILED);
    return board;
}

gridray_outcome describe_level(const generation *g, size_t index, json_t *object) {
    session *s = g->session;
    gridray_board *board = board_of_text(s, gridray_pack_level(g->pack, index));
    if (!board)
        return GRIDRAY_FAILED;
    grade result;
    gridray_outcome outcome = grade_board(s->context, board, &result);
    gridray_board_free(board);
    if (outcome != GRIDRAY_YES)
        return conclude(s, outcome);
    json_object_set_new(object, "id", json_string(gridray_pack_id(g->pack, index)));
    json_object_update_new(add_grade(object, &result),
                           json_pack("{s:s,s:s}", "board", gridray_pack_level(g->pack, index),
                                     "solution", gridray_pack_solution(g->pack, index)));
    return GRIDRAY_YES;
}

json_t *describe_pack(const generation *g) {
    const session *s = g->session;
    return json_pack("{s:i,s:s,s:i,s:i,s:o,s:[]}", "version", 1, "kind",
                     given(s, OPTION_KIND) ? option(s, OPTION_KIND)->text : "turn", "width",
                     size_wanted(s).x, "height", size_wanted(s).y, "seed",
                     json_sprintf("%" PRIu64, count_or(s, OPTION_SEED, USUAL_SEED)), "levels");
}

/* With --count the object is a pack's, even for one level, so that its form is known beforehand. */
static gridray_outcome print_levels(const generation *g) {
    if (!given(g->session, OPTION_JSON)) {
        fputs(gridray_pack_level(g->pack, 0), stdout);
        return GRIDRAY_YES;
    }
    json_t *pack = describe_pack(g);
    json_t *level = NULL;
    gridray_outcome outcome = GRIDRAY_YES;
    for (size_t i = 0; outcome == GRIDRAY_YES && i < g->count; i++) {
        level = json_object();
        json_array_append_new(json_object_get(pack, "levels"), level);
        outcome = show_progress(g, "grading", i) ? describe_level(g, i, level)
                                                 : conclude(g->session, GRIDRAY_LIMIT);
    }
    if (outcome == GRIDRAY_YES) {
        conclude(g->session, outcome);
        json_print(json_incref(given(g->session, OPTION_LEVEL_COUNT) ? pack : level));
    }
    json_decref(pack);
    return outcome;
}

static gridray_outcome make_levels(generation *g, const gridray_recipe *recipe) {
    session *s = g->session;
    catch_interrupts();
    gridray_context_on_progress(s->context, on_levels_made, g);
    gridray_outcome outcome =
        conclude(s, gridray_generate(s->context, g->pack, recipe, g->first, g->count,
                                     small_count(s, OPTION_THREADS)));
    /* What follows is bounded for each level, and looks at the clock between levels. */
    gridray_context_on_progress(s->context, NULL, NULL);
    gridray_context_set_max_work(s->context, 0);
    return outcome;
}

/* The folder is checked first, so that a long run is not wasted on one that is taken. */
static gridray_outcome make_pack(generation *g, const gridray_recipe *recipe) {
    pack_folder folder = {.path = option(g->session, OPTION_OUT)->text,
                          .first = g->first,
                          .count = g->count,
                          .force = given(g->session, OPTION_FORCE)};
    json_t *data = describe_pack(g);
    gridray_outcome outcome = pack_folder_open(&folder) ? make_levels(g, recipe) : GRIDRAY_FAILED;
    if (outcome == GRIDRAY_YES)
        outcome = write_pack(g, &folder, data);
    pack_folder_close(&folder);
    if (outcome == GRIDRAY_YES && given(g->session, OPTION_JSON))
        json_print(json_incref(data));
    else if (outcome == GRIDRAY_YES && g->session->shows_progress)
        complain("made %zu level%s; %s/" PACK_SHEET " is ready to print", g->count,
                 g->count == 1 ? "" : "s", folder.path);
    json_decref(data);
    return outcome;
}

gridray_outcome run_generate(session *s) {
    if (!generate_options_agree(s))
        return GRIDRAY_FAILED;
    uint64_t count = count_or(s, OPTION_LEVEL_COUNT, 1);
    generation g = {s, gridray_pack_new(s->context), count_or(s, OPTION_FIRST, 1),
                    count < SIZE_MAX ? (size_t)count : SIZE_MAX};
    gridray_recipe *recipe = g.pack ? recipe_of_options(s) : NULL;
    gridray_outcome outcome = GRIDRAY_FAILED;
    if (!recipe)
        report_error(s);
    else if (given(s, OPTION_OUT))
        outcome = make_pack(&g, recipe);
    else if ((outcome = make_levels(&g, recipe)) == GRIDRAY_YES)
        outcome = print_levels(&g);
    gridray_recipe_free(recipe);
    gridray_pack_free(g.pack);
    return outcome;
}
