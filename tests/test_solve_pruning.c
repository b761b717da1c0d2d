/* Each rule that cuts the search short, on random levels made to set it off, against brute force.
 */
#include "reference/follow.h"
#include "reference/level_text.h"
#include "solve/solver.h"
#include "support/check.h"
#include "support/levels.h"
#include "support/memory.h"
#include "support/rng.h"
#include "support/solve_trial.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* Each field lists words between spaces, or header lines between semicolons, to pick from. In the
 * rows, `E` stands for one of the emitters, `x` for one of the cells, and any other for itself. */
typedef struct pattern {
    const char *rules, *stocks, *emitters, *cells;
    const char *rows;
} pattern;

static void put_choice(test_rng *rng, FILE *out, const char *choices, char separator) {
    int count = 1;
    for (const char *c = choices; *c; c++)
        count += *c == separator;
    for (int skip = rng_below(rng, count); skip; choices++)
        skip -= *choices == separator;
    for (; *choices && *choices != separator; choices++)
        fputc(*choices, out);
}

static solve_trial trial_of(const pattern *p, int seed) {
    test_rng rng = {(uint64_t)seed};
    text_builder builder;
    FILE *out = text_open(&builder);
    put_choice(&rng, out, p->rules, ';');
    put_choice(&rng, out, p->stocks, ';');
    for (const char *c = p->rows; *c; c++) {
        if (*c == 'x' || *c == 'E')
            put_choice(&rng, out, *c == 'x' ? p->cells : p->emitters, ' ');
        else
            fputc(*c, out);
        if (*c != '\n' && c[1] != '\n')
            fputc(' ', out);
    }
    char *text = text_close(&builder);
    solve_trial trial = solve_trial_begin(ref_level_parse(text), seed);
    free(text);
    return trial;
}

typedef struct census {
    int solvable;
    int reasons[GRIDRAY_REASON_RULES + 1];
} census;

static census check_pattern(const pattern *p, int levels) {
    static const uint32_t questions[] = {GRIDRAY_SOLVE_COUNT, GRIDRAY_SOLVE_FEWEST,
                                         GRIDRAY_SOLVE_UNIQUE, GRIDRAY_SOLVE_EXPLAIN};
    census seen = {0};
    for (int seed = 0; seed < levels; seed++) {
        solve_trial trial = trial_of(p, seed);
        ref_solutions expected = ref_solve(&trial.level);
        for (int i = 0; i < COUNT_OF(questions); i++)
            check_answer(&trial,
                         gridray_solve(trial.context, trial.solver, trial.board, questions[i]),
                         questions[i], expected);
        seen.solvable += expected.count > 0;
        seen.reasons[gridray_solver_reason(trial.solver)]++;
        solve_trial_end(&trial);
    }
    assert_in_range(seen.solvable, levels / 40, levels);
    return seen;
}

static void counting_ends(void **state) {
    const pattern p = {";;;targets: 2\n;targets: 3\n;rules: all-used\n",
                       "place: 2 ?\n;place: 1 ?, 1 B?\n;place: 2 B?\n;place: 1 |?, 1 ?\n;"
                       "place: 1 B?, 1 A?\n;place: 2 T?\n;place: 1 B?, 1 T?!\n;place: 1 E?, 1 B?\n",
                       "> > E? R>", ". . . . . . . . . . . * * * T< T? Hv ? B? A? <",
                       "x.x\nE.x\nx.x\n"};
    assert_in_range(check_pattern(&p, 800).reasons[GRIDRAY_REASON_ENDS], 40, 800);
}

static void mines_and_leaks(void **state) {
    const pattern p = {";rules: no-leaks\n;rules: no-leaks\n;rules: no-leaks all-used\n",
                       ";place: 2 ?\n;place: 1 ?, 1 T?\n;place: 1 B?, 2 T?\n;place: 1 E?, 1 ?\n;"
                       "place: 1 A?, 1 |?\n",
                       "> E? R>", ". . . . . . _ * ! ? ? T? T? B? C? < H?", "x.x\nExx\nx_x\n"};
    census seen = check_pattern(&p, 1000);
    assert_in_range(seen.reasons[GRIDRAY_REASON_RULES], 30, 1000);
    assert_in_range(seen.reasons[GRIDRAY_REASON_REACH], 30, 1000);
    assert_in_range(seen.reasons[GRIDRAY_REASON_ENDS], 3, 1000);
}

