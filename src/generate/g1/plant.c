/* Plants a solution: pieces go on the beam one by one, and stay if all before them are still met.
 */
#include "generate/g1/draft.h"

static int32_t setting_of(const gr_draft *d, gridray_setting setting) {
    return d->recipe->settings[setting];
}

static bool is_ball(const gr_draft *d) {
    return d->recipe->kind == GRIDRAY_KIND_BALL;
}

/* A cell on the edge, and the facing that looks in from there. */
static gridray_point edge_cell(gr_draft *d, uint8_t *facing) {
    int32_t width = d->board->width;
    int32_t height = d->board->height;
    *facing = (uint8_t)gr_random_below(d->random, GR_DIRECTIONS);
    int32_t along =
        (int32_t)gr_random_below(d->random, (size_t)(gr_is_horizontal(*facing) ? height : width));
    if (gr_is_horizontal(*facing))
        return (gridray_point){*facing == GR_RIGHT ? 0 : width - 1, along};
    return (gridray_point){along, *facing == GR_DOWN ? 0 : height - 1};
}

static gridray_outcome scatter(gr_draft *d, gr_piece piece, int32_t count) {
    enum { TRIES_A_PIECE = 50 };
    bool on_edge = piece.kind == GR_EMITTER || piece.kind == GR_RED_HOLE;
    for (int32_t tries = count * TRIES_A_PIECE; count && tries; tries--) {
        gridray_point at;
        if (on_edge) {
            at = edge_cell(d, &piece.facing);
        } else {
            at.x = (int32_t)gr_random_below(d->random, (size_t)d->board->width);
            at.y = (int32_t)gr_random_below(d->random, (size_t)d->board->height);
        }
        if (!gr_is_vacancy(gr_board_at(d->board, at)->piece))
            continue;
        if (!gr_board_put(d->budget->context, d->board, at, piece))
            return GRIDRAY_FAILED;
        count--;
    }
    return count ? GRIDRAY_NO : GRIDRAY_YES;
}

gridray_outcome gr_lay_out_draft(gr_draft *d) {
    gridray_outcome outcome = scatter(d, (gr_piece){.kind = is_ball(d) ? GR_RED_HOLE : GR_EMITTER},
                                      setting_of(d, GRIDRAY_SETTING_EMITTERS));
    for (int32_t digit = 1;
         outcome == GRIDRAY_YES && digit <= setting_of(d, GRIDRAY_SETTING_PORTALS); digit++)
        outcome = scatter(d, (gr_piece){.kind = GR_PORTAL, .portal = (uint8_t)digit}, 2);
    if (outcome == GRIDRAY_YES)
        outcome = scatter(d, (gr_piece){.kind = GR_WALL}, setting_of(d, GRIDRAY_SETTING_WALLS));
    if (outcome != GRIDRAY_YES)
        return outcome;
    gridray_context *context = d->budget->context;
    /* With a stock, empty cells become sites. */
    d->board->rules.stock[0] = (gr_stock){{.kind = GR_MIRROR, .turnable = true, .unset = true}, 1};
    d->board->rules.stock_kinds = 1;
    if (!gr_level_from_board(d->budget, &d->level, d->board, NULL) ||
        !GR_RESIZE(context, d->solution, d->level.sites.count))
        return gr_interrupted(d->budget);
    d->level.rules.stock[0].count = 0;
    d->level.rules.stock_kinds = 0;
    for (size_t site = 0; site < d->solution.count; site++)
        d->solution.items[site] = d->level.sites.items[site].piece;
    return gr_trace_draft(d) ? GRIDRAY_YES : gr_interrupted(d->budget);
}

static unsigned count_portals_used(const gr_draft *d) {
    static const gridray_point back[GR_DIRECTIONS] = {{0, 1}, {-1, 0}, {0, -1}, {1, 0}};
    unsigned digits = 0;
    for (size_t i = 0; d->level.has_portals && i < d->walk.beams.count; i++) {
        uint32_t beam = d->walk.beams.items[i];
        gridray_point at = d->level.sites.items[beam / GR_DIRECTIONS].at;
        gridray_point from = {at.x + back[beam % GR_DIRECTIONS].x,
                              at.y + back[beam % GR_DIRECTIONS].y};
        digits |= 1U << gr_board_at(d->board, from)->piece.portal;
    }
    return gr_count_bits(digits >> 1);
}

