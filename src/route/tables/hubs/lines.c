#include "route/tables/hubs/lines.h"

static void note_step(gr_step_bits *lines, size_t bit, unsigned steps, unsigned heading) {
    lines->words[bit / 64] |= (uint64_t)gr_has_heading(steps, heading) << (bit % 64);
}

bool gr_find_lines(gridray_context *context, gr_step_bits *lines, const gridray_traveller *t) {
    *lines = (gr_step_bits){NULL, (size_t)t->grid.width, (size_t)t->grid.height, 1};
    while (lines->lanes < lines->width)
        lines->lanes *= 2;
    size_t bits = gr_eastward_bit(lines, (gridray_point){0, t->grid.height});
    lines->words = gr_zalloc(context, gr_words_for(bits + 1), sizeof *lines->words);
    if (!lines->words)
        return false;
    gr_box all = gr_whole_box(&t->grid);
    GR_EACH_CELL (at, all) {
        if (!gr_is_open(t, at))
            continue;
        unsigned steps = gr_legal_steps(t, at);
        note_step(lines, gr_eastward_bit(lines, at), steps, GR_EAST);
        note_step(lines, gr_downward_bit(lines, at, 1), steps, GR_SOUTH_EAST);
        note_step(lines, gr_downward_bit(lines, at, 0), steps, GR_SOUTH);
        note_step(lines, gr_downward_bit(lines, at, -1), steps, GR_SOUTH_WEST);
    }
    return true;
}
