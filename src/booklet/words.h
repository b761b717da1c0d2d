/* The sentences that are made to fit a level or a piece. */
#ifndef GR_BOOKLET_WORDS_H
#define GR_BOOKLET_WORDS_H

#include "base/buffer.h"
#include "booklet/topics.h"

/* Text of our own, with "ball" for "beam" if `topics` are about a ball. */
void gr_append_words(gr_buffer *out, const char *text, gr_topics topics);

/* Writes "a, b and c". Each item is held back until the next shows what goes before it. */
typedef struct gr_series {
    gr_buffer *out;
    const char *last_joint;
    const char *held;
    size_t count;
} gr_series;

void gr_series_add(gr_series *series, const char *item);
void gr_series_end(gr_series *series);

/* What the player is to do. */
void gr_write_goal(gr_buffer *out, const gridray_board *level, const gr_level_survey *survey);

/* What a piece does to a beam from each side. */
void gr_write_optics(gr_buffer *out, const gr_optics *optics, gr_topics topics);

/* A title for levels that have these topics between them. */
const char *gr_title_for(gr_topics topics);

#endif
