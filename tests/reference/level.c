#include "reference/level.h"

#include "support/memory.h"

#include <stdlib.h>

ref_level ref_level_new(int width, int height) {
    return (ref_level){.width = width,
                       .height = height,
                       .cells = must_allocate(width * height, sizeof(ref_cell)),
                       .targets = REF_EVERY_TARGET};
}

ref_level ref_level_copy(const ref_level *level) {
    ref_level copy = *level;
    copy.cells = must_allocate(level->width * level->height, sizeof(ref_cell));
    for (int i = 0; i < level->width * level->height; i++)
        copy.cells[i] = level->cells[i];
    return copy;
}

void ref_level_free(ref_level *level) {
    free(level->cells);
    level->cells = NULL;
}

bool ref_level_has(const ref_level *level, int x, int y) {
    return x >= 0 && x < level->width && y >= 0 && y < level->height;
}

ref_cell *ref_level_at(const ref_level *level, int x, int y) {
    return &level->cells[y * level->width + x];
}

int ref_facings(ref_kind kind) {
    switch (kind) {
    case REF_EMITTER:
    case REF_TRIANGLE:
    case REF_RED_HOLE:
    case REF_BLUE_HOLE:
    case REF_TARGET_MIRROR:
        return 4;
    case REF_MIRROR:
    case REF_SPLITTER:
    case REF_HALF_MIRROR:
    case REF_GATE:
        return 2;
    default:
        return 1;
    }
}

bool ref_is_target(ref_kind kind) {
    return kind == REF_TARGET || kind == REF_BLUE_HOLE || kind == REF_TARGET_MIRROR;
}

bool ref_is_emitter(ref_kind kind) {
    return kind == REF_EMITTER || kind == REF_RED_HOLE;
}

bool ref_must_be_used(ref_kind kind) {
    return kind == REF_MIRROR || kind == REF_HALF_MIRROR || kind == REF_SPLITTER ||
           kind == REF_GATE || kind == REF_TRIANGLE || kind == REF_TARGET_MIRROR;
}

int ref_clicks(ref_cell piece, int facing) {
    if (piece.facing == REF_NO_FACING)
        return 0;
    int facings = ref_facings(piece.kind);
    return (facing - piece.facing + facings) % facings;
}

int ref_opposite(int direction) {
    return (direction + 2) % 4;
}

int ref_step_x(int direction) {
    return (direction == REF_RIGHT) - (direction == REF_LEFT);
}

int ref_step_y(int direction) {
    return (direction == REF_DOWN) - (direction == REF_UP);
}
