#include "board/piece.h"

#include <string.h>

enum { U = 1 << GR_UP, R = 1 << GR_RIGHT, D = 1 << GR_DOWN, L = 1 << GR_LEFT, ALL = U | R | D | L };

/* `out` lists what becomes of a beam that travels up, right, down and left. */
#define PASSES .out = {U, R, D, L}

const gr_kind gr_builtin_kinds[GR_BUILTIN_KINDS] = {
    [GR_EMPTY] = {"empty cell", 0, ".", {PASSES}, .floor = true},
    [GR_RESERVED] = {"reserved cell", 0, "_", {PASSES}, .floor = true},
    [GR_START] = {"start", 0, "S", {PASSES}, .floor = true},
    [GR_GOAL] = {"goal", 0, "G", {PASSES}, .floor = true},
    [GR_PATH] = {"path", 0, "P", {PASSES}, .floor = true},
    [GR_TERRAIN] = {"terrain", 0, "", {PASSES}, .floor = true},
    [GR_WALL] = {"wall", 0, "@", .optics = {.leaks = ALL}},
    [GR_TARGET] = {"target", 0, "*", {PASSES, .lights = ALL}, .floor = true},
    [GR_MINE] = {"mine", 0, "!", .optics = {PASSES}},
    [GR_PORTAL] = {"portal", 0, "", {PASSES}, .floor = true},
    [GR_EMITTER] = {"emitter", 'E', "^>v<", .optics = {.leaks = ALL & ~D, .emits = U}},
    [GR_MIRROR] = {"mirror", 0, "/\\", {.out = {R, U, L, D}}, .must_touch = true},
    [GR_SPLITTER] = {"splitter", 0, "|-", {.out = {U, U | D, D, U | D}}, .must_touch = true},
    [GR_HALF_MIRROR] =
        {"half mirror", 'B', "/\\", {.out = {U | R, U | R, D | L, D | L}}, .must_touch = true},
    [GR_GATE] = {"gate", 'C', "|-", {.out = {U, 0, D, 0}, .leaks = R | L}, .must_touch = true},
    [GR_TRIANGLE] = {"triangle", 'A', "^>v<", {.out = {R, L, U, D}}, .must_touch = true},
    [GR_RED_HOLE] = {"red hole", 'R', "^>v<", .optics = {.out = {U, R, 0, L}, .emits = U}},
    [GR_BLUE_HOLE] = {"blue hole", 'H', "^>v<", .optics = {.out = {U, R, 0, L}, .lights = D}},
    [GR_TARGET_MIRROR] = {"target mirror",
                          'T',
                          "^>v<",
                          {.out = {L, D, 0, 0}, .lights = D, .leaks = L},
                          .must_touch = true},
};

unsigned gr_kind_facings(const gr_kind *kind) {
    return (unsigned)GR_MAX(1, strlen(kind->glyph));
}

static uint8_t turn_directions(unsigned directions, unsigned turns) {
    return (uint8_t)((directions << turns | directions >> (GR_DIRECTIONS - turns)) & ALL);
}

gr_optics gr_kind_optics(const gr_kind *kind, unsigned facing) {
    gr_optics optics = {.lights = turn_directions(kind->optics.lights, facing),
                        .leaks = turn_directions(kind->optics.leaks, facing),
                        .emits = turn_directions(kind->optics.emits, facing)};
    for (unsigned in = 0; in < GR_DIRECTIONS; in++)
        optics.out[(in + facing) % GR_DIRECTIONS] = turn_directions(kind->optics.out[in], facing);
    return optics;
}

bool gr_kind_splits(const gr_kind *kind) {
    for (unsigned in = 0; in < GR_DIRECTIONS; in++)
        if (kind->optics.out[in] & (kind->optics.out[in] - 1))
            return true;
    return false;
}

bool gr_optics_are_clear(const gr_optics *optics) {
    return !optics->emits &&
           memcmp(optics->out, gr_builtin_kinds[GR_EMPTY].optics.out, sizeof optics->out) == 0;
}

bool gr_is_reversible(const gr_optics *optics) {
    for (unsigned in = 0; in < GR_DIRECTIONS; in++)
        for (unsigned out = 0; out < GR_DIRECTIONS; out++)
            if ((optics->out[in] >> out & 1) &&
                !(optics->out[gr_opposite(out)] >> gr_opposite(in) & 1))
                return false;
    return true;
}

bool gr_is_conduit(const gr_optics *optics) {
    for (unsigned in = 0; in < GR_DIRECTIONS; in++)
        if (optics->out[in] & (optics->out[in] - 1))
            return false;
    return gr_is_reversible(optics);
}

#undef PASSES
