/* Many cells seen from afar. */
#include "render/picture.h"

#include <math.h>

/* The colour of whatever on a cell must not be lost in an average, or GR_NO_COLOUR. */
static uint32_t cell_mark(const gr_scene *scene, gridray_point at) {
    unsigned kind = gr_board_at(scene->board, at)->piece.kind;
    if (kind == GR_GOAL || gr_scene_is_lit(scene, at))
        return GR_LIT_COLOUR;
    if (kind == GR_START)
        return GR_START_COLOUR;
    if (kind == GR_PATH && !scene->picture->path.count)
        return GR_PATH_COLOUR;
    if (kind > GR_WALL)
        return GR_DARK;
    return kind != GR_WALL && gr_scene_arrivals(scene, at) ? GR_BEAM_COLOUR : GR_NO_COLOUR;
}

gr_patch gr_scene_patch(const gr_scene *scene, gridray_point first, gridray_point size) {
    const gridray_picture *picture = scene->picture;
    gridray_point end = {GR_MIN(first.x + size.x, picture->width),
                         GR_MIN(first.y + size.y, picture->height)};
    gr_patch patch = {.heat = INFINITY};
    uint64_t sums[3] = {0};
    uint32_t walls = 0;
    uint32_t cells = 0;
    for (gridray_point at = first; at.y < end.y; at.y++) {
        for (at.x = first.x; at.x < end.x; at.x++, cells++) {
            uint32_t colour = gr_scene_floor(scene, at);
            for (size_t i = 0; i < GR_COUNT(sums); i++)
                sums[i] += colour >> 8 * i & 255;
            walls += colour == gr_scene_wall_colour(scene);
            uint32_t mark = scene->board ? cell_mark(scene, at) : GR_NO_COLOUR;
            if (mark && patch.mark != GR_BEAM_COLOUR)
                patch.mark = mark;
            if (picture->field)
                patch.heat = fmin(patch.heat, gr_scene_heat(scene, at));
        }
    }
    for (size_t i = 0; cells && i < GR_COUNT(sums); i++)
        patch.colour |= (uint32_t)(sums[i] / cells) << 8 * i;
    patch.walls = walls / (double)cells;
    return patch;
}
