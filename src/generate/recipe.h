#ifndef GR_GENERATE_RECIPE_H
#define GR_GENERATE_RECIPE_H

#include <gridray/generate.h>

#include "base/context.h"

enum { GR_HARDEST = 5, GR_SETTINGS = GRIDRAY_SETTING_EMITTERS + 1, GR_ID_SIZE = 64 };

struct gridray_recipe {
    gridray_level_kind kind;
    int32_t width, height;
    int32_t settings[GR_SETTINGS];
    uint64_t seed;
};

/* A recipe with a difficulty stands for one level, and its ID is that recipe in writing. */
void gr_write_id(const gridray_recipe *recipe, char id[GR_ID_SIZE]);
const char *gr_kind_name(gridray_level_kind kind);

/* A hash that is the same for boards that differ only by rotation, reflection, or how turnable
 * pieces start. */
uint64_t gr_shape_hash(const gridray_board *board);

#endif
