/* Packs of generated levels, in one call. */
#ifndef SUPPORT_PACKS_H
#define SUPPORT_PACKS_H

#include <gridray/gridray.h>

typedef struct pack_wish {
    gridray_level_kind kind;
    int width, height;
    int difficulty, portals, splitters, walls, mines, more_emitters;
    uint64_t seed;
} pack_wish;

gridray_recipe *recipe_for(pack_wish wish);

/* Fails the test if it cannot be made. */
gridray_pack *must_generate(pack_wish wish, uint64_t first, size_t count, int32_t threads);

/* The same of any recipe, which it frees. */
gridray_pack *must_make(gridray_recipe *recipe, uint64_t first, size_t count, int32_t threads);

#endif