/* Every planted piece is met, and turns a beam aside; nothing comes back to the red hole. */
static bool pieces_all_work(const gr_draft *d) {
    for (size_t site = 0; site < d->solution.count; site++) {
        gr_piece piece = d->solution.items[site];
        unsigned arrivals = d->walk.arrivals.items[site];
        if (piece.kind == GR_RED_HOLE && arrivals)
            return false;
        if (!gr_builtin_kinds[piece.kind].must_touch)
            continue;
        bool turns = false;
        for (; arrivals; arrivals &= arrivals - 1) {
            unsigned in = gr_lowest_bit(arrivals);
            unsigned out = gr_optics_of(&d->level, piece)->out[in];
            if (out == 1U << gr_opposite(in))
                return false;
            turns = turns || out != 1U << in;
        }
        if (!turns)
            return false;
    }
    return true;
}

/* An empty cell on a beam, mostly toward the end, where a new piece upsets least. */
static uint32_t pick_on_beam(gr_draft *d) {
    const gr_indices *beams = &d->walk.beams;
    size_t tail = (size_t)GR_MAX(d->board->width, d->board->height) *
                  (size_t)setting_of(d, GRIDRAY_SETTING_EMITTERS);
    size_t span = gr_random_below(d->random, 4) ? GR_MIN(tail, beams->count) : beams->count;
    uint32_t site =
        beams->items[beams->count - 1 - gr_random_below(d->random, span)] / GR_DIRECTIONS;
    return gr_is_vacancy(d->solution.items[site]) ? site : GR_NO_INDEX;
}

typedef struct growth {
    size_t pieces;
    int32_t splitters;
    unsigned portals;
} growth;

static gr_piece pick_piece(gr_draft *d, const growth *grown) {
    gr_piece piece = {.kind = is_ball(d) ? GR_TRIANGLE : GR_MIRROR};
    if (grown->splitters < setting_of(d, GRIDRAY_SETTING_SPLITTERS) &&
        !gr_random_below(d->random, 3))
        piece.kind = GR_SPLITTER;
    piece.facing = (uint8_t)gr_random_below(d->random, d->level.facings[piece.kind]);
    return piece;
}

/* A piece must leave the beam room to go on, or growth ends in a corner. */
static bool leaves_room(const gr_draft *d, uint32_t site) {
    size_t after = 0;
    for (size_t i = d->walk.beams.count; i-- > 0 && d->walk.beams.items[i] / GR_DIRECTIONS != site;)
        after += gr_is_vacancy(d->solution.items[d->walk.beams.items[i] / GR_DIRECTIONS]);
    return after > 0;
}

static bool try_piece(gr_draft *d, growth *grown) {
    uint32_t site = pick_on_beam(d);
    if (site == GR_NO_INDEX)
        return true;
    gr_piece piece = d->solution.items[site] = pick_piece(d, grown);
    if (!gr_trace_draft(d))
        return false;
    unsigned portals = count_portals_used(d);
    if (portals >= grown->portals && pieces_all_work(d) && leaves_room(d, site)) {
        grown->portals = portals;
        grown->splitters += piece.kind == GR_SPLITTER;
        grown->pieces += piece.kind != GR_SPLITTER;
        return true;
    }
    d->solution.items[site] = (gr_piece){.kind = GR_EMPTY};
    return gr_trace_draft(d);
}

gridray_outcome gr_grow_solution(gr_draft *d, size_t pieces) {
    enum { TRIES_A_PIECE = 24, TRIES_WHEN_STUCK = 40 };
    if (!d->walk.beams.count)
        return GRIDRAY_NO;
    growth grown = {0, 0, count_portals_used(d)};
    int32_t splitters = setting_of(d, GRIDRAY_SETTING_SPLITTERS);
    int32_t portals = setting_of(d, GRIDRAY_SETTING_PORTALS);
    bool complete = false;
    size_t stuck = 0;
    for (size_t tries = (pieces + (size_t)(splitters + 2 * portals)) * TRIES_A_PIECE;
         tries && !(complete && (grown.pieces >= pieces || stuck > TRIES_WHEN_STUCK)); tries--) {
        size_t before = grown.pieces;
        if (!try_piece(d, &grown))
            return gr_interrupted(d->budget);
        stuck = grown.pieces == before ? stuck + 1 : 0;
        complete =
            grown.pieces && grown.splitters == splitters && grown.portals == (unsigned)portals;
    }
    return complete ? GRIDRAY_YES : GRIDRAY_NO;
}
