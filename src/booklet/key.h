/* The key: an entry for each piece and rule that occurs in a booklet. */
#ifndef GR_BOOKLET_KEY_H
#define GR_BOOKLET_KEY_H

#include "base/buffer.h"
#include "booklet/layout.h"
#include "booklet/lessons.h"

/* A piece of the user's own. Levels may give one letter several meanings. */
typedef struct gr_own_piece {
    gr_kind kind;
    unsigned meaning; /* from 1 */
    size_t first_level;
} gr_own_piece;

typedef struct gr_key {
    gr_topics topics;
    const gr_lesson *lessons[GR_TOPICS]; /* in the order in which a player needs them */
    size_t lesson_count;
    GR_LIST(gr_own_piece) own_pieces;
} gr_key;

bool gr_key_add(gridray_context *context, gr_key *key, const gridray_board *level, size_t index,
                const gr_level_survey *survey);

/* The entry for a kind that has been added. */
const gr_own_piece *gr_key_find(const gr_key *key, const gr_kind *kind);

/* The lessons come first, and then the user's pieces. */
size_t gr_key_entries(const gr_key *key);
gr_length gr_key_entry_height(const gr_key *key, size_t entry);
void gr_write_key_entry(gr_buffer *out, const gr_key *key, size_t entry);

/* "W", or "W (2)" for the letter's second meaning. */
void gr_write_own_name(gr_buffer *out, const gr_own_piece *piece);

#endif
