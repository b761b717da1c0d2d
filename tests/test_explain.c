/* The findings of a lost level, against the cell-by-cell reference. */
#include "reference/level_text.h"
#include "reference/trace.h"
#include "support/check.h"
#include "support/levels.h"
#include "support/memory.h"

#include <stdlib.h>

#define BIT(kind) (UINT64_C(1) << (kind))

/* The ends of beams in one cell, and whether one of them leaks. */
static uint64_t ends_in(const ref_level *level, const ref_trace *trace, int index) {
    ref_cell cell = level->cells[index];
    uint64_t kinds = 0;
    for (int direction = 0; direction < 4; direction++) {
        ref_effect effect = ref_meet(cell, direction);
        if (!trace->marks[index].entered_going[direction] || effect.exits)
            continue;
        kinds |= BIT(effect.lights ? GRIDRAY_FINDING_END_TARGET : GRIDRAY_FINDING_END_PIECE);
        kinds |= effect.leaks && level->no_leaks ? BIT(GRIDRAY_FINDING_LEAK) : 0;
    }
    return kinds;
}

static bool goes_off(const ref_level *level, int index, int direction) {
    return !ref_level_has(level, index % level->width + ref_step_x(direction),
                          index / level->width + ref_step_y(direction));
}

/* The cell whose arrivals leave from `index`: its twin, if it is a portal. */
static int way_in(const ref_level *level, int index) {
    for (int i = 0; level->cells[index].kind == REF_PORTAL; i++)
        if (i != index && level->cells[i].kind == REF_PORTAL &&
            level->cells[i].facing == level->cells[index].facing)
            return i;
    return index;
}

static bool leaves_board(const ref_level *level, const ref_trace *trace, int index) {
    ref_cell cell = level->cells[index];
    bool leaves = ref_is_emitter(cell.kind) && goes_off(level, index, cell.facing);
    for (int direction = 0; direction < 4; direction++) {
        ref_effect effect = ref_meet(cell, direction);
        for (int i = 0; i < effect.exits; i++)
            leaves = leaves || (trace->marks[way_in(level, index)].entered_going[direction] &&
                                goes_off(level, index, effect.directions[i]));
    }
    return leaves;
}

/* A bit for each kind of finding that a cell must have, loops aside. */
static uint64_t expected_in(const ref_level *level, const ref_trace *trace, int index) {
    ref_cell cell = level->cells[index];
    bool counted = level->targets != REF_EVERY_TARGET;
    bool dark = ref_is_dark(level, trace, index);
    bool entered = trace->marks[index].entered;
    uint64_t kinds = ends_in(level, trace, index);
    if (dark && (!counted || trace->lit < level->targets))
        kinds |= BIT(GRIDRAY_FINDING_DARK);
    if (dark && counted && cell.marked)
        kinds |= BIT(GRIDRAY_FINDING_MARKED);
    if (entered && cell.kind == REF_MINE)
        kinds |= BIT(GRIDRAY_FINDING_MINE);
    if (!entered && level->all_used && ref_must_be_used(cell.kind))
        kinds |= BIT(GRIDRAY_FINDING_UNTOUCHED);
    if (leaves_board(level, trace, index))
        kinds |= BIT(GRIDRAY_FINDING_END_EDGE) | (level->no_leaks ? BIT(GRIDRAY_FINDING_LEAK) : 0);
    return kinds;
}

static bool findings_agree(const gridray_tracer *tracer, const ref_level *level,
                           const ref_trace *trace) {
    int area = level->width * level->height;
    uint64_t *found = must_allocate(area + 1, sizeof *found);
    for (size_t i = 0; i < gridray_tracer_findings(tracer); i++) {
        gridray_point at = gridray_finding_at(tracer, i);
        found[at.x < 0 ? area : at.y * level->width + at.x] |= BIT(gridray_finding_kind(tracer, i));
    }
    bool miscounted = level->targets != REF_EVERY_TARGET && level->targets != trace->lit;
    bool unplaced = level->all_used && level->stock_entries;
    bool agree = found[area] == ((miscounted ? BIT(GRIDRAY_FINDING_TARGET_COUNT) : 0) |
                                 (unplaced ? BIT(GRIDRAY_FINDING_UNPLACED) : 0));
    for (int i = 0; i < area; i++)
        agree =
            agree && (found[i] & ~BIT(GRIDRAY_FINDING_END_LOOP)) == expected_in(level, trace, i);
    free(found);
    return agree && gridray_finding_kind(tracer, 0) != GRIDRAY_FINDING_NONE &&
           gridray_finding_kind(tracer, 0) < GRIDRAY_FINDING_END_EDGE;
}

