/* Huge boards: the meshes that make them small, and limits on their set-up. */
#include "reference/level_text.h"
#include "solve/solver.h"
#include "support/check.h"
#include "support/memory.h"
#include "support/rng.h"
#include "support/solve_trial.h"

#include <stdlib.h>
#include <string.h>

/* A few cells on an empty board, so that it has long runs of equal lines. */
static ref_level sparse_level(test_rng *rng) {
    static const char *const stocks[] = {"1 ?", "2 ?", "1 ?, 1 B?", "1 E?", "1 A?, 1 ?"};
    static const char *const cells[] = {"*", "*", "@", "T?", "!", "/?", "_"};
    enum { LONG = 11, SHORT = 3 };
    text_builder builder;
    FILE *out = text_open(&builder);
    fprintf(out, "place: %s\n", RNG_PICK(rng, stocks));
    const char *grid[SHORT][LONG] = {{0}};
    for (int i = 0; i < 3; i++) {
        int line = rng_below(rng, SHORT);
        int place = rng_below(rng, 3) * 5;
        grid[line][place] = i == 2 ? "E?" : RNG_PICK(rng, cells);
    }
    bool upright = rng_percent(rng, 50);
    int width = upright ? SHORT : LONG;
    for (int i = 0; i < LONG * SHORT; i++) {
        const char *cell = upright ? grid[i % SHORT][i / SHORT] : grid[i / LONG][i % LONG];
        fprintf(out, "%s%c", cell ? cell : ".", (i + 1) % width ? ' ' : '\n');
    }
    char *text = text_close(&builder);
    ref_level level = ref_level_parse(text);
    free(text);
    return level;
}

static void a_mesh_changes_no_answer(void **state) {
    static const uint32_t questions[] = {0, GRIDRAY_SOLVE_UNIQUE, GRIDRAY_SOLVE_FEWEST};
    int thinned = 0;
    for (int seed = 0; seed < 80; seed++) {
        test_rng rng = {(uint64_t)seed};
        solve_trial trial = solve_trial_begin(sparse_level(&rng), seed);
        ref_solutions expected = ref_solve(&trial.level);
        trial.solver->always_mesh = true;
        for (int i = 0; i < COUNT_OF(questions); i++)
            check_answer(&trial,
                         gridray_solve(trial.context, trial.solver, trial.board, questions[i]),
                         questions[i], expected);
        thinned += trial.solver->level.sites.count < 30;
        solve_trial_end(&trial);
    }
    assert_in_range(thinned, 40, 80);
}

static void *note_largest(void *user, void *block, size_t size) {
    size_t *largest = user;
    *largest = size > *largest ? size : *largest;
    if (size)
        return realloc(block, size);
    free(block);
    return NULL;
}

enum { SIDE = 4000 };

/* With `walls`, no two lines are alike. */
static gridray_board *huge_board(const char *headers, bool walls) {
    char *cells = malloc((size_t)SIDE * SIDE);
    assert_non_null(cells);
    memset(cells, '.', (size_t)SIDE * SIDE);
    for (size_t i = 5; walls && i < SIDE; i++)
        cells[i * SIDE + (i * 7 + 11) % SIDE] = '@';
    cells[0] = '>';
    cells[2000 * SIDE + 1000] = cells[3000 * SIDE + 3500] = '*';
    gridray_board *board = gridray_board_new(NULL, SIDE, SIDE, cells, headers);
    free(cells);
    assert_non_null(board);
    return board;
}

static void a_huge_board_is_solved_in_little_memory(void **state) {
    for (int walls = 0; walls < 2; walls++) {
        size_t largest = 0;
        gridray_context *context = gridray_context_with_allocator(note_largest, &largest);
        gridray_board *board = huge_board(walls ? "place: 9999 ?\n" : "place: 2 ?\n", walls);
        gridray_solver *solver = gridray_solver_new(context);
        assert_int_equal(gridray_solve(context, solver, board, 0), GRIDRAY_YES);
        assert_in_range(largest, 1, 1 << 20);
        gridray_solver_free(solver);
        gridray_board_free(board);
        gridray_context_free(context);
    }
}

/* Only the last mirror's facing is forced at first, and each forces the one before it. */
static void a_thousand_emitters_in_one_part(void **state) {
    enum { COPIES = 1000 };
    if (!gr_has_sat())
        skip();
    char cells[4 * COPIES];
    for (size_t i = 0; i < sizeof cells; i++)
        cells[i] = ">?#*"[i % 4];
    gridray_context *context = gridray_context_new();
    gridray_board *board = gridray_board_new(context, 2, 2 * COPIES, cells, NULL);
    gridray_solver *solver = gridray_solver_new(context);
    gridray_context_set_max_work(context, 5000000);
    assert_int_equal(gridray_solve(context, solver, board, 0), GRIDRAY_YES);
    gridray_solver_free(solver);
    gridray_board_free(board);
    gridray_context_free(context);
}

static bool cancel(void *user, uint64_t work) {
    return false;
}

static void setting_up_heeds_the_budget(void **state) {
    size_t largest = 0;
    gridray_context *context = gridray_context_with_allocator(note_largest, &largest);
    gridray_board *board = huge_board("place: 9 ?\n", true);
    gridray_solver *solver = gridray_solver_new(context);
    gridray_context_on_progress(context, cancel, NULL);
    for (uint32_t flags = 0; flags <= GRIDRAY_SOLVE_FEWEST; flags++)
        assert_int_equal(gridray_solve(context, solver, board, flags), GRIDRAY_LIMIT);
    assert_in_range(largest, 1, 1 << 20);
    /* The beam itself takes a few steps only. */
    gridray_tracer *tracer = gridray_tracer_new(context);
    assert_int_equal(gridray_trace(context, tracer, board), GRIDRAY_LIMIT);
    gridray_tracer_free(tracer);
    gridray_solver_free(solver);
    gridray_board_free(board);
    gridray_context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_changes_no_answer),
        cmocka_unit_test(a_huge_board_is_solved_in_little_memory),
        cmocka_unit_test(a_thousand_emitters_in_one_part),
        cmocka_unit_test(setting_up_heeds_the_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
