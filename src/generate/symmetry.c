#include "base/random.h"
#include "generate/recipe.h"

/* The eight symmetries of a rectangle, as bits; the swap comes last. */
enum { FLIP_X = 1, FLIP_Y = 2, SWAP_AXES = 4, SYMMETRIES = 8 };

static unsigned direction_under(unsigned direction, unsigned symmetry) {
    if (symmetry & (gr_is_horizontal(direction) ? FLIP_X : FLIP_Y))
        direction = gr_opposite(direction);
    return symmetry & SWAP_AXES ? GR_LEFT - direction : direction;
}

static uint64_t directions_under(unsigned directions, unsigned symmetry) {
    uint64_t image = 0;
    for (unsigned direction = 0; direction < GR_DIRECTIONS; direction++)
        image |= (directions >> direction & 1U) << direction_under(direction, symmetry);
    return image;
}

/* A fixed piece is known by what it does, since its mirror image may be no piece at all. */
static uint64_t piece_under(const gr_cell *cell, unsigned symmetry) {
    const gr_optics *optics = &cell->optics;
    uint64_t image =
        directions_under(optics->emits, symmetry) << 4 | directions_under(optics->lights, symmetry);
    for (unsigned in = 0; in < GR_DIRECTIONS; in++)
        image |= directions_under(optics->out[in], symmetry)
                 << (8 + 4 * direction_under(in, symmetry));
    return (cell->piece.turnable ? 0 : image + 1) << 8 | cell->piece.kind;
}

uint64_t gr_shape_hash(const gridray_board *board) {
    uint64_t least = UINT64_MAX;
    for (unsigned symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        uint64_t images[GR_CODES] = {0};
        for (size_t code = 0; code < GR_CODES; code++)
            if (gr_cell_is_used(&board->palette.cells[code]))
                images[code] = piece_under(&board->palette.cells[code], symmetry);
        uint64_t hash = 0;
        for (gridray_point at = {0, 0}; at.y < board->height; at.y++) {
            for (at.x = 0; at.x < board->width; at.x++) {
                uint64_t x = (uint64_t)(symmetry & FLIP_X ? board->width - 1 - at.x : at.x);
                uint64_t y = (uint64_t)(symmetry & FLIP_Y ? board->height - 1 - at.y : at.y);
                uint64_t place = symmetry & SWAP_AXES ? x << 12 | y : y << 12 | x;
                hash += gr_mix(place << 40 | images[gr_board_row(board, at.y)[at.x]]);
            }
        }
        least = GR_MIN(least, hash);
    }
    return least;
}
