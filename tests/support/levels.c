#include "support/levels.h"

#include "reference/level_text.h"
#include "reference/trace.h"
#include "support/check.h"

#include <string.h>

static ref_kind random_kind(test_rng *rng) {
    ref_kind kind = REF_PORTAL;
    while (kind == REF_PORTAL)
        kind = (ref_kind)rng_between(rng, REF_RESERVED, REF_KINDS - 1);
    return kind;
}

static ref_cell random_piece_of(test_rng *rng, ref_kind kind, bool decorated) {
    bool has_three_letters = kind == REF_WALL || kind == REF_WAYPOINT;
    ref_cell cell = {.kind = kind};
    cell.facing = rng_below(rng, has_three_letters ? 3 : ref_facings(kind));
    cell.turnable = decorated && ref_facings(kind) > 1 && rng_percent(rng, 20);
    cell.marked = decorated && ref_is_target(kind) && rng_percent(rng, 20);
    return cell;
}

ref_cell random_piece(test_rng *rng) {
    return random_piece_of(rng, random_kind(rng), true);
}

static ref_cell *random_cell(test_rng *rng, const ref_level *level) {
    return &level->cells[rng_below(rng, level->width * level->height)];
}

/* Each level draws on a few kinds only, so that some have long beams and some have many. */
static void scatter_pieces(test_rng *rng, ref_level *level) {
    static const int densities[] = {1, 3, 10, 10, 25, 50, 90};
    ref_kind kinds[10] = {REF_MIRROR, REF_TARGET};
    int kind_count = rng_between(rng, 2, COUNT_OF(kinds));
    for (int i = 2; i < kind_count; i++)
        kinds[i] = random_kind(rng);

    int density = RNG_PICK(rng, densities);
    bool decorated = rng_percent(rng, 40);
    for (int i = 0; i < level->width * level->height; i++)
        if (rng_percent(rng, density))
            level->cells[i] = random_piece_of(rng, kinds[rng_below(rng, kind_count)], decorated);

    for (int emitters = rng_between(rng, 0, 4); emitters > 0; emitters--) {
        ref_cell emitter = random_piece_of(rng, REF_EMITTER, decorated);
        *random_cell(rng, level) = emitter;
    }
}

static void scatter_portals(test_rng *rng, ref_level *level) {
    for (int digit = 0; digit < 9; digit++) {
        ref_cell *one = random_cell(rng, level);
        ref_cell *other = random_cell(rng, level);
        if (one != other && one->kind != REF_PORTAL && other->kind != REF_PORTAL &&
            rng_percent(rng, 40))
            *one = *other = (ref_cell){.kind = REF_PORTAL, .facing = digit};
    }
}

/* Chance alone seldom wins a level, so most of what would lose it is cleared away. None of that
 * turns a beam. */
static void clear_what_loses(test_rng *rng, ref_level *level, const ref_trace *trace) {
    for (int i = 0; i < level->width * level->height; i++) {
        ref_kind kind = level->cells[i].kind;
        bool entered = trace->marks[i].entered;
        bool dark = ref_is_dark(level, trace, i) && !(kind == REF_TARGET_MIRROR && entered);
        bool unused = level->all_used && ref_must_be_used(kind) && !entered;
        if (dark || unused || (kind == REF_MINE && entered))
            level->cells[i] = (ref_cell){.kind = REF_EMPTY};
    }
    if (rng_percent(rng, 30)) {
        ref_cell spoiler = random_piece(rng);
        ref_cell *cell = random_cell(rng, level);
        if (cell->kind != REF_PORTAL)
            *cell = spoiler;
    }
}

ref_level random_level(test_rng *rng, grid_size size) {
    ref_level level = ref_level_new(size.width, size.height);
    scatter_pieces(rng, &level);
    if (rng_percent(rng, 50))
        scatter_portals(rng, &level);
    level.all_used = rng_percent(rng, 25);
    level.no_leaks = rng_percent(rng, 15);
    if (rng_percent(rng, 10))
        level.stock[level.stock_entries++] = (ref_stock){ref_cell_parse("?"), 1};

    ref_trace trace = ref_trace_level(&level, NULL);
    if (rng_percent(rng, 25))
        level.targets = rng_between(rng, trace.lit > 0 ? trace.lit - 1 : 0, trace.lit + 1);
    if (rng_percent(rng, 50))
        clear_what_loses(rng, &level, &trace);
    ref_trace_free(&trace);
    return level;
}

gridray_board *must_read_board(const char *text) {
    gridray_context *context = gridray_context_new();
    gridray_board *board = gridray_board_read(context, text, strlen(text), NULL);
    if (!board)
        fail_on_input(text, "refused at %u:%u: %s", gridray_error_line(context),
                      gridray_error_column(context), gridray_error_message(context));
    gridray_context_free(context);
    return board;
}

ref_level level_of_board(const gridray_board *board, const ref_level *rules_from) {
    assert_int_equal(gridray_board_width(board), rules_from->width);
    assert_int_equal(gridray_board_height(board), rules_from->height);
    ref_level level = ref_level_copy(rules_from);
    for (int y = 0; y < level.height; y++)
        for (int x = 0; x < level.width; x++)
            *ref_level_at(&level, x, y) =
                ref_cell_parse(gridray_board_cell(board, (gridray_point){x, y}));
    return level;
}
