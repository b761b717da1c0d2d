#include "generate/lessons.h"
#include "base/buffer.h"
#include "base/plane.h"
#include "base/random.h"

#include <string.h>

/* In the order of teaching. The kinds of level come first, then the settings, the pieces that only
 * templates have, and their own pieces by letter. */
enum {
    FIRST_SETTING_TOPIC = GRIDRAY_KIND_MAZE + 1,
    FIRST_PIECE_TOPIC = FIRST_SETTING_TOPIC + GR_SETTINGS,
    FIRST_OWN_TOPIC = FIRST_PIECE_TOPIC + 3
};

static const gr_kind_id template_pieces[FIRST_OWN_TOPIC - FIRST_PIECE_TOPIC] = {
    GR_TARGET_MIRROR, GR_HALF_MIRROR, GR_GATE};

static const gr_kind_id setting_pieces[GR_SETTINGS] = {[GRIDRAY_SETTING_PORTALS] = GR_PORTAL,
                                                       [GRIDRAY_SETTING_SPLITTERS] = GR_SPLITTER,
                                                       [GRIDRAY_SETTING_WALLS] = GR_WALL,
                                                       [GRIDRAY_SETTING_MINES] = GR_MINE};

static gr_topics topic_bit(unsigned topic) {
    return UINT64_C(1) << topic;
}

static gr_topics topic_of_piece(const gridray_board *board, unsigned kind) {
    for (unsigned i = 0; i < GR_COUNT(template_pieces); i++)
        if (kind == template_pieces[i])
            return topic_bit(FIRST_PIECE_TOPIC + i);
    if (!board || kind < GR_BUILTIN_KINDS ||
        kind - GR_BUILTIN_KINDS >= board->palette.own_kind_count)
        return 0;
    return topic_bit(FIRST_OWN_TOPIC +
                     (unsigned)(gr_palette_kind(&board->palette, kind)->letter - 'A'));
}

static gr_kind_set pieces_of_recipe(const gridray_recipe *recipe) {
    if (!recipe->board)
        return 0;
    return gr_kinds_of_board(recipe->board) | recipe->featured |
           (recipe->board->rules.no_leaks ? gr_kind_bit(GR_TARGET_MIRROR) : 0);
}

static gridray_level_kind game_of_recipe(const gridray_recipe *recipe) {
    if (!recipe->board)
        return recipe->kind;
    if (pieces_of_recipe(recipe) & GR_BALL_KINDS)
        return GRIDRAY_KIND_BALL;
    return recipe->board->rules.stock_kinds ? GRIDRAY_KIND_PLACE : GRIDRAY_KIND_TURN;
}

static gr_topics topics_of_recipe(const gridray_recipe *recipe) {
    gr_kind_set pieces = pieces_of_recipe(recipe);
    gr_topics topics = topic_bit(game_of_recipe(recipe));
    for (gridray_setting i = GRIDRAY_SETTING_PORTALS; i < (gridray_setting)GR_SETTINGS; i++)
        if (recipe->settings[i] > gr_usual_setting(i) ||
            (setting_pieces[i] && (pieces & gr_kind_bit(setting_pieces[i]))))
            topics |= topic_bit(FIRST_SETTING_TOPIC + i);
    for (; pieces; pieces &= pieces - 1)
        topics |= topic_of_piece(recipe->board, gr_lowest_bit(pieces));
    return topics;
}

/* A blank board that knows the template's own pieces, and whether light may leak. */
static gridray_board *board_for_lesson(gridray_context *context, const gridray_board *template,
                                       int32_t width, int32_t height) {
    gridray_board *board = gr_board_copy(context, template);
    uint8_t empty =
        board ? gr_palette_add_piece(context, &board->palette, (gr_piece){.kind = GR_EMPTY})
              : GR_NO_CODE;
    if (empty == GR_NO_CODE) {
        gridray_board_free(board);
        return NULL;
    }
    GR_ASSERT(width <= board->width && height <= board->height);
    board->width = width;
    board->height = height;
    memset(board->codes, empty, (size_t)width * (size_t)height);
    memset(board->portals, 0, sizeof board->portals);
    board->rules = (gr_rules){.targets = GR_EVERY_TARGET, .no_leaks = template->rules.no_leaks};
    return board;
}

static gridray_recipe *recipe_for_lesson(gridray_context *context, const gridray_recipe *chapter,
                                         gr_topics topics) {
    enum { SMALL_SIDE = 5, SMALL_MAZE_SIDE = 7 };
    gridray_level_kind kind = game_of_recipe(chapter);
    int32_t side = kind == GRIDRAY_KIND_MAZE ? SMALL_MAZE_SIDE
                                             : SMALL_SIDE + (int32_t)gr_count_bits(topics) / 2;
    /* A piece is best shown on the board, where it can be turned. */
    if (chapter->board && kind == GRIDRAY_KIND_PLACE && !(topics & topic_bit(kind)))
        kind = GRIDRAY_KIND_TURN;
    gridray_recipe *lesson =
        gridray_recipe_new(context, kind, GR_MIN(chapter->width, side),
                           GR_MIN(chapter->height, side), gr_mix(chapter->seed + topics));
    if (!lesson)
        return NULL;
    for (gridray_setting i = GRIDRAY_SETTING_PORTALS; i < (gridray_setting)GR_SETTINGS; i++)
        lesson->settings[i] += (topics & topic_bit(FIRST_SETTING_TOPIC + i)) != 0;
    for (unsigned piece = 0; piece < GR_BUILTIN_KINDS + GR_MAX_OWN_KINDS; piece++)
        if (topics & topic_of_piece(chapter->board, piece))
            lesson->featured |= gr_kind_bit(piece);
    if (topics < topic_bit(FIRST_PIECE_TOPIC) ||
        (lesson->board = board_for_lesson(context, chapter->board, lesson->width, lesson->height)))
        return lesson;
    gridray_recipe_free(lesson);
    return NULL;
}

static bool add_section(gridray_context *context, gridray_recipe *campaign, gr_section section) {
    bool ok = section.chapter && section.recipe &&
              (!section.levels || GR_PUSH(context, campaign->sections, section));
    if (!ok || !section.levels) {
        gridray_free(section.chapter);
        gridray_recipe_free(section.recipe);
    }
    return ok;
}

bool gr_add_chapter(gridray_context *context, gridray_recipe *campaign, gr_section chapter,
                    gr_topics *taught) {
    gr_topics fresh = topics_of_recipe(chapter.recipe) & ~*taught;
    *taught |= fresh;
    bool ok = true;
    for (; ok && fresh; chapter.levels--, chapter.replaced++) {
        /* A short chapter teaches all that is left at once, to keep a level of its own. */
        gr_topics topics = chapter.levels > 2 ? fresh & -fresh : fresh;
        fresh &= ~topics;
        gr_section lesson = {gr_copy_text(context, chapter.chapter, strlen(chapter.chapter)),
                             recipe_for_lesson(context, chapter.recipe, topics),
                             .levels = 1,
                             .easiest = 1,
                             .hardest = 1,
                             chapter.place,
                             .is_lesson = true};
        ok = add_section(context, campaign, lesson);
    }
    if (chapter.replaced > chapter.levels)
        gr_note(context, chapter.place.line,
                "lessons take %zu of this chapter's %zu levels; raise 'levels' for more of its own",
                chapter.replaced, chapter.replaced + chapter.levels);
    return add_section(context, campaign, chapter) && ok;
}
