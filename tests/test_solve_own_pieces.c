/* Pieces from the header `piece`, against the built-in ones, between engines, and the tracer. */
#include "reference/level_text.h"
#include "support/check.h"
#include "support/levels.h"
#include "support/memory.h"
#include "support/puzzles.h"
#include "support/solve_trial.h"

#include <stdlib.h>
#include <string.h>

static const struct stand_in {
    char letter;
    const char *table;
} stand_ins[REF_KINDS] = {
    [REF_EMITTER] = {'D', "up=stop right=stop down=absorb left=stop emit=up"},
    [REF_MIRROR] = {'F', "up=right right=up down=left left=down"},
    [REF_SPLITTER] = {'I', "up=up right=up+down down=down left=up+down"},
    [REF_HALF_MIRROR] = {'J', "up=up+right right=up+right down=down+left left=down+left"},
    [REF_GATE] = {'K', "up=up, right=stop, down=down, left=stop"},
    [REF_TRIANGLE] = {'L', "up=right right=left down=up left=down"},
    [REF_RED_HOLE] = {'M', "emit=up up=up right=right down=absorb left=left"},
    [REF_TARGET_MIRROR] = {'N', "up=left right=down down=light left=stop"},
};

static ref_word own_word(ref_cell cell) {
    if (!stand_ins[cell.kind].letter)
        return ref_cell_word(cell);
    ref_word word;
    snprintf(word.text, sizeof word.text, "%c%.1s%s%s", stand_ins[cell.kind].letter,
             cell.facing < 0 ? "" : &"^>v<"[cell.facing], cell.turnable ? "?" : "",
             cell.marked ? "!" : "");
    return word;
}

/* It has four facings. In place of a target mirror it is a target, as that may be marked. */
static void write_random_table(FILE *out, test_rng *rng, ref_kind kind) {
    static const char *const names[] = {"up", "right", "down", "left"};
    for (int in = 0; in < 4; in++) {
        fprintf(out, " %s=", names[in]);
        if (in == 0)
            fputs("up+right+down", out);
        else if (rng_percent(rng, 25))
            fputs(rng_percent(rng, 50) ? "stop" : "absorb", out);
        else
            fputs(RNG_PICK(rng, names), out);
        if (kind == REF_TARGET_MIRROR ? in == 2 : rng_percent(rng, 5))
            fputs("+light", out);
    }
    if (ref_is_emitter(kind))
        fputs(rng_percent(rng, 70) ? " emit=up" : " emit=up+left", out);
}

/* The level with own pieces for built-in ones. With `rng`, some of them get random tables. */
static char *write_with_own_pieces(const ref_level *level, test_rng *rng) {
    text_builder builder;
    FILE *out = text_open(&builder);
    for (int kind = 0; kind < REF_KINDS; kind++) {
        if (!stand_ins[kind].letter)
            continue;
        fprintf(out, "piece: %c ", stand_ins[kind].letter);
        if (rng && rng_percent(rng, 40))
            write_random_table(out, rng, (ref_kind)kind);
        else
            fputs(stand_ins[kind].table, out);
        fputc('\n', out);
    }
    if (level->targets != REF_EVERY_TARGET)
        fprintf(out, "targets: %d\n", level->targets);
    if (level->all_used || level->no_leaks)
        fprintf(out, "rules:%s%s\n", level->all_used ? " all-used" : "",
                level->no_leaks ? " no-leaks" : "");
    for (int i = 0; i < level->stock_entries; i++)
        fprintf(out, "%s %d %s%s", i ? "," : "place:", level->stock[i].count,
                own_word(level->stock[i].piece).text, i + 1 == level->stock_entries ? "\n" : "");
    for (int i = 0; i < level->width * level->height; i++)
        fprintf(out, "%s%c", own_word(level->cells[i]).text, (i + 1) % level->width ? ' ' : '\n');
    return text_close(&builder);
}

static solve_trial own_trial(int seed, bool random_tables) {
    test_rng rng = {(uint64_t)seed};
    solve_trial trial = solve_trial_begin(random_puzzle(&rng), seed);
    free(trial.text);
    gridray_board_free(trial.board);
    trial.text = write_with_own_pieces(&trial.level, random_tables ? &rng : NULL);
    trial.board = must_read_board(trial.text);
    return trial;
}

static bool is_won(const gridray_board *board) {
    gridray_tracer *tracer = gridray_tracer_new(NULL);
    gridray_outcome outcome = gridray_trace(NULL, tracer, board);
    gridray_tracer_free(tracer);
    assert_int_not_equal(outcome, GRIDRAY_FAILED);
    assert_int_equal(gridray_trace_verdict(NULL, board), outcome);
    return outcome == GRIDRAY_YES;
}

