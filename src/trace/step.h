/* One step of a beam, with no branch in it. */
#ifndef GR_TRACE_STEP_H
#define GR_TRACE_STEP_H

#include "base/shifts.h"
#include "trace/light.h"

/* A beam's way along its lane, to the next piece or the lane's end. */
typedef struct gr_slide {
    size_t lane;
    unsigned backward;
    unsigned start, stop; /* places in the lane */
    uint64_t cells;       /* a bit for each from the one to the other */
    gr_beam arrival;      /* the beam as it enters the last */
} gr_slide;

/* The beam is on the board. */
GR_INLINE gr_slide gr_slide_of(const gr_lane *lanes, size_t tiles_across, gr_beam beam) {
    unsigned across = gr_is_horizontal(gr_beam_direction(beam)) * 32U;
    unsigned along = across ^ 32;
    unsigned backward = gr_is_backward(gr_beam_direction(beam));
    size_t lane =
        gr_tile_of(tiles_across, gr_beam_cell(beam)) + 2 * across + (beam >> across) % GR_TILE;
    unsigned start = (beam >> along) % GR_TILE;
    /* Both scans are made, and the one against the beam finds a piece at once. */
    uint64_t pieces = lanes[lane].pieces;
    uint64_t against = -(uint64_t)backward;
    unsigned high =
        gr_lowest_bit((pieces | against | UINT64_C(1) << (GR_TILE - 1)) & UINT64_MAX << start);
    unsigned low = gr_highest_bit((pieces | ~against | 1) & ~((UINT64_MAX - 1) << start));
    unsigned stop = high + low - start;
    return (gr_slide){lane,
                      backward,
                      start,
                      stop,
                      (UINT64_C(2) << high) - (UINT64_C(1) << low),
                      beam + (((uint64_t)stop - start) << along)};
}

/* Moves a beam that is in a portal to its twin. */
static inline gr_beam gr_through_portal(const gridray_board *board, gr_beam beam) {
    gridray_point at = gr_beam_cell(beam);
    at = gr_portal_twin(&board->portals[gr_board_at(board, at)->piece.portal], at);
    return gr_beam_into(at, gr_beam_direction(beam));
}

#define GR_HEADING(direction) ((uint64_t)(direction) << GR_BEAM_DIRECTION_SHIFT)

/* Added to a cell, these give the beam that leaves it. */
#define U (GR_HEADING(GR_UP) - (UINT64_C(1) << 32))
#define R (GR_HEADING(GR_RIGHT) + 1)
#define D (GR_HEADING(GR_DOWN) + (UINT64_C(1) << 32))
#define L (GR_HEADING(GR_LEFT) - 1)

/* For each set of directions. */
static const uint64_t gr_departures[GR_WAYS + 1][GR_DIRECTIONS] = {
    {0}, {U},    {R},    {U, R},    {D},    {U, D},    {R, D},    {U, R, D},
    {L}, {U, L}, {R, L}, {U, R, L}, {D, L}, {U, D, L}, {R, D, L}, {U, R, D, L}};
static const uint8_t gr_departure_counts[GR_WAYS + 1] = {0, 1, 1, 2, 1, 2, 2, 3,
                                                         1, 2, 2, 3, 2, 3, 3, 4};

#undef U
#undef R
#undef D
#undef L

/* Writes four beams whatever `ways` holds, and returns the end of those that count. */
GR_INLINE gr_beam *gr_depart(gr_beam *next, gr_beam in_cell, unsigned ways) {
    for (size_t i = 0; i < GR_DIRECTIONS; i++)
        next[i] = (in_cell & ~GR_HEADING(GR_DIRECTIONS - 1)) + gr_departures[ways][i];
    return next + gr_departure_counts[ways];
}

#endif
