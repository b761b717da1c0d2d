#include "solve/search/search.h"

#include <string.h>

bool gr_can_still_win(gr_search *search, uint64_t *work) {
    const gr_level *level = search->level;
    const gr_tally *tally = &search->tally;
    uint8_t *possible = search->possible;
    uint32_t *beams = search->possible_beams;
    size_t count = tally->beams - tally->followed;
    memcpy(beams, search->beams + tally->followed, count * sizeof *beams);
    /* The low bits of `possible` are arrivals, and these say that a site has been counted. */
    enum { COUNTED_LIT = 16, COUNTED_TOUCHED = 32 };
    uint32_t dark = tally->dark;
    uint32_t untouched = tally->untouched;
    int64_t to_light = level->rules.targets - tally->lit;
    for (size_t i = 0; i < count && (dark || untouched || to_light > 0); i++) {
        uint32_t site = beams[i] / GR_DIRECTIONS;
        unsigned in = beams[i] % GR_DIRECTIONS;
        gr_piece piece = search->setting[site];
        const gr_optics *optics = gr_optics_of(level, piece);
        unsigned arrived = (search->flags[site] >> GR_ARRIVED_SHIFT) & 15;
        unsigned out = optics->out[in];
        unsigned lights = optics->lights;
        if (search->flags[site] & GR_UNDECIDED) {
            for (size_t facing = 0; facing < level->facings[piece.kind]; facing++) {
                out |= level->optics[piece.kind][facing].out[in];
                lights |= level->optics[piece.kind][facing].lights;
            }
        }
        if (((lights >> in) & 1) && !(lights & arrived) && !(possible[site] & COUNTED_LIT)) {
            possible[site] |= COUNTED_LIT;
            dark -= gr_must_be_lit(level, piece);
            to_light--;
        }
        if (!arrived && !(possible[site] & COUNTED_TOUCHED))
            untouched -= gr_must_be_touched(level, piece);
        possible[site] |= COUNTED_TOUCHED;
        for (out = piece.kind == GR_MINE ? 0 : out; out; out &= out - 1) {
            unsigned direction = gr_lowest_bit(out);
            uint32_t next = search->sites[site].next[direction];
            if (next == GR_NO_INDEX || (((possible[next] | search->flags[next]) >> direction) & 1))
                continue;
            possible[next] |= (uint8_t)(1U << direction);
            beams[count++] = next * GR_DIRECTIONS + direction;
        }
    }
    for (size_t i = 0; i < count; i++)
        possible[beams[i] / GR_DIRECTIONS] = 0;
    *work += count;
    return !dark && !untouched && to_light <= 0;
}
