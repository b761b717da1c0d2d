#include "support/drafts.h"

#include "reference/trace.h"
#include "support/rng.h"

#include <stddef.h>

const draft_family draft_families[DRAFT_FAMILIES] = {
    {"one emitter", .emitters = 1},
    {"two emitters", .emitters = 2},
    {"half mirrors", .emitters = 1, .half_mirrors = 3},
    {"splitters", .emitters = 1, .splitters = 3},
    {"targets: N", .emitters = 1, .some_targets = true},
    {"all, with portals", .emitters = 2, .half_mirrors = 3, .portals = 2, .some_targets = true},
    {"generous stock", .emitters = 1, .generous = true},
    {"generous, all", .emitters = 2, .half_mirrors = 3, .portals = 2, .generous = true},
    {"no-leaks", .emitters = 1, .no_leaks = true},
    {"to turn, all", .emitters = 2, .half_mirrors = 3, .portals = 2, .some_targets = true,
     .turned = true},
};

typedef struct planter {
    test_rng rng;
    ref_level level;
} planter;

static int area_of(const planter *p) {
    return p->level.width * p->level.height;
}

/* An empty cell that a beam enters, or one that none does; NULL if it finds none. */
static ref_cell *pick_empty(planter *p, bool entered) {
    ref_trace trace = ref_trace_level(&p->level, NULL);
    ref_cell *found = NULL;
    for (int tries = 0; !found && tries < 20 * area_of(p); tries++) {
        int i = rng_below(&p->rng, area_of(p));
        if (p->level.cells[i].kind == REF_EMPTY && trace.marks[i].entered == entered)
            found = &p->level.cells[i];
    }
    ref_trace_free(&trace);
    return found;
}

static int scatter(planter *p, ref_cell cell, int count, bool entered) {
    int done = 0;
    for (ref_cell *spot; done < count && (spot = pick_empty(p, entered)); done++)
        *spot = cell;
    return done;
}

/* The cells that beams enter; 0 if they miss a piece. */
static int light_of(const planter *p) {
    ref_trace trace = ref_trace_level(&p->level, NULL);
    int cells = trace.cells;
    for (int i = 0; i < area_of(p); i++)
        if (ref_must_be_used(p->level.cells[i].kind) && !trace.marks[i].entered)
            cells = 0;
    ref_trace_free(&trace);
    return cells;
}

/* Of three places where the piece leaves all others in use, takes the one with the most light. */
static bool plant_piece(planter *p, ref_kind kind) {
    ref_cell *best = NULL;
    ref_cell best_piece = {0};
    for (int tries = 0, fits = 0, most = 0; tries < 300 && fits < 3; tries++) {
        ref_cell *spot = pick_empty(p, true);
        if (!spot)
            break;
        *spot = (ref_cell){kind, rng_below(&p->rng, 2), false, false};
        int light = light_of(p);
        fits += light > 0;
        if (light > most) {
            most = light;
            best = spot;
            best_piece = *spot;
        }
        *spot = (ref_cell){REF_EMPTY, 0, false, false};
    }
    if (best)
        *best = best_piece;
    return best;
}

static void lay_ground(planter *p, const draft_family *family) {
    int side = p->level.width;
    for (int digit = 0; digit < family->portals; digit++)
        scatter(p, (ref_cell){.kind = REF_PORTAL, .facing = digit}, 2, false);
    scatter(p, (ref_cell){.kind = REF_WALL}, side * side / 30, false);
    for (int placed = 0; placed < family->emitters;) {
        int facing = rng_below(&p->rng, 4);
        int along = rng_between(&p->rng, 1, side - 2);
        int rim = facing == REF_RIGHT || facing == REF_DOWN ? 0 : side - 1;
        ref_cell *cell =
            facing % 2 ? ref_level_at(&p->level, rim, along) : ref_level_at(&p->level, along, rim);
        placed += cell->kind == REF_EMPTY;
        if (cell->kind == REF_EMPTY)
            *cell = (ref_cell){.kind = REF_EMITTER, .facing = facing};
    }
}

/* Stops the only beam in a target mirror, after its last piece. */
static bool plant_end(planter *p) {
    p->level.no_leaks = true;
    for (int tries = 0; tries < 400; tries++) {
        ref_cell *spot = pick_empty(p, true);
        if (!spot)
            return false;
        *spot = (ref_cell){REF_TARGET_MIRROR, rng_below(&p->rng, 4), false, false};
        ref_trace trace = ref_trace_level(&p->level, NULL);
        bool won = trace.won;
        ref_trace_free(&trace);
        if (won && light_of(p))
            return true;
        *spot = (ref_cell){REF_EMPTY, 0, false, false};
    }
    return false;
}

static void add_to_stock(ref_level *level, ref_kind kind, int count) {
    if (count)
        level->stock[level->stock_entries++] =
            (ref_stock){{kind, kind == REF_SPLITTER ? 0 : REF_NO_FACING, true, false}, count};
}

static void hide_pieces(planter *p, const draft_family *family, int mirrors) {
    if (family->turned)
        scatter(p, (ref_cell){.kind = REF_MIRROR}, area_of(p) / 8, false);
    for (ref_cell *cell = p->level.cells; cell < p->level.cells + area_of(p); cell++)
        if (ref_must_be_used(cell->kind) && cell->kind != REF_TARGET_MIRROR)
            *cell = family->turned ? (ref_cell){cell->kind, rng_below(&p->rng, 2), true, false}
                                   : (ref_cell){REF_EMPTY, 0, false, false};
    if (family->turned)
        return;
    add_to_stock(&p->level, REF_MIRROR, family->generous ? 999 : mirrors);
    add_to_stock(&p->level, REF_HALF_MIRROR, family->half_mirrors);
    add_to_stock(&p->level, REF_SPLITTER, family->splitters);
}

static bool plant_draft(planter *p, const draft_family *family) {
    int side = p->level.width;
    int pieces = family->turned ? side * side / 12 : side / 2 + 3;
    int halves = family->half_mirrors;
    int splitters = family->splitters;
    lay_ground(p, family);
    for (int left = pieces; left > 0; left--) {
        int draw = rng_below(&p->rng, left);
        ref_kind kind = draw < halves               ? REF_HALF_MIRROR
                        : draw < halves + splitters ? REF_SPLITTER
                                                    : REF_MIRROR;
        halves -= kind == REF_HALF_MIRROR;
        splitters -= kind == REF_SPLITTER;
        if (!plant_piece(p, kind))
            return false;
    }
    const ref_cell target = {.kind = REF_TARGET};
    int targets = 2 * pieces - 2;
    if ((family->no_leaks && !plant_end(p)) || light_of(p) < 3 * targets ||
        scatter(p, target, targets, true) < targets)
        return false;
    if (family->some_targets) {
        p->level.targets = targets;
        scatter(p, target, targets / 3, false);
    }
    hide_pieces(p, family, pieces - family->half_mirrors - family->splitters);
    return true;
}

ref_level planted_draft(const draft_family *family, int side, uint64_t seed) {
    for (planter p = {.rng = {seed}};; ref_level_free(&p.level)) {
        p.level = ref_level_new(side, side);
        if (plant_draft(&p, family))
            return p.level;
    }
}
