/* Reads a campaign file, which docs/campaigns.md describes. */
#include "base/random.h"
#include "format/parsers.h"
#include "generate/lessons.h"

#include <string.h>

/* The first are the settings, by their own names. */
enum {
    KEY_TITLE = GR_SETTINGS,
    KEY_CHAPTER,
    KEY_SEED,
    KEY_LEVELS,
    KEY_KIND,
    KEY_SIZE,
    KEY_TEMPLATE,
    KEYS
};

enum { USUAL_LEVELS = 10, USUAL_CHAPTER_SIDE = 9 };

/* The values that follow `chapter:`, or that come before the first. One not given has no text. */
typedef struct campaign_block {
    gr_span values[KEYS];
    gr_span template;
} campaign_block;

typedef struct campaign_reader {
    gridray_context *context;
    gridray_recipe *campaign;
    gr_lines lines;
    gr_topics taught;
} campaign_reader;

static const char *name_of_key(int key) {
    static const char *const names[] = {"title", "chapter", "seed",    "levels",
                                        "kind",  "size",    "template"};
    return key < GR_SETTINGS ? gr_setting_name((gridray_setting)key) : names[key - GR_SETTINGS];
}

/* KEYS if the line starts with none. */
static int key_of_line(gr_span line, gr_span *value) {
    gr_span word = gr_take_letters(&line);
    line = gr_trim(line);
    int key = 0;
    while (key < KEYS && !gr_span_is(word, name_of_key(key)))
        key++;
    if (!gr_span_starts(line, ":"))
        return KEYS;
    gr_take(&line, 1);
    /* A title may have any character; after a number, a semicolon starts a comment. */
    *value = key == KEY_TITLE || key == KEY_CHAPTER ? gr_trim(line) : gr_take_until(&line, ';');
    return key;
}

/* ---- Values ---- */

/* Gives the error that a call has just set the place of a value. */
static bool blame_value(gridray_context *context, gr_place place) {
    if (context && context->error != GRIDRAY_ERROR_MEMORY) {
        context->error = GRIDRAY_ERROR_INPUT;
        context->error_place = place;
    }
    return false;
}

static bool read_number_in(gridray_context *context, int key, gr_span value, int64_t least,
                           int64_t most, int64_t *number) {
    return !value.text ||
           (gr_parse_integer(value, number) && *number >= least && *number <= most) ||
           GR_BAD_INPUT(context, value.place, "%s must be a number from %lld to %lld, not '%s'",
                        name_of_key(key), (long long)least, (long long)most,
                        gr_excerpt_of(value).text);
}

static bool read_difficulties(gridray_context *context, gr_span value, gr_section *chapter) {
    int64_t easiest = 1;
    int64_t hardest = GR_HARDEST;
    gr_span rest = value;
    bool ok =
        !value.text ||
        (gr_parse_integer(gr_take_until(&rest, '-'), &easiest) &&
         gr_parse_integer(gr_span_has(value, "-") ? gr_trim(rest) : value, &hardest) &&
         easiest >= 1 && easiest <= hardest && hardest <= GR_HARDEST) ||
        GR_BAD_INPUT(context, value.place,
                     "difficulty must be from 1 to 5, or a rising range such as 2-4, not '%s'",
                     gr_excerpt_of(value).text);
    chapter->easiest = (int32_t)easiest;
    chapter->hardest = (int32_t)hardest;
    return ok;
}

static bool read_title(gridray_context *context, gr_span value, char **title) {
    if (!value.length)
        return GR_BAD_INPUT(context, value.place, "a name must follow the colon");
    for (gr_span rest = value; rest.length; gr_take(&rest, gr_character_size(rest)))
        if (!rest.text[0] || ((uint8_t)rest.text[0] > 127 && gr_character_size(rest) == 1))
            return GR_BAD_INPUT(context, rest.place, "this is not UTF-8; save the file as UTF-8");
    return (*title = gr_copy_text(context, value.text, value.length)) != NULL;
}

/* ---- Chapters ---- */