/* The solved board goes through text to the tracer, as in `solve | trace`. */
static ref_solutions solve_with(const solve_trial *trial, int engine) {
    use_engine(trial->solver, engine);
    gridray_outcome outcome = gridray_solve(trial->context, trial->solver, trial->board,
                                            GRIDRAY_SOLVE_COUNT | GRIDRAY_SOLVE_FEWEST);
    ref_solutions found = {.count = (long)gridray_solver_count(trial->solver, NULL)};
    solve_trial_require(trial, outcome == (found.count ? GRIDRAY_YES : GRIDRAY_NO), "no answer");
    if (!found.count)
        return found;
    const gridray_solution *solution = gridray_solver_solution(trial->solver, 0);
    for (size_t move = 0; move < gridray_solution_moves(solution); move++) {
        found.fewest_pieces += gridray_move_is_placement(solution, move);
        found.fewest_clicks += gridray_move_clicks(solution, move);
    }
    gridray_board *solved = gridray_solution_board(trial->context, solution, trial->board);
    char *text = gridray_board_write(trial->context, solved);
    solve_trial_require(trial, text, "no solved board");
    gridray_board *read_back = must_read_board(text);
    solve_trial_require(trial, is_won(read_back), "the solved board is not won");
    gridray_board_free(read_back);
    gridray_free(text);
    gridray_board_free(solved);
    return found;
}

static void check_engines_find(const solve_trial *trial, ref_solutions expected) {
    for (int engine = 0; engine < engine_count(); engine++) {
        ref_solutions found = solve_with(trial, engine);
        solve_trial_require(trial,
                            found.count == expected.count &&
                                found.fewest_pieces == expected.fewest_pieces &&
                                found.fewest_clicks == expected.fewest_clicks,
                            "another count or fewest");
    }
}

static void stand_ins_act_as_the_built_in_pieces(void **state) {
    for (int seed = 0; seed < 1000; seed++) {
        solve_trial trial = own_trial(seed, false);
        check_engines_find(&trial, ref_solve(&trial.level));
        solve_trial_end(&trial);
    }
}

/* Turns the cells from `index` on in every way that the board takes, and asks the tracer. */
static bool some_facing_wins(const solve_trial *trial, int index) {
    const ref_level *level = &trial->level;
    while (index < level->width * level->height && !level->cells[index].turnable)
        index++;
    if (index == level->width * level->height)
        return is_won(trial->board);
    ref_cell cell = level->cells[index];
    gridray_point at = {index % level->width, index / level->width};
    for (cell.facing = 0; cell.facing < 4; cell.facing++)
        if (gridray_board_set_cell(NULL, trial->board, at, own_word(cell).text) &&
            some_facing_wins(trial, index + 1))
            return true;
    return false;
}

static void random_tables(void **state) {
    int solvable = 0;
    for (int seed = 0; seed < 1000; seed++) {
        solve_trial trial = own_trial(seed, true);
        ref_solutions found = solve_with(&trial, 0);
        check_engines_find(&trial, found);
        if (!trial.level.stock_entries)
            solve_trial_require(&trial, some_facing_wins(&trial, 0) == (found.count > 0),
                                "the tracer disagrees");
        solvable += found.count > 0;
        solve_trial_end(&trial);
    }
    assert_in_range(solvable, 200, 900);
}

static void a_faulty_header_is_shown_where_it_is(void **state) {
    static const struct {
        const char *header;
        uint32_t column;
        const char *cause;
    } faults[] = {
        {"piece: A up=up", 8, "one of the letters"},
        {"piece: WW up=up", 8, "one of the letters"},
        {"piece: Z up=up", 8, "defined twice"},
        {"piece: W north=up", 10, "'north'"},
        {"piece: W up=away", 13, "'away'"},
        {"piece: W up=left+away", 18, "'away'"},
        {"piece: W up=up up=up", 16, "given twice"},
        {"piece: W up=up+stop", 13, "either"},
        {"piece: W emit=light", 15, "'light'"},
        {"piece: W up=up right=up down=up", 32, "travels left"},
        {"piece: W up=", 13, "expected up"},
        {"piece: W up=left+ right=up down=up left=up", 18, "expected up"},
        {"piece: W emit=up+ up=up right=up down=up left=up", 18, "expected up"},
    };
    gridray_context *context = gridray_context_new();
    for (int i = 0; i < COUNT_OF(faults); i++) {
        char text[200];
        snprintf(text, sizeof text, "piece: Z up=up right=up down=up left=up\n%s\n> *\n",
                 faults[i].header);
        if (gridray_board_read(context, text, strlen(text), NULL) ||
            gridray_error_line(context) != 2 || gridray_error_column(context) != faults[i].column ||
            !strstr(gridray_error_message(context), faults[i].cause))
            fail_on_input(text, "%u:%u: %s", gridray_error_line(context),
                          gridray_error_column(context), gridray_error_message(context));
    }
    gridray_context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stand_ins_act_as_the_built_in_pieces),
        cmocka_unit_test(random_tables),
        cmocka_unit_test(a_faulty_header_is_shown_where_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
