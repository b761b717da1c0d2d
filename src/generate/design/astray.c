/* Where a player's wrong moves lead the beam: the place for decoys, walls and mines. */
#include "generate/design/sketch.h"

/* Any one of a set of directions, which is not empty. */
static unsigned draw_direction(gr_sketch *s, unsigned directions) {
    for (uint32_t skipped = gr_random_below(&s->random, gr_count_bits(directions)); skipped--;)
        directions &= directions - 1;
    return gr_lowest_bit(directions);
}

/* The ways in which a beam may leave a cell, if its piece is turned at random or not placed. */
static unsigned draw_exits(gr_sketch *s, uint32_t cell, unsigned direction) {
    gr_piece piece = s->solution[cell];
    if (s->roles[cell] == GR_ROLE_STOCKED && !gr_random_below(&s->random, 3))
        return 1U << direction;
    if (piece.turnable || s->roles[cell] == GR_ROLE_STOCKED ||
        (s->roles[cell] == GR_ROLE_PLANTED && piece.kind == GR_MIRROR))
        piece.facing = (uint8_t)gr_random_below(&s->random, s->level.facings[piece.kind]);
    return piece.kind == GR_MINE ? 0 : gr_optics_of(&s->level, piece)->out[direction];
}

/* How many pieces of the solution a beam from this cell would meet first. A player who works back
 * from the targets has to rule out a decoy that stands here. */
static uint32_t count_pieces_in_sight(gr_sketch *s, uint32_t from) {
    uint32_t count = 0;
    for (unsigned direction = 0; direction < GR_DIRECTIONS; direction++) {
        uint32_t cell = gr_next_cell(s, from, direction);
        for (; cell != GR_NO_INDEX && s->roles[cell] == GR_ROLE_FREE; s->budget->work++)
            cell = gr_next_cell(s, cell, direction);
        count += cell != GR_NO_INDEX && s->arrivals[cell];
    }
    return count;
}

uint32_t gr_draw_cell_astray(gr_sketch *s) {
    enum { MOST_TURNS = 6 };
    uint32_t chosen = GR_NO_INDEX;
    uint32_t cell = s->planted.count
                        ? s->planted.items[gr_random_below(&s->random, s->planted.count)]
                        : GR_NO_INDEX;
    if (cell == GR_NO_INDEX || !s->arrivals[cell])
        return chosen;
    unsigned direction = draw_direction(s, s->arrivals[cell]);
    for (uint32_t turns = 0, weights = 0; cell != GR_NO_INDEX && turns < MOST_TURNS;
         s->budget->work++) {
        if (s->roles[cell] != GR_ROLE_FREE) {
            unsigned exits = draw_exits(s, cell, direction);
            if (!exits || (!turns++ && exits == gr_optics_at(s, cell)->out[direction]))
                break;
            direction = draw_direction(s, exits);
        } else if (!s->arrivals[cell]) {
            uint32_t weight = 1U << 2 * count_pieces_in_sight(s, cell);
            weights += weight;
            chosen = gr_random_below(&s->random, weights) < weight ? cell : chosen;
        }
        cell = gr_next_cell(s, cell, direction);
    }
    return chosen;
}