static gridray_recipe *recipe_of_template(gridray_context *context, const campaign_block *block) {
    for (int key = KEY_KIND; key <= KEY_SIZE; key++) {
        if (block->values[key].text) {
            gr_set_error(context, GRIDRAY_ERROR_INPUT, block->values[key].place,
                         "a chapter with a template takes its %s from that", name_of_key(key));
            return NULL;
        }
    }
    gr_place place = block->values[KEY_TEMPLATE].place;
    if (block->values[KEY_TEMPLATE].length || !block->template.length) {
        gr_set_error(context, GRIDRAY_ERROR_INPUT, place,
                     "the template's board goes on the lines below 'template:'");
        return NULL;
    }
    gridray_board *board =
        gridray_board_read(context, block->template.text, block->template.length, NULL);
    gridray_recipe *recipe = board ? gridray_recipe_from_template(context, board, 0) : NULL;
    gridray_board_free(board);
    if (!recipe && context && context->error_place.line)
        place = (gr_place){block->template.place.line - 1 + context->error_place.line,
                           context->error_place.column};
    if (!recipe)
        blame_value(context, place);
    return recipe;
}

static gridray_recipe *recipe_of_kind(gridray_context *context, const campaign_block *block) {
    gr_span name = block->values[KEY_KIND];
    gr_span size = block->values[KEY_SIZE];
    gridray_level_kind kind = GRIDRAY_KIND_TURN;
    while (name.text && kind <= GRIDRAY_KIND_MAZE && !gr_span_is(name, gr_kind_name(kind)))
        kind++;
    int64_t width = USUAL_CHAPTER_SIDE;
    int64_t height = USUAL_CHAPTER_SIDE;
    if (!(kind <= GRIDRAY_KIND_MAZE ||
          GR_BAD_INPUT(context, name.place, "kind must be turn, place, ball or maze, not '%s'",
                       gr_excerpt_of(name).text)) ||
        !(!size.text || gr_parse_size(size, &width, &height) ||
          GR_BAD_INPUT(context, size.place, "size must be WIDTHxHEIGHT, such as 9x7, not '%s'",
                       gr_excerpt_of(size).text)))
        return NULL;
    gridray_recipe *recipe = gridray_recipe_new(context, kind, (int32_t)width, (int32_t)height, 0);
    if (!recipe)
        blame_value(context, size.place);
    return recipe;
}

static bool read_settings(gridray_context *context, const campaign_block *block,
                          gridray_recipe *recipe) {
    for (int key = GRIDRAY_SETTING_PORTALS; key < GR_SETTINGS; key++) {
        gr_span value = block->values[key];
        int64_t number = recipe->settings[key];
        if (value.text && !(gr_parse_integer(value, &number) && number >= 0 && number <= INT32_MAX))
            return GR_BAD_INPUT(context, value.place, "%s must be a count, not '%s'",
                                name_of_key(key), gr_excerpt_of(value).text);
        if (!gridray_recipe_set(context, recipe, (gridray_setting)key, (int32_t)number))
            return blame_value(context, value.place);
    }
    return true;
}

/* By its name, so that a chapter keeps its levels when others come and go. */
static uint64_t seed_of_chapter(uint64_t seed, const char *name) {
    for (seed = gr_mix(seed); *name; name++)
        seed = gr_mix(seed + (uint8_t)*name);
    return seed;
}

static bool read_chapter(campaign_reader *r, const campaign_block *block) {
    gridray_context *context = r->context;
    const gr_span *values = block->values;
    gr_section chapter = {.place = values[KEY_CHAPTER].place};
    int64_t levels = USUAL_LEVELS;
    int64_t seed = (int64_t)r->campaign->seed;
    bool ok = read_title(context, values[KEY_CHAPTER], &chapter.chapter) &&
              read_number_in(context, KEY_LEVELS, values[KEY_LEVELS], 1, GR_MOST_LEVELS, &levels) &&
              read_number_in(context, KEY_SEED, values[KEY_SEED], 0, INT64_MAX - 1, &seed) &&
              read_difficulties(context, values[GRIDRAY_SETTING_DIFFICULTY], &chapter) &&
              (chapter.recipe = values[KEY_TEMPLATE].text ? recipe_of_template(context, block)
                                                          : recipe_of_kind(context, block)) &&
              read_settings(context, block, chapter.recipe);
    if (!ok) {
        gridray_free(chapter.chapter);
        gridray_recipe_free(chapter.recipe);
        return false;
    }
    chapter.levels = (size_t)levels;
    chapter.recipe->seed = seed_of_chapter((uint64_t)seed, chapter.chapter);
    return gr_add_chapter(context, r->campaign, chapter, &r->taught);
}

/* ---- Lines ---- */

