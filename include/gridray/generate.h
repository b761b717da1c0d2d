/* generate: levels with exactly one solution, and how hard a level is. */
#ifndef GRIDRAY_GENERATE_H
#define GRIDRAY_GENERATE_H

#include "board.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum gridray_level_kind {
    GRIDRAY_KIND_TURN = 0,  /* mirrors to turn */
    GRIDRAY_KIND_PLACE = 1, /* mirrors to place */
    GRIDRAY_KIND_BALL = 2,  /* triangles to turn */
    GRIDRAY_KIND_MAZE = 3   /* a board for routes */
} gridray_level_kind;

typedef enum gridray_setting {
    GRIDRAY_SETTING_DIFFICULTY = 0, /* 1 to 5; at 0, the default, a pack rises from 1 to 5 */
    /* The others are for the kinds turn and place. */
    GRIDRAY_SETTING_PORTALS = 1,   /* pairs: 0 to 9 */
    GRIDRAY_SETTING_SPLITTERS = 2, /* 0 to 9 */
    GRIDRAY_SETTING_WALLS = 3,     /* 0 to 9999 */
    GRIDRAY_SETTING_EMITTERS = 4,  /* 1, the default, to 9 */
    GRIDRAY_SETTING_MINES = 5      /* 0 to 9999 */
} gridray_setting;

/* What to generate. */
typedef struct gridray_recipe gridray_recipe;

/* These return NULL on failure. A side is 2 to 128 cells, or up to 2048 for a maze. */
GRIDRAY_API gridray_recipe *gridray_recipe_new(gridray_context *context, gridray_level_kind kind,
                                               int32_t width, int32_t height, uint64_t seed);
/* The recipe whose level 1 has this ID. It is the same level on every platform and release. */
GRIDRAY_API gridray_recipe *gridray_recipe_from_id(gridray_context *context, const char *id);
/* Levels that keep the size, cells, rules, stock and own pieces of `board`, which is copied. The
 * settings count its pieces too. */
GRIDRAY_API gridray_recipe *gridray_recipe_from_template(gridray_context *context,
                                                         const gridray_board *board, uint64_t seed);
/* The levels of a campaign file. It takes no settings. */
GRIDRAY_API gridray_recipe *gridray_recipe_from_campaign(gridray_context *context, const void *data,
                                                         size_t size);
/* How many levels a campaign has; 0 for any other recipe. */
GRIDRAY_API size_t gridray_recipe_levels(const gridray_recipe *recipe);
GRIDRAY_API void gridray_recipe_free(gridray_recipe *recipe);
GRIDRAY_API bool gridray_recipe_set(gridray_context *context, gridray_recipe *recipe,
                                    gridray_setting setting, int32_t value);

/* An ID that describes the board, all but its name. Free it with gridray_free. NULL on failure. */
GRIDRAY_API char *gridray_level_id(gridray_context *context, const gridray_board *board);

/* Levels, with their IDs, solutions and measures. */
typedef struct gridray_pack gridray_pack;

GRIDRAY_API gridray_pack *gridray_pack_new(gridray_context *context);
GRIDRAY_API void gridray_pack_free(gridray_pack *pack);

/* Fills `pack` with the `count` levels numbered from `first` (1 or more), on up to `threads`
 * threads; 0 means all cores. They come in the order of their scores, chapter by chapter, and no
 * two are the same up to rotation or reflection. It fails, saying why, if the board is too small
 * for what is asked. Unless it gives GRIDRAY_YES the pack is empty. The limit on work holds for
 * each level. Progress is the number of levels made, and the context's allocator is called from
 * every thread. */
GRIDRAY_API gridray_outcome gridray_generate(gridray_context *context, gridray_pack *pack,
                                             const gridray_recipe *recipe, uint64_t first,
                                             size_t count, int32_t threads);

/* Adds any level or maze to the end of a pack. `chapter` may be NULL. GRIDRAY_NO if it has no
 * solution; a level without an emitter fails. Unless it gives GRIDRAY_YES the pack is unchanged. */
GRIDRAY_API gridray_outcome gridray_pack_add(gridray_context *context, gridray_pack *pack,
                                             const gridray_board *board, const char *chapter);

/* The pack owns these texts; they are NULL past its end. A level is in the board format, and so is
 * its solution, which for a maze has `P` on the path. */
GRIDRAY_API size_t gridray_pack_size(const gridray_pack *pack);
GRIDRAY_API const char *gridray_pack_id(const gridray_pack *pack, size_t index);
GRIDRAY_API const char *gridray_pack_level(const gridray_pack *pack, size_t index);
GRIDRAY_API const char *gridray_pack_solution(const gridray_pack *pack, size_t index);
/* These are NULL too where there is no title or chapter. */
GRIDRAY_API const char *gridray_pack_title(const gridray_pack *pack);
GRIDRAY_API const char *gridray_pack_chapter(const gridray_pack *pack, size_t index);

/* What a model player meets, who follows the beam and tries each move. In a maze, the player heads
 * for the goal. */
typedef enum gridray_measure {
    GRIDRAY_MEASURE_DIFFICULTY = 0,   /* 1 to 5, from the wrong turns and the moves */
    GRIDRAY_MEASURE_WRONG_TURNS = 1,  /* wrong moves that do not fail at once */
    GRIDRAY_MEASURE_LOOK_AHEAD = 2,   /* the longest run of them */
    GRIDRAY_MEASURE_FORCED_MOVES = 3, /* right moves that have no such rival */
    GRIDRAY_MEASURE_CUT_SHORT = 4,    /* 1 if the player gave up, so the rest are estimates */
    GRIDRAY_MEASURE_SCORE = 5,        /* 100 to 599: the difficulty in hundredths */
    GRIDRAY_MEASURE_MOVES = 6,        /* the fewest clicks and placements that win; a maze's cost */
    GRIDRAY_MEASURE_UNIQUE = 7        /* 0 if a level has a second solution; 1 for any maze */
} gridray_measure;

/* 0 past the pack's end. */
GRIDRAY_API uint64_t gridray_pack_measure(const gridray_pack *pack, size_t index,
                                          gridray_measure measure);

/* Fills the first `count` measures, of any level or maze. GRIDRAY_NO if it has no solution. */
GRIDRAY_API gridray_outcome gridray_grade(gridray_context *context, const gridray_board *board,
                                          uint64_t *measures, size_t count);

#ifdef __cplusplus
}
#endif
#endif
