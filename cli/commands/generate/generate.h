/* What the parts of `generate` share. */
#ifndef CLI_GENERATE_H
#define CLI_GENERATE_H

#include "grade.h"
#include "options.h"
#include "pack_folder.h"
#include "session.h"

typedef struct generation {
    session *session;
    gridray_pack *pack;
    uint64_t first;
    size_t count;
} generation;

gridray_level_kind kind_wanted(const session *s);
gridray_point size_wanted(const session *s);

/* Draws the bar on a terminal. False if the run has to stop. */
bool show_progress(const generation *g, const char *activity, uint64_t done);

/* A board of the pack's own text; NULL after reporting an error. */
gridray_board *board_of_text(session *s, const char *text);

/* Adds the `id`, `difficulty`, `measures`, `board` and `solution` of a level to `object`. */
gridray_outcome describe_level(const generation *g, size_t index, json_t *object);

/* The options that made the levels, and an empty list of `levels`. */
json_t *describe_pack(const generation *g);

/* `data` is from describe_pack, and gets the levels. */
gridray_outcome write_pack(const generation *g, pack_folder *folder, json_t *data);

#endif