static bool read_block(campaign_reader *r, const campaign_block *block) {
    const gr_span *values = block->values;
    if (values[KEY_CHAPTER].text)
        return read_chapter(r, block);
    int64_t seed = 1;
    bool ok =
        read_number_in(r->context, KEY_SEED, values[KEY_SEED], 0, INT64_MAX - 1, &seed) &&
        (!values[KEY_TITLE].text || read_title(r->context, values[KEY_TITLE], &r->campaign->title));
    r->campaign->seed = (uint64_t)seed;
    return ok;
}

/* On a board, `#` is a wall, but no word follows one. */
static bool is_worded_comment(gr_span line) {
    enum { LONGER_THAN_A_CELL = 3 };
    if (!gr_span_starts(line, "# "))
        return false;
    gr_take(&line, 1);
    line = gr_trim(line);
    return gr_take_letters(&line).length >= LONGER_THAN_A_CELL;
}

static bool starts_like_a_header(gr_span line) {
    return gr_take_letters(&line).length && gr_span_starts(gr_trim(line), ":");
}

/* A template is the lines up to the next key, or to what was meant as one below its rows. */
static gr_span take_template(gr_lines *lines) {
    gr_span template = {NULL, 0, GR_NOWHERE};
    bool has_rows = false;
    gr_span line;
    gr_span value;
    for (gr_lines ahead = *lines; gr_next_line(&ahead, &line) && key_of_line(line, &value) == KEYS;
         *lines = ahead) {
        if (is_worded_comment(line) || (has_rows && starts_like_a_header(line)))
            break;
        has_rows = has_rows || !(starts_like_a_header(line) || gr_span_starts(line, ";"));
        if (!template.text)
            template = (gr_span){ahead.untrimmed.text, 0, line.place};
        template.length = (size_t)(ahead.untrimmed.text - template.text) + ahead.untrimmed.length;
    }
    return template;
}

static bool check_key(gridray_context *context, const campaign_block *block, gr_span line,
                      int key) {
    bool in_chapter = block->values[KEY_CHAPTER].text;
    if (key == KEYS)
        return GR_BAD_INPUT(context, line.place,
                            "'%s' is no line of a campaign, which are: title, seed, chapter, "
                            "levels, kind, size, difficulty, portals, splitters, emitters, walls, "
                            "mines and template, each with a colon",
                            gr_excerpt_of(line).text);
    if (key == KEY_TITLE && in_chapter)
        return GR_BAD_INPUT(context, line.place, "the title goes above the first chapter");
    if (!in_chapter && key != KEY_TITLE && key != KEY_SEED && key != KEY_CHAPTER)
        return GR_BAD_INPUT(context, line.place, "%s goes below a 'chapter:' line",
                            name_of_key(key));
    return key == KEY_CHAPTER || !block->values[key].text ||
           GR_BAD_INPUT(context, line.place, "%s was given already, on line %u", name_of_key(key),
                        block->values[key].place.line);
}

static bool read_campaign(campaign_reader *r) {
    campaign_block block = {0};
    for (gr_span line; gr_next_line(&r->lines, &line);) {
        if (gr_span_starts_with_any(line, ";#"))
            continue;
        gr_span value = {0};
        int key = key_of_line(line, &value);
        if (!check_key(r->context, &block, line, key) ||
            (key == KEY_CHAPTER && !read_block(r, &block)))
            return false;
        if (key == KEY_CHAPTER)
            block = (campaign_block){0};
        block.values[key] = value;
        if (key == KEY_TEMPLATE)
            block.template = take_template(&r->lines);
    }
    return (block.values[KEY_CHAPTER].text ||
            GR_BAD_INPUT(r->context, gr_place_below(&r->lines),
                         "a campaign needs at least one 'chapter:' line")) &&
           read_block(r, &block);
}

gridray_recipe *gridray_recipe_from_campaign(gridray_context *context, const void *data,
                                             size_t size) {
    gr_text text = {0};
    campaign_reader r = {context, gr_zalloc(context, 1, sizeof(gridray_recipe)), .taught = 0};
    bool ok =
        r.campaign && gr_open_lines(context, &text, data, size, &r.lines) && read_campaign(&r);
    gr_text_close(&text);
    if (ok) {
        r.campaign->source = GR_FROM_CAMPAIGN;
        return r.campaign;
    }
    gridray_recipe_free(r.campaign);
    return NULL;
}
