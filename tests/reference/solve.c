#include "reference/solve.h"

#include "reference/trace.h"

#include <stddef.h>

typedef struct search {
    const ref_level *level; /* as it was given */
    ref_level setting;      /* as it stands now, with the stock that is left */
    ref_solutions found;
} search;

static bool was_placed(const search *run, int index) {
    return run->level->cells[index].kind != run->setting.cells[index].kind;
}

/* Settings that differ only in untouched pieces are one solution, so only one of them may count:
 * the one that leaves those pieces alone. */
static bool leaves_untouched_pieces_alone(const search *run, const ref_trace *trace) {
    for (int i = 0; i < run->level->width * run->level->height; i++) {
        ref_cell before = run->level->cells[i];
        ref_cell after = run->setting.cells[i];
        if (trace->marks[i].entered || ref_is_emitter(after.kind))
            continue;
        int resting = before.facing == REF_NO_FACING ? 0 : before.facing;
        if (was_placed(run, i) || after.facing != resting)
            return false;
    }
    return true;
}

static void record_solution(search *run) {
    int pieces = 0;
    int clicks = 0;
    for (int i = 0; i < run->level->width * run->level->height; i++) {
        if (was_placed(run, i))
            pieces++;
        else if (run->level->cells[i].turnable)
            clicks += ref_clicks(run->level->cells[i], run->setting.cells[i].facing);
    }
    ref_solutions *found = &run->found;
    if (found->count == 0 || pieces < found->fewest_pieces ||
        (pieces == found->fewest_pieces && clicks < found->fewest_clicks)) {
        found->fewest_pieces = pieces;
        found->fewest_clicks = clicks;
    }
    found->count++;
}

static void judge_setting(search *run) {
    ref_trace trace = ref_trace_level(&run->setting, NULL);
    if (trace.won && leaves_untouched_pieces_alone(run, &trace))
        record_solution(run);
    ref_trace_free(&trace);
}

/* The one entry that is to give `piece`, or -1. Having only one keeps equal pieces from making
 * two solutions; a fixed piece goes first, as a turnable one can still do all that it could. */
static int supplier_of(const ref_level *setting, ref_cell piece) {
    int turnable = -1;
    for (int i = 0; i < setting->stock_entries; i++) {
        ref_cell offer = setting->stock[i].piece;
        if (setting->stock[i].count == 0 || offer.kind != piece.kind ||
            offer.marked != piece.marked)
            continue;
        if (!offer.turnable && offer.facing == piece.facing)
            return i;
        if (offer.turnable)
            turnable = i;
    }
    return turnable;
}

static void decide_from(search *run, int index);

static void try_facings(search *run, int index) {
    ref_cell *cell = &run->setting.cells[index];
    for (int facing = 0; facing < ref_facings(cell->kind); facing++) {
        cell->facing = facing;
        decide_from(run, index + 1);
    }
}

static void try_placing(search *run, int index, int entry) {
    ref_stock *stock = &run->setting.stock[entry];
    int facings = stock->piece.turnable ? ref_facings(stock->piece.kind) : 1;
    for (int facing = 0; facing < facings; facing++) {
        ref_cell piece = stock->piece;
        if (piece.turnable)
            piece.facing = facing;
        if (supplier_of(&run->setting, piece) != entry)
            continue;
        run->setting.cells[index] = piece;
        stock->count--;
        decide_from(run, index + 1);
        stock->count++;
    }
    run->setting.cells[index] = run->level->cells[index];
}

static bool offers_a_choice(const ref_level *level, int index) {
    return level->cells[index].turnable ||
           (level->cells[index].kind == REF_EMPTY && level->stock_entries > 0);
}

static void decide_from(search *run, int index) {
    int area = run->level->width * run->level->height;
    while (index < area && !offers_a_choice(run->level, index))
        index++;

    if (index == area) {
        judge_setting(run);
    } else if (run->level->cells[index].turnable) {
        try_facings(run, index);
    } else {
        decide_from(run, index + 1);
        for (int entry = 0; entry < run->level->stock_entries; entry++)
            try_placing(run, index, entry);
    }
}

ref_solutions ref_solve(const ref_level *level) {
    search run = {.level = level, .setting = ref_level_copy(level)};
    decide_from(&run, 0);
    ref_level_free(&run.setting);
    return run.found;
}