static void separate_parts(void **state) {
    const pattern p = {";;;;;rules: all-used\n;targets: 2\n",
                       ";place: 1 ?\n;place: 2 ?\n;place: 3 ?\n;place: 2 /\n;place: 1 ?, 1 B?\n;"
                       "place: 2 \\, 1 ?\n;place: 1 E?\n",
                       "> > > E?", ". . * * /? _ _", "E.@E.\n@x@_x\n@@@@@\nE.x@x\n@xx@_\n"};
    assert_in_range(check_pattern(&p, 400).reasons[GRIDRAY_REASON_STOCK], 3, 400);
}

/* These are too large for brute force, so the reference is the plain search that prunes nothing. */
static census check_against_following(const pattern *p, int levels) {
    const uint32_t flags = GRIDRAY_SOLVE_COUNT | GRIDRAY_SOLVE_FEWEST;
    census seen = {0};
    for (int seed = 0; seed < levels; seed++) {
        solve_trial trial = trial_of(p, seed);
        ref_solutions expected = {.count = ref_follow(&trial.level, LONG_MAX).solutions};
        for (int engine = DEEPENING_ALONE; engine >= ALL_ENGINES; engine--) {
            use_engine(trial.solver, engine);
            gridray_outcome outcome =
                gridray_solve(trial.context, trial.solver, trial.board, flags);
            if (engine == DEEPENING_ALONE && outcome == GRIDRAY_YES) {
                solution_cost cost =
                    check_solution(&trial, gridray_solver_solution(trial.solver, 0), 0);
                expected = (ref_solutions){expected.count, cost.pieces, cost.clicks};
            }
            check_answer(&trial, outcome, flags, expected);
        }
        seen.solvable += expected.count > 0;
        seen.reasons[gridray_solver_reason(trial.solver)]++;
        solve_trial_end(&trial);
    }
    assert_in_range(seen.solvable, levels / 12, levels);
    return seen;
}

static void tracks_and_distances(void **state) {
    const pattern p = {
        ";;targets: 3\n;targets: 5\n;rules: no-leaks\n",
        "place: 3 ?\n;place: 4 ?\n;place: 4 ?\n;place: 3 A?\n;place: 2 B?\n;place: 3 T?\n",
        ". . . ^ T^", ". . . . . . . . . . . . . . . . . . . . . * * * * @ @ / \\ \\? B/ A> C|",
        ".........\n.x.x.x.1.\n..x...x..\n>...x....\n.x.x.x.x.\n..1...x..\n.x..x..x.\n....E....\n"};
    check_against_following(&p, 200);
}

static void rooms_with_one_door(void **state) {
    const pattern p = {"", "place: 4 ?\n;place: 5 ?\n;place: 4 A?\n;place: 4 T?\n", "@ @ @ @ . v",
                       ". . . . . . * * /", "...@...\n.x.E.x.\n..x@x..\n@x@@@.E\n>......\n"};
    assert_in_range(check_against_following(&p, 400).reasons[GRIDRAY_REASON_ENDS], 10, 400);
}

static void the_ends_that_half_mirrors_make(void **state) {
    const pattern p = {"", "place: 2 ?\n;place: 3 ?\n;place: 2 B?\n;place: 2 A?\n", "* * * _ <",
                       "_ _ _ _ _ * * * B/? B\\ / \\?", "E...E\n>.x..\n.x.x.\n..x..\nE...E\n"};
    assert_in_range(check_against_following(&p, 600).reasons[GRIDRAY_REASON_ENDS], 30, 600);
}

/* `any` is as many as there are empty cells, except that all-used does not ask for them. So there
 * the reference adds up the levels with each number of them. */
