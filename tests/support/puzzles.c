#include "support/puzzles.h"

#include "reference/trace.h"

#include <stddef.h>

enum { MOST_SETTINGS = 1500 };

static const ref_cell empty = {.kind = REF_EMPTY};

static int area_of(const ref_level *level) {
    return level->width * level->height;
}

static ref_cell facing_anyhow(test_rng *rng, ref_kind kind) {
    return (ref_cell){.kind = kind, .facing = rng_below(rng, ref_facings(kind))};
}

/* Puts a piece on an empty cell, one that a beam enters if `on_beam`. NULL if there is none. */
static ref_cell *put(test_rng *rng, ref_level *level, ref_cell piece, bool on_beam) {
    ref_trace trace = ref_trace_level(level, NULL);
    ref_cell *chosen = NULL;
    for (int i = 0, seen = 0; i < area_of(level); i++)
        if (level->cells[i].kind == REF_EMPTY && (!on_beam || trace.marks[i].entered) &&
            rng_below(rng, ++seen) == 0)
            chosen = &level->cells[i];
    ref_trace_free(&trace);
    if (chosen)
        *chosen = piece;
    return chosen;
}

static void put_portals(test_rng *rng, ref_level *level) {
    const ref_cell portal = {.kind = REF_PORTAL};
    ref_cell *first = put(rng, level, (ref_cell){.kind = REF_RESERVED}, true);
    if (first && put(rng, level, portal, false))
        *first = portal;
}

/* Sets rules that the board keeps, and takes away what would lose it. */
static void make_won(test_rng *rng, ref_level *level) {
    ref_trace trace = ref_trace_level(level, NULL);
    level->all_used = rng_percent(rng, 30);
    level->no_leaks = rng_percent(rng, trace.leaked ? 3 : 60);
    if (rng_percent(rng, 30))
        level->targets = trace.lit;
    for (int i = 0; i < area_of(level); i++) {
        ref_cell *cell = &level->cells[i];
        bool entered = trace.marks[i].entered;
        if ((ref_is_dark(level, &trace, i) && level->targets == REF_EVERY_TARGET) ||
            (level->all_used && ref_must_be_used(cell->kind) && !entered) ||
            (cell->kind == REF_MINE && entered))
            *cell = empty;
        else if (ref_is_target(cell->kind))
            cell->marked = rng_percent(rng, trace.marks[i].lit ? 30 : 3);
    }
    ref_trace_free(&trace);
}

static ref_cell made_turnable(test_rng *rng, ref_cell cell) {
    cell.turnable = true;
    /* The format has no splitter without a facing. */
    bool unset = cell.kind != REF_SPLITTER && rng_percent(rng, 35);
    cell.facing = unset ? REF_NO_FACING : rng_below(rng, ref_facings(cell.kind));
    return cell;
}

static void add_to_stock(ref_level *level, ref_cell piece) {
    for (int i = 0; i < level->stock_entries; i++) {
        ref_cell other = level->stock[i].piece;
        if (other.kind == piece.kind && other.facing == piece.facing &&
            other.turnable == piece.turnable && other.marked == piece.marked) {
            level->stock[i].count++;
            return;
        }
    }
    level->stock[level->stock_entries++] = (ref_stock){piece, 1};
}

static bool can_be_stocked(ref_kind kind) {
    return kind == REF_WALL || kind == REF_TARGET || ref_facings(kind) > 1;
}

static void lift_pieces(test_rng *rng, ref_level *level, int count) {
    for (int tries = 0; count > 0 && tries < 20; tries++) {
        ref_cell *cell = &level->cells[rng_below(rng, area_of(level))];
        if (!can_be_stocked(cell->kind))
            continue;
        bool turnable = ref_facings(cell->kind) > 1 && rng_percent(rng, 60);
        ref_cell piece = turnable ? made_turnable(rng, *cell) : *cell;
        add_to_stock(level, piece);
        /* A spare of the same kind makes fixed and turnable stock compete. */
        if (--count > 0 && ref_facings(piece.kind) > 1 && rng_percent(rng, 25)) {
            add_to_stock(level, facing_anyhow(rng, piece.kind));
            count--;
        }
        *cell = empty;
    }
}

