#include "booklet/topics.h"
#include "generate/grade.h"

static void note_piece(gr_level_survey *survey, const gridray_board *level, gr_piece piece) {
    const gr_optics *optics = &gr_palette_kind(&level->palette, piece.kind)->optics;
    if (piece.marked)
        survey->topics |= GR_TOPIC(GR_TOPIC_MARK);
    if (piece.kind < GR_BUILTIN_KINDS) {
        survey->topics |= GR_TOPIC(piece.kind);
        return;
    }
    survey->own_kinds |= 1U << (piece.kind - GR_BUILTIN_KINDS);
    survey->topics |= optics->emits ? GR_TOPIC(GR_TOPIC_OWN_EMITTER) : 0;
    survey->topics |= optics->lights ? GR_TOPIC(GR_TOPIC_OWN_TARGET) : 0;
}

static unsigned ring_topic(gr_piece piece) {
    if (piece.kind == GR_MIRROR)
        return GR_TOPIC_MIRROR_RING;
    return piece.kind == GR_TRIANGLE ? GR_TOPIC_TRIANGLE_RING : GR_TOPIC_OTHER_RING;
}

static gr_topics topics_of_rules(const gr_rules *rules) {
    return (rules->stock_kinds ? GR_TOPIC(GR_TOPIC_STOCK) : 0) |
           (rules->targets != GR_EVERY_TARGET ? GR_TOPIC(GR_TOPIC_TARGET_COUNT) : 0) |
           (rules->all_used ? GR_TOPIC(GR_TOPIC_ALL_USED) : 0) |
           (rules->no_leaks ? GR_TOPIC(GR_TOPIC_NO_LEAKS) : 0);
}

static gr_topics topics_of_maze(const gr_board_world *world, gr_topics kinds) {
    gr_topics topics = GR_TOPIC(GR_TOPIC_MAZE) |
                       (gr_has_topic(kinds, GR_TERRAIN) ? GR_TOPIC(GR_TOPIC_MAZE_TERRAIN) : 0) |
                       (gr_has_topic(kinds, GR_PORTAL) ? GR_TOPIC(GR_TOPIC_MAZE_PORTAL) : 0) |
                       (world->layout ? GR_TOPIC(GR_TOPIC_HEXES) : 0) |
                       (world->wrap ? GR_TOPIC(GR_TOPIC_WRAP) : 0);
    for (size_t i = 0; i < world->moves.count; i++)
        topics |= GR_TOPIC(world->moves.items[i].is_link ? GR_TOPIC_LINK : GR_TOPIC_FENCE);
    return topics;
}

gr_level_survey gr_survey_level(const gridray_board *level) {
    gr_level_survey survey = {.topics = topics_of_rules(&level->rules)};
    /* The palette may hold cells that the board does not. */
    for (size_t i = 0; i < (size_t)level->width * (size_t)level->height; i++) {
        uint8_t code = level->codes[i];
        if (gr_byteset_has(&survey.codes, code))
            continue;
        gr_byteset_add(&survey.codes, code);
        gr_piece piece = level->palette.cells[code].piece;
        note_piece(&survey, level, piece);
        survey.topics |= piece.turnable ? GR_TOPIC(ring_topic(piece)) : 0;
    }
    for (size_t i = 0; i < level->rules.stock_kinds; i++)
        note_piece(&survey, level, level->rules.stock[i].piece);
    const gr_topics triangles = GR_TOPIC(GR_TOPIC_TRIANGLE_RING);
    if ((survey.topics & triangles) && (survey.topics & GR_ANY_MOVE) != triangles)
        survey.topics = (survey.topics & ~triangles) | GR_TOPIC(GR_TOPIC_OTHER_RING);
    if (gr_is_maze(level)) {
        survey.topics = topics_of_maze(&level->world, survey.topics);
        survey.own_kinds = 0;
    } else if (survey.topics & (GR_TOPIC(GR_START) | GR_TOPIC(GR_GOAL) | GR_TOPIC(GR_TERRAIN))) {
        survey.topics |= GR_TOPIC(GR_TOPIC_SIGNS);
    }
    return survey;
}