static void every_fault_and_end_is_found(void **state) {
    gridray_tracer *tracer = gridray_tracer_new(NULL);
    gridray_tracer_explain(tracer, SIZE_MAX);
    for (int seed = 0; seed < 6000; seed++) {
        test_rng rng = {(uint64_t)seed};
        ref_level level =
            random_level(&rng, seed % 10 ? random_size_up_to(&rng, 10) : random_line_size(&rng));
        ref_trace trace = ref_trace_level(&level, NULL);
        char *text = ref_level_write(&level, true);
        gridray_board *board = must_read_board(text);
        if (gridray_trace(NULL, tracer, board) != (trace.won ? GRIDRAY_YES : GRIDRAY_NO) ||
            (trace.won ? gridray_tracer_findings(tracer) != 0
                       : !findings_agree(tracer, &level, &trace)))
            fail_on_seed((uint64_t)seed, text, "wrong findings");
        gridray_board_free(board);
        free(text);
        ref_trace_free(&trace);
        ref_level_free(&level);
    }
    gridray_tracer_free(tracer);
}

static void each_emitter_is_followed_to_its_own_end(void **state) {
    gridray_tracer *tracer = gridray_tracer_new(NULL);
    gridray_board *board = must_read_board("R> R> . @ *");
    gridray_tracer_explain(tracer, 5);
    assert_int_equal(gridray_trace(NULL, tracer, board), GRIDRAY_NO);
    assert_int_equal(gridray_tracer_findings(tracer), 3);
    for (size_t i = 1; i <= 2; i++) {
        assert_int_equal(gridray_finding_kind(tracer, i), GRIDRAY_FINDING_END_PIECE);
        assert_int_equal(gridray_finding_source(tracer, i).x, i - 1);
        assert_int_equal(gridray_finding_at(tracer, i).x, 3);
    }
    assert_int_equal(gridray_finding_kind(tracer, 3), GRIDRAY_FINDING_NONE);
    assert_string_equal(gridray_finding_text(tracer, 3), "");
    gridray_board_free(board);
    gridray_tracer_free(tracer);
}

/* Refuses every allocation once `*user` have been made. */
static void *ration(void *user, void *block, size_t size) {
    if (!size) {
        free(block);
        return NULL;
    }
    return (*(int *)user)-- > 0 ? realloc(block, size) : NULL;
}

static void running_out_of_memory_is_an_error(void **state) {
    test_rng rng = {1};
    char cells[40 * 40];
    for (size_t i = 0; i < sizeof cells; i++)
        cells[i] = "/\\|-/\\*."[rng_below(&rng, 8)];
    gridray_board *board = gridray_board_new(NULL, 40, 40, cells, NULL);
    gridray_outcome outcome = GRIDRAY_FAILED;
    for (int allowed = 2; outcome == GRIDRAY_FAILED; allowed++) {
        int left = allowed;
        gridray_context *context = gridray_context_with_allocator(ration, &left);
        gridray_tracer *tracer = gridray_tracer_new(context);
        gridray_point at;
        gridray_direction direction;
        gridray_tracer_explain(tracer, 50);
        outcome = gridray_best_entry(context, tracer, board, &at, &direction);
        if (outcome == GRIDRAY_YES)
            outcome = gridray_trace_entering(context, tracer, board, at, direction);
        assert_int_equal(outcome, left < 0 ? GRIDRAY_FAILED : GRIDRAY_NO);
        assert_int_equal(gridray_error_code(context),
                         left < 0 ? GRIDRAY_ERROR_MEMORY : GRIDRAY_ERROR_NONE);
        gridray_tracer_free(tracer);
        gridray_context_free(context);
    }
    gridray_board_free(board);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_fault_and_end_is_found),
        cmocka_unit_test(each_emitter_is_followed_to_its_own_end),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
