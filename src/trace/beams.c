/* Follows beams from piece to piece. */
#include "trace/tracer.h"

static bool diverts_beams(const gr_cell *cell, const gr_kind *kind) {
    (void)kind;
    bool lights_by_side = cell->optics.lights != 0 && cell->optics.lights != 15;
    return cell->piece.portal || lights_by_side || !gr_optics_are_clear(&cell->optics);
}

static bool is_target(const gr_cell *cell, const gr_kind *kind) {
    (void)kind;
    return cell->optics.lights != 0;
}

static bool is_emitter(const gr_cell *cell, const gr_kind *kind) {
    (void)kind;
    return cell->optics.emits != 0;
}

/* One pass over the cells gives all three planes, while each row is in the cache. */
static bool survey_board(gridray_context *context, gridray_tracer *tracer,
                         const gridray_board *board) {
    size_t width = (size_t)board->width;
    size_t height = (size_t)board->height;
    gr_plane *planes[] = {&tracer->pieces[true], &tracer->dark, &tracer->scratch};
    const gr_byteset sets[] = {gr_palette_select(&board->palette, diverts_beams),
                               gr_palette_select(&board->palette, is_target),
                               gr_palette_select(&board->palette, is_emitter)};
    for (size_t i = 0; i < GR_COUNT(planes); i++)
        if (!gr_plane_reset(context, planes[i], width, height))
            return false;
    if (!gr_plane_reset(context, &tracer->pieces[false], height, width) ||
        !gr_plane_reset(context, &tracer->entered[true], width, height) ||
        !gr_plane_reset(context, &tracer->entered[false], height, width) ||
        !gr_plane_reset(context, &tracer->left, width * GR_DIRECTIONS, height))
        return false;
    for (size_t y = 0; y < height; y++)
        for (size_t i = 0; i < GR_COUNT(planes); i++)
            gr_byteset_match(&sets[i], gr_board_row(board, (int32_t)y), width,
                             gr_plane_line(planes[i], y));
    gr_plane_or_transposed(&tracer->pieces[false], &tracer->pieces[true]);
    tracer->targets = gr_plane_count(&tracer->dark);
    return true;
}

/* Moves `along` to the next piece of a line, and marks the cells on the way. False at the edge. */
GR_INLINE bool slide(gridray_tracer *tracer, bool horizontal, bool forward, int32_t line,
                     int32_t *along) {
    const gr_plane *plane = &tracer->pieces[horizontal];
    const uint64_t *pieces = gr_plane_line(plane, (size_t)line);
    uint64_t *entered = gr_plane_line(&tracer->entered[horizontal], (size_t)line);
    int32_t length = (int32_t)plane->length;
    int32_t hit = forward ? (int32_t)gr_find_up(pieces, (size_t)*along + 1, plane->length)
                          : (int32_t)gr_find_down(pieces, *along - 1);
    int32_t first = forward ? *along + 1 : GR_MAX(hit, 0);
    int32_t last = forward ? GR_MIN(hit, length - 1) : *along - 1;
    if (first <= last)
        gr_set_bits(entered, (size_t)first, (size_t)last);
    *along = hit;
    return hit >= 0 && hit < length;
}

GR_INLINE bool advance(gridray_tracer *tracer, gridray_point *at, unsigned direction) {
    switch (direction) {
    case GR_UP:
        return slide(tracer, false, false, at->x, &at->y);
    case GR_RIGHT:
        return slide(tracer, true, true, at->y, &at->x);
    case GR_DOWN:
        return slide(tracer, false, true, at->x, &at->y);
    default:
        return slide(tracer, true, false, at->y, &at->x);
    }
}

/* Keeps those of `directions` in which no beam has left this cell yet. */
static unsigned first_departures(gridray_tracer *tracer, gridray_point at, unsigned directions) {
    size_t bit = (size_t)at.x * GR_DIRECTIONS;
    uint64_t *word = gr_plane_line(&tracer->left, (size_t)at.y) + bit / 64;
    directions &= ~(unsigned)(*word >> (bit % 64));
    *word |= (uint64_t)directions << (bit % 64);
    return directions;
}

/* Follows the beams that leave `at`, and all that branch off them. A beam can only get into a
 * loop where two ways in share a way out, so only such pieces need to remember. */
static bool follow_from(gr_budget *budget, gridray_tracer *tracer, const gridray_board *board,
                        gridray_point at, unsigned out) {
    for (;;) {
        unsigned direction = 0;
        if (out) {
            direction = gr_lowest_bit(out);
            for (out &= out - 1; out; out &= out - 1)
                if (!GR_PUSH(budget->context, tracer->waiting, (gr_beam){at, gr_lowest_bit(out)}))
                    return false;
        } else if (tracer->waiting.count) {
            gr_beam beam = tracer->waiting.items[--tracer->waiting.count];
            at = beam.from;
            direction = beam.direction;
        } else {
            return true;
        }
        if (!gr_spend(budget, 1))
            return false;
        if (!advance(tracer, &at, direction)) {
            tracer->leaked = true;
            continue;
        }
        const gr_cell *cell = gr_board_at(board, at);
        tracer->leaked |= (cell->optics.leaks >> direction) & 1;
        if ((cell->optics.lights >> direction) & 1)
            gr_clear_bit(gr_plane_line(&tracer->dark, (size_t)at.y), (size_t)at.x);
        out = cell->optics.out[direction];
        if (cell->optics.merges)
            out = first_departures(tracer, at, out);
        if (cell->piece.portal)
            at = gr_portal_twin(&board->portals[cell->piece.portal], at);
    }
}

static bool fire_emitters(gr_budget *budget, gridray_tracer *tracer, const gridray_board *board) {
    const gr_plane *emitters = &tracer->scratch;
    for (size_t y = 0; y < emitters->lines; y++) {
        const uint64_t *line = gr_plane_line(emitters, y);
        for (size_t word = 0; word < emitters->stride; word++) {
            for (uint64_t bits = line[word]; bits; bits &= bits - 1) {
                gridray_point at = {(int32_t)(word * 64 + gr_lowest_bit(bits)), (int32_t)y};
                if (!follow_from(budget, tracer, board, at, gr_board_at(board, at)->optics.emits))
                    return false;
            }
        }
    }
    return true;
}

bool gr_follow_beams(gr_budget *budget, gridray_tracer *tracer, const gridray_board *board) {
    tracer->leaked = false;
    tracer->waiting.count = 0;
    if (!survey_board(budget->context, tracer, board) || !fire_emitters(budget, tracer, board))
        return false;
    gr_plane *entered = gr_entered_cells(tracer);
    gr_plane_or_transposed(entered, &tracer->entered[false]);
    /* Beams do not stop for targets that they pass through, so those are lit here, all at once. */
    for (size_t i = 0; i < entered->stride * entered->lines; i++)
        tracer->dark.words[i] &= ~entered->words[i] | tracer->pieces[true].words[i];
    return true;
}
