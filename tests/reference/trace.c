#include "reference/trace.h"

#include "support/memory.h"

#include <stdlib.h>

static ref_effect leave(int direction) {
    return (ref_effect){.exits = 1, .directions = {direction}};
}

static ref_effect leave_both(int one, int other) {
    return (ref_effect){.exits = 2, .directions = {one, other}};
}

static const ref_effect leak = {.leaks = true};
static const ref_effect absorb = {.exits = 0};
static const ref_effect absorb_and_light = {.lights = true};

static int reflect(int facing, int direction) {
    bool slash = facing == 0;
    switch (direction) {
    case REF_RIGHT:
        return slash ? REF_UP : REF_DOWN;
    case REF_UP:
        return slash ? REF_RIGHT : REF_LEFT;
    case REF_LEFT:
        return slash ? REF_DOWN : REF_UP;
    default:
        return slash ? REF_LEFT : REF_RIGHT;
    }
}

static bool runs_along_bar(int facing, int direction) {
    bool upright_bar = facing == 0;
    return upright_bar == (direction == REF_UP || direction == REF_DOWN);
}

/* The right angle is at the top left, so the slope looks right and down. */
static ref_effect meet_upright_triangle(int direction) {
    switch (direction) {
    case REF_LEFT:
        return leave(REF_DOWN);
    case REF_UP:
        return leave(REF_RIGHT);
    default:
        return leave(ref_opposite(direction));
    }
}

/* The target is on top, the dead face on the right, and the mirror joins left and bottom. */
static ref_effect meet_upright_target_mirror(int direction) {
    switch (direction) {
    case REF_DOWN:
        return absorb_and_light;
    case REF_LEFT:
        return leak;
    case REF_RIGHT:
        return leave(REF_DOWN);
    default:
        return leave(REF_LEFT);
    }
}

/* Turns the beam back to where the piece points up, and turns the outcome forward again. */
static ref_effect meet_turned(ref_effect (*meet_upright)(int), int facing, int direction) {
    ref_effect effect = meet_upright((direction - facing + 4) % 4);
    effect.directions[0] = (effect.directions[0] + facing) % 4;
    return effect;
}

ref_effect ref_meet(ref_cell cell, int direction) {
    bool head_on = direction == ref_opposite(cell.facing);
    switch (cell.kind) {
    case REF_WALL:
        return leak;
    case REF_EMITTER:
        return head_on ? absorb : leak;
    case REF_TARGET:
        return (ref_effect){.exits = 1, .directions = {direction}, .lights = true};
    case REF_MIRROR:
        return leave(reflect(cell.facing, direction));
    case REF_SPLITTER:
        if (runs_along_bar(cell.facing, direction))
            return leave(direction);
        return leave_both((direction + 1) % 4, (direction + 3) % 4);
    case REF_HALF_MIRROR:
        return leave_both(direction, reflect(cell.facing, direction));
    case REF_GATE:
        return runs_along_bar(cell.facing, direction) ? leave(direction) : leak;
    case REF_TRIANGLE:
        return meet_turned(meet_upright_triangle, cell.facing, direction);
    case REF_RED_HOLE:
        return head_on ? absorb : leave(direction);
    case REF_BLUE_HOLE:
        return head_on ? absorb_and_light : leave(direction);
    case REF_TARGET_MIRROR:
        return meet_turned(meet_upright_target_mirror, cell.facing, direction);
    default:
        return leave(direction);
    }
}

typedef struct tracing {
    const ref_level *level;
    ref_trace *trace;
    ref_beam *pending;
    int pending_count;
} tracing;

static void enter(tracing *run, ref_beam beam) {
    if (!ref_level_has(run->level, beam.x, beam.y)) {
        run->trace->leaked = true;
        return;
    }
    ref_mark *mark = &run->trace->marks[beam.y * run->level->width + beam.x];
    if (mark->entered_going[beam.direction])
        return;
    mark->entered = true;
    mark->entered_going[beam.direction] = true;
    run->pending[run->pending_count++] = beam;
}

static void leave_cell(tracing *run, int index, int direction) {
    int width = run->level->width;
    enter(run, (ref_beam){index % width + ref_step_x(direction),
                          index / width + ref_step_y(direction), direction});
}

static int twin_of(const ref_level *level, int portal) {
    for (int i = 0; i < level->width * level->height; i++)
        if (i != portal && level->cells[i].kind == REF_PORTAL &&
            level->cells[i].facing == level->cells[portal].facing)
            return i;
    fputs("the reference met a portal with no twin\n", stderr);
    abort();
}

static void advance(tracing *run, ref_beam beam) {
    int index = beam.y * run->level->width + beam.x;
    ref_cell cell = run->level->cells[index];
    ref_effect effect = ref_meet(cell, beam.direction);
    if (effect.lights)
        run->trace->marks[index].lit = true;
    if (effect.leaks)
        run->trace->leaked = true;
    if (cell.kind == REF_MINE)
        run->trace->hit_mine = true;

    int exit_cell = cell.kind == REF_PORTAL ? twin_of(run->level, index) : index;
    for (int i = 0; i < effect.exits; i++)
        leave_cell(run, exit_cell, effect.directions[i]);
}

bool ref_is_dark(const ref_level *level, const ref_trace *trace, int index) {
    return ref_is_target(level->cells[index].kind) && !trace->marks[index].lit;
}

static bool has_stock_left(const ref_level *level) {
    for (int i = 0; i < level->stock_entries; i++)
        if (level->stock[i].count > 0)
            return true;
    return false;
}

static bool is_won(const ref_level *level, const ref_trace *trace) {
    int wanted = level->targets == REF_EVERY_TARGET ? trace->targets : level->targets;
    if (trace->lit != wanted || trace->hit_mine)
        return false;
    if (level->no_leaks && trace->leaked)
        return false;
    if (level->all_used && has_stock_left(level))
        return false;
    for (int i = 0; i < level->width * level->height; i++) {
        if (level->cells[i].marked && !trace->marks[i].lit)
            return false;
        if (level->all_used && ref_must_be_used(level->cells[i].kind) && !trace->marks[i].entered)
            return false;
    }
    return true;
}

ref_trace ref_trace_level(const ref_level *level, const ref_beam *extra) {
    int area = level->width * level->height;
    ref_trace trace = {.marks = must_allocate(area, sizeof(ref_mark))};
    tracing run = {level, &trace, must_allocate(4 * area, sizeof(ref_beam)), 0};

    for (int i = 0; i < area; i++)
        if (ref_is_emitter(level->cells[i].kind))
            leave_cell(&run, i, level->cells[i].facing);
    if (extra)
        enter(&run, *extra);
    while (run.pending_count > 0)
        advance(&run, run.pending[--run.pending_count]);
    free(run.pending);

    for (int i = 0; i < area; i++) {
        trace.targets += ref_is_target(level->cells[i].kind);
        trace.lit += trace.marks[i].lit;
        trace.cells += trace.marks[i].entered;
    }
    trace.won = is_won(level, &trace);
    return trace;
}

void ref_trace_free(ref_trace *trace) {
    free(trace->marks);
    trace->marks = NULL;
}
