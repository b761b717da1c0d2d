#include "trace/tracer.h"

/* For each cell, the directions in which stretches leave it: those of earlier emitters in the low
 * half, and those of the current one in the high half. */
enum { OWN_SHIFT = 4 };

typedef struct beam_lister {
    gr_budget *budget;
    gr_stretch_list *list;
    const gridray_board *board;
    uint8_t *departed;
} beam_lister;

static uint8_t *departures_at(const beam_lister *l, gridray_point at) {
    return &l->departed[(size_t)at.y * (size_t)l->board->width + (size_t)at.x];
}

static bool add_stretches(beam_lister *l, gr_stretch like, unsigned ways) {
    *departures_at(l, like.from) |= (uint8_t)(ways << OWN_SHIFT);
    for (; ways; ways &= ways - 1) {
        like.direction = (uint8_t)gr_lowest_bit(ways);
        if (!GR_PUSH(l->budget->context, *l->list, like))
            return false;
    }
    return true;
}

/* Moves `to` along, and returns the piece that it comes to; NULL at the edge. */
static const gr_cell *follow_stretch(beam_lister *l, gr_stretch *stretch) {
    const gridray_board *board = l->board;
    stretch->to = stretch->from;
    for (;;) {
        gridray_point next = gr_neighbour(stretch->to, stretch->direction);
        if (!gr_inside(next, board->width, board->height))
            return NULL;
        stretch->to = next;
        l->budget->work++;
        const gr_cell *cell = gr_board_at(board, next);
        if (cell->piece.portal || !gr_optics_are_clear(&cell->optics))
            return cell;
    }
}

/* Finds the end of a stretch, and adds those that follow it. */
static bool finish_stretch(beam_lister *l, uint32_t index) {
    gr_stretch *stretch = &l->list->items[index];
    const gr_cell *cell = follow_stretch(l, stretch);
    unsigned ways = cell ? cell->optics.out[stretch->direction] : 0;
    if (!ways) {
        stretch->end = !cell                                           ? GRIDRAY_BEAM_EDGE
                       : cell->optics.lights >> stretch->direction & 1 ? GRIDRAY_BEAM_TARGET
                                                                       : GRIDRAY_BEAM_PIECE;
        return true;
    }
    gr_stretch next = {.from = stretch->to, .emitter = stretch->emitter, .previous = index};
    if (cell->piece.portal)
        next.from = gr_portal_twin(&l->board->portals[cell->piece.portal], stretch->to);
    unsigned departed = *departures_at(l, next.from);
    unsigned fresh = ways & ~(departed | departed >> OWN_SHIFT);
    if (fresh)
        stretch->end = cell->piece.portal ? GRIDRAY_BEAM_PORTAL : GRIDRAY_BEAM_ONWARD;
    else
        stretch->end = ways & departed ? GRIDRAY_BEAM_JOIN : GRIDRAY_BEAM_LOOP;
    return add_stretches(l, next, fresh);
}

/* The list from `first` on is its own queue. */
static bool finish_emitter(beam_lister *l, size_t first) {
    for (size_t i = first; i < l->list->count; i++)
        if (!finish_stretch(l, (uint32_t)i) || !gr_spend(l->budget, 1))
            return false;
    for (size_t i = first; i < l->list->count; i++) {
        gridray_point from = l->list->items[i].from;
        if (gr_inside(from, l->board->width, l->board->height)) {
            uint8_t *departed = departures_at(l, from);
            *departed = (*departed | *departed >> OWN_SHIFT) & ((1 << OWN_SHIFT) - 1);
        }
    }
    return true;
}

static bool list_all_beams(beam_lister *l, const gr_beam *extra) {
    gr_byteset emitters = gr_palette_select(&l->board->palette, gr_is_emitter);
    for (gridray_point at = {0, 0}; gr_board_find(l->board, &emitters, &at); at.x++) {
        size_t first = l->list->count;
        gr_stretch start = {.from = at, .emitter = at, .previous = GR_NO_INDEX};
        unsigned ways = gr_board_at(l->board, at)->optics.emits & ~*departures_at(l, at);
        if (!add_stretches(l, start, ways) || !finish_emitter(l, first))
            return false;
    }
    if (!extra)
        return true;
    gr_stretch start = {.from = gr_beam_origin(*extra),
                        .emitter = gr_beam_cell(*extra),
                        .previous = GR_NO_INDEX,
                        .direction = (uint8_t)gr_beam_direction(*extra)};
    return GR_PUSH(l->budget->context, *l->list, start) && finish_emitter(l, l->list->count - 1);
}

bool gr_list_beams(gr_budget *budget, gr_stretch_list *list, const gridray_board *board,
                   const gr_beam *extra) {
    beam_lister l = {budget, list, board,
                     gr_zalloc(budget->context, (size_t)board->width, (size_t)board->height)};
    list->count = 0;
    bool ok = l.departed && list_all_beams(&l, extra);
    gridray_free(l.departed);
    return ok;
}

void gridray_tracer_keep_beams(gridray_tracer *tracer, bool keep) {
    if (tracer)
        tracer->keeps_beams = keep;
}

size_t gridray_tracer_beams(const gridray_tracer *tracer) {
    return tracer ? tracer->beams.count : 0;
}

static const gr_stretch *stretch_of(const gridray_tracer *tracer, size_t index) {
    static const gr_stretch none = {{-1, -1},    {-1, -1}, {-1, -1},
                                    GR_NO_INDEX, 0,        GRIDRAY_BEAM_NONE};
    return index < gridray_tracer_beams(tracer) ? &tracer->beams.items[index] : &none;
}

gridray_point gridray_beam_from(const gridray_tracer *tracer, size_t index) {
    return stretch_of(tracer, index)->from;
}

gridray_point gridray_beam_to(const gridray_tracer *tracer, size_t index) {
    return stretch_of(tracer, index)->to;
}

gridray_direction gridray_beam_direction(const gridray_tracer *tracer, size_t index) {
    return (gridray_direction)stretch_of(tracer, index)->direction;
}

gridray_point gridray_beam_emitter(const gridray_tracer *tracer, size_t index) {
    return stretch_of(tracer, index)->emitter;
}

int64_t gridray_beam_follows(const gridray_tracer *tracer, size_t index) {
    uint32_t previous = stretch_of(tracer, index)->previous;
    return previous == GR_NO_INDEX ? -1 : (int64_t)previous;
}

gridray_beam_ending gridray_beam_end(const gridray_tracer *tracer, size_t index) {
    return (gridray_beam_ending)stretch_of(tracer, index)->end;
}
