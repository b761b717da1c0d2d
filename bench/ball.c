/* The ball game: how time grows with the triangles, and the judge's own size. */
#include "ball_cases.h"
#include "sections.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { CROWDED_CASES = 1000 };

struct attempt {
    double seconds;
    bool solved;
};

static void check_solution(gridray_context *context, const gridray_ball *ball,
                           const gridray_solver *solver) {
    gridray_board *board = gridray_ball_board(context, ball, 0);
    gridray_board *solved =
        board ? gridray_solution_board(context, gridray_solver_solution(solver, 0), board) : NULL;
    gridray_tracer *tracer = solved ? gridray_tracer_new(context) : NULL;
    if (!tracer)
        die_of(context);
    if (gridray_trace(context, tracer, solved) != GRIDRAY_YES)
        report_wrong_answer("a solution of a ball case does not win when traced");
    gridray_tracer_free(tracer);
    gridray_board_free(solved);
    gridray_board_free(board);
}

static struct attempt read_and_solve(const struct course *course, uint64_t *random) {
    size_t size;
    char *text = course_text(course, random, &size);
    gridray_context *context = new_context();
    struct timings timings = {0};
    gridray_outcome outcome = GRIDRAY_FAILED;
    while (wants_another_pass(&timings)) {
        double start = now();
        gridray_ball *ball = gridray_ball_read(context, text, size);
        gridray_solver *solver = ball ? gridray_solver_new(context) : NULL;
        outcome = solver ? gridray_solve_ball(context, solver, ball, 0, 0) : GRIDRAY_FAILED;
        record_pass(&timings, now() - start);
        if (outcome == GRIDRAY_FAILED)
            die_of(context);
        if (outcome == GRIDRAY_YES && timings.passes == 1)
            check_solution(context, ball, solver);
        gridray_solver_free(solver);
        gridray_ball_free(ball);
    }
    gridray_context_free(context);
    free(text);
    return (struct attempt){timings.best, outcome == GRIDRAY_YES};
}

static double time_snake(int32_t width, size_t triangles) {
    uint64_t random = 2;
    struct course course = snake_course(width, triangles);
    struct attempt attempt = read_and_solve(&course, &random);
    if (!attempt.solved)
        report_wrong_answer("no solution for a snake of %zu triangles", triangles);
    free(course.stops);
    return attempt.seconds;
}

struct tally {
    size_t cases, triangles;
    double seconds, worst;
};

static void print_tally(const char *name, const struct tally *tally) {
    if (tally->cases == 0)
        return;
    double cases = (double)tally->cases;
    printf("| %s | %zu | %.0f | %s | %s |\n", name, tally->cases, (double)tally->triangles / cases,
           duration(tally->seconds / cases).text, duration(tally->worst).text);
}

static void time_crowded_cases(void) {
    uint64_t random = 3;
    struct tally solvable = {0};
    struct tally unsolvable = {0};
    for (int i = 0; i < CROWDED_CASES; i++) {
        /* Snakes fill the board further than a random walk does. */
        struct course course =
            i % 5 == 0 ? snake_course(10, 72 + random_below(&random, 17)) : crowded_course(&random);
        bool intact = i % 2 == 0;
        if (!intact)
            move_one_triangle(&course, &random);
        struct attempt attempt = read_and_solve(&course, &random);
        if (intact && !attempt.solved)
            report_wrong_answer("no solution for crowded case %d, which has one", i);
        struct tally *tally = attempt.solved ? &solvable : &unsolvable;
        tally->cases++;
        tally->triangles += course.triangles;
        tally->seconds += attempt.seconds;
        tally->worst = fmax(tally->worst, attempt.seconds);
        free(course.stops);
    }
    start_table("| crowded 10×10 | cases | mean triangles | mean | worst |");
    print_tally("solvable", &solvable);
    print_tally("no solution (a triangle moved)", &unsolvable);
}

void bench_ball(const struct settings *settings) {
    (void)settings;
    puts("Time to read and solve, with triangles listed in shuffled order. Every solution is "
         "traced; a \"no solution\" is checked only where the case was built to have one.\n");
    double small = time_snake(316, 100000);
    double large = time_snake(1000, 1000000);
    start_table("| case | 1,000,000 triangles | 100,000 triangles | ratio |");
    printf("| a snake that fills the board | %s | %s | %.1f× |\n\n", duration(large).text,
           duration(small).text, large / small);
    time_crowded_cases();
}
