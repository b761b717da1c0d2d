#include "commands/list.h"
#include "options.h"
#include "pack/job.h"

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

static gridray_level_kind kind_wanted(const session *s) {
    return (gridray_level_kind)option(s, OPTION_KIND)->choice;
}

static gridray_point size_wanted(const session *s) {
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

static bool on_levels_made(void *user, uint64_t done) {
    return show_progress(user, "making", done);
}

static gridray_outcome make_levels(const pack_job *job, gridray_pack *pack) {
    session *s = job->session;
    catch_interrupts();
    gridray_context_on_progress(s->context, on_levels_made, (void *)job);
    gridray_outcome outcome =
        conclude(s, gridray_generate(s->context, pack, job->source, job->first, job->count,
                                     small_count(s, OPTION_THREADS)));
    /* What follows is bounded for each level, and looks at the clock between levels. */
    gridray_context_on_progress(s->context, NULL, NULL);
    gridray_context_set_max_work(s->context, 0);
    return outcome;
}

gridray_outcome run_generate(session *s) {
    if (!generate_options_agree(s))
        return GRIDRAY_FAILED;
    gridray_recipe *recipe = recipe_of_options(s);
    if (!recipe)
        return report_error(s);
    uint64_t count = count_or(s, OPTION_LEVEL_COUNT, 1);
    uint64_t seed = count_or(s, OPTION_SEED, USUAL_SEED);
    /* With --count the JSON is a pack's, even for one level, so its form is known beforehand. */
    pack_job job = {.session = s,
                    .first = count_or(s, OPTION_FIRST, 1),
                    .count = count < SIZE_MAX ? (size_t)count : SIZE_MAX,
                    .folder = option(s, OPTION_OUT)->text,
                    .force = given(s, OPTION_FORCE),
                    .bare_level = !given(s, OPTION_LEVEL_COUNT),
                    .title = option(s, OPTION_TITLE)->text,
                    .kind = given(s, OPTION_KIND) ? option(s, OPTION_KIND)->text : "turn",
                    .size = size_wanted(s),
                    .seed = &seed,
                    .fill = make_levels,
                    .source = recipe};
    gridray_outcome outcome = run_pack_job(&job);
    gridray_recipe_free(recipe);
    return outcome;
}
