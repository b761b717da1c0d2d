/* The piece table. Everything that follows a beam reads what a piece does from here. */
#ifndef GR_BOARD_PIECE_H
#define GR_BOARD_PIECE_H

#include "base/context.h"

/* The way a beam travels. Adding 1 is a clockwise quarter turn. */
enum { GR_UP, GR_RIGHT, GR_DOWN, GR_LEFT, GR_DIRECTIONS };

static inline unsigned gr_opposite(unsigned direction) {
    return direction ^ 2;
}

static inline bool gr_is_horizontal(unsigned direction) {
    return direction & 1;
}

/* Up and left run against the coordinates. */
static inline unsigned gr_is_backward(unsigned direction) {
    return ((direction + 1) >> 1 & 1) ^ 1;
}

static inline gridray_point gr_neighbour(gridray_point at, unsigned direction) {
    int32_t step = gr_is_backward(direction) ? -1 : 1;
    return gr_is_horizontal(direction) ? (gridray_point){at.x + step, at.y}
                                       : (gridray_point){at.x, at.y + step};
}

/* What a piece does in one facing. Every field holds sets of directions, a bit each. */
typedef struct gr_optics {
    uint8_t out[GR_DIRECTIONS]; /* how a beam leaves, by how it arrives; empty if it stops */
    uint8_t lights;             /* arrivals that light the piece */
    uint8_t leaks;              /* arrivals that stop against the rule no-leaks */
    uint8_t emits;
} gr_optics;

typedef enum gr_kind_id {
    GR_EMPTY,
    GR_RESERVED,
    GR_START,
    GR_GOAL,
    GR_PATH,
    GR_TERRAIN,
    GR_WALL,
    GR_TARGET,
    GR_MINE,
    GR_PORTAL,
    GR_EMITTER,
    GR_MIRROR,
    GR_SPLITTER,
    GR_HALF_MIRROR,
    GR_GATE,
    GR_TRIANGLE,
    GR_RED_HOLE,
    GR_BLUE_HOLE,
    GR_TARGET_MIRROR,
    GR_BUILTIN_KINDS
} gr_kind_id;

typedef struct gr_kind {
    const char *name;
    char letter;                   /* what comes before the facing, as in `A>`; 0 for nothing */
    char glyph[GR_DIRECTIONS + 1]; /* one character for each facing, in clockwise order */
    gr_optics optics;              /* in the first facing */
    bool floor;                    /* a route may cross it */
    bool must_touch;               /* under the rule all-used */
} gr_kind;

extern const gr_kind gr_builtin_kinds[GR_BUILTIN_KINDS];

unsigned gr_kind_facings(const gr_kind *kind);
gr_optics gr_kind_optics(const gr_kind *kind, unsigned facing);

/* True if it makes several beams of one. */
bool gr_kind_splits(const gr_kind *kind);

/* True if every beam goes straight on, and none starts here. */
bool gr_optics_are_clear(const gr_optics *optics);

/* True if a beam that is sent back along any way through the piece goes back the way it came. */
bool gr_is_reversible(const gr_optics *optics);

/* True if it is reversible and splits no beam, so that it merges none either. */
bool gr_is_conduit(const gr_optics *optics);

/* A piece on a cell or in the stock. */
typedef struct gr_piece {
    uint8_t kind;
    uint8_t facing; /* 0 while `unset` */
    uint8_t portal; /* its digit */
    bool turnable;
    bool unset; /* turnable, with no facing yet */
    bool marked;
} gr_piece;

#endif
