/* The references' own model of a level. It shares no code and no table with the library. */
#ifndef REFERENCE_LEVEL_H
#define REFERENCE_LEVEL_H

#include <stdbool.h>

/* Clockwise, so that one click adds one. */
enum { REF_UP, REF_RIGHT, REF_DOWN, REF_LEFT, REF_NO_FACING = -1 };

typedef enum ref_kind {
    REF_EMPTY,
    REF_RESERVED, /* `_` */
    REF_WAYPOINT, /* `S`, `G` and `P` */
    REF_WALL,
    REF_EMITTER,
    REF_TARGET,
    REF_MINE,
    REF_MIRROR,
    REF_PORTAL,
    REF_SPLITTER,
    REF_HALF_MIRROR,
    REF_GATE,
    REF_TRIANGLE,
    REF_RED_HOLE,
    REF_BLUE_HOLE,
    REF_TARGET_MIRROR,
    REF_KINDS
} ref_kind;

typedef struct ref_cell {
    ref_kind kind;
    /* A direction; 0 for `/` and `|`, and 1 for `\` and `-`. For a portal, its digit less one, and
     * for a wall or a waypoint, which of its three letters it has. */
    int facing;
    bool turnable;
    bool marked;
} ref_cell;

enum { REF_MAX_STOCK = 8, REF_EVERY_TARGET = -1 };

/* One entry of `place`. */
typedef struct ref_stock {
    ref_cell piece;
    int count;
} ref_stock;

typedef struct ref_level {
    int width, height;
    ref_cell *cells; /* row by row */
    int targets;     /* or REF_EVERY_TARGET */
    bool all_used, no_leaks;
    ref_stock stock[REF_MAX_STOCK];
    int stock_entries;
} ref_level;

/* Empty, and with no rules. */
ref_level ref_level_new(int width, int height);
ref_level ref_level_copy(const ref_level *level);
void ref_level_free(ref_level *level);

bool ref_level_has(const ref_level *level, int x, int y);
ref_cell *ref_level_at(const ref_level *level, int x, int y);

/* 4, 2, or 1 for a kind that cannot be turned. */
int ref_facings(ref_kind kind);
bool ref_is_target(ref_kind kind);
bool ref_is_emitter(ref_kind kind);
/* Whether `all-used` wants a beam to touch it. */
bool ref_must_be_used(ref_kind kind);

/* The clicks that turn `piece` to `facing`. */
int ref_clicks(ref_cell piece, int facing);

int ref_opposite(int direction);
int ref_step_x(int direction);
int ref_step_y(int direction);

#endif
