#ifndef GR_BOARD_BOARD_H
#define GR_BOARD_BOARD_H

#include <gridray/map.h>

#include "base/plane.h"
#include "board/palette.h"

enum { GR_PORTAL_DIGITS = 10, GR_MAX_STOCK = 32 };

/* Pieces that the player may place. Equal pieces share one entry. */
typedef struct gr_stock {
    gr_piece piece;
    uint32_t count;
} gr_stock;

#define GR_EVERY_TARGET (-1)

typedef struct gr_rules {
    int64_t targets; /* exactly this many must be lit, or GR_EVERY_TARGET */
    bool all_used;
    bool no_leaks;
    gr_stock stock[GR_MAX_STOCK];
    size_t stock_kinds;
} gr_rules;

typedef struct gr_portal {
    gridray_point ends[2];
    unsigned count;
} gr_portal;

/* A `link` or a `forbid` header. */
typedef struct gr_board_move {
    gridray_point from, to;
    bool is_link;
    double cost;
    gr_place place;
} gr_board_move;

/* The headers `moves`, `corners`, `metric` and `footprint`. All zeros are a board's defaults. */
typedef struct gr_board_travel {
    bool four_moves, octile;
    uint8_t stricter_corners; /* by how many walls than GRIDRAY_CORNERS_ANY */
    gridray_point footprint;
    gr_place footprint_place;
} gr_board_travel;

/* What headers say of the world in which routes are found, and of its traveller. */
typedef struct gr_board_world {
    gr_board_travel travel;
    gridray_layout layout;
    gridray_wrap wrap;
    GR_LIST(gr_board_move) moves;
    gr_place place; /* of the last such header */
} gr_board_world;

struct gridray_board {
    int32_t width, height;
    uint8_t *codes;
    gr_palette palette; /* it may still hold cells that edits have removed */
    gr_rules rules;
    gr_portal portals[GR_PORTAL_DIGITS];
    gr_board_world world;
    char *name;          /* NULL for none */
    char *definitions;   /* the header lines that give characters their meaning, or NULL */
    bool spaced;         /* as it was read */
    gr_place grid_place; /* where the grid starts in the text */
};

/* A board with no cells yet. */
gridray_board *gr_board_create(gridray_context *context);

/* Takes memory for the cells, and leaves them to be filled. */
bool gr_board_allocate(gridray_context *context, gridray_board *board, gr_place place,
                       int64_t width, int64_t height);
gridray_board *gr_board_blank(gridray_context *context, int32_t width, int32_t height);
gridray_board *gr_board_copy(gridray_context *context, const gridray_board *board);

static inline uint8_t *gr_board_row(const gridray_board *board, int32_t y) {
    return board->codes + (size_t)y * (size_t)board->width;
}

static inline const gr_cell *gr_board_at(const gridray_board *board, gridray_point at) {
    return &board->palette.cells[gr_board_row(board, at.y)[at.x]];
}

static inline gridray_point gr_portal_twin(const gr_portal *portal, gridray_point at) {
    return portal->ends[gr_same_point(portal->ends[0], at)];
}

static inline bool gr_board_has_world(const gridray_board *board) {
    const gr_board_world *world = &board->world;
    return world->layout || world->wrap || world->moves.count || world->travel.four_moves ||
           world->travel.octile || world->travel.stricter_corners || world->travel.footprint.x;
}

/* Records one end of a portal, and refuses a third. */
bool gr_board_add_portal(gridray_context *context, gridray_board *board, unsigned digit,
                         gridray_point at, gr_place place);

/* Refuses a portal without a twin. */
bool gr_board_check_portals(gridray_context *context, const gridray_board *board);

/* Refuses that, and a world that beams and balls do not know. Every job with those calls it first.
 */
bool gr_board_check(gridray_context *context, const gridray_board *board);

bool gr_board_put(gridray_context *context, gridray_board *board, gridray_point at, gr_piece piece);

/* Fills `plane` with the cells whose code is in `set`. */
bool gr_board_plane(gridray_context *context, const gridray_board *board, const gr_byteset *set,
                    gr_plane *plane);

/* Moves `at` to the first cell in `set`, from `at` on in reading order; false if there is none.
 * `at` may lie one past the end of a row. */
bool gr_board_find(const gridray_board *board, const gr_byteset *set, gridray_point *at);

uint64_t gr_stock_total(const gr_rules *rules);

#endif
