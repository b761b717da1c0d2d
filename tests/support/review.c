#include "support/review.h"

#include "reference/follow.h"
#include "reference/level_text.h"
#include "reference/solve.h"
#include "reference/trace.h"
#include "support/check.h"

int count_of_kind(const ref_level *level, ref_kind kind) {
    int count = 0;
    for (int i = 0; i < level->width * level->height; i++)
        count += level->cells[i].kind == kind;
    return count;
}

/* Up to two at least. Brute force is slow, but takes any stock, and emitters that turn. */
static long count_solutions(const ref_level *level) {
    bool is_plain = level->stock_entries == 0 ||
                    (level->stock_entries == 1 && level->stock[0].piece.kind == REF_MIRROR);
    for (int i = 0; i < level->width * level->height; i++)
        is_plain = is_plain && !(ref_is_emitter(level->cells[i].kind) && level->cells[i].turnable);
    return is_plain ? ref_follow(level, 2).solutions : ref_solve(level).count;
}

/* With another piece on a cell, or on both ends of a portal. */
static bool wins_with(const ref_level *solved, int index, ref_cell instead) {
    ref_level changed = ref_level_copy(solved);
    ref_cell piece = solved->cells[index];
    for (int i = 0; i < solved->width * solved->height; i++)
        if (i == index || (piece.kind == REF_PORTAL && solved->cells[i].kind == REF_PORTAL &&
                           solved->cells[i].facing == piece.facing))
            changed.cells[i] = instead;
    ref_trace trace = ref_trace_level(&changed, NULL);
    bool won = trace.won;
    ref_trace_free(&trace);
    ref_level_free(&changed);
    return won;
}

static const char *idle_piece(const ref_level *solved) {
    const ref_cell nothing = {.kind = REF_EMPTY};
    for (int i = 0; i < solved->width * solved->height; i++) {
        ref_kind kind = solved->cells[i].kind;
        if (ref_is_emitter(kind) && wins_with(solved, i, (ref_cell){.kind = REF_WALL}))
            return "an emitter is idle";
        if (kind == REF_PORTAL && wins_with(solved, i, nothing))
            return "a pair of portals is idle";
        if ((kind == REF_SPLITTER || kind == REF_HALF_MIRROR) &&
            (wins_with(solved, i, nothing) ||
             wins_with(solved, i, (ref_cell){.kind = REF_MIRROR, .facing = 0}) ||
             wins_with(solved, i, (ref_cell){.kind = REF_MIRROR, .facing = 1})))
            return "a splitter is idle";
    }
    return NULL;
}

static bool has_padding(ref_level *level) {
    bool found = false;
    for (int i = 0; !found && i < level->width * level->height; i++) {
        ref_cell cell = level->cells[i];
        if (cell.kind != REF_TARGET || level->targets != REF_EVERY_TARGET)
            continue;
        level->cells[i] = (ref_cell){.kind = REF_EMPTY};
        found = count_solutions(level) == 1;
        level->cells[i] = cell;
    }
    return found;
}

static bool takes_part(const ref_level *solved, const ref_trace *trace, int index) {
    ref_kind kind = solved->cells[index].kind;
    return ref_is_emitter(kind) ||
           (kind != REF_EMPTY && kind != REF_WALL && trace->marks[index].entered);
}

static int count_moves(const ref_level *level, const ref_level *solved, const ref_trace *trace) {
    int moves = 0;
    for (int i = 0; i < level->width * level->height; i++) {
        ref_cell start = level->cells[i];
        if (!takes_part(solved, trace, i))
            continue;
        if (start.kind == REF_EMPTY || start.facing == REF_NO_FACING)
            moves++;
        else
            moves += start.turnable ? ref_clicks(start, solved->cells[i].facing) : 0;
    }
    return moves;
}

static bool spans_board(const ref_level *solved, const ref_trace *trace, bool across) {
    int side = across ? solved->width : solved->height;
    int least = side;
    int most = 0;
    for (int i = 0; i < solved->width * solved->height; i++) {
        int place = across ? i % solved->width : i / solved->width;
        if (!takes_part(solved, trace, i) && solved->cells[i].kind != REF_PORTAL)
            continue;
        least = place < least ? place : least;
        most = place > most ? place : most;
    }
    return 4 * (most - least + 1) >= 3 * side;
}

const char *fault_of_level(const char *text, const char *solution, int difficulty) {
    ref_level level = ref_level_parse(text);
    ref_level solved = ref_level_parse(solution);
    ref_trace trace = ref_trace_level(&solved, NULL);
    int moves = count_moves(&level, &solved, &trace);
    const char *fault = NULL;
    if (!trace.won)
        fault = "the solution loses";
    else if (count_solutions(&level) != 1)
        fault = "it has not just one solution";
    else if (moves < difficulty || moves < 2)
        fault = "too few moves";
    else if (has_padding(&level))
        fault = "a target is padding";
    else if (!spans_board(&solved, &trace, true) || !spans_board(&solved, &trace, false))
        fault = "the board is too large";
    else
        fault = idle_piece(&solved);
    ref_trace_free(&trace);
    ref_level_free(&solved);
    ref_level_free(&level);
    return fault;
}

void review_level(const gridray_pack *pack, size_t index) {
    const char *text = gridray_pack_level(pack, index);
    const char *solution = gridray_pack_solution(pack, index);
    const char *fault = fault_of_level(
        text, solution, (int)gridray_pack_measure(pack, index, GRIDRAY_MEASURE_DIFFICULTY));
    if (fault)
        fail_on_input(text, "%s; its solution is\n%s", fault, solution);
}
