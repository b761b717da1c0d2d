/* The light on a board: which cells beams have entered, in each direction. */
#ifndef GR_TRACE_LIGHT_H
#define GR_TRACE_LIGHT_H

#include "base/budget.h"
#include "board/board.h"

/* A beam that is about to enter a cell, which may lie just off the board. It is packed so that a
 * step is one addition: x in the low half, y in the high half, and the direction on top. */
typedef uint64_t gr_beam;
typedef GR_LIST(gr_beam) gr_beams;

/* The bias keeps -1 from borrowing, and leaves a cell's place in its tile as it is. */
enum { GR_TILE = 64, GR_BEAM_BIAS = GR_TILE, GR_BEAM_DIRECTION_SHIFT = 62 };

static inline gr_beam gr_beam_into(gridray_point at, unsigned direction) {
    return (uint64_t)direction << GR_BEAM_DIRECTION_SHIFT | (uint64_t)(at.y + GR_BEAM_BIAS) << 32 |
           (uint64_t)(at.x + GR_BEAM_BIAS);
}

static inline gridray_point gr_beam_cell(gr_beam beam) {
    return (gridray_point){(int32_t)(uint32_t)beam - GR_BEAM_BIAS,
                           (int32_t)(beam << 2 >> 34) - GR_BEAM_BIAS};
}

static inline unsigned gr_beam_direction(gr_beam beam) {
    return (unsigned)(beam >> GR_BEAM_DIRECTION_SHIFT);
}

static inline gr_beam gr_beam_from(gridray_point at, unsigned direction) {
    return gr_beam_into(gr_neighbour(at, direction), direction);
}

/* The cell that a beam has just left. */
static inline gridray_point gr_beam_origin(gr_beam beam) {
    return gr_neighbour(gr_beam_cell(beam), gr_opposite(gr_beam_direction(beam)));
}

/* One row or column of a square tile, a bit for each cell. A tile is its columns and then its
 * rows, so a beam stays within a few kilobytes whichever way it turns. */
typedef struct gr_lane {
    uint64_t pieces;     /* where a beam has to look at the cell */
    uint64_t entered[2]; /* by gr_is_backward */
} gr_lane;

enum { GR_TILE_LANES = 2 * GR_TILE };

/* What becomes of a beam in a cell: the set of directions in which it leaves, and these flags. */
typedef uint8_t gr_passage;

enum { GR_WAYS = 15, GR_JUMPS = 16, GR_LEAKS = 32 };

/* Bits that a beam has set in one word of `entered`. */
typedef struct gr_mark {
    uint64_t bits;
    uint32_t lane, backward;
} gr_mark;

typedef struct gr_light {
    const gridray_board *board; /* borrowed for the length of one call */
    GR_LIST(gr_lane) lanes;
    size_t tiles_across;
    gr_passage passages[GR_CODES][GR_DIRECTIONS];
    gr_beams waiting;
    GR_LIST(gr_mark) marks;
    gr_beams ends;  /* beams that went off the board, or found their way already lit */
    gr_beams stops; /* beams that a piece has stopped */
    gr_plane exits; /* a line for each direction: the rows or columns that beams have left by */
    bool leaked;
    gr_plane bands[2]; /* working space: the pieces of one row of tiles, by gr_is_horizontal */
} gr_light;

/* Cells that a caller wants in a plane. They are found while each row is in the cache anyway. */
typedef struct gr_survey {
    gr_byteset codes;
    gr_plane *plane;
} gr_survey;

/* Lays out `board`, all dark. */
bool gr_light_lay(gr_budget *budget, gr_light *light, const gridray_board *board,
                  const gr_survey *surveys, size_t survey_count);

/* The same, but beams run back in time: from a beam, they go every way that it could have come. */
bool gr_light_lay_reversed(gr_budget *budget, gr_light *light, const gridray_board *board);
bool gr_light_copy(gridray_context *context, gr_light *light, const gr_light *model);
void gr_light_darken(gr_light *light);
void gr_light_release(gr_light *light);

/* The directions in which beams have entered a cell. */
unsigned gr_light_arrivals(const gr_light *light, gridray_point at);

/* Counts the cells that beams have entered. `cells` is NULL, or a plane to be filled with them. */
size_t gr_light_cells(const gr_light *light, gr_plane *cells);

/* Counts them too, and gives for each lane its cells that beams have entered in any direction. */
size_t gr_light_cover(const gr_light *light, uint64_t *covered);

/* Takes back all marks but the first `kept`. The second also counts the cells that go dark. */
void gr_light_undo(gr_light *light, size_t kept);
size_t gr_light_undo_counting(gr_light *light, size_t kept);

static inline size_t gr_tile_of(size_t tiles_across, gridray_point at) {
    return ((uint32_t)at.y / GR_TILE * tiles_across + (uint32_t)at.x / GR_TILE) * GR_TILE_LANES;
}

/* The row or column that a beam runs along. */
static inline size_t gr_beam_line(gr_beam beam) {
    gridray_point at = gr_beam_cell(beam);
    return (size_t)(gr_is_horizontal(gr_beam_direction(beam)) ? at.y : at.x);
}

/* What to keep a list of while following beams. */
typedef enum gr_record { GR_RECORD_NOTHING, GR_RECORD_MARKS, GR_RECORD_ENDS } gr_record;

/* Follows the waiting beams until none is left, or for about `steps` steps. False if the budget or
 * memory runs out. A step is one unit of the budget. */
bool gr_light_follow(gr_budget *budget, gr_light *light, gr_record record, uint64_t steps);

/* Follows the waiting beams, and those of all `emitters`, to their ends. */
bool gr_light_fire_all(gr_budget *budget, gr_light *light, const gr_plane *emitters);

#endif
