/* g1-turn-9x9-d3-p1-2k7 is the generator's version, the kind, the size, the settings that differ
 * from their defaults, and the seed in base 36. */
#include "generate/g1/g1.h"

#include <stdio.h>
#include <string.h>

static const char id_digits[] = "0123456789abcdefghijklmnopqrstuvwxyz";

enum { ID_BASE = sizeof id_digits - 1 };

void gr_g1_write_id(const gridray_recipe *recipe, char id[GR_G1_ID_SIZE]) {
    int length = snprintf(id, GR_G1_ID_SIZE, "g1-%s-%dx%d-", gr_kind_name(recipe->kind),
                          recipe->width, recipe->height);
    for (gridray_setting i = 0; i <= GR_G1_LAST_SETTING; i++)
        if (recipe->settings[i] != gr_usual_setting(i))
            length += snprintf(id + length, (size_t)(GR_G1_ID_SIZE - length), "%c%d-",
                               gr_setting_name(i)[0], recipe->settings[i]);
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
    gridray_level_kind kind = GRIDRAY_KIND_TURN;
    while (kind < GRIDRAY_KIND_MAZE && !gr_span_is(name, gr_kind_name(kind)))
        kind++;
    int64_t width = 0;
    int64_t height = 0;
    gr_parse_size(gr_take_until(&rest, '-'), &width, &height);
    gridray_recipe *recipe = gridray_recipe_new(context, kind, (int32_t)width, (int32_t)height, 0);
    while (recipe && rest.length) {
        gr_span field = gr_take_until(&rest, '-');
        recipe->seed = id_seed(field);
        for (gridray_setting i = 0; rest.length && field.length && i <= GR_G1_LAST_SETTING; i++)
            if (gr_lower(field.text[0]) == gr_setting_name(i)[0])
                gridray_recipe_set(
                    NULL, recipe, i,
                    id_number((gr_span){field.text + 1, field.length - 1, field.place}));
    }
    return recipe;
}

gridray_recipe *gr_g1_read_id(gridray_context *context, gr_span id) {
    gridray_recipe *recipe = guess_recipe(context, id);
    if (!recipe && gridray_error_code(context) == GRIDRAY_ERROR_MEMORY)
        return NULL;
    char written[GR_G1_ID_SIZE];
    if (recipe && recipe->settings[GRIDRAY_SETTING_DIFFICULTY]) {
        recipe->source = GR_FROM_G1_ID;
        gr_g1_write_id(recipe, written);
        if (gr_span_is(id, written))
            return recipe;
    }
    gridray_recipe_free(recipe);
    gr_set_error(context, GRIDRAY_ERROR_INPUT, GR_NOWHERE,
                 "'%s' is no level ID that this version knows; they start like g2-9x9- or look "
                 "like g1-turn-9x9-d3-2k7",
                 gr_excerpt_of(id).text);
    return NULL;
}
