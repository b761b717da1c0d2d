/* What occurs in a level, and so has to be explained. */
#ifndef GR_BOOKLET_TOPICS_H
#define GR_BOOKLET_TOPICS_H

#include "board/board.h"

/* Each built-in kind of piece is a topic too, under its gr_kind_id. */
enum {
    GR_TOPIC_MIRROR_RING = GR_BUILTIN_KINDS, /* these three are turnable pieces on the board */
    GR_TOPIC_TRIANGLE_RING,                  /* only where there is nothing else to draw */
    GR_TOPIC_OTHER_RING,
    GR_TOPIC_STOCK,
    GR_TOPIC_TARGET_COUNT,
    GR_TOPIC_MARK,
    GR_TOPIC_ALL_USED,
    GR_TOPIC_NO_LEAKS,
    GR_TOPIC_SIGNS, /* cells for routes, in a level of beams */
    GR_TOPIC_OWN_EMITTER,
    GR_TOPIC_OWN_TARGET,
    /* A maze has only these. */
    GR_TOPIC_MAZE,
    GR_TOPIC_MAZE_TERRAIN,
    GR_TOPIC_MAZE_PORTAL,
    GR_TOPIC_HEXES,
    GR_TOPIC_WRAP,
    GR_TOPIC_LINK,
    GR_TOPIC_FENCE,
    GR_TOPICS
};

typedef uint64_t gr_topics;

#define GR_TOPIC(id) ((gr_topics)1 << (id))
#define GR_ANY_RING                                                                                \
    (GR_TOPIC(GR_TOPIC_MIRROR_RING) | GR_TOPIC(GR_TOPIC_TRIANGLE_RING) |                           \
     GR_TOPIC(GR_TOPIC_OTHER_RING))
#define GR_ANY_MOVE (GR_ANY_RING | GR_TOPIC(GR_TOPIC_STOCK))
/* What levels of beams have, and mazes do not. */
#define GR_BEAM_TOPICS (GR_TOPIC(GR_TOPIC_MAZE) - 1)

static inline bool gr_has_topic(gr_topics topics, unsigned id) {
    return topics >> id & 1;
}

/* True if nothing but red holes emits, so that the words are about a ball and not a beam. */
static inline bool gr_is_about_a_ball(gr_topics topics) {
    return gr_has_topic(topics, GR_RED_HOLE) && !gr_has_topic(topics, GR_EMITTER) &&
           !gr_has_topic(topics, GR_TOPIC_OWN_EMITTER);
}

typedef struct gr_level_survey {
    gr_topics topics;
    uint32_t own_kinds; /* a bit for each of the palette's that is on the board or in the stock */
    gr_byteset codes;   /* of the cells on the board */
} gr_level_survey;

gr_level_survey gr_survey_level(const gridray_board *level);

#endif