/* An upper bound on what ref_solve tries. */
static double settings_of(const ref_level *level) {
    double settings = 1;
    int vacancies = 0;
    for (int i = 0; i < area_of(level); i++) {
        vacancies += level->cells[i].kind == REF_EMPTY;
        settings *= level->cells[i].turnable ? ref_facings(level->cells[i].kind) : 1;
    }
    for (int i = 0; i < level->stock_entries; i++) {
        ref_cell piece = level->stock[i].piece;
        int facings = piece.turnable ? ref_facings(piece.kind) : 1;
        for (int placed = 1; placed <= level->stock[i].count; placed++)
            settings *= 1 + (double)(vacancies * facings) / placed;
    }
    return settings;
}

static void take_away_choices(test_rng *rng, ref_level *level) {
    for (int tries = 0; tries < 400 && settings_of(level) > MOST_SETTINGS; tries++) {
        ref_cell *cell = &level->cells[rng_below(rng, area_of(level))];
        if (cell->kind == REF_EMPTY && rng_percent(rng, 50))
            cell->kind = REF_RESERVED;
    }
}

static void loosen_pieces(test_rng *rng, ref_level *level, int percent, bool emitters) {
    int start = rng_below(rng, area_of(level));
    for (int i = 0; i < area_of(level); i++) {
        ref_cell *cell = &level->cells[(start + i) % area_of(level)];
        if (ref_facings(cell->kind) > 1 && (emitters || !ref_is_emitter(cell->kind)) &&
            rng_percent(rng, percent) &&
            settings_of(level) * ref_facings(cell->kind) <= MOST_SETTINGS)
            *cell = made_turnable(rng, *cell);
    }
}

/* One stray piece leaves a level that is close to solvable. */
static void spoil(test_rng *rng, ref_level *level, ref_kind kind) {
    ref_cell *cell = &level->cells[rng_below(rng, area_of(level))];
    if (cell->kind != REF_PORTAL && !ref_is_emitter(cell->kind))
        *cell = facing_anyhow(rng, kind);
}

static ref_level small_board(test_rng *rng, int side) {
    int width = rng_between(rng, 2, side);
    return ref_level_new(width, rng_between(rng, 2, side));
}

ref_level random_puzzle(test_rng *rng) {
    static const ref_kind kinds[] = {REF_MIRROR,  REF_MIRROR,   REF_TARGET,    REF_TARGET,
                                     REF_WALL,    REF_MINE,     REF_SPLITTER,  REF_HALF_MIRROR,
                                     REF_GATE,    REF_TRIANGLE, REF_RED_HOLE,  REF_WAYPOINT,
                                     REF_EMITTER, REF_TRIANGLE, REF_BLUE_HOLE, REF_TARGET_MIRROR};
    ref_level level = small_board(rng, 5);
    for (int emitters = rng_between(rng, 1, 2); emitters > 0; emitters--)
        put(rng, &level, facing_anyhow(rng, rng_percent(rng, 75) ? REF_EMITTER : REF_RED_HOLE),
            false);
    if (rng_percent(rng, 25))
        put_portals(rng, &level);
    for (int pieces = rng_between(rng, 2, 14); pieces > 0; pieces--) {
        ref_cell piece = facing_anyhow(rng, RNG_PICK(rng, kinds));
        put(rng, &level, piece, rng_percent(rng, 85));
    }
    make_won(rng, &level);
    if (rng_percent(rng, 45))
        spoil(rng, &level, rng_percent(rng, 50) ? REF_TARGET : RNG_PICK(rng, kinds));
    if (rng_percent(rng, 55))
        lift_pieces(rng, &level, rng_between(rng, 1, 3));
    take_away_choices(rng, &level);
    loosen_pieces(rng, &level, 70, true);
    return level;
}

static void light_targets(test_rng *rng, ref_level *level, int percent) {
    ref_trace trace = ref_trace_level(level, NULL);
    for (int i = 0; i < area_of(level); i++)
        if (level->cells[i].kind == REF_EMPTY && trace.marks[i].entered &&
            rng_percent(rng, percent))
            level->cells[i].kind = REF_TARGET;
    ref_trace_free(&trace);
}

static void scatter(test_rng *rng, ref_level *level, ref_kind kind, int percent) {
    for (int i = 0; i < area_of(level); i++)
        if (level->cells[i].kind == REF_EMPTY && rng_percent(rng, percent))
            level->cells[i] = facing_anyhow(rng, kind);
}

