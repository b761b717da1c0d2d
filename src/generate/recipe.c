/* Recipes, and their IDs: g1-turn-9x9-d3-p1-2k7 is the generator's version, the kind, the size, the
 * settings that differ from their defaults, and the seed in base 36. */
#include "generate/recipe.h"
#include "base/memory.h"
#include "base/span.h"

#include <stdio.h>
#include <string.h>

static const char *const kind_names[] = {"turn", "place", "ball", "maze"};
static const char id_digits[] = "0123456789abcdefghijklmnopqrstuvwxyz";

enum { ID_BASE = sizeof id_digits - 1 };

static const struct {
    const char *name;
    int32_t least, most; /* the least is the default */
} setting_specs[GR_SETTINGS] = {{"difficulty", 0, GR_HARDEST},
                                {"portals", 0, 9},
                                {"splitters", 0, 9},
                                {"walls", 0, 9999},
                                {"emitters", 1, 9}};

const char *gr_kind_name(gridray_level_kind kind) {
    return kind_names[kind];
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
    gridray_recipe *recipe = valid ? gr_alloc(context, 1, sizeof *recipe) : NULL;
    if (!recipe)
        return NULL;
    *recipe = (gridray_recipe){kind, width, height, {0}, seed};
    for (size_t i = 0; i < GR_SETTINGS; i++)
        recipe->settings[i] = setting_specs[i].least;
    return recipe;
}

void gridray_recipe_free(gridray_recipe *recipe) {
    gridray_free(recipe);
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
    if (setting != GRIDRAY_SETTING_DIFFICULTY && value != least &&
        recipe->kind > GRIDRAY_KIND_PLACE)
        return GR_BAD_ARGUMENT(context, "%s can be set for the kinds turn and place, not %s", name,
                               kind_names[recipe->kind]);
    recipe->settings[setting] = value;
    return true;
}

void gr_write_id(const gridray_recipe *recipe, char id[GR_ID_SIZE]) {
    int length = snprintf(id, GR_ID_SIZE, "g1-%s-%dx%d-", kind_names[recipe->kind], recipe->width,
                          recipe->height);
    for (size_t i = 0; i < GR_SETTINGS; i++)
        if (recipe->settings[i] != setting_specs[i].least)
            length += snprintf(id + length, (size_t)(GR_ID_SIZE - length), "%c%d-",
                               setting_specs[i].name[0], recipe->settings[i]);
    for (uint64_t rest = recipe->seed / ID_BASE; rest; rest /= ID_BASE)
        length++;
    id[length + 1] = '\0';
    uint64_t rest = recipe->seed;
    do
        id[length--] = id_digits[rest % ID_BASE];
    while (rest /= ID_BASE);
}

static int32_t id_number(gr_span digits) {
    int64_t number = 0;
    return gr_parse_integer(digits, &number) && number >= 0 && number <= INT32_MAX ? (int32_t)number
                                                                                   : -1;
}

static uint64_t id_seed(gr_span digits) {
    uint64_t seed = 0;
    for (size_t i = 0; i < digits.length; i++) {
        const char *digit = strchr(id_digits, gr_lower(digits.text[i]));
        seed = seed * ID_BASE + (digit ? (uint64_t)(digit - id_digits) : 0);
    }
    return seed;
}

/* Reads what it can. Whether that was an ID shows when the recipe is written again. */
static gridray_recipe *guess_recipe(gridray_context *context, gr_span rest) {
    gr_take_until(&rest, '-');
    gr_span name = gr_take_until(&rest, '-');
    unsigned kind = 0;
    while (kind + 1 < GR_COUNT(kind_names) && !gr_span_is(name, kind_names[kind]))
        kind++;
    gr_span height = gr_take_until(&rest, '-');
    gr_span width = gr_take_until(&height, gr_span_has(height, "X") ? 'X' : 'x');
    gridray_recipe *recipe = gridray_recipe_new(context, (gridray_level_kind)kind, id_number(width),
                                                id_number(height), 0);
    while (recipe && rest.length) {
        gr_span field = gr_take_until(&rest, '-');
        recipe->seed = id_seed(field);
        for (unsigned i = 0; rest.length && field.length && i < GR_SETTINGS; i++)
            if (gr_lower(field.text[0]) == setting_specs[i].name[0])
                gridray_recipe_set(
                    NULL, recipe, (gridray_setting)i,
                    id_number((gr_span){field.text + 1, field.length - 1, field.place}));
    }
    return recipe;
}

gridray_recipe *gridray_recipe_from_id(gridray_context *context, const char *id) {
    if (!GR_GIVEN(context, id))
        return NULL;
    gr_span given = gr_trim(gr_span_of(id));
    gridray_recipe *recipe = guess_recipe(context, given);
    if (!recipe && gridray_error_code(context) == GRIDRAY_ERROR_MEMORY)
        return NULL;
    char written[GR_ID_SIZE];
    if (recipe && recipe->settings[GRIDRAY_SETTING_DIFFICULTY]) {
        gr_write_id(recipe, written);
        if (gr_span_is(given, written))
            return recipe;
    }
    gridray_recipe_free(recipe);
    gr_set_error(context, GRIDRAY_ERROR_INPUT, GR_NOWHERE,
                 "'%s' is no level ID that this version knows; they look like g1-turn-9x9-d3-2k7",
                 gr_excerpt_of(given).text);
    return NULL;
}
