/* The list of stretches, against the cell-by-cell reference. */
#include "reference/level_text.h"
#include "reference/trace.h"
#include "support/check.h"
#include "support/levels.h"

#include <stdlib.h>

typedef struct beam_check {
    const ref_level *level;
    const gridray_tracer *tracer;
    int (*times_entered)[4];
    int *endings;
} beam_check;

static bool same(gridray_point a, gridray_point b) {
    return a.x == b.x && a.y == b.y;
}

static ref_cell cell_of(const beam_check *c, gridray_point at) {
    return *ref_level_at(c->level, at.x, at.y);
}

static bool starts_rightly(const beam_check *c, size_t index) {
    gridray_point from = gridray_beam_from(c->tracer, index);
    gridray_point emitter = gridray_beam_emitter(c->tracer, index);
    int direction = (int)gridray_beam_direction(c->tracer, index);
    ref_cell start = cell_of(c, from);
    if (gridray_beam_follows(c->tracer, index) < 0)
        return same(from, emitter) && ref_is_emitter(start.kind) && start.facing == direction;
    size_t before = (size_t)gridray_beam_follows(c->tracer, index);
    gridray_point joint = gridray_beam_to(c->tracer, before);
    ref_effect effect = ref_meet(cell_of(c, joint), (int)gridray_beam_direction(c->tracer, before));
    bool leads_on = false;
    for (int i = 0; i < effect.exits; i++)
        leads_on = leads_on || effect.directions[i] == direction;
    bool hops = start.kind == REF_PORTAL;
    return before < index && leads_on && same(emitter, gridray_beam_emitter(c->tracer, before)) &&
           gridray_beam_end(c->tracer, before) ==
               (hops ? GRIDRAY_BEAM_PORTAL : GRIDRAY_BEAM_ONWARD) &&
           same(from, joint) != hops && start.facing == cell_of(c, joint).facing;
}

static bool runs_and_ends_rightly(const beam_check *c, size_t index) {
    gridray_point at = gridray_beam_from(c->tracer, index);
    int direction = (int)gridray_beam_direction(c->tracer, index);
    ref_effect effect = {1, {direction}, false, false};
    while (!same(at, gridray_beam_to(c->tracer, index))) {
        at = (gridray_point){at.x + ref_step_x(direction), at.y + ref_step_y(direction)};
        if (effect.exits != 1 || effect.directions[0] != direction ||
            !ref_level_has(c->level, at.x, at.y))
            return false;
        c->times_entered[at.y * c->level->width + at.x][direction]++;
        effect = ref_meet(cell_of(c, at), direction);
    }
    gridray_beam_ending end = gridray_beam_end(c->tracer, index);
    c->endings[end]++;
    if (end == GRIDRAY_BEAM_EDGE)
        return effect.exits &&
               !ref_level_has(c->level, at.x + ref_step_x(direction), at.y + ref_step_y(direction));
    return effect.exits ? end != GRIDRAY_BEAM_PIECE && end != GRIDRAY_BEAM_TARGET
                        : end == (effect.lights ? GRIDRAY_BEAM_TARGET : GRIDRAY_BEAM_PIECE);
}

static void every_lit_way_is_listed_once(void **state) {
    gridray_tracer *tracer = gridray_tracer_new(NULL);
    gridray_tracer_keep_beams(tracer, true);
    int endings[GRIDRAY_BEAM_JOIN + 1] = {0};
    for (int seed = 0; seed < 3000; seed++) {
        test_rng rng = {(uint64_t)seed};
        ref_level level = random_level(&rng, random_size_up_to(&rng, 12));
        char *text = ref_level_write(&level, false);
        gridray_board *board = must_read_board(text);
        ref_trace trace = ref_trace_level(&level, NULL);
        int cells = level.width * level.height;
        beam_check c = {&level, tracer, calloc((size_t)cells, sizeof *c.times_entered), endings};
        bool right = gridray_trace(NULL, tracer, board) == (trace.won ? GRIDRAY_YES : GRIDRAY_NO);
        for (size_t i = 0; right && i < gridray_tracer_beams(tracer); i++)
            right = starts_rightly(&c, i) && runs_and_ends_rightly(&c, i);
        for (int i = 0; right && i < 4 * cells; i++)
            right = c.times_entered[i / 4][i % 4] == trace.marks[i / 4].entered_going[i % 4];
        if (!right)
            fail_on_seed((uint64_t)seed, text, "the stretches are wrong");
        free(c.times_entered);
        ref_trace_free(&trace);
        gridray_board_free(board);
        free(text);
        ref_level_free(&level);
    }
    for (int end = GRIDRAY_BEAM_ONWARD; end <= GRIDRAY_BEAM_JOIN; end++)
        assert_in_range(endings[end], 5, 1000000);
    assert_int_equal(gridray_beam_end(tracer, SIZE_MAX), GRIDRAY_BEAM_NONE);
    gridray_tracer_free(tracer);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_lit_way_is_listed_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
