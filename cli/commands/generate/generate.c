#include "commands/list.h"
#include "options.h"
#include "pack/job.h"
#include "reading.h"

enum { USUAL_SIDE = 9, USUAL_SEED = 1 };

static const struct {
    option_id option;
    gridray_setting setting;
} extra_pieces[] = {{OPTION_PORTALS, GRIDRAY_SETTING_PORTALS},
                    {OPTION_SPLITTERS, GRIDRAY_SETTING_SPLITTERS},
                    {OPTION_WALLS, GRIDRAY_SETTING_WALLS},
                    {OPTION_EMITTERS, GRIDRAY_SETTING_EMITTERS},
                    {OPTION_MINES, GRIDRAY_SETTING_MINES}};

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

static bool has_plain_recipe(const session *s) {
    return !given(s, OPTION_FROM) && !given(s, OPTION_CAMPAIGN) && !given(s, OPTION_ID);
}

/* `file` stays open, so that a chapter that cannot be made is shown in its place. */
static gridray_recipe *recipe_of_file(session *s, input *file) {
    bool is_campaign = given(s, OPTION_CAMPAIGN);
    if (!input_open(file, option(s, is_campaign ? OPTION_CAMPAIGN : OPTION_FROM)->text))
        return NULL;
    s->reading = file;
    gridray_board *board = is_campaign ? NULL : read_board(s, file);
    if (!is_campaign && !board)
        return NULL;
    gridray_recipe *recipe =
        is_campaign
            ? gridray_recipe_from_campaign(s->context, file->data, file->size)
            : gridray_recipe_from_template(s->context, board, count_or(s, OPTION_SEED, USUAL_SEED));
    gridray_board_free(board);
    if (!recipe)
        report_error(s);
    return recipe;
}

static gridray_recipe *recipe_of_options(session *s) {
    gridray_recipe *recipe =
        given(s, OPTION_ID)
            ? gridray_recipe_from_id(s->context, option(s, OPTION_ID)->text)
            : gridray_recipe_new(s->context, kind_wanted(s), size_wanted(s).x, size_wanted(s).y,
                                 count_or(s, OPTION_SEED, USUAL_SEED));
    if (!recipe)
        report_error(s);
    return recipe;
}

static bool apply_settings(const session *s, gridray_recipe *recipe) {
    /* With --count, a g1 ID is the first of a pack, which rises like any other. */
    bool ok = !(given(s, OPTION_DIFFICULTY) || count_or(s, OPTION_LEVEL_COUNT, 1) > 1) ||
              gridray_recipe_set(
                  s->context, recipe, GRIDRAY_SETTING_DIFFICULTY,
                  given(s, OPTION_DIFFICULTY) ? option(s, OPTION_DIFFICULTY)->choice + 1 : 0);
    for (size_t i = 0; ok && i < COUNT_OF(extra_pieces); i++)
        ok = !given(s, extra_pieces[i].option) ||
             gridray_recipe_set(s->context, recipe, extra_pieces[i].setting,
                                small_count(s, extra_pieces[i].option));
    return ok;
}

/* Each of these settles all the options from --kind to another, in the order of their ids. */
static bool sources_agree(const session *s) {
    const option_id settled[][2] = {
        {OPTION_FROM, OPTION_SIZE},
        {OPTION_ID, given(s, OPTION_LEVEL_COUNT) ? OPTION_MINES : OPTION_DIFFICULTY},
        {OPTION_CAMPAIGN, OPTION_ID}};
    for (size_t i = 0; i < COUNT_OF(settled); i++)
        for (option_id other = OPTION_KIND; other <= settled[i][1]; other++)
            if (refuse_together(&s->arguments, settled[i][0], other))
                return false;
    return true;
}

static bool outputs_agree(const session *s) {
    const char *fault = NULL;
    if (given(s, OPTION_FORCE) && !given(s, OPTION_OUT))
        fault = "--force is for --out";
    else if ((count_or(s, OPTION_LEVEL_COUNT, 1) > 1 || given(s, OPTION_CAMPAIGN)) &&
             !given(s, OPTION_OUT) && !given(s, OPTION_JSON))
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

static gridray_outcome run_recipe(session *s, const gridray_recipe *recipe) {
    uint64_t count = count_or(s, OPTION_LEVEL_COUNT, 1);
    uint64_t seed = count_or(s, OPTION_SEED, USUAL_SEED);
    bool is_campaign = given(s, OPTION_CAMPAIGN);
    /* With --count the JSON is a pack's, even for one level, so its form is known beforehand. */
    pack_job job = {.session = s,
                    .first = count_or(s, OPTION_FIRST, 1),
                    .count = is_campaign        ? gridray_recipe_levels(recipe)
                             : count < SIZE_MAX ? (size_t)count
                                                : SIZE_MAX,
                    .folder = option(s, OPTION_OUT)->text,
                    .force = given(s, OPTION_FORCE),
                    .bare_level = !given(s, OPTION_LEVEL_COUNT) && !is_campaign,
                    .title = option(s, OPTION_TITLE)->text,
                    .seed = is_campaign || given(s, OPTION_ID) ? NULL : &seed,
                    .fill = make_levels,
                    .source = recipe};
    if (has_plain_recipe(s)) {
        job.kind = given(s, OPTION_KIND) ? option(s, OPTION_KIND)->text : "turn";
        job.size = size_wanted(s);
    }
    return run_pack_job(&job);
}

gridray_outcome run_generate(session *s) {
    if (!sources_agree(s) || !outputs_agree(s))
        return GRIDRAY_FAILED;
    input file = {0};
    gridray_recipe *recipe = given(s, OPTION_FROM) || given(s, OPTION_CAMPAIGN)
                                 ? recipe_of_file(s, &file)
                                 : recipe_of_options(s);
    gridray_outcome outcome = !recipe                     ? GRIDRAY_FAILED
                              : apply_settings(s, recipe) ? run_recipe(s, recipe)
                                                          : report_error(s);
    gridray_recipe_free(recipe);
    s->reading = NULL;
    input_close(&file);
    return outcome;
}