ref_level random_mirror_puzzle(test_rng *rng) {
    ref_level level = small_board(rng, 6);
    for (int emitters = rng_percent(rng, 70) ? 1 : 2; emitters > 0; emitters--)
        put(rng, &level, facing_anyhow(rng, REF_EMITTER), false);
    if (rng_percent(rng, 20))
        put_portals(rng, &level);
    scatter(rng, &level, REF_MIRROR, 45);
    scatter(rng, &level, rng_percent(rng, 50) ? REF_WALL : REF_MINE, 8);
    light_targets(rng, &level, 70);
    make_won(rng, &level);
    if (rng_percent(rng, 60))
        scatter(rng, &level, REF_TARGET, 25);
    loosen_pieces(rng, &level, 90, false);
    return level;
}

/* Each mirror goes on the beam, but may leave an earlier one off it. */
static int plant_mirrors(test_rng *rng, ref_level *level, int mirrors) {
    ref_level bare = ref_level_copy(level);
    int cells = 0;
    for (int tries = 0, placed = 0; placed < mirrors && tries < 20 * mirrors; tries++) {
        ref_cell *cell = put(rng, level, facing_anyhow(rng, REF_MIRROR), true);
        ref_trace trace = ref_trace_level(level, NULL);
        if (cell && trace.cells < cells)
            *cell = empty;
        else if (cell)
            placed++;
        cells = trace.cells > cells ? trace.cells : cells;
        ref_trace_free(&trace);
    }
    light_targets(rng, level, level->width > 5 ? 20 : 50);
    int lifted = 0;
    for (int i = 0; i < area_of(level); i++) {
        if (level->cells[i].kind == REF_MIRROR && bare.cells[i].kind == REF_EMPTY) {
            level->cells[i] = empty;
            lifted++;
        }
    }
    ref_level_free(&bare);
    return lifted;
}

ref_level planted_placement_level(test_rng *rng, int side, int mirrors) {
    ref_level level = ref_level_new(side, side);
    *ref_level_at(&level, 0, rng_below(rng, side)) =
        (ref_cell){.kind = REF_EMITTER, .facing = REF_RIGHT};
    scatter(rng, &level, REF_WALL, 6);
    scatter(rng, &level, REF_MIRROR, 4);
    int count = plant_mirrors(rng, &level, mirrors);
    level.stock[level.stock_entries++] = (ref_stock){
        {.kind = REF_MIRROR, .facing = REF_NO_FACING, .turnable = true}, count ? count : 1};
    return level;
}

ref_level random_placement_puzzle(test_rng *rng) {
    int side = rng_between(rng, 3, 4);
    ref_level level = planted_placement_level(rng, side, rng_between(rng, 1, 4));
    level.all_used = rng_percent(rng, 20);
    level.no_leaks = rng_percent(rng, 5);
    if (rng_percent(rng, 20))
        put_portals(rng, &level);
    if (rng_percent(rng, 40))
        spoil(rng, &level, rng_percent(rng, 70) ? REF_TARGET : REF_MINE);
    take_away_choices(rng, &level);
    return level;
}

static ref_level plant_beam(test_rng *rng, int side, bool with_portals) {
    ref_level level = ref_level_new(side, side);
    *ref_level_at(&level, side / 2, side / 2) = facing_anyhow(rng, REF_EMITTER);
    if (with_portals)
        put_portals(rng, &level);
    scatter(rng, &level, REF_MIRROR, 40);
    light_targets(rng, &level, 40);
    return level;
}

ref_level planted_turn_level(test_rng *rng, int side) {
    ref_level level = plant_beam(rng, side, false);
    for (int i = 0; i < area_of(&level); i++)
        if (level.cells[i].kind == REF_MIRROR)
            level.cells[i] = made_turnable(rng, level.cells[i]);
    return level;
}

ref_level cluttered_turn_level(test_rng *rng, int side) {
    ref_level level = plant_beam(rng, side, true);
    ref_trace trace = ref_trace_level(&level, NULL);
    for (int i = 0; i < area_of(&level); i++) {
        ref_cell *cell = &level.cells[i];
        if (cell->kind == REF_MIRROR && rng_percent(rng, 85))
            *cell = made_turnable(rng, *cell);
        else if (cell->kind == REF_EMPTY && !trace.marks[i].entered && rng_percent(rng, 15))
            cell->kind = rng_percent(rng, 50) ? REF_WALL : REF_MINE;
    }
    ref_trace_free(&trace);
    return level;
}
