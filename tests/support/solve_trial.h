/* One level put to the solver, with every answer checked by the references. */
#ifndef SUPPORT_SOLVE_TRIAL_H
#define SUPPORT_SOLVE_TRIAL_H

#include "reference/solve.h"

#include <gridray/gridray.h>

typedef struct solve_trial {
    int seed;
    ref_level level;
    char *text;
    gridray_board *board;
    gridray_context *context;
    gridray_solver *solver;
} solve_trial;

/* The trial owns `level`. */
solve_trial solve_trial_begin(ref_level level, int seed);
void solve_trial_end(solve_trial *trial);
void solve_trial_require(const solve_trial *trial, bool holds, const char *fault);

/* Uses a fixed piece before a turnable one. False if there is neither. */
bool take_from_stock(ref_level *level, ref_cell piece);

typedef struct solution_cost {
    int pieces, clicks;
} solution_cost;

/* Fails unless the moves are legal and win, and the solved board shows them. */
solution_cost check_solution(const solve_trial *trial, const gridray_solution *solution,
                             uint32_t flags);

/* Checks the solver's last result, which had these flags. */
void check_answer(const solve_trial *trial, gridray_outcome outcome, uint32_t flags,
                  ref_solutions expected);

/* The engines are the automatic choice, and then each one that this build has. */
enum { ALL_ENGINES, DEPTH_FIRST_ALONE, DEEPENING_ALONE, SAT_ALONE };
int engine_count(void);
void use_engine(gridray_solver *solver, int engine);

/* Asks every engine every question. `flags` is 0 or GRIDRAY_SOLVE_SPARE. */
void check_every_engine(const solve_trial *trial, uint32_t flags, ref_solutions expected);

#endif