static void a_stock_without_limit(void **state) {
    enum { EMPTY_CELLS = 4 };
    const pattern p = {";rules: all-used\n;rules: all-used no-leaks\n",
                       "place: 4 ?\n;place: 4 /, 1 ?\n;place: 4 ?, 1 \\\n;place: 4 T?, 1 B?\n;"
                       "place: 4 /, 1 \\\n;place: 4 E?, 1 ?\n",
                       "> E?", "_ _ * * ? T? @", "x.x\nE..\n_.x\n"};
    int solvable = 0;
    for (int seed = 0; seed < 300; seed++) {
        solve_trial trial = trial_of(&p, seed);
        long count = 0;
        for (int used = trial.level.all_used ? 0 : EMPTY_CELLS; used <= EMPTY_CELLS; used++) {
            trial.level.stock[0].count = used;
            count += ref_solve(&trial.level).count;
        }
        solvable += count > 0;
        const char *number = strstr(trial.text, "place: 4") + strlen("place: ");
        char text[256];
        snprintf(text, sizeof text, "%.*sany%s", (int)(number - trial.text), trial.text,
                 number + 1);
        gridray_board *board = must_read_board(text);
        for (int engine = 0; engine < engine_count(); engine++) {
            use_engine(trial.solver, engine);
            gridray_outcome outcome = gridray_solve(NULL, trial.solver, board,
                                                    GRIDRAY_SOLVE_COUNT | GRIDRAY_SOLVE_FEWEST);
            solve_trial_require(&trial,
                                outcome == (count ? GRIDRAY_YES : GRIDRAY_NO) &&
                                    (long)gridray_solver_count(trial.solver, NULL) == count,
                                "a wrong count with `any`");
        }
        gridray_board_free(board);
        solve_trial_end(&trial);
    }
    assert_in_range(solvable, 60, 280);
}

/* The solutions with only those of the reason's targets that `kept` has a bit for. */
static long solutions_with(const solve_trial *trial, unsigned kept) {
    gridray_point cells[8];
    size_t count = gridray_solver_reason_cells(trial->solver, cells, COUNT_OF(cells));
    ref_level level = ref_level_copy(&trial->level);
    for (int i = 0; i < level.width * level.height; i++)
        if (level.cells[i].kind == REF_TARGET)
            level.cells[i].kind = REF_RESERVED;
    for (size_t i = 0; i < count; i++)
        if (kept >> i & 1)
            ref_level_at(&level, cells[i].x, cells[i].y)->kind = REF_TARGET;
    long solutions = ref_follow(&level, LONG_MAX).solutions;
    ref_level_free(&level);
    return solutions;
}

static void the_targets_of_a_reason_cannot_all_be_lit(void **state) {
    const pattern p = {"", "place: 2 ?\n;place: 3 ?\n", ">", ". . . . . . . . * * @ \\?",
                       ".x.xx.\nxxxxxx\nE..x.x\nx.xxx.\n.xx.x.\n"};
    int conflicts = 0;
    for (int seed = 0; seed < 400; seed++) {
        solve_trial trial = trial_of(&p, seed);
        gridray_outcome outcome =
            gridray_solve(NULL, trial.solver, trial.board, GRIDRAY_SOLVE_EXPLAIN);
        gridray_reason reason = gridray_solver_reason(trial.solver);
        solve_trial_require(&trial, (outcome == GRIDRAY_NO) == (reason != GRIDRAY_REASON_NONE),
                            "no reason");
        solve_trial_require(&trial, !reason || !solutions_with(&trial, ~0U), "a false reason");
        size_t count = reason == GRIDRAY_REASON_TARGETS
                           ? gridray_solver_reason_cells(trial.solver, NULL, 0)
                           : 0;
        for (size_t i = 0; i < count; i++)
            solve_trial_require(&trial, solutions_with(&trial, ~(1U << i)), "a needless target");
        conflicts += count > 0;
        solve_trial_end(&trial);
    }
    assert_in_range(conflicts, 50, 400);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counting_ends),
        cmocka_unit_test(rooms_with_one_door),
        cmocka_unit_test(the_ends_that_half_mirrors_make),
        cmocka_unit_test(a_stock_without_limit),
        cmocka_unit_test(mines_and_leaks),
        cmocka_unit_test(separate_parts),
        cmocka_unit_test(tracks_and_distances),
        cmocka_unit_test(the_targets_of_a_reason_cannot_all_be_lit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
