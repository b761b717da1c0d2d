#ifndef GR_GENERATE_RECIPE_H
#define GR_GENERATE_RECIPE_H

#include <gridray/generate.h>

#include "board/board.h"

enum { GR_HARDEST = 5, GR_SETTINGS = GRIDRAY_SETTING_MINES + 1, GR_MOST_LEVELS = 1000000 };

typedef enum gr_recipe_source {
    GR_FROM_SETTINGS,
    GR_FROM_TEMPLATE,
    GR_FROM_CAMPAIGN,
    GR_FROM_G1_ID,
    GR_FROM_LEVEL_ID
} gr_recipe_source;

/* A set of kinds of piece, a bit each. */
typedef uint64_t gr_kind_set;

/* Levels that are made from one recipe, in rising difficulty. */
typedef struct gr_section {
    char *chapter; /* NULL outside a campaign. A chapter's lessons are sections of their own */
    gridray_recipe *recipe;
    size_t levels;
    int32_t easiest, hardest;
    gr_place place;
    bool is_lesson;
    size_t replaced; /* the levels before these whose places lessons have taken */
} gr_section;

struct gridray_recipe {
    gr_recipe_source source;
    gridray_level_kind kind;
    int32_t width, height;
    int32_t settings[GR_SETTINGS];
    uint64_t seed;
    gridray_board *board;         /* the template, or the level that an ID describes */
    gr_kind_set featured;         /* each level is to have one of each */
    char *title;                  /* of a campaign */
    GR_LIST(gr_section) sections; /* of a campaign */
};

const char *gr_kind_name(gridray_level_kind kind);
const char *gr_setting_name(gridray_setting setting);
int32_t gr_usual_setting(gridray_setting setting);

/* The kinds of piece on a board and in its stock. */
gr_kind_set gr_kinds_of_board(const gridray_board *board);

static inline gr_kind_set gr_kind_bit(unsigned kind) {
    return UINT64_C(1) << kind;
}

#define GR_BALL_KINDS                                                                              \
    (gr_kind_bit(GR_TRIANGLE) | gr_kind_bit(GR_RED_HOLE) | gr_kind_bit(GR_BLUE_HOLE))

/* A hash that is the same for boards that differ only by rotation, reflection, or how turnable
 * pieces start. */
uint64_t gr_shape_hash(const gridray_board *board);

#endif
