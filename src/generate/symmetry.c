#include "base/random.h"
#include "board/board.h"
#include "generate/recipe.h"

/* The eight symmetries of a rectangle, as bits; the swap comes last. */
enum { FLIP_X = 1, FLIP_Y = 2, SWAP_AXES = 4, SYMMETRIES = 8 };

/* Only for the fixed pieces that the generator uses. */
static unsigned facing_under(gr_piece piece, unsigned symmetry) {
    bool flip_x = symmetry & FLIP_X;
    bool flip_y = symmetry & FLIP_Y;
    bool swap = symmetry & SWAP_AXES;
    unsigned facing = piece.facing;
    if (piece.turnable || gr_kind_facings(&gr_builtin_kinds[piece.kind]) == 1)
        return 0;
    if (piece.kind == GR_MIRROR)
        return facing ^ (flip_x != flip_y);
    if (piece.kind == GR_SPLITTER)
        return facing ^ swap;
    if (gr_is_horizontal(facing) ? flip_x : flip_y)
        facing = gr_opposite(facing);
    return swap ? GR_LEFT - facing : facing;
}

uint64_t gr_shape_hash(const gridray_board *board) {
    uint64_t hashes[SYMMETRIES] = {0};
    for (gridray_point at = {0, 0}; at.y < board->height; at.y++) {
        for (at.x = 0; at.x < board->width; at.x++) {
            gr_piece piece = gr_board_at(board, at)->piece;
            for (unsigned symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
                uint64_t x = (uint64_t)(symmetry & FLIP_X ? board->width - 1 - at.x : at.x);
                uint64_t y = (uint64_t)(symmetry & FLIP_Y ? board->height - 1 - at.y : at.y);
                uint64_t place = symmetry & SWAP_AXES ? x << 16 | y : y << 16 | x;
                hashes[symmetry] +=
                    gr_mix(place << 16 | (uint64_t)piece.kind << 8 | (uint64_t)piece.turnable << 4 |
                           facing_under(piece, symmetry));
            }
        }
    }
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < SYMMETRIES; i++)
        least = GR_MIN(least, hashes[i]);
    return least;
}
