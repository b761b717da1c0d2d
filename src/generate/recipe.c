#include "generate/recipe.h"
#include "generate/g1/g1.h"
#include "generate/grade.h"
#include "generate/level_id.h"

static const char *const kind_names[] = {"turn", "place", "ball", "maze"};

static const struct {
    const char *name;
    int32_t least, most; /* the least is the default */
} setting_specs[GR_SETTINGS] = {{"difficulty", 0, GR_HARDEST},
                                {"portals", 0, 9},
                                {"splitters", 0, 9},
                                {"walls", 0, 9999},
                                {"emitters", 1, 9},
                                {"mines", 0, 9999}};

const char *gr_kind_name(gridray_level_kind kind) {
    return kind_names[kind];
}

const char *gr_setting_name(gridray_setting setting) {
    return setting_specs[setting].name;
}

int32_t gr_usual_setting(gridray_setting setting) {
    return setting_specs[setting].least;
}

static gridray_recipe *blank_recipe(gridray_context *context, gr_recipe_source source) {
    gridray_recipe *recipe = gr_zalloc(context, 1, sizeof *recipe);
    if (!recipe)
        return NULL;
    recipe->source = source;
    for (size_t i = 0; i < GR_SETTINGS; i++)
        recipe->settings[i] = setting_specs[i].least;
    return recipe;
}

gridray_recipe *gridray_recipe_new(gridray_context *context, gridray_level_kind kind, int32_t width,
                                   int32_t height, uint64_t seed) {
    enum { LONGEST_SIDE = 128, LONGEST_MAZE_SIDE = 2048 };
    int32_t longest = kind == GRIDRAY_KIND_MAZE ? LONGEST_MAZE_SIDE : LONGEST_SIDE;
    bool valid = ((unsigned)kind < GR_COUNT(kind_names) ||
                  GR_BAD_ARGUMENT(context, "unknown kind of level")) &&
                 ((GR_MIN(width, height) >= 2 && GR_MAX(width, height) <= longest) ||
                  GR_BAD_ARGUMENT(context, "a %s level has sides of 2 to %d cells, not %dx%d",
                                  kind_names[kind], longest, width, height));
    gridray_recipe *recipe = valid ? blank_recipe(context, GR_FROM_SETTINGS) : NULL;
    if (!recipe)
        return NULL;
    recipe->kind = kind;
    recipe->width = width;
    recipe->height = height;
    recipe->seed = seed;
    return recipe;
}

void gridray_recipe_free(gridray_recipe *recipe) {
    if (!recipe)
        return;
    for (size_t i = 0; i < recipe->sections.count; i++) {
        gridray_free(recipe->sections.items[i].chapter);
        gridray_recipe_free(recipe->sections.items[i].recipe);
    }
    gridray_free(recipe->sections.items);
    gridray_free(recipe->title);
    gridray_board_free(recipe->board);
    gridray_free(recipe);
}

/* What stands in the way of a setting, or NULL. */
static const char *bar_to_setting(const gridray_recipe *recipe, gridray_setting setting) {
    switch (recipe->source) {
    case GR_FROM_CAMPAIGN:
        return "a campaign, whose file has its settings";
    case GR_FROM_LEVEL_ID:
        return "the level of an ID";
    case GR_FROM_G1_ID:
        return setting > GR_G1_LAST_SETTING ? "the level of an ID" : NULL;
    default:
        return NULL;
    }
}

bool gridray_recipe_set(gridray_context *context, gridray_recipe *recipe, gridray_setting setting,
                        int32_t value) {
    if (!GR_GIVEN(context, recipe))
        return false;
    if ((unsigned)setting >= GR_SETTINGS)
        return GR_BAD_ARGUMENT(context, "unknown setting");
    const char *name = setting_specs[setting].name;
    int32_t least = setting_specs[setting].least;
    if (value < least || value > setting_specs[setting].most)
        return GR_BAD_ARGUMENT(context, "%s must be from %d to %d, not %d", name, least,
                               setting_specs[setting].most, value);
    if (value != least && bar_to_setting(recipe, setting))
        return GR_BAD_ARGUMENT(context, "%s cannot be set for %s", name,
                               bar_to_setting(recipe, setting));
    if (setting != GRIDRAY_SETTING_DIFFICULTY && value != least &&
        recipe->kind > GRIDRAY_KIND_PLACE)
        return GR_BAD_ARGUMENT(context, "%s can be set for the kinds turn and place, not %s", name,
                               kind_names[recipe->kind]);
    recipe->settings[setting] = value;
    return true;
}

size_t gridray_recipe_levels(const gridray_recipe *recipe) {
    size_t levels = 0;
    for (size_t i = 0; recipe && i < recipe->sections.count; i++)
        levels += recipe->sections.items[i].levels;
    return levels;
}

gridray_recipe *gridray_recipe_from_id(gridray_context *context, const char *id) {
    if (!GR_GIVEN(context, id))
        return NULL;
    gr_span given = gr_trim(gr_span_of(id));
    gr_span start = {given.text, GR_MIN(given.length, sizeof GR_LEVEL_ID_START - 1), given.place};
    if (!gr_span_is(start, GR_LEVEL_ID_START))
        return gr_g1_read_id(context, given);
    gridray_board *board = gr_level_id_read(context, given);
    gridray_recipe *recipe = board ? blank_recipe(context, GR_FROM_LEVEL_ID) : NULL;
    if (recipe)
        recipe->board = board;
    else
        gridray_board_free(board);
    return recipe;
}

/* ---- Templates ---- */

gr_kind_set gr_kinds_of_board(const gridray_board *board) {
    gr_kind_set kinds = 0;
    for (int32_t i = 0; i < board->width * board->height; i++)
        kinds |= gr_kind_bit(board->palette.cells[board->codes[i]].piece.kind);
    for (size_t i = 0; i < board->rules.stock_kinds; i++)
        kinds |= gr_kind_bit(board->rules.stock[i].piece.kind);
    return kinds;
}

gridray_recipe *gridray_recipe_from_template(gridray_context *context, const gridray_board *board,
                                             uint64_t seed) {
    if (!GR_GIVEN(context, board) || !gr_board_check(context, board))
        return NULL;
    if (gr_is_maze(board)) {
        gr_set_error(context, GRIDRAY_ERROR_INPUT, GR_NOWHERE,
                     "a template is a board for beams or the ball, and this one is a maze");
        return NULL;
    }
    gridray_recipe *recipe =
        gridray_recipe_new(context, GRIDRAY_KIND_TURN, board->width, board->height, seed);
    gridray_board *copy = recipe ? gr_board_copy(context, board) : NULL;
    if (!copy) {
        gridray_recipe_free(recipe);
        return NULL;
    }
    recipe->source = GR_FROM_TEMPLATE;
    recipe->board = copy;
    /* Who defines a piece wants to see it. */
    gr_kind_set own = (gr_kind_bit((unsigned)board->palette.own_kind_count) - 1)
                      << GR_BUILTIN_KINDS;
    recipe->featured = own & ~gr_kinds_of_board(board);
    return recipe;
}
